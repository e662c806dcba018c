"""Cells that name an option."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_OPTIONS
from bot.domain.parsing.options import match_option, spelt_alike
from bot.domain.parsing.text import quoted
from bot.domain.parsing.yes_no import is_yes_no, yes_or_no
from bot.files.column import Column
from bot.files.formulas import restore
from bot.files.grouping import Grouping, distinct_codes, loose
from bot.files.header import name_key
from bot.files.numbers import MISSING, without_zeros
from bot.files.table import Table
from scoring.answers import Ints

Options = tuple[str, ...]

YES_NO = ("yes", "no")
UNNAMED = "other"  # stands for a second option that the file never mentions

_TRUTH = ("truth", "true answer", "correct answer", "right answer", "ground truth")
_BLANK, _UNKNOWN = -1, -2


def read_choices(column: Column, questions: Ints, options: Sequence[Options]) -> Ints:
    """The option that each cell names, or a negative number where it is blank."""
    texts = column.cells
    pairs, codes = distinct_codes(questions * len(texts) + column.codes)
    match = cache(option_named)
    found = [
        match(restore(texts[p % len(texts)]), options[p // len(texts)]) for p in pairs.tolist()
    ]
    choices = np.array(found, dtype=np.int64)[codes]
    column.refuse_rows(
        choices == _UNKNOWN,
        lambda row: (
            f"{quoted(column[row])} does not name one of the question's options: "
            f"{', '.join(str(quoted(each)) for each in options[questions[row]])}."
        ),
    )
    return choices


def option_named(text: str, options: Options) -> int:
    """The option with this text, or this word for yes or no. Negative if there is none."""
    same = spelt_alike(text, options, str, str.casefold, name_key, without_zeros, loose)
    if text and same:
        return same[0] if len(same) == 1 else _UNKNOWN
    if is_yes_no(options) and (word := yes_or_no(text)):
        return match_option(word, options)
    return _BLANK if text.casefold() in MISSING or not options else _UNKNOWN


def truth_column(table: Table) -> Column | None:
    return table.get(_TRUTH[0]) or table.get(*_TRUTH[1:])


def read_truths(table: Table, questions: Grouping, options: Sequence[Options]) -> list[int | None]:
    if (column := truth_column(table)) is None:
        for other in table.columns:
            if get_close_matches(other.key, ["truth"], cutoff=0.8):
                raise Refusal(
                    f"{table.filename} has a column {quoted(other.name)}. If that means truth, "
                    "name it so. Otherwise leave it out with --column ignore=NAME."
                )
        return [None] * len(options)
    truths = read_choices(column, questions.of_row, options)
    return questions.agreed(column, truths, truths >= 0)


def distinct_options(cells: Iterable[str]) -> Options:
    """The options that the cells mention, sorted. Any words for yes and no give both of those."""
    given = sorted((without_zeros(restore(cell)) for cell in cells), reverse=True)
    spelt = {loose(text): text for text in given}
    found = spelt.keys() - MISSING
    if found and all(map(yes_or_no, found)) and found != {"1"}:  # 1 may go with 2
        return YES_NO
    if "none" in spelt and not (found and all(len(key) == 1 and key.isalpha() for key in found)):
        found.add("none")  # It answers "How many moons has Venus?", but is a gap among letters.
    return tuple(spelt[key] for key in sorted(found))


def mentioning(table: Table, *roles: str) -> list[Column]:
    """Those of these columns that the table has, and its true answers."""
    truth = truth_column(table)
    return [*filter(None, map(table.get, roles)), *([truth.only(~truth.missing)] if truth else [])]


def mentioned_options(columns: Sequence[Column], questions: Grouping) -> list[Options]:
    """Each question's options, where nothing lists them but these columns' cells.

    Letters or digits are shared by all the questions, as some option may get no mention in one.
    """
    shared = distinct_options(cell for column in columns for cell in column.distinct)
    if shared == YES_NO or (len(shared) <= MAX_OPTIONS and all(len(o) == 1 for o in shared)):
        found = [shared] * len(questions.texts)
    else:
        cells: list[list[str]] = [[] for _ in questions.texts]
        for column in columns:
            size = len(column.cells)
            for pair in distinct_codes(questions.of_row * size + column.codes)[0].tolist():
                cells[pair // size].append(column.cells[pair % size])
        found = list(map(distinct_options, cells))
    return [(*options, UNNAMED) if len(options) == 1 else options for options in found]
