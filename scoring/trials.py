"""The methods compared on random groups of a history's members, with its polls in random order."""

from __future__ import annotations  # Naming numpy.random would load it, at 3 MB.

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scoring.accuracy import METHODS, accuracy, calibration_error, credits
from scoring.answers import MIN_ANSWERS, Floats
from scoring.history import Poll, Truths, score_history

_RESAMPLES = 1_000


class Group(NamedTuple):
    """Some members' answers, renumbered from 0. `places` says which poll each one was."""

    places: list[int]
    polls: list[Poll]
    size: int


def are_strangers(polls: Sequence[Poll]) -> bool:
    """Whether there are several polls and nobody is in two, so that nobody can have a record."""
    return len(polls) > 1 and np.bincount(np.concatenate([p.members for p in polls])).max() == 1


class Crowd:
    """A history's polls, from which groups of its members are drawn."""

    def __init__(self, polls: Sequence[Poll], member_count: int) -> None:
        self.polls, self.member_count = polls, member_count
        self._members = np.concatenate([poll.members for poll in polls])
        self._ends = np.cumsum([len(poll.members) for poll in polls])
        self.are_strangers = are_strangers(polls)

    def draw(
        self, size: int | None, rng: np.random.Generator, most_polls: int | None = None
    ) -> Group:
        """`size` random members, or all for None. Polls left with too few answers are dropped."""
        if size and self.are_strangers:
            return self._draw_for_each_poll(size, rng, most_polls)
        size = min(size or self.member_count, self.member_count)
        numbers, order = rng.permutation(self.member_count), rng.permutation(len(self.polls))
        rows = np.flatnonzero((numbers < size)[self._members])
        turnouts = np.diff(np.searchsorted(rows, self._ends), prepend=0)
        group = Group(order[turnouts[order] >= MIN_ANSWERS][:most_polls].tolist(), [], size)
        for place in group.places:
            poll = self.polls[place]._replace(members=numbers[self.polls[place].members])
            is_whole = size == self.member_count
            group.polls.append(poll if is_whole else poll.among(poll.members < size))
        return group

    def _draw_for_each_poll(
        self, size: int, rng: np.random.Generator, most_polls: int | None
    ) -> Group:
        order = rng.permutation(len(self.polls)).tolist()
        places = [place for place in order if len(self.polls[place].members) >= size][:most_polls]
        group = Group(places, [], size * len(places))
        for place, members in zip(places, np.arange(group.size).reshape(-1, size), strict=True):
            rows = rng.permutation(len(self.polls[place].members))[:size]
            group.polls.append(self.polls[place].among(rows)._replace(members=members))
        return group


class Trial:
    """The outcomes so far for one history at one group size, as `Crowd.draw` takes it.

    With `learn`, each true answer is revealed after its poll's close.
    """

    def __init__(
        self, crowd: Crowd, truths: Truths, size: int | None, most_polls: int | None, learn: bool
    ) -> None:
        self.crowd, self.truths, self.learn = crowd, truths, learn
        self.size, self.most_polls = size, most_polls
        # For each poll, the draws that scored it against its true answer, and each method's errors.
        self.asked, self.errors = np.zeros(len(truths)), np.zeros((len(truths), len(METHODS)))
        # For each draw, rows of the chance stated for an answer and whether it was right.
        self.claims: list[Floats] = []
        self.correlations: list[float] = []  # Between the members' ratings and their accuracy.

    def draw(self, rng: np.random.Generator) -> None:
        group = self.crowd.draw(self.size, rng, self.most_polls)
        truths = [self.truths[place] for place in group.places]
        history = score_history(group.polls, group.size, truths=truths if self.learn else None)
        rows = zip(group.places, history.polls, truths, strict=True)
        known = {place: (score, truth) for place, score, truth in rows if truth is not None}
        right = [credits(score, truth) for score, truth in known.values()]
        self.asked[list(known)] += 1
        self.errors[list(known)] += 1 - np.reshape(right, (-1, len(METHODS)))
        claims = [(s.estimate[n], n == truth) for s, truth in known.values() for n in s.answer]
        self.claims.append(np.reshape(claims, (-1, 2)))
        if not self.crowd.are_strangers:
            self.correlations.append(accuracy(group.polls, history, truths).correlations["rating"])


@dataclass(frozen=True)
class Comparison:
    """Arrays run over `METHODS`. A figure that is not defined is NaN."""

    accuracy: Floats
    error_ratio: Floats
    """Errors as a multiple of the majority's."""
    low: Floats
    high: Floats
    """The ratio's 95% interval, from resampling the questions."""
    calibration_error: float
    rating_correlation: float


def compare(trials: Sequence[Trial], rng: np.random.Generator) -> Comparison | None:
    """Pool the trials' questions. None if no group had enough answers to any."""
    asked = np.concatenate([trial.asked for trial in trials])
    errors = np.concatenate([trial.errors for trial in trials])[asked > 0]
    if not errors.size:
        return None
    count = len(errors)
    resampled = [
        np.bincount(rng.integers(count, size=count), minlength=count) @ errors
        for _ in range(_RESAMPLES)
    ]
    ratios = [_ratio(totals) for totals in resampled if totals[0] > 0]
    low, high = np.percentile(ratios or [np.full(len(METHODS), np.nan)], [2.5, 97.5], axis=0)
    stated, right = np.concatenate([draw for trial in trials for draw in trial.claims]).T
    correlations = [r for trial in trials for r in trial.correlations if not np.isnan(r)]
    return Comparison(
        accuracy=1 - errors.sum(axis=0) / asked.sum(),
        error_ratio=_ratio(errors.sum(axis=0)),
        low=low,
        high=high,
        calibration_error=calibration_error(stated, right),
        rating_correlation=float(np.mean(correlations or [np.nan])),
    )


def _ratio(errors: Floats) -> Floats:
    return errors / (errors[0] or np.nan)
