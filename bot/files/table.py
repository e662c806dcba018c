"""The one reader of tables: CSV, TSV and xlsx, as people and spreadsheets save them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from operator import itemgetter

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_TABLE_COLUMNS, MAX_UPLOAD_BYTES
from bot.domain.parsing.text import quoted
from bot.files.column import Column, Flags, Indices
from bot.files.header import Header, find_header, name_key
from bot.files.source import check_size

__all__ = ["Table", "name_key", "read_table"]

# Both are small enough for the work to stay in the processor's cache.
_BATCH_ROWS = 256
_REMEMBERED_CELLS = 2**16


@dataclass(frozen=True)
class Table:
    """The rows below the header, without the empty ones and repeats of the header."""

    filename: str
    header: int
    """Which of the caller's headers the file has, as an index."""
    columns: tuple[Column, ...]
    lines: Indices
    """The line of the file, or row of the sheet, on which each row starts."""

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> Column:
        column = self.get(name)
        if column is None:
            raise Refusal(f"{self.filename} has no column {quoted(name)}. Add it to the header.")
        return column

    def get(self, *names: str) -> Column | None:
        """The column that has one of these names, in any case and spacing."""
        keys = set(map(name_key, names))
        found = [column for column in self.columns if name_key(column.name) in keys]
        if len(found) > 1:
            raise Refusal(
                f"{self.filename} has two columns for the same thing, {quoted(found[0].name)} "
                f"and {quoted(found[1].name)}. Remove one."
            )
        return found[0] if found else None

    def select(self, rows: Flags | Indices) -> "Table":
        """The same table with only these rows."""
        lines = self.lines[rows]
        columns = tuple(replace(c, codes=c.codes[rows], lines=lines) for c in self.columns)
        return replace(self, columns=columns, lines=lines)

    def refusal(self, row: int | np.integer, problem: str) -> Refusal:
        """A refusal that names the row's line. `Column.refusal` also names a cell."""
        return Refusal(f"{self.filename}, line {self.lines[row]}: {problem}")


def read_table(
    data: bytes, filename: str, headers: Sequence[Sequence[str]], *, limit: int = MAX_UPLOAD_BYTES
) -> Table:
    """Read the table whose header has every name in one of `headers`.

    `limit` is in bytes, and also holds for a workbook once unzipped. The table may have no rows.
    """
    check_size(len(data), filename, limit)
    table = _collect(find_header(data, filename, headers, limit), filename, limit)
    empty = _rows_of(table, [""] * len(table.columns))
    repeated = _rows_of(table, [column.name for column in table.columns])
    return table.select(~(empty | repeated)) if empty.any() or repeated.any() else table


def _rows_of(table: Table, cells: list[str]) -> Flags:
    """Which rows hold just these cells."""
    rows = np.ones(len(table), dtype=bool)
    for column, cell in zip(table.columns, cells, strict=True):
        if rows.any():
            rows &= column.among(cell)
    return rows


def _collect(header: Header, filename: str, limit: int) -> Table:
    """Number the cells of each column, so that one that recurs is stored and converted once."""
    width = max(place for place, name in enumerate(header.names, start=1) if name)
    if width > MAX_TABLE_COLUMNS:
        raise Refusal(f"{filename} has {width:,} columns, and the limit is {MAX_TABLE_COLUMNS:,}.")
    numberings = [_Numbering() for _ in range(width)]
    batches = [np.empty((width + 1, 0), dtype=np.int32)]
    rows = filter(itemgetter(1), header.below)
    while batch := list(islice(rows, _BATCH_ROWS)):
        lines, cells = zip(*batch, strict=True)
        if set(map(len, cells)) != {width}:
            cells = tuple(_fit(row, width, filename, line) for line, row in batch)
        codes = chain(lines, *map(_Numbering.codes, numberings, zip(*cells, strict=True)))
        batches.append(np.fromiter(codes, np.int32).reshape(width + 1, -1))
        check_size(len(batches) * _BATCH_ROWS * width, f"{filename}, with its empty cells,", limit)
    starts, *all_codes = np.concatenate(batches, axis=1)
    columns = (
        Column(filename, name, numbering.cells(), column_codes, starts)
        for name, numbering, column_codes in zip(header.names, numberings, all_codes, strict=False)
    )
    return Table(filename, header.kind, tuple(c for c in columns if c.name or any(c.cells)), starts)


class _Numbering:
    """Gives a column's cells numbers from 0, and the same number to a cell seen lately."""

    def __init__(self) -> None:
        self._recent = defaultdict[str, int](count().__next__)
        self._earlier: list[str] = []

    def codes(self, cells: Sequence[str]) -> Iterator[int]:
        if len(self._recent) > _REMEMBERED_CELLS:
            self._earlier += self._recent
            self._recent.clear()
        return map(self._recent.__getitem__, cells)

    def cells(self) -> list[str]:
        return list(map(str.strip, chain(self._earlier, self._recent)))


def _fit(cells: list[str], width: int, filename: str, line: int) -> list[str]:
    if extra := next(filter(str.strip, cells[width:]), None):
        raise Refusal(
            f"{filename}, line {line}: {quoted(extra)} is past the last column of the header. "
            'Name its column, or put quotation marks around a cell that holds a comma: "0,5".'
        )
    return cells[:width] + [""] * (width - len(cells))
