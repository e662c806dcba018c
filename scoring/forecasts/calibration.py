"""How often things happened, against how likely they were said to be."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import TIE
from scoring.forecasts.intervals import Figure, proportion
from scoring.forecasts.measures import checked_claims

BINS = 10


@dataclass(frozen=True)
class CalibrationBin:
    """The forecasts from `low` up to but not including `high`; the last bin also takes 1."""

    low: float
    high: float
    count: int
    forecast: float | None
    observed: Figure | None

    @property
    def hits(self) -> int:
        """How many came true."""
        return round(self.observed.value * self.count) if self.observed else 0


def calibration(happened: ArrayLike, probabilities: ArrayLike) -> tuple[CalibrationBin, ...]:
    """Ten bins, each with its count, its mean forecast and the share that came true.

    Parameters
    ----------
    happened : (claims,) bool
    probabilities : (claims,) float
        The chance that each was given.

    Returns
    -------
    (10,) tuple of CalibrationBin

    Examples
    --------
    >>> bins = calibration([0, 0, 1, 0, 1], [0.05, 0.3, 0.35, 0.45, 0.95])
    >>> [each.count for each in bins], bins[3].observed.value
    ([1, 0, 0, 2, 1, 0, 0, 0, 0, 1], 0.5)
    """
    came_true, given = checked_claims(happened, probabilities)
    places = np.minimum((given + TIE) * BINS, BINS - 1).astype(np.int64)
    counts = np.bincount(places, minlength=BINS).tolist()
    totals = np.bincount(places, given, BINS).tolist()
    hits = np.bincount(places[came_true], minlength=BINS).tolist()
    return tuple(
        CalibrationBin(
            low=place / BINS,
            high=(place + 1) / BINS,
            count=count,
            forecast=totals[place] / count if count else None,
            observed=proportion(hits[place], count) if count else None,
        )
        for place, count in enumerate(counts)
    )
