"""Turns a language's words for times into English tokens: `morgen 18 Uhr` is `tomorrow 18 oclock`.

The words are CLDR's, and those of vocabulary.toml where it has none.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Container
from functools import cache
from pathlib import Path
from typing import TypeVar

from bot.domain.errors import Refusal
from bot.domain.parsing.text import folded
from bot.domain.parsing.times import cldr
from bot.domain.parsing.times.cldr import MONTHS, UNITS, WEEKDAYS
from bot.wording import ENGLISH, Language, phrase

T = TypeVar("T")

UNIT, MONTH, WEEKDAY = (f"(?:{'|'.join(names)})" for names in (UNITS, MONTHS, WEEKDAYS))

_LONGEST_TEXT, _LONGEST_ENTRY, _LONGEST_ENDING = 200, 8, 4  # In characters, pieces and letters.
_NUMERAL = "[〇零一二两三四五六七八九十]"
_PIECE = re.compile(
    r"""[a-z]+ | [а-яєіґ]+(?:'[а-яєіґ]+)?
      | (?:(?<!\w)\.)? \d+ (?:[-/.:]\d+ | ,\d\d?(?![\d:]))*    # 2031-03-05, 18:30 or 1,5
      | (?<=\d)(?<![\d:.]\d\d)\.                              # the dot of `5. März`
      | [^ .]                                                 # a mark, or a Chinese character
    """,
    re.VERBOSE,
)
_COUNT = re.compile(rf"(?:(?:^| )\d{{1,3}}(?:[.,]\d+| nth)?|^\d+|\.\d+|half|{_NUMERAL})$")
_DOTTED_DATE = re.compile(r"(?<![\d.:])(\d\d?)\. ?(0?[1-9]|1[0-2])\.(?:(\d\d)?(\d\d))?(?!\d)")
_YEAR_FIRST = re.compile(
    r"(?<![\d/])(?:20)?([2-9]\d)(?:/|\. )(0?[1-9]|1[0-2])(?:/|\. )(\d\d?)\b\.?"
)


class Unreadable(Refusal):
    """Text that cannot be read in one language, and may be another's."""


class Vocabulary:
    def __init__(self, name: str) -> None:
        from babel import Locale  # Late, so that the command line starts quickly.

        locale = Locale.parse(name)
        self.is_english = locale.language == "en"
        self._date_order = re.sub(r"(\w)\1+", r"\1", locale.datetime_skeletons["yMd"].pattern)
        own = list(_listed(locale.language))
        if self.is_english:  # Such as `thur`, `sept` and `weds`.
            own += [(name[:n], name) for name in WEEKDAYS + MONTHS for n in range(3, len(name))]
            own += [(f"{day[:n]}s", day) for day in WEEKDAYS for n in range(3, len(day))]
        days = [*cldr.weekdays(locale, "wide"), *cldr.weekdays(locale, "abbreviated")]
        counted = [*cldr.units(locale), *cldr.months(locale)]
        counted += [(text, token) for text, token in own if token in UNITS or token.isdecimal()]
        # Of two meanings, the later wins.
        alone = [*cldr.parts_of_day(locale, "stand-alone"), *counted]
        alone += [*cldr.parts_of_day(locale, "format"), *cldr.markers(locale), *days]
        alone += [*cldr.relative_days(locale), *own]
        # After a number, `mar` is March and not a Spanish Tuesday, and `dez` is not ten.
        self._counted = _keyed([*alone, *counted, *cldr.months(locale)])
        self._alone = _keyed([each for each in alone if not _needs_count(*each)])
        # People mix in English, as in `morgen 6pm`. But the Polish `ten` is no number.
        if not self.is_english:
            english = vocabulary(ENGLISH.locale)
            for ours, theirs in ((self._alone, english._alone), (self._counted, english._counted)):
                ours |= {k: t for k, t in theirs.items() if k not in ours and not t.isdecimal()}
        self._stems = {folded(text)[: max(4, len(text) - 1)]: day for text, day in days[:7]}
        self.written = {t: text for text, t in [*cldr.relative_days(locale), *own[::-1], *days]}

    def __contains__(self, word: object) -> bool:
        return word in self._alone

    def tokens(self, text: str) -> str:
        """The tokens for folded text, with spaces between. An unknown word stays as it is."""
        pieces = _PIECE.findall(self._settle_dates(text)) if len(text) <= _LONGEST_TEXT else ["…"]
        words = ""
        while pieces:
            entries = self._counted if _COUNT.search(words) else self._alone
            token, used = self._look_up(pieces, entries)
            words, pieces = f"{words} {token}".strip(), pieces[used:]
        for pattern, replacement in _REWRITES:
            words = pattern.sub(replacement, words)
        return " ".join(words.split())

    def _look_up(self, pieces: list[str], entries: dict[str, str]) -> tuple[str, int]:
        """The token for the longest entry that the pieces start with, and how many that uses."""
        if entries.get(pieces[0]) == "nth-month":  # In 3月末, 月末 is not the end of this month.
            return "nth-month", 1
        for used in range(min(len(pieces), _LONGEST_ENTRY), 0, -1):
            if (key := " ".join(pieces[:used]).replace(" - ", " ")) in entries:
                return entries[key], used
        word = pieces[0]
        for ending in range(_LONGEST_ENDING + 1):  # Many languages inflect their weekdays.
            if weekday := self._stems.get(word[: -ending or None]):
                return weekday, 1
        return "nth" if word == "." else word, 1

    def _settle_dates(self, text: str) -> str:
        """Rewrite those whose order the language settles. None settles that of 03/04/2031."""

        def day_first(found: re.Match[str]) -> str:
            year = (found[3] or "20") + found[4] if found[4] else ""
            return f"{found[1]} {MONTHS[int(found[2]) - 1]} {year} "

        if self._date_order == "d.M.y":
            return _DOTTED_DATE.sub(day_first, text)
        return _YEAR_FIRST.sub(r"20\1-\2-\3", text) if self._date_order[0] == "y" else text


vocabulary = cache(Vocabulary)


def read_in(language: Language, read: Callable[[Vocabulary], T]) -> T:
    """What `read` makes of a text in the member's language, or else in English."""
    refusals = []
    for locale in dict.fromkeys((language.locale, ENGLISH.locale)):
        try:
            return read(vocabulary(locale))
        except Unreadable as refusal:
            refusals.append(refusal)
    raise refusals[0]


def take(words: list[str], among: Container[str]) -> str:
    """Remove the first of the words that is among these, and return it, or else ""."""
    if found := next((word for word in words if word in among), ""):
        words.remove(found)
    return found


@phrase
def say(language: Language, *tokens: str) -> str:
    """Tokens in words that read back in the language, such as "morgen 18:00"."""
    written = vocabulary(language.locale).written
    return " ".join(written.get(token, token) for token in tokens)


def _listed(language: str) -> cldr.Entries:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for token, texts in lists.get(language, {}).items():
        for count, text in enumerate(texts.split(", "), 1):
            if token == "numbers":
                yield from ((form, str(count)) for form in text.split("/"))
            else:
                yield text, "" if token == "skip" else token


def _keyed(entries: list[tuple[str, str]]) -> dict[str, str]:
    """Each entry as its pieces, and also run together: `week end` and `weekend`."""
    return {
        " ".join(_PIECE.findall(re.sub("[ .-]", mark, folded(text)))): token
        for text, token in entries
        for mark in ("", " ")
    }


def _needs_count(text: str, token: str) -> bool:
    """A lone `h` is no length, and neither is `th` an ordinal."""
    return token.startswith("nth") or (token in UNITS and len(text) == 1 and text.isascii())


def _numeral(found: re.Match[str]) -> str:
    """二十五 as 25, and 二〇三一 as 2031."""
    text = re.sub("(?<=.)十(?=.)", "", found[0].replace(" ", "").replace("两", "二"))
    text = re.sub("^十", "一", re.sub("十$", "〇" if len(text) > 1 else "一〇", text))
    return "".join(str(int(unicodedata.numeric(digit))) for digit in text)


_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(rf"{_NUMERAL}(?: {_NUMERAL})*"), _numeral),
    (re.compile(r"\b(0?[1-9]|1[0-2]) nth-month"), lambda found: MONTHS[int(found[1]) - 1]),
    (re.compile(rf"\b([2-9])0 (?:- )?([1-9]) (?={UNIT})"), r"\1\2 "),  # forty-five
    (re.compile(rf"({WEEKDAY}) to (?={WEEKDAY})"), r"\1 - "),
    (re.compile(r"(?<!in )\bto (?=(?:1?\d|2[0-3]) hour|\d:)"), "by "),  # jusqu'à 18h
    (re.compile(r"\bend (?:this )?day\b"), "eod"),
    (re.compile(r"(?<=\d) this$"), " am"),  # The German `am` is English at the end.
    (re.compile(rf"\bto\b|\bthis (?!{UNIT}\b)|(?<!\S)[,()](?!\S)"), ""),
]
