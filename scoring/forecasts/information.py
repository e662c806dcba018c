"""How many bits yes/no forecasts carry about their outcomes."""

from dataclasses import dataclass
from math import log, sqrt

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import TIE, Floats, Ints
from scoring.forecasts.intervals import Figure, Z
from scoring.forecasts.measures import checked_claims

MIN_FOR_INFORMATION = 20
_UPSET = 3  # The bits that one more outcome, against its bin, might cost.


@dataclass(frozen=True)
class Information:
    """Bits a question. `direction` and `extremity` add up to `total`."""

    total: Figure
    direction: Figure
    extremity: Figure


def information(happened: ArrayLike, probabilities: ArrayLike) -> Information | None:
    """I(X; p) = I(X; p > 50%) + I(X; p | p > 50%), or None for fewer than 20 forecasts.

    Counting over bins finds information even in noise. So each term has taken off it exactly what
    it would average if the outcomes were shuffled, and can come out a little below 0.

    Parameters
    ----------
    happened : (claims,) bool
    probabilities : (claims,) float
        The chance that each was given.

    Returns
    -------
    Information or None
        Its figures are in bits.

    Examples
    --------
    >>> bits = information([1, 0] * 500, [0.9, 0.1] * 500)
    >>> round(bits.direction.value, 2), round(bits.extremity.value, 2)
    (1.0, 0.0)
    """
    came_true, given = checked_claims(happened, probabilities)
    if len(given) < MIN_FOR_INFORMATION:
        return None
    outcomes = came_true.astype(np.int64)
    levels = min(max(round(len(given) ** (1 / 3) / 1.5), 2), 10)
    sides = (given > 0.5 + TIE).astype(np.int64)
    # The levels are equally full, so that a bold or a timid forecaster's are not all in one.
    _, alike, counts = np.unique(abs(given - 0.5).round(9), return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - counts / 2)[alike] / len(given)
    bins = sides * levels + (ranks * levels).astype(np.int64)

    direction = _gain(outcomes, coarse=np.zeros_like(sides), fine=sides)
    further = _gain(outcomes, coarse=sides, fine=bins)
    total = _Gain(direction.bits + further.bits, direction.freedom + further.freedom)
    return Information(total.figure(), direction.figure(), further.figure())


@dataclass(frozen=True)
class _Gain:
    bits: Floats
    """What each forecast adds, less the bias."""
    freedom: int

    def figure(self) -> Figure:
        count, value = len(self.bits), float(self.bits.mean())
        # Where there is no information the first variance vanishes and the chi-squared one is left.
        variance = self.bits.var() / count + self.freedom / (2 * (count * log(2)) ** 2)
        reach = Z * sqrt(variance + (_UPSET / count) ** 2)
        return Figure(value, (value - reach, value + reach)).within(-1, 1)


def _gain(outcomes: Ints, *, coarse: Ints, fine: Ints) -> _Gain:
    """What the `fine` bins tell about the outcomes, beyond the `coarse` ones that they divide."""
    bits = np.log2(_share_alike(outcomes, fine) / _share_alike(outcomes, coarse))
    bias, freedom = 0.0, 0
    for group in np.unique(coarse):
        inside = coarse == group
        count, hits = int(inside.sum()), int(outcomes[inside].sum())
        sizes = np.unique(fine[inside], return_counts=True)[1].tolist()
        bias += _shuffled_entropy(count, hits, count)
        bias -= sum(_shuffled_entropy(count, hits, size) for size in sizes)
        freedom += len(sizes) - 1
    return _Gain(bits - bias / len(outcomes), freedom)


def _share_alike(outcomes: Ints, bins: Ints) -> Floats:
    """For each forecast, the share of its bin that had the same outcome."""
    cells = 2 * bins + outcomes
    return np.asarray(np.bincount(cells)[cells] / np.bincount(bins)[bins])


def _shuffled_entropy(count: int, hits: int, size: int) -> float:
    """The mean entropy, in bits in all, of `size` outcomes drawn from `count` that hold `hits`."""
    drawn = np.arange(max(0, size + hits - count), min(size, hits) + 1)
    k = drawn[:-1]
    steps = np.log((hits - k) * (size - k) / ((k + 1) * (count - hits - size + k + 1)))
    log_odds = np.concatenate([[0], steps.cumsum()])  # hypergeometric, up to a constant
    split = np.stack([drawn, size - drawn])
    entropy = -(split * np.log2(np.maximum(split, 1) / size)).sum(axis=0)
    return float(np.average(entropy, weights=np.exp(log_odds - log_odds.max())))
