"""True answers that would be lost. No reader knows every layout, so this looks for signs."""

import re
from itertools import pairwise

from bot.domain.decks import DeckEntry
from bot.domain.parsing.yes_no import meaning, yes_or_no
from bot.files.decks.cells import cell, starred
from bot.files.decks.keys import fits
from bot.files.decks.layout import Layout
from bot.files.decks.names import is_a_flag, is_aside, label, named_columns, role_of
from bot.files.decks.open_questions import takes_yes_or_no
from bot.files.decks.reading import Role
from bot.files.decks.sheet import Row

_AFTER_THE_QUESTION = re.compile(
    r"(?:[?？؟]|\bAnswer(?:s| key)?:)\W*(\w[^?？؟\n]*)$", re.IGNORECASE
)
_ANSWER_LABEL = re.compile(r"(?:^|\?.*\s)A(?:ns|nswer)? ?\d*:(?!.*\sB:)")
_LAST_WORD = re.compile(r"(?<!\bor )(?<!/)\b(\w{2,})[^\w?？؟]*$")
_VERDICTS = {"correct": "yes", "incorrect": "no"}  # As Blackboard flags its options.
_SAMPLE = 60


def unread(layout: Layout, row: Row, entry: DeckEntry, *, has_answers: bool) -> str:
    """Text that may be the row's true answer. In a deck that has some, only the plainest signs."""
    unused = _unused(layout, row)
    rivals = [text for at, text in unused.items() if role_of(cell(layout.names, at)) is Role.ANSWER]
    if entry.truth is not None or entry.closes_at:
        others = (text for text in rivals if entry.truth not in fits(text, entry.options).values())
        return next(others, "")
    if signs := starred(entry.options)[1] or _verdict(entry.text) or ", ".join(rivals):
        return signs
    if has_answers:
        return ""
    if after := _AFTER_THE_QUESTION.search(entry.text):
        return after[1]
    return ", ".join(unused.values())


def is_unknown_layout(layout: Layout) -> bool:
    """Whether the file plainly has true answers, in a place that no choice of columns can reach."""
    rows = [layout.sheet.rows[at] for at in layout.body[:_SAMPLE]]
    repeated = sum(_continues(layout, *pair) for pair in pairwise(rows))
    return (
        _lists_answers(layout, rows)
        or _flags_options(layout, rows)
        or 2 * repeated >= len(rows) > 0
    )


def _lists_answers(layout: Layout, rows: list[Row]) -> bool:
    """Whether answers stand among the questions: on their lines, or on the lines between."""
    texts = [
        layout.text(row, Role.QUESTION)[:500] for row in rows if not layout.text(row, Role.ANSWER)
    ]
    kinds = "".join("-?"[takes_yes_or_no(text, answered=False) is False] for text in texts)
    if not layout.names and kinds.count("?---") > max(1, len(rows) / 12):  # An option on each line.
        return True
    told = sum(bool(_ANSWER_LABEL.search(text) or _verdict(text)) for text in texts)
    return 3 * told >= len(rows) and (told > 1 or any(text.startswith("Q:") for text in texts))


def _flags_options(layout: Layout, rows: list[Row]) -> bool:
    """Whether each option has a column that says if it is true, by the header or by the cells."""
    flags = [at for at, name in enumerate(layout.names) if is_a_flag(name)]
    if len(flags) > 1 and named_columns(layout.names).get(Role.ANSWER, flags)[0] in flags:
        return True
    return 2 * sum(_has_flags(row, layout.names) for row in rows) > len(rows)


def _unused(layout: Layout, row: Row) -> dict[int, str]:
    """The cells that nothing explains. A number at the start is the question's own."""
    places = (at for at, text in enumerate(row) if text and (at or not text.isdecimal()))
    return {
        at: row[at]
        for at in places
        if at not in layout.used and not is_aside(cell(layout.names, at))
    }


def _verdict(question: str) -> str:
    """The "No" of "Are bats blind? No, they see" or "Bats are blind (no)"."""
    if after := _AFTER_THE_QUESTION.search(question):
        return after[1] if meaning(re.split(r"[,.!;()]| [-–—] ", after[1])[0]) else ""
    last = _LAST_WORD.search(question[-30:])
    return last[1] if last and meaning(last[1]) else ""


def _has_flags(row: Row, names: Row) -> bool:
    """Whether it runs as "Mars, FALSE, Saturn, TRUE", and the header does not explain that."""
    flags = [_VERDICTS.get(text) or yes_or_no(text[:20]) for text in row[:30]]
    roles = [role_of(cell(names, at)) for at in range(len(flags))]
    return any(
        {flags[at - 1], flags[at + 1]} == {"yes", "no"}
        and not flags[at]
        and roles[at] in (None, Role.OPTIONS)
        and {roles[at - 1], roles[at + 1]} <= {None, Role.ANSWER}
        and not any(is_aside(name) or label(name) for name in names[at - 1 : at + 2 : 2])
        for at in range(1, len(flags) - 1)
    )


def _continues(layout: Layout, above: Row, row: Row) -> bool:
    """Whether the row is only one more option for the question above, with a flag beside it."""
    question = layout.text(row, Role.QUESTION)
    if row == above or question not in ("", layout.text(above, Role.QUESTION)):
        return False
    if len(options := layout.choices(row)[0]) > 1:
        return not layout.names and any(map(yes_or_no, options))
    return bool(options or _unused(layout, row) or _unused(layout, above))
