"""The one reader of tables: CSV, TSV and xlsx, as people and spreadsheets save them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_TABLE_COLUMNS, MAX_UPLOAD_BYTES
from bot.domain.parsing.text import one_line, quoted
from bot.files.column import Column, Flags, Indices
from bot.files.rows import Malformed, Rows, readings
from bot.files.source import check_size

_HEADER_SEARCH_ROWS = 50
_BATCH_ROWS = 256  # small enough to stay in the processor's cache
_IGNORED_IN_NAMES = re.compile(r"[\s_]|(?<=[^\W\d_])-(?=[^\W\d_])|\(%\)$|[:%]$")


def name_key(name: str) -> str:
    """What is left of a column's name without its case, its spacing and a final "(%)"."""
    return _IGNORED_IN_NAMES.sub("", one_line(name).casefold())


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
    header = _find_header(data, filename, headers, limit)
    rows = next(islice(readings(data, filename, limit), header.reading, None))
    below = (row for row in rows if row[0] > header.line)
    table = _collect(below, header, filename, limit)
    empty, repeated = np.ones((2, len(table)), dtype=bool)
    for column in table.columns:
        empty &= column.blank
        if repeated.any():
            repeated &= column.among(column.name)
    return table.select(~(empty | repeated))


@dataclass(frozen=True)
class _Header:
    reading: int
    line: int
    names: list[str]
    kind: int


def _find_header(
    data: bytes, filename: str, headers: Sequence[Sequence[str]], limit: int
) -> _Header:
    wanted = [set(map(name_key, names)) for names in headers]
    lone: _Header | None = None
    nearest: list[str] = []
    most_shared = 0
    for reading, rows in enumerate(readings(data, filename, limit)):
        try:
            for line, cells in islice((row for row in rows if any(row[1])), _HEADER_SEARCH_ROWS):
                keys = {name_key(cell) for cell in cells[:MAX_TABLE_COLUMNS]} - {""}
                for kind, needed in enumerate(wanted):
                    if needed <= keys:
                        header = _Header(reading, line, [one_line(cell) for cell in cells], kind)
                        if len(keys) > 1:
                            return header
                        lone = lone or header  # perhaps only a title, such as "Questions"
                    elif len(needed & keys) > most_shared:
                        most_shared = len(needed & keys)
                        nearest = [name for name in headers[kind] if name_key(name) not in keys]
        except Malformed:
            continue
    if lone:
        return lone
    lacking = f"no column {' or '.join(map(quoted, nearest))}" if nearest else "no header I know"
    raise Refusal(
        f"{filename} has {lacking}. It must be a CSV or xlsx file with a row that names its "
        f"columns, like this: {','.join(headers[0])}"
    )


def _collect(rows: Rows, header: _Header, filename: str, limit: int) -> Table:
    """Number each column's distinct cells, so that each is stored and converted only once."""
    width = max(place for place, name in enumerate(header.names, start=1) if name)
    if width > MAX_TABLE_COLUMNS:
        raise Refusal(f"{filename} has {width:,} columns, and the limit is {MAX_TABLE_COLUMNS:,}.")
    numbering = [defaultdict[str, int](count().__next__) for _ in range(width)]
    batches = [np.empty((width + 1, 0), dtype=np.int32)]
    while batch := list(islice(rows, _BATCH_ROWS)):
        lines, cells = zip(*batch, strict=True)
        if set(map(len, cells)) != {width}:
            cells = tuple(_fit(row, width, filename, line) for line, row in batch)
        codes = [
            list(map(numbers.__getitem__, column))
            for numbers, column in zip(numbering, zip(*cells, strict=True), strict=True)
        ]
        batches.append(np.array([lines, *codes], dtype=np.int32))
        check_size(len(batches) * _BATCH_ROWS * width, f"{filename}, with its empty cells,", limit)
    starts, *all_codes = np.concatenate(batches, axis=1)
    columns = (
        Column(filename, name, list(map(str.strip, numbers)), column_codes, starts)
        for name, numbers, column_codes in zip(header.names, numbering, all_codes, strict=False)
    )
    return Table(filename, header.kind, tuple(c for c in columns if c.name or any(c.cells)), starts)


def _fit(cells: list[str], width: int, filename: str, line: int) -> list[str]:
    if extra := next(filter(str.strip, cells[width:]), None):
        raise Refusal(
            f"{filename}, line {line}: {quoted(extra)} is past the last column of the header. "
            'Name its column, or put quotation marks around a cell that holds a comma: "0,5".'
        )
    return cells[:width] + [""] * (width - len(cells))
