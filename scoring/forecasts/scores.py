"""What each forecaster got from each question, and the form in which it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.answers import Bools, Floats, Ints

# Stored rows hold these in this order, so it must never change.
_STORED = (
    "outcomes",
    "peer",
    "coverage",
    "stood",
    "timed_log",
    "timed_brier",
    "timed_gain",
    "timed_community_gain",
    "initial_community",
    "final_community",
)


@dataclass(frozen=True)
class ForecastScores:
    """One row for each question and forecaster.

    Time is a share of the question's scheduled length, and `timed_` columns are sums over it.
    """

    forecasters: Ints
    outcomes: Ints
    peer: Floats
    """The peer score, weighted by time."""
    coverage: Floats
    """The time that counts towards a rating: 0 if the question had too few forecasters."""
    stood: Floats
    """The time for which a forecast stood: 0 if the question has no times."""
    timed_log: Floats
    timed_brier: Floats
    timed_gain: Floats
    """The gain over chance while there was a community, and NaN if there never was."""
    timed_community_gain: Floats
    initial_community: Floats
    """What the others gave to what happened, when the first forecast was made; or NaN."""
    final_community: Floats
    initial: Floats
    """The first forecast, (rows, options). NaN pads the options that a question lacks."""
    final: Floats

    def __len__(self) -> int:
        return len(self.forecasters)

    def __getitem__(self, rows: Ints | Bools | slice) -> "ForecastScores":
        return ForecastScores(**{name: column[rows] for name, column in vars(self).items()})

    @property
    def option_counts(self) -> Ints:
        return np.asarray((~np.isnan(self.final)).sum(axis=1))

    def to_rows(self) -> list[list[float | None]]:
        """JSON-safe rows without ids, to nine significant digits, with None for NaN.

        A row is the ten columns from `outcomes` to `final_community`, then the initial
        forecast's K probabilities, then the final one's.
        """
        figures = np.column_stack([getattr(self, name) for name in _STORED])
        parts = map(_as_stored, (figures, self.initial, self.final))
        rows = zip(*parts, self.option_counts.tolist(), strict=True)
        return [row + initial[:k] + final[:k] for row, initial, final, k in rows]

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[float | None]]) -> "ForecastScores":
        """Undo `to_rows`, for any mix of questions. Every row is given to forecaster 0."""
        fixed = len(_STORED)
        counts = np.array([(len(row) - fixed) // 2 for row in rows], dtype=np.int64)
        figures = np.empty((fixed, len(rows)))
        forecasts = np.full((2, len(rows), counts.max(initial=2)), np.nan)
        for k in np.unique(counts):
            places = np.flatnonzero(counts == k)
            block = np.array([rows[place] for place in places.tolist()], dtype=np.float64)
            figures[:, places] = block[:, :fixed].T
            forecasts[:, places, :k] = np.split(block[:, fixed:], 2, axis=1)
        columns = dict(zip(_STORED, figures, strict=True))
        return cls(
            forecasters=np.zeros_like(counts),
            outcomes=columns.pop("outcomes").astype(np.int64),
            initial=forecasts[0],
            final=forecasts[1],
            **columns,
        )

    @classmethod
    def joined(cls, parts: Sequence["ForecastScores"]) -> "ForecastScores":
        """The rows of all the parts, which may differ in their number of options."""
        parts = [cls.from_rows([]), *parts]
        width = max(part.final.shape[1] for part in parts)

        def whole(name: str) -> NDArray[Any]:
            columns = [getattr(part, name) for part in parts]
            if columns[0].ndim == 2:
                gaps = ([(0, 0), (0, width - each.shape[1])] for each in columns)
                columns = [*map(partial(np.pad, constant_values=np.nan), columns, gaps)]
            return np.concatenate(columns)

        return cls(*map(whole, vars(parts[0])))


def _as_stored(figures: Floats) -> list[list[float | None]]:
    scale = 10 ** (8 - np.floor(np.log10(abs(figures).clip(1e-290, 1e8))))
    rounded = (np.round(figures * scale) / scale).astype(object)
    rounded[np.isnan(figures)] = None
    rows: list[list[float | None]] = rounded.tolist()
    return rows
