"""Points for one poll, and the rating that they add up to.

Both parts compare a member with the others alone, and are linear in the others' answers. The
published logarithms would be biased in a small group, and unbounded for an option nobody expected.
"""

from typing import TypeVar

import numpy as np

from scoring.answers import MIN_ANSWERS, TIE, Answers, Floats, centred
from scoring.jokes import credence, ruled_out
from scoring.verdict import supported

Total = TypeVar("Total", float, Floats)

_CHOICE_WEIGHT = 2
_PREDICTION_WEIGHT = 0.25
# Below 1, so that picking an option only because little is expected of it does not pay.
_EXPECTATION_WEIGHT = 0.9
_FULL_STAKES_TURNOUT = 10
_EMPTY_POLLS = 5


def poll_points(answers: Answers) -> tuple[Floats, Floats]:
    """Each member's points for their choice and for their prediction. Each part adds up to 0.

    With x the others' shares, each vote counted at its option's credence, a choice earns
    2 (x - 0.9 × the others' mean prediction), and a prediction y loses Σ (y - x)² / 4.
    A choice that is ruled out as a joke earns no more than the worst of the others.
    """
    counted = answers.others(answers.endorsed) * credence(answers, supported(answers))[..., None, :]
    shares = counted / counted.sum(axis=-1, keepdims=True).clip(min=TIE)
    choice = answers.own(shares - _EXPECTATION_WEIGHT * answers.others(answers.predictions))
    joking = answers.chosen(ruled_out(answers).astype(np.float64)) > 0
    worst_serious = np.where(joking, np.inf, choice).min(axis=-1, keepdims=True)
    choice = np.where(joking, np.minimum(choice, worst_serious), choice)
    error = ((answers.predictions - shares) ** 2).sum(axis=-1)
    stakes = _stakes(answers.count)
    return (
        stakes * _CHOICE_WEIGHT * centred(choice),
        stakes * _PREDICTION_WEIGHT * centred(-error),
    )


def _stakes(turnout: int) -> float:
    """Little is at stake in a poll so small that a few friends could be all of it."""
    too_few = MIN_ANSWERS - 1
    return min(max(turnout - too_few, 0) / (_FULL_STAKES_TURNOUT - too_few), 1) ** 2


def rating(points: Total, weight: Total) -> Total:
    """A member's rating, from the sums of their points and of their polls' weights.

    Five polls without points are averaged in, so that one lucky poll does not top the board.

    >>> rating(1.5, 10.0)
    0.1
    """
    return points / (weight + _EMPTY_POLLS)
