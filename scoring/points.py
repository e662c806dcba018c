"""Points for one poll, and the rating that they add up to.

Points run from 0 to 1, and members see them times 1000. They compare a member with the others
alone: the published logarithms would be biased in a small group, and unbounded for an option
that nobody expected.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from scoring.answers import MIN_ANSWERS, TIE, UNKNOWN, Answers, Floats
from scoring.decision import supported
from scoring.jokes import credence, ruled_out

Total = TypeVar("Total", float, Floats)

# The best prediction earns less than a right answer, so it never lifts a wrong one above it.
_FOR_PREDICTION, _FOR_RIGHT, _FOR_RIGHT_ALONE = 0.2, 0.6, 0.2
# A surprise is weaker evidence than a true answer, and a bloc can make one, so less rides on it.
_FOR_NO_SURPRISE, _LARGEST_SURPRISE = 0.4, 0.15

_EMPTY_POLLS = 20
_LUCK = 0.2  # About the standard deviation of one poll's lead.


class Points(NamedTuple):
    choice: Floats
    prediction: Floats
    lead: Floats
    """Both parts together, less the poll's average. A rating is made of these."""


def poll_points(answers: Answers) -> Points:
    """Each member's points. One who supplied the true answer or was shown it gets none."""
    counted = answers.others(answers.endorsed) * credence(answers, supported(answers))[..., None, :]
    shares = counted / counted.sum(axis=-1, keepdims=True).clip(min=TIE)
    known = (answers.truth != UNKNOWN)[..., None]
    playing: Floats = np.where(answers.informed, 0.0, answers.count >= MIN_ANSWERS)

    choice = np.where(known, _by_truth(answers), _by_surprise(answers, shares)) * playing
    error = ((answers.predictions - shares) ** 2).sum(axis=-1) / 2
    prediction = playing * _FOR_PREDICTION * (1 - error)
    total = choice + prediction
    average = total.sum(axis=-1, keepdims=True) / playing.sum(axis=-1, keepdims=True).clip(min=1)
    return Points(choice, prediction, playing * (total - average))


def _by_truth(answers: Answers) -> Floats:
    """Nothing for a wrong answer. A right one earns more, the more of the others were wrong."""
    right = answers.choices == answers.truth[..., None]
    others_wrong = 1 - answers.own(answers.others(answers.endorsed))
    points: Floats = right * (_FOR_RIGHT + _FOR_RIGHT_ALONE * others_wrong)
    return points


def _by_surprise(answers: Answers, shares: Floats) -> Floats:
    """More for an answer that the others gave more often than they expected. Least for a joke."""
    surprise = answers.own(shares - answers.others(answers.predictions))
    joking = answers.chosen(ruled_out(answers).astype(np.float64)) > 0
    bounded: Floats = np.where(joking, -1, surprise).clip(-_LARGEST_SURPRISE, _LARGEST_SURPRISE)
    return _FOR_NO_SURPRISE + bounded


def rating(lead: Total, weight: Total) -> Total:
    """A cautious estimate of a member's lead a poll, from the sums of their leads and weights.

    Twenty average polls are mixed in, and what luck could still explain is taken off. So five
    lucky polls rate below a month of good ones. Everyone starts at 0.

    Parameters
    ----------
    lead, weight : float, or (members,) float
        Sums of `PollScore.lead` and `PollScore.weight` over a member's polls.

    Returns
    -------
    float, or (members,) float

    Examples
    --------
    >>> round(rating(1.0, 5.0), 3), round(rating(3.0, 30.0), 3), rating(0.0, 0.0)
    (0.045, 0.076, 0.0)
    """
    polls = weight + _EMPTY_POLLS
    cautious: Total = lead / polls - _LUCK * (polls**-0.5 - _EMPTY_POLLS**-0.5)
    return cautious
