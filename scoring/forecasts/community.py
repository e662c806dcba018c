"""The community's forecast: the median of those that stand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Floats, Ints
from scoring.forecasts.table import Updates
from scoring.forecasts.timeline import Timeline, timeline_of

MAX_STEPS = 200
_TINY = 1e-12  # keeps medians that are all 0 from being rescaled by 0


@dataclass(frozen=True)
class CommunityPath:
    """The community over time. Each step holds until the next, and the last is the final figure.

    `times` is (steps,). The quartiles and median are (steps, options), and NaN while too few
    forecasts stood. The medians of a step are rescaled to add up to 1.
    """

    times: Floats
    low: Floats
    median: Floats
    high: Floats


def community_path(
    forecasters: ArrayLike,
    times: ArrayLike,
    probabilities: ArrayLike,
    *,
    opened: float,
    ended: float,
    min_forecasters: int = 3,
    withdrawn: ArrayLike = np.nan,
) -> CommunityPath:
    """The median and quartiles of one question's standing forecasts, from `opened` to `ended`.

    Parameters
    ----------
    forecasters : (updates,) int
        Who made each update.
    times : (updates,) float
        In seconds, oldest first.
    probabilities : (updates, options) float
        Fractions that add up to 1.
    opened, ended : float
        The span to follow, in seconds.
    min_forecasters : int
        While fewer forecasts stand, the figures are NaN.
    withdrawn : (updates,) float
        When each stopped standing, if it was not replaced; NaN for never.

    Returns
    -------
    CommunityPath
        `times` is (steps,), and `low`, `median` and `high` are (steps, options).

    Examples
    --------
    >>> yes = [0.1, 0.7, 0.9]
    >>> path = community_path(
    ...     [1, 2, 1], [0, 5, 8], [[p, 1 - p] for p in yes], opened=0, ended=10, min_forecasters=2
    ... )
    >>> path.times.tolist(), path.median[:, 0].round(2).tolist()
    ([0.0, 5.0, 8.0, 10.0], [nan, 0.4, 0.8, 0.8])
    """
    updates = Updates.of(forecasters, times, probabilities, withdrawn=withdrawn)
    timeline = timeline_of(updates, np.array([ended], dtype=np.float64))
    opened = min(opened, ended)
    steps = np.unique(np.append(timeline.period_times.clip(opened, ended), [opened, ended]))
    if len(steps) > MAX_STEPS:
        # Half follow the clock and half the activity, so that neither a rush nor a lull is lost.
        busy = np.linspace(0, len(steps) - 1, MAX_STEPS // 2).astype(np.int64)
        steps = np.union1d(steps[busy], np.linspace(opened, ended, MAX_STEPS // 2))
    return path_at(timeline, steps, min_forecasters)


def path_at(
    timeline: Timeline, steps: Floats, min_forecasters: int, min_for_quartiles: int = 1
) -> CommunityPath:
    """The community of one question at the given times. Too few for quartiles give the median."""
    periods = np.searchsorted(timeline.period_times, steps, side="right") - 1
    sizes = np.append(timeline.crowd_sizes, 0)[periods]
    shown = sizes >= max(min_forecasters, 1)

    quartiles = np.full((3, len(steps), timeline.updates.probabilities.shape[1]), np.nan)
    if shown.any():
        places = np.outer([0.25, 0.5, 0.75], timeline.crowd_sizes[periods[shown]] - 1)
        ranks = np.stack([np.floor(places), np.ceil(places)]).astype(np.int64)
        for option, values in enumerate(timeline.updates.probabilities.T):
            below, above = timeline.crowd_ranked(values, periods[shown], ranks)
            quartiles[:, shown, option] = below + (above - below) * (places % 1)
    low, median, high = quartiles
    median = median.clip(_TINY) / median.clip(_TINY).sum(axis=1, keepdims=True)
    few = sizes < min_for_quartiles
    low[few] = high[few] = median[few]
    return CommunityPath(steps, np.minimum(low, median), median, np.maximum(high, median))


class OthersMedian:
    """What the community, without one forecaster, gave to what happened.

    Taking one value out of a set moves its median by half a place at most, so the middle two or
    three values of each period answer for every forecaster.
    """

    def __init__(self, timeline: Timeline, outcomes: Ints) -> None:
        given = timeline.updates.probabilities
        option_count = given.shape[1]
        # What happened comes first. With two options the medians add up to 1, so it is enough.
        offsets = np.arange(option_count if option_count > 2 else 1)[:, np.newaxis]
        self._own = given[np.arange(len(given)), (outcomes + offsets) % option_count]

        sizes = timeline.crowd_sizes
        ranks = np.stack([sizes // 2 - 1, sizes // 2, (sizes + 1) // 2])
        ranks = ranks.clip(0, np.maximum(sizes - 1, 0))
        periods = np.arange(len(sizes))
        middles = [timeline.crowd_ranked(values, periods, ranks) for values in self._own]
        below, centre, above = np.stack(middles, axis=1)
        self._left = 1 + sizes % 2
        self._middles = np.stack([below, above, below + above + centre * (sizes % 2)])

    def at(self, rows: Ints, periods: Ints) -> Floats:
        """The figure in each period, without the update in `rows`, which must stand in it."""
        below, above, total = self._middles.take(periods, axis=2)
        own = np.minimum(np.maximum(self._own.take(rows, axis=1), below), above)
        medians = np.maximum((total - own) / self._left[periods], _TINY)
        return np.asarray(medians[0] / medians.sum(axis=0) if len(medians) > 1 else medians[0])
