"""Which option an answer means. One row may fit several keys, so the whole deck decides."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, permutations

from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS
from bot.domain.parsing.options import check_options, match_option, spelt_alike
from bot.domain.parsing.text import quoted
from bot.domain.parsing.yes_no import is_yes_no, yes_or_no
from bot.files.decks.reading import Key
from bot.files.numbers import parse_number
from bot.wording import tr

Fits = dict[Key, int]

NUMBERS = (Key.FROM_1, Key.FROM_0)
POSITION = re.compile(
    r"(?:(?:option|opt|choice|answer|ans)[\s_#-]*)?\(?(?:([a-j])|(\d\d?)(?:\.00?)?)[.):]?", re.I
)
_LETTER_AND_TEXT = re.compile(r"\(?[A-Ja-j](?:(?:\)|[.:]\s| ?->| [-–] )\s*+(.+)| \((.+)\))")
# 1,000 is not 1, and 1.000 may not be.
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(?:[.,\s]\d{3})+\s*%?")
_AMOUNT = re.compile(r"(?:[A-Z]{0,2}[$€£¥₹₩₺₴] ?)?([-+−]?\d(?:[\d.,\s]*\d)?%?)\D*")
_SLIPS = 10  # A key is ruled out when its rival alone explains this many times as many rows.


def fits(answer: str, options: Sequence[str]) -> Fits:
    """The option meant under each key that the answer fits."""
    found = {Key.TEXT: _by_text(answer, options)}
    if match := POSITION.fullmatch(answer):
        if match[1]:
            found[Key.LETTER] = LETTERS.index(match[1].upper())
        else:
            found |= {Key.FROM_1: int(match[2]) - 1, Key.FROM_0: int(match[2])}
    elif found[Key.TEXT] < 0 and (match := _LETTER_AND_TEXT.fullmatch(answer)):
        found[Key.TEXT] = _by_text(match[1] or match[2], options)
    return {key: at for key, at in found.items() if 0 <= at < len(options) and options[at]}


def keyed(options: list[str], answer: str, key: Key) -> tuple[list[str], str]:
    """The options without their gaps, and the true one: by the key, or else its text or letter."""
    filled = list(filter(None, options))
    if key in (Key.FIRST, Key.APART):
        if not (truth := options[0] if key is Key.FIRST else answer):
            raise Refusal(tr("Its true answer is missing."))
        filled = filled if truth in filled else [truth, *filled]
        return filled[::-1] if is_yes_no(filled) and match_option("yes", filled) else filled, truth
    if not answer:
        return filled, ""
    found = fits(answer, options)
    plain = {at for other, at in found.items() if other not in NUMBERS}
    if key not in found and len(plain) != 1:
        check_options(filled)
        raise Refusal(tr("The answer {answer} is not exactly one option.", answer=quoted(answer)))
    return filled, options[found[key] if key in found else plain.pop()]


def standing_keys(rows: Sequence[Fits], *, from_1: bool) -> list[Key]:
    """The one key that serves for all the rows, or else the rivals that only a person can judge."""
    possible = (Key.TEXT, Key.LETTER, Key.FROM_1, *(() if from_1 else [Key.FROM_0]))
    # Among answers in words, a stray 3 is more likely a slip than a position.
    needed = dict.fromkeys(NUMBERS, max(1, sum(map(bool, rows)) / 3))
    keys = [key for key in possible if sum(key in row for row in rows) >= needed.get(key, 1)]

    def alone(key: Key, other: Key) -> int:
        return sum(key in row and other not in row for row in rows)

    def beats(key: Key, other: Key) -> bool:
        # A rare 0 may mean "no answer". Counting from 0 makes it common.
        least = len(rows) / _SLIPS if {key, other} == set(NUMBERS) else 0
        is_ahead = alone(key, other) > max(least, _SLIPS * alone(other, key))
        return is_ahead and _clash(rows, key, other)

    beaten = {loser for winner, loser in permutations(keys, 2) if beats(winner, loser)}
    keys = [key for key in keys if key not in beaten] or keys
    rivals = {key for pair in combinations(keys, 2) if _clash(rows, *pair) for key in pair}
    # Every key falls back on texts and letters, so positions are the key if any row needs them.
    numbered = [row for row in rows if row.keys() <= set(NUMBERS)]
    keys.sort(key=lambda key: not rivals and not any(key in row for row in numbered))
    return [key for key in keys if key in rivals] or keys[:1] or [Key.TEXT]


def _clash(rows: Sequence[Fits], one: Key, other: Key) -> bool:
    differ = any(one in row and other in row and row[one] != row[other] for row in rows)
    return differ or {one, other} == set(NUMBERS)


def _by_text(answer: str, options: Sequence[str]) -> int:
    """The one option that the answer spells, however loosely; -1 if there is none."""
    if answer in options:
        return options.index(answer)
    if is_yes_no(options) and (word := yes_or_no(answer)):
        return match_option(word, options)
    if same := spelt_alike(answer, options, str.casefold, _loose):
        return same[0] if len(same) == 1 else -1
    if _THOUSANDS.fullmatch(answer) or math.isnan(value := _value(answer)):
        return -1
    # A spreadsheet turns 1.50 into 1.5, and 3 may be short for "3 cups" or "$3".
    bare = [found[1] if (found := _AMOUNT.fullmatch(option)) else "" for option in options]
    for amounts in options, bare:
        if same := [at for at, text in enumerate(amounts) if math.isclose(_value(text), value)]:
            return same[0] if len(same) == 1 else -1
    return -1


def _loose(text: str) -> str:
    return re.sub(r"[\s_'’‘\"“”]|\.$|(?<=[^\W\d])-(?=[^\W\d])", "", text.casefold())


def _value(text: str) -> float:
    """A mark before three digits is taken to group them, so an option 1.000 is never 1."""
    grouping = r"[.,\s]" if _THOUSANDS.fullmatch(text) else r",(?=\d{3}[.,])"
    with suppress(Refusal):
        if re.match(r"[-+−.,\d]", text):
            return parse_number(re.sub(grouping, "", text))
    return math.nan
