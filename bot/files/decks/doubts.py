"""What only the moderator can settle. Each doubt is a question, and one press answers it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.domain.decks import DeckEntry
from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.decks.cells import starred
from bot.files.decks.keys import NUMBERS, POSITION, fits, keyed, standing_keys
from bot.files.decks.layout import Layout
from bot.files.decks.names import are_wrong_answers, counts_from_1, named_columns
from bot.files.decks.reading import ESSENTIAL, Key, Role, agree
from bot.files.decks.sheet import Row
from bot.files.decks.unread import unread
from bot.wording import Text, tr, trn

KEYS = {
    Key.TEXT: tr("The answer is an option's text"),
    Key.LETTER: tr("The answer is an option's letter"),
    Key.FROM_1: tr("1 means the first option"),
    Key.FROM_0: tr("0 means the first option"),
    Key.APART: tr("The options hold only the wrong answers"),
    Key.FIRST: tr("The first option is always true"),
    Key.MARKED: tr("The marked option is true"),
    Key.NONE: tr("The file gives no true answers"),
}
ALL_YES_NO = {
    True: tr("Ask those without options as Yes / No"),
    False: tr("Leave out those that Yes / No does not fit"),
}
_EXAMPLES = 3


class Choice(NamedTuple):
    value: Key | bool
    label: Text
    examples: Sequence[tuple[str, str]] = ()  # Questions, each with the answer that this gives.


class Doubt(NamedTuple):
    question: Text
    setting: str  # The field of the reading that a choice sets.
    choices: Sequence[Choice]
    shown: Sequence[DeckEntry] = ()


class Taken(NamedTuple):
    line: int
    row: Row
    entry: DeckEntry


def possible_keys(layout: Layout) -> list[Key]:
    """How the true answers are written: one key, or several if the rows cannot tell."""
    asked = [pair for pair in map(layout.choices, layout.evidence) if pair[0]]
    answered = [(options, answer) for options, answer in asked if answer]
    if not answered and (stars := sum(bool(starred(options)[1]) for options, _ in asked)):
        return [Key.MARKED] if stars == len(asked) > 1 else [Key.MARKED, Key.NONE]
    if Role.ANSWER not in layout.places:
        is_plain = Role.OPTIONS in named_columns(layout.names) or Role.DEADLINE in layout.places
        return [Key.NONE] if is_plain or not asked else [Key.FIRST, Key.NONE]
    if are_wrong_answers([layout.names[at] for at in layout.options if at < len(layout.names)]):
        return [Key.APART]
    found = [fits(answer, options) if options[1:] else {} for options, answer in answered]
    strangers = sum(not fit and _is_new(*row) for fit, row in zip(found, answered, strict=True))
    # Where the answer is one more option, a small number fits a position only by chance.
    by_chance = any(found) and all(fit.keys() <= set(NUMBERS) for fit in found)
    if strangers >= (0.3 * len(found) if by_chance else max(2, 0.7 * len(found))):
        return [Key.APART, Key.NONE]
    from_1 = counts_from_1(layout.names) and all(answer != "0" for _, answer in answered)
    return standing_keys(found, from_1=from_1)


def _is_new(options: Sequence[str], answer: str) -> bool:
    """Whether the answer reads as one more option, and not as a way of naming some of them."""
    parts = re.findall(r"[^\s,;|]+", answer[:100])
    is_past_them = len(answer) < 3 and answer.isdecimal() and int(answer) > len(options) + 1
    names_some = all(map(POSITION.fullmatch, parts)) and not is_past_them
    return not names_some and not any(len(option) > 2 and option in answer for option in options)


def about_keys(layout: Layout, keys: Sequence[Key]) -> Doubt:
    """Each key is shown on the rows where they differ most."""

    def truth(row: Row, key: Key) -> str:
        options, answer = layout.choices(row, key)
        try:
            return keyed(options, answer, key)[1] if options else ""
        except Refusal:
            return ""

    rows = sorted(layout.evidence, key=lambda row: -len({truth(row, key) for key in keys}))
    choices = []
    for key in _or_none(layout, keys):
        examples = [(layout.text(row, Role.QUESTION), truth(row, key)) for row in rows[:_EXAMPLES]]
        choices.append(Choice(key, KEYS[key], () if key is Key.NONE else examples))
    return Doubt(tr("Which of these gives the true answers?"), "key", choices)


def about_columns(layout: Layout, key: Key, taken: Sequence[Taken]) -> Doubt | None:
    """Unless the header named the columns, and nothing that is left over may be an answer."""
    accept = [Choice(key, tr("Use it as shown"))]
    accept += [Choice(other, KEYS[other]) for other in _or_none(layout, [key])[1:]]
    has_answers = any(each.entry.truth is not None for each in taken)
    for line, row, entry in taken:
        if text := unread(layout, row, entry, has_answers=has_answers):
            question = tr(
                "Line {line} may hold a true answer that I did not read: {text}. "
                "True answers need a column of their own.",
                line=str(line),
                text=quoted(text),
            )
            return Doubt(question, "key", accept, [entry])
    is_a_list = not layout.names and all(len(row) == 1 for row in layout.evidence)
    named = named_columns(layout.names)
    if not taken or is_a_list or agree(named, layout.reading.columns, *ESSENTIAL):
        return None
    entries = [each.entry for each in taken[:_EXAMPLES]]
    return Doubt(tr("Have I read the file correctly?"), "key", accept, entries)


def _or_none(layout: Layout, keys: Sequence[Key]) -> list[Key]:
    """Beside a named question, a column that was only guessed to hold answers may hold none."""
    named = named_columns(layout.names)
    is_guess = Role.QUESTION in named and Role.ANSWER in layout.places.keys() - named
    return [*keys, Key.NONE] if is_guess and Key.NONE not in keys else list(keys)


def about_open_questions(questions: Sequence[str], yes_no: Sequence[str]) -> Doubt:
    question = trn(
        "{count} question has no options, and Yes / No may not fit.",
        "{count} questions have no options, and Yes / No may not fit.",
        len(questions),
    )
    examples = [(text, " / ".join(yes_no)) for text in questions[:_EXAMPLES]]
    choices = [Choice(True, ALL_YES_NO[True], examples), Choice(False, ALL_YES_NO[False])]
    return Doubt(question, "all_yes_no", choices)
