"""How well the methods did on polls whose true answers are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.answers import MIN_ANSWERS, TIE, Floats, leaders, picked
from scoring.history import History, Poll, Truths
from scoring.panel import panel_credit
from scoring.poll import PollScore

METHODS = ("majority", "surprisingly_popular", "bts", "verdict", "estimate", "answer")

_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Accuracy:
    known: int
    right: dict[str, float]
    """For each of `METHODS`, the known answers that it got right."""
    members_right: Floats
    correlations: dict[str, float]
    """Pearson's r, or NaN. As in the paper, an index is set against each member's number of right
    answers. The rating is set against their share."""


def accuracy(polls: Sequence[Poll], history: History, truths: Truths) -> Accuracy:
    """Over the polls that have a known answer and enough answers for a result."""
    known = [
        (poll, score, truth)
        for poll, score, truth in zip(polls, history.polls, truths, strict=True)
        if truth is not None and len(poll.choices) >= MIN_ANSWERS
    ]
    right = np.reshape([credits(score, truth) for _, score, truth in known], (-1, len(METHODS)))
    answered, members_right = np.zeros((2, len(history.ratings)))
    if known:
        members = np.concatenate([poll.members for poll, _, _ in known])
        were_right = np.concatenate([poll.choices == truth for poll, _, truth in known])
        np.add.at(answered, members, 1.0)
        np.add.at(members_right, members[were_right], 1.0)
    tested = answered > 0
    counts = members_right[tested]
    return Accuracy(
        known=len(known),
        right=dict(zip(METHODS, right.sum(axis=0).tolist(), strict=True)),
        members_right=np.where(tested, members_right, np.nan),
        correlations={
            "individual": correlation(history.individual[tested], counts),
            "pooled": correlation(history.pooled[tested], counts),
            "conventional": correlation(history.conventional[tested], counts),
            "rating": correlation(history.ratings[tested], counts / answered[tested]),
        },
    )


def credits(score: PollScore, truth: int | None) -> list[float]:
    """1 for each of `METHODS` that is right, with ties shared."""
    likeliest = picked(leaders(score.estimate))
    picks = (likeliest if name == "estimate" else getattr(score, name) for name in METHODS)
    return [1 / len(pick) if truth in pick else 0.0 for pick in picks]


def panel_right(polls: Sequence[Poll], index: Floats, truths: Truths, largest: int) -> Floats:
    """`panel_accuracy` for a history, for panels of 1 to `largest`."""
    right = np.zeros(largest)
    for poll, truth in zip(polls, truths, strict=True):
        if truth is not None and len(poll.choices) >= MIN_ANSWERS:
            right += panel_credit(poll.choices, index[poll.members], truth, largest)
    return right


def correlation(first: Floats, second: Floats) -> float:
    if len(first) < 2 or min(np.ptp(first), np.ptp(second)) < TIE:
        return np.nan
    return float(np.corrcoef(first, second)[0, 1])


def calibration_error(stated: Floats, right: Floats) -> float:
    """The mean gap between stated chances and outcomes, in ten bins weighted by their counts.

    >>> calibration_error(np.array([0.75, 0.75]), np.array([1.0, 0.0]))
    0.25
    """
    if not stated.size:
        return np.nan
    bins = np.minimum(stated * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(np.int64)
    return float(np.abs(np.bincount(bins, stated - right)).sum() / len(stated))
