"""One column of a table, and its conversion to arrays."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files import problems
from bot.files.header import name_key
from bot.files.numbers import MISSING, is_number, is_percentage, parse_number, without_zeros
from bot.files.problems import SCREENFUL, BadRows, placed
from bot.wording import Text
from scoring.answers import Bools, Floats

Indices = NDArray[np.signedinteger[Any]]
T = TypeVar("T")

_ON_A_SCALE = {*map(str, range(11)), *MISSING}
_IN_NUMBERS = b"-+.e0123456789"


@dataclass(frozen=True)
class Column:
    """Row `r` holds `cells[codes[r]]`, without the spaces around it."""

    filename: str
    name: str
    cells: list[str]
    codes: Indices
    lines: Indices
    role: str = ""
    """What it stands for, if its name does not say."""

    @cached_property
    def key(self) -> str:
        return name_key(self.role or self.name)

    def __getitem__(self, row: int | np.integer) -> str:
        return self.cells[int(self.codes[row])]

    def refuse(self, rows: Bools, problem: Text | Callable[[Text], Text]) -> None:
        """Refuse the flagged rows, if there are any. A function is given each cell, quoted."""
        worded = (lambda row: problem(quoted(self[row]))) if callable(problem) else problem
        refuse_lines(self.filename, self.lines, rows, worded, self.name)

    def refuse_rows(self, rows: Bools, problem: Callable[[int], Text]) -> None:
        """As `refuse`, for a problem that is worded from the row's number."""
        refuse_lines(self.filename, self.lines, rows, problem, self.name)

    def refusal(self, row: np.integer, problem: Text) -> Refusal:
        return Refusal(placed(self.filename, int(self.lines[row]), problem, self.name))

    def text(self) -> list[str]:
        return [self.cells[code] for code in self.codes.tolist()]

    @property
    def blank(self) -> Bools:
        return self._flags(operator.not_)

    @property
    def missing(self) -> Bools:
        return self.among(*MISSING)

    @property
    def numeric(self) -> Bools:
        return self._flags(is_number)

    @cached_property
    def distinct(self) -> list[str]:
        """The cells in use, in order of first appearance."""
        return [*dict.fromkeys(self.cells[code] for code in self._used())]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most of what it holds is numbers. The rest would be slips."""
        given = np.count_nonzero(~self.missing)
        return bool(0 < given <= 2 * self.numeric.sum())

    def only(self, rows: Bools) -> "Column":
        """The column with its other rows blank."""
        codes = np.where(rows, self.codes, len(self.cells))
        return replace(self, cells=[*self.cells, ""], codes=codes)

    def rewritten(self, cells: Mapping[str, str]) -> "Column":
        """The column with some of its cells replaced."""
        return replace(self, cells=[cells.get(cell, cell) for cell in self.cells])

    def among(self, *words: str) -> Bools:
        """Which rows hold one of these words, in any case."""
        folded = {word.casefold() for word in words}
        return self._flags(lambda cell: cell.casefold() in folded)

    def factorise(self, convert: Callable[[str], T]) -> tuple[tuple[T, ...], NDArray[np.int64]]:
        """The distinct results of `convert` in order of first appearance, and each row's index.

        `convert` runs once for each distinct cell; pass `str` for the text itself.
        """
        numbering: dict[T, int] = {}
        indices = self._convert(
            cache(lambda cell: numbering.setdefault(convert(cell), len(numbering))), np.int64
        )
        return tuple(numbering), indices

    def numbers(self, convert: Callable[[str], float] | None = None) -> Floats:
        """The cells as numbers, NaN where missing. "60%" is 0.6, and a comma marks decimals.

        With `convert`, the numbers are those that it gives for the cells.
        """
        if convert is None and not "".join(self.cells).encode().translate(None, _IN_NUMBERS):
            with suppress(ValueError):  # the slow way names the cell
                plain = map(float, [cell or "nan" for cell in self.cells])
                return np.fromiter(plain, np.float64, len(self.cells))[self.codes]
        return self._convert(convert or parse_number, np.float64)

    @property
    def percent_signs(self) -> Bools:
        return self._flags(is_percentage)

    @property
    def is_scale(self) -> bool:
        """Whether it holds only whole numbers up to 10, and nothing says they are percentages."""
        is_whole = all(without_zeros(self.cells[c].casefold()) in _ON_A_SCALE for c in self._used())
        return (
            is_whole
            and not re.search("(?i)%|percent", self.name)
            and bool((self.numbers() > 1).any())
        )

    def probabilities(self) -> Floats:
        """Fractions from 0 to 1, NaN where missing, from a column of fractions or percentages."""
        numbers, bare = self.numbers(), ~self.percent_signs
        large, small = bare & (numbers > 1), bare & (numbers > 0) & (numbers < 1)
        # A few values below 1 are long odds among percentages. More are a mix of two scales.
        if "%" in self.name or large.sum() > 20 * small.sum():
            if small.sum() > large.sum():  # as a spreadsheet saves 80% without its format
                self.refuse(small, problems.fraction_or_percentage)
            numbers[bare] /= 100
        else:
            self.refuse(large & (numbers <= 100), problems.among_fractions)
            if not (bare.all() or small.any()):
                self.refuse(bare & (numbers == 1), problems.fraction_or_percentage)
        self.refuse((numbers < 0) | (numbers > 1), problems.not_a_probability)
        return numbers

    def times(self) -> Floats:
        """Seconds since 1970, NaN where missing. A time that names no zone is in UTC."""
        from bot.files.times import day_comes_first, parse_time  # slow to load, and seldom used

        day_first = day_comes_first(self.cells)
        return self.numbers(
            lambda cell: math.nan if cell.casefold() in MISSING else parse_time(cell, day_first)
        )

    def _used(self) -> list[int]:
        used: list[int] = self.codes[first_rows_of(self.codes)].tolist()
        return used

    def _flags(self, test: Callable[[str], bool]) -> Bools:
        return np.fromiter(map(test, self.cells), dtype=bool, count=len(self.cells))[self.codes]

    def _convert(self, convert: Callable[[str], float], dtype: type[Any]) -> NDArray[Any]:
        """Convert the cells in use, in the order of their rows, adding the place to a refusal."""
        used = self._used()
        results: list[float] = []
        refused: dict[int, Text] = {}
        for code in used:
            try:
                results.append(convert(self.cells[code]))
            except Refusal as refusal:
                refused[code] = refusal.message
                if len(refused) > SCREENFUL:
                    break
        if refused:
            bad = np.isin(self.codes, list(refused))
            self.refuse_rows(bad, lambda row: refused[int(self.codes[row])])
        by_code = np.zeros(len(self.cells), dtype=dtype)
        by_code[used] = results
        return by_code[self.codes]


def refuse_lines(
    file: str, lines: Indices, rows: Bools, problem: Text | Callable[[int], Text], *column: str
) -> None:
    if rows.any():
        raise BadRows(
            (line, placed(file, line, problem(row) if callable(problem) else problem, *column))
            for row, line in zip(rows.nonzero()[0].tolist(), lines[rows].tolist(), strict=True)
        )


def first_rows_of(codes: Indices) -> Indices:
    """The rows on which a code appears for the first time, in order."""
    first = np.full(codes.max(initial=-1) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return np.sort(first[first < len(codes)])
