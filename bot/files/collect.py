"""A table's rows, turned into columns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, compress, count
from operator import itemgetter
from struct import Struct

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_TABLE_COLUMNS
from bot.domain.parsing.text import quoted
from bot.files.column import Column
from bot.files.header import Header
from bot.files.problems import placed
from bot.files.rows import Batch
from bot.files.source import Source
from bot.wording import tr, trn

_MOST_SHARED_CELLS = 2**17  # past this, looking cells up costs more than it saves
_MOST_SHARED_IN_UPLOAD = 2**19  # as the lookup takes as much memory as the cells


def collect(header: Header, source: Source) -> tuple[Column, ...]:
    """Number the cells of each column, so that one that recurs is stored and converted once."""
    width = max(place for place, name in enumerate(header.names, start=1) if name)
    if width > MAX_TABLE_COLUMNS:
        raise Refusal(
            trn(
                "{file} has {count} column, and the limit is {limit}.",
                "{file} has {count} columns, and the limit is {limit}.",
                width,
                file=source.name,
                limit=MAX_TABLE_COLUMNS,
            )
        )
    room = _MOST_SHARED_IN_UPLOAD // width if source.most_rows else _MOST_SHARED_CELLS
    numberings = [_Numbering(min(_MOST_SHARED_CELLS, room)) for _ in range(width)]
    starts, height = bytearray(), 0
    for batch in chain([header.nearest], header.later):
        is_even = set(map(len, batch.rows)) == {width}
        lines, rows = batch if is_even else _fit(batch, width, source.name)
        height += len(rows)
        source.check_cells(height, height * width)
        starts += _packed(lines)
        for numbering, cells in zip(numberings, zip(*rows, strict=True), strict=False):
            numbering.add(cells)
    all_lines = np.frombuffer(starts, np.intc)
    columns = (
        Column(source.name, name, each.cells(), np.frombuffer(each.codes, np.intc), all_lines)
        for name, each in zip(header.names, numberings, strict=False)
    )
    return tuple(column for column in columns if column.name or any(column.cells))


class _Numbering:
    """Numbers a column's cells from 0. Equal cells share a number, until too many differ."""

    def __init__(self, most_shared: int) -> None:
        self.codes = bytearray()
        self._most_shared = most_shared
        self._shared = defaultdict[str, int](count().__next__)
        self._rest: list[str] = []

    def add(self, cells: Sequence[str]) -> None:
        if len(self._shared) >= self._most_shared:
            start = len(self._shared) + len(self._rest)
            self._rest += cells
            self.codes += _packed(range(start, start + len(cells)))
        else:  # One call looks them all up, which is a good deal quicker than `map`.
            codes = itemgetter(*cells)(self._shared)
            self.codes += _packed(codes if len(cells) > 1 else [codes])

    def cells(self) -> list[str]:
        return list(map(str.strip, chain(self._shared, self._rest)))


def _packed(numbers: Sequence[int]) -> bytes:
    return Struct(f"{len(numbers)}i").pack(*numbers)


def _fit(batch: Batch, width: int, filename: str) -> Batch:
    """The batch without its blank lines, and with short rows padded."""
    fitted = {}
    for line, cells in compress(zip(*batch, strict=True), batch.rows):
        if extra := next(filter(str.strip, cells[width:]), None):
            problem = tr(
                "{cell} is past the last column of the header. Name its column, "
                'or put quotation marks around a cell that holds a comma: "0,5".',
                cell=quoted(extra),
            )
            raise Refusal(placed(filename, line, problem))
        fitted[line] = cells[:width] + [""] * (width - len(cells))
    return Batch(list(fitted), list(fitted.values()))
