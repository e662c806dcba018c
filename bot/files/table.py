"""The one reader of tables: CSV, TSV and xlsx, as people and spreadsheets save them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.collect import collect
from bot.files.column import Column, Indices, refuse_lines
from bot.files.header import find_header, name_key
from bot.files.problems import SCREENFUL, BadRows, two_columns
from bot.files.source import Source
from bot.wording import Text, tr
from scoring.answers import Bools

T = TypeVar("T")

_CODE_FENCE = "```"  # ends a table that was copied from a chat


@dataclass(frozen=True)
class Table:
    """The rows below the header, without the empty ones and repeats of the header."""

    filename: str
    header: int | None
    """Which of the caller's headers the file has, as an index, if any."""
    columns: tuple[Column, ...]
    lines: Indices
    """The line of the file, or row of the sheet, on which each row starts."""

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> Column:
        if column := self.get(name):
            return column
        file, lacking = self.filename, quoted(name)
        problem = tr("{file} has no column {name}. Add it to the header.", file=file, name=lacking)
        raise Refusal(problem)

    def get(self, *names: str) -> Column | None:
        """The column that has one of these names, in any case and spacing."""
        keys = set(map(name_key, names))
        found = [column for column in self.columns if column.key in keys]
        if len(found) > 1:
            raise Refusal(two_columns(self.filename, found[0].name, found[1].name))
        return found[0] if found else None

    def select(self, rows: Bools | Indices) -> "Table":
        """The same table with only these rows."""
        lines = self.lines[rows]
        columns = tuple(replace(c, codes=c.codes[rows], lines=lines) for c in self.columns)
        return replace(self, columns=columns, lines=lines)

    def refuse(self, rows: Bools, problem: Text | Callable[[int], Text]) -> None:
        """Refuse the flagged rows by their lines. `Column.refuse` also names a column."""
        refuse_lines(self.filename, self.lines, rows, problem)

    def checked(self, read: Callable[["Table"], T], room: int = SCREENFUL) -> T:
        """The result of `read`, or one refusal for the rows that fail any of its checks.

        A check stops the reading, so it starts again without the bad rows to find the others.
        """
        try:
            return read(self)
        except BadRows as bad:
            problems = bad.problems
        rest = self.select(~np.isin(self.lines, [line for line, _ in problems]))
        if len(problems) <= room and 0 < len(rest) < len(self):
            try:
                rest.checked(read, room - len(problems))
            except Refusal as more:
                problems += more.problems if isinstance(more, BadRows) else []
        raise BadRows(sorted(problems, key=lambda problem: problem[0]))


def read_table(source: Source, headers: Sequence[Sequence[str]]) -> Table:
    """The table whose header has every name in one of `headers`, or else any. It may be empty."""
    found = find_header(source.unwrapped(), headers)
    columns = collect(found, source)
    table = Table(source.name, found.kind, columns, columns[0].lines)
    empty = [""] * len(table.columns)
    header = [column.name for column in table.columns]
    skipped = _rows_of(table, empty) | _rows_of(table, header)
    skipped |= _rows_of(table, [_CODE_FENCE, *empty[1:]])
    return table.select(~skipped) if skipped.any() else table


def _rows_of(table: Table, cells: list[str]) -> Bools:
    """Which rows hold just these cells."""
    rows = np.ones(len(table), dtype=bool)
    for column, cell in zip(table.columns, cells, strict=True):
        if rows.any():
            rows &= column.among(cell)
    return rows
