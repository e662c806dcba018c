"""Which rows of a table are about the same question."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.domain.parsing.text import one_line, quoted
from bot.files.column import Column, Indices, first_rows_of
from bot.files.formulas import restore
from bot.files.table import Table
from bot.wording import Text, tr
from scoring.answers import Bools, Ints


def identity(cell: str) -> str:
    """A question or a name, without the differences between rows that nobody can see."""
    return unicodedata.normalize("NFC", one_line(restore(cell)))


def loose(text: str) -> str:
    """An `identity` without what retyping changes: case, width and a final full stop."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".")


def identities(column: Column) -> tuple[tuple[str, ...], NDArray[np.int64]]:
    """The distinct questions or names, and each row's. Two that are almost alike are unclear."""
    texts, of_row = column.factorise(identity)
    seen: dict[str, int] = {}
    earliest = np.array([seen.setdefault(loose(t), n) for n, t in enumerate(texts)], np.int64)
    if len(seen) < len(texts):
        firsts = first_rows_of(of_row)[earliest[of_row]]
        column.refuse_rows(
            earliest[of_row] != of_row,
            lambda row: tr(
                "{cell} is almost the same as {other} on line {line}. "
                "Spell them alike if they are the same, or rename one.",
                **_clash(column, row, firsts[row]),
            ),
        )
    return texts, of_row


def distinct_codes(codes: Indices) -> tuple[Indices, Indices]:
    """The codes in use, sorted, and each row's place among them."""
    if codes.max(initial=0) < len(codes):  # Counting is then far quicker than sorting.
        used = np.bincount(codes) > 0
        return np.flatnonzero(used), (used.cumsum() - 1)[codes]
    distinct, _ = np.unique(codes, return_counts=True)  # An inverse takes five times the memory.
    return distinct, distinct.searchsorted(codes)


def numbered(first: Indices, *others: Indices) -> Ints:
    """A number for each combination, in order of first appearance."""
    for other in others:
        _, first = distinct_codes(first * (np.int64(other.max(initial=0)) + 1) + other)
    return np.argsort(first[first_rows_of(first)])[first]


def _clash(column: Column, row: int, earlier: np.integer) -> dict[str, Text]:
    line = str(column.lines[earlier])
    return {"cell": quoted(column[row]), "other": quoted(column[earlier]), "line": line}


@dataclass(frozen=True)
class Grouping:
    """A table's questions in order of first appearance, and which of them each row is about."""

    texts: Sequence[str]
    of_row: NDArray[np.int64]

    @classmethod
    def of(cls, table: Table) -> "Grouping":
        if (poll := table.get("poll")) is None or poll.blank.all():
            return cls(*identities(table["question"]))
        texts, of_row = table["question"].factorise(identity)
        poll.refuse(poll.blank, "the empty cell needs the poll's number.")
        polls = numbered(poll.factorise(str)[1], of_row)
        return cls([texts[text] for text in of_row[first_rows_of(polls)]], polls)

    def agreed(self, column: Column, values: NDArray[np.int64], given: Bools) -> list[int | None]:
        """Each question's value, which every row that gives one must agree on."""
        rows = np.flatnonzero(given)
        firsts = rows[first_rows_of(self.of_row[rows])]
        source = np.full(len(self.texts), -1)
        source[self.of_row[firsts]] = firsts
        column.refuse_rows(
            given & (values != values[source[self.of_row]]),
            lambda row: tr(
                "{cell} differs from {other} on line {line}, for the same question. "
                "Make them the same.",
                **_clash(column, row, source[self.of_row[row]]),
            ),
        )
        return [None if row < 0 else int(values[row]) for row in source.tolist()]
