"""Figures with 95% intervals, by formula, so that one record always reads the same."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Floats

MIN_QUESTIONS = 10
"""A shorter record gets no intervals and no skill score."""

Z = 1.959964


@dataclass(frozen=True)
class Figure:
    """An estimate, and its 95% interval if the record is long enough for one."""

    value: float
    interval: tuple[float, float] | None = None

    def within(self, low: float, high: float) -> "Figure":
        """The same, with its interval cut to the values that are possible."""
        if self.interval is None:
            return self
        return Figure(self.value, (max(self.interval[0], low), min(self.interval[1], high)))


def ratio_of_sums(
    numerators: ArrayLike, denominators: ArrayLike, upset: tuple[float, float] | None = None
) -> Figure | None:
    """Σ numerators / Σ denominators, one pair a question; None unless the divisor is positive.

    The interval is Fieller's, which exists only when the divisor is clearly above 0. With
    denominators of 1 it is Student's interval for a mean.

    Scores are skewed: a short record often lacks the rare bad miss, and then looks both better and
    steadier than it is. So the interval also covers that of a record with one more pair, `upset`.
    """
    pairs = np.array(np.broadcast_arrays(numerators, denominators), dtype=np.float64)
    count, sums, products = pairs.shape[1], pairs.sum(axis=1), pairs @ pairs.T
    if sums[1] <= 1e-12:
        return None
    ends = _fieller(count, sums, products) if count >= MIN_QUESTIONS else []
    if ends and upset is not None:
        extra = np.array(upset)
        wider = _fieller(count + 1, sums + extra, products + extra * extra[:, np.newaxis])
        ends = wider and ends + wider
    return Figure(float(sums[0] / sums[1]), (min(ends), max(ends)) if ends else None)


def _fieller(count: int, sums: Floats, products: Floats) -> list[float]:
    """The ratios r at which the mean of numerator - r denominator is just significant, if any."""
    (top, bottom), ((tops, both), (_, bottoms)) = sums.tolist(), products.tolist()
    scale = _student_t(count - 1) ** 2 * count / (count - 1)
    a = bottom * bottom - scale * (bottoms - bottom * bottom / count)
    b = top * bottom - scale * (both - top * bottom / count)
    c = top * top - scale * (tops - top * top / count)
    reach = sqrt(max(b * b - a * c, 0))  # The roots of a r² - 2 b r + c.
    return [(b - reach) / a, (b + reach) / a] if a > 0 else []


def proportion(hits: int, count: int) -> Figure:
    """hits / count with Wilson's interval, which is sound for any count.

    >>> [round(end, 2) for end in proportion(8, 10).interval]
    [0.49, 0.94]
    """
    centre = (hits + Z**2 / 2) / (count + Z**2)
    reach = Z * sqrt(hits * (count - hits) / count + Z**2 / 4) / (count + Z**2)
    return Figure(hits / count, (centre - reach, centre + reach)).within(0, 1)


def _student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's series: within 0.001 from 9 degrees on."""
    return Z + 2.37227 / freedom + 2.8225 / freedom**2 + 2.55585 / freedom**3
