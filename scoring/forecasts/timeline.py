"""Which forecasts stood when.

A *period* runs from one change on a question to the next, so the same forecasts stand throughout.
Periods are numbered by question and then by time, and each forecast stands for a run of them.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.answers import Bools, Floats, Ints
from scoring.forecasts.table import Updates


@dataclass(frozen=True)
class Timeline:
    """`updates` are sorted by question, forecaster and time; each stands for periods start:stop.

    The *crowd* is the updates that make up the community: the published figures on a question
    that has them, and otherwise everyone's.
    """

    updates: Updates
    rows: Ints
    """Where each update was before the sorting."""
    is_first: Bools
    in_crowd: Bools
    starts: Ints
    stops: Ints
    period_questions: Ints
    period_times: Floats

    @cached_property
    def crowd_sizes(self) -> Ints:
        return self._crowd_totals(np.ones(len(self.starts))).astype(np.int64)

    def crowd_means(self, values: Floats) -> Floats:
        """For each period, the mean of one value an update over the crowd that stood, or 0."""
        return np.asarray(self._crowd_totals(values) / np.maximum(self.crowd_sizes, 1))

    def while_standing(self, values: Floats) -> Floats:
        """For each update, the sum of one value a period over those in which it stood."""
        running = np.append(0, values.cumsum())
        return np.asarray(running[self.stops] - running[self.starts])

    def _crowd_totals(self, values: Floats) -> Floats:
        edges, counted = len(self.period_times) + 1, values * self.in_crowd
        changes = np.bincount(self.starts, counted, edges) - np.bincount(self.stops, counted, edges)
        return changes.cumsum(dtype=np.float64)[:-1]

    def crowd_ranked(self, values: Floats, periods: Ints, ranks: Ints) -> Floats:
        """The value at each rank (from 0) in the crowd that stood in each period."""
        rows = np.flatnonzero(self.in_crowd)
        moments = np.concatenate([self.starts[rows], self.stops[rows]])
        order = np.argsort(moments, kind="stable")
        events_so_far = np.searchsorted(moments[order], periods, side="right")
        # Earlier questions cancel out, as each of their forecasts has both come and gone.
        return kth_smallest(
            np.tile(values[rows], 2)[order],
            np.repeat([1, -1], len(rows))[order],
            events_so_far,
            ranks,
        )


def timeline_of(updates: Updates, ended: Floats) -> Timeline:
    """Lay out the updates made by the time that their question `ended`."""
    times = np.where(np.isnan(updates.times), -np.inf, updates.times)
    rows = np.lexsort((times, updates.forecasters, updates.published, updates.questions))
    rows = rows[~(times > ended[updates.questions])[rows]]
    updates, times = updates[rows], times[rows]
    questions = updates.questions
    is_first = run_starts(questions, updates.published, updates.forecasters)

    replaced = np.where(np.roll(is_first, -1), np.inf, np.roll(times, -1))
    withdrawn = np.where(updates.withdrawn >= ended[questions], np.nan, updates.withdrawn)
    until = np.fmin(replaced, np.maximum(withdrawn, np.nextafter(times, np.inf)))
    cut_short = until < np.inf

    change_questions = np.concatenate([questions, questions[cut_short]])
    change_times = np.concatenate([times, until[cut_short]])
    by_time = np.lexsort((change_times, change_questions))
    is_new = run_starts(change_questions[by_time], change_times[by_time])
    periods = np.empty_like(by_time)
    periods[by_time] = is_new.cumsum() - 1
    period_questions = change_questions[by_time][is_new]

    stops = np.searchsorted(period_questions, questions, side="right")
    stops[cut_short] = periods[len(times) :]
    return Timeline(
        updates=updates,
        rows=rows,
        is_first=is_first,
        in_crowd=updates.published | ~np.isin(questions, questions[updates.published]),
        starts=periods[: len(times)],
        stops=stops,
        period_questions=period_questions,
        period_times=change_times[by_time][is_new],
    )


def run_starts(*columns: Ints | Floats | Bools) -> Bools:
    """True for each row that differs from the one before in any column, and for the first."""
    starts: Bools = np.arange(len(columns[0])) == 0
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def kth_smallest(values: Floats, signs: Ints, stops: Ints, ranks: Ints) -> Floats:
    """For each query, the value with this rank (from 0) in the set that events[:stop] leave.

    An event adds its value to the set (sign 1) or takes it out (sign -1). This is a wavelet
    matrix, built and searched in one pass: each round settles one bit of every answer, so the
    time is (events + queries) × log(distinct values), where sorting at each moment is quadratic.

    >>> events, signs = np.array([0.1, 0.7, 0.1, 0.9]), np.array([1, 1, -1, 1])
    >>> kth_smallest(events, signs, np.array([2, 4]), np.array([0, 0])).tolist()
    [0.1, 0.7]
    """
    distinct, codes = np.unique(values, return_inverse=True)
    starts, found = np.zeros_like(stops), np.zeros_like(ranks)
    for bit in reversed(range((len(distinct) - 1).bit_length())):
        low = (codes >> bit) & 1 == 0
        lows_before = np.concatenate([[0], low.cumsum()])
        members_before = np.concatenate([[0], (signs * low).cumsum()])
        smaller = members_before[stops] - members_before[starts]
        high = ranks >= smaller
        found += high << bit
        ranks = ranks - smaller * high
        starts, stops = (
            np.where(high, lows_before[-1] + edge - lows_before[edge], lows_before[edge])
            for edge in (starts, stops)
        )
        lows_first = np.argsort(~low, kind="stable")
        codes, signs = codes[lows_first], signs[lows_first]
    # A rank past the end of its set has no answer; it gets the largest value.
    return distinct[np.minimum(found, len(distinct) - 1)]
