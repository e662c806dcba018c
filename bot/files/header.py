"""Finding a table's header: under any title, with any delimiter, on any sheet."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_TABLE_COLUMNS
from bot.domain.parsing.text import one_line
from bot.files.numbers import is_number
from bot.files.problems import placed, two_tables
from bot.files.rows import DELIMITERS, Batch, text_batches
from bot.files.source import Source
from bot.files.workbook import worksheets
from bot.wording import tr

_IGNORED_IN_NAMES = re.compile(r"[\s_]|(?<=[^\W\d_])-(?=[^\W\d_])|\(%\)$|[:%]$")


def name_key(name: str) -> str:
    """What is left of a column's name without its case, its spacing and a final "(%)"."""
    return _IGNORED_IN_NAMES.sub("", unicodedata.normalize("NFKC", one_line(name).casefold()))


@dataclass(frozen=True)
class Header:
    kind: int | None
    """Which of the wanted headers it is, if any."""
    names: list[str]
    above: Batch
    nearest: Batch
    """The first rows below it."""
    later: Iterator[Batch]

    @property
    def size(self) -> int:
        return sum(map(bool, self.names))

    @property
    def fit(self) -> tuple[float, int]:
        """Under a wrong delimiter one row may have many cells, but most rows do not."""
        usual = median([*map(len, filter(None, self.nearest.rows))] or [0])
        return min(self.size, usual), self.size

    def is_like(self, other: "Header") -> bool:
        return 2 * len(set(self.names) & set(other.names)) > other.size


def find_header(source: Source, wanted: Sequence[Sequence[str]]) -> Header:
    if source.is_zip:
        readings = ((sheet.name, sheet.batches) for sheet in worksheets(source, looks=False))
    else:
        if source.most_rows:  # Even the first rows could hold too many.
            source.check_cells(0, max(map(source.data.count, DELIMITERS.encode())))
        readings = ((mark, text_batches(source, mark)) for mark in DELIMITERS)
    keys = [set(map(name_key, names)) for names in wanted]
    found = {name: header for name, rows in readings if (header := _header_in(rows, keys))}
    known = {name: header for name, header in found.items() if header.kind is not None}
    if not found:
        raise Refusal(
            tr(
                "{file} has no header that I know. It must be a CSV or xlsx file with a row that "
                "names its columns, like this: {example}",
                file=source.name,
                example=",".join(wanted[0]),
            )
        )
    header = max(known.values(), key=lambda header: header.size, default=None)
    header = header or max(found.values(), key=lambda header: header.fit)
    rivals = [*known] or [name for name, other in found.items() if other.is_like(header)]
    if source.is_zip and len(rivals) > 1:
        raise two_tables(source.name, *rivals[:2])
    _refuse_rows_above(header, source.name)
    return header


def _header_in(batches: Iterator[Batch], wanted: Sequence[set[str]]) -> Header | None:
    """The first row with all of some wanted names, or else the row with the most words.

    Every table that Serum reads has a column of numbers, so no row has more words than its header.
    """
    lines, rows = next(batches, Batch((), ()))

    def header(kind: int | None, at: int) -> Header:
        above, below = Batch(lines[:at], rows[:at]), Batch(lines[at + 1 :], rows[at + 1 :])
        return Header(kind, list(map(one_line, rows[at])), above, below, batches)

    cells = [[*filter(None, map(str.strip, row[: MAX_TABLE_COLUMNS + 1]))] for row in rows]
    for at, row in enumerate(cells):
        keys = set(map(name_key, row))
        for kind, names in enumerate(wanted):
            if names <= keys:
                return header(kind, at)
    words = [sum(not is_number(cell) for cell in row) for row in cells]
    return header(None, words.index(max(words))) if max(words, default=0) > 1 else None


def _refuse_rows_above(header: Header, filename: str) -> None:
    """Sorting a sheet can move its header down among the rows, which must not pass for titles."""
    sparsest = min(filter(None, map(_filled, header.nearest.rows)), default=header.size)
    row_size = max(2, min(sparsest, header.size // 2 + 1))
    for line, cells in zip(*header.above, strict=True):
        if _filled(cells) >= row_size:
            problem = tr(
                "this looks like a row of the table, but it is above the header. "
                "Move the header to the top, or remove the row."
            )
            raise Refusal(placed(filename, line, problem))


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))
