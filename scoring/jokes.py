"""Telling a joke from a surprising answer.

Both beat expectations. But people expect a few others to give any real answer, and nobody to give
the joke.
"""

import numpy as np

from scoring.answers import TIE, Answers, Bools, Floats

BLOC_VOTES = 10
"""So many votes are taken seriously, whatever the rest expected."""

_RULED_OUT = 0.06
_FULL_CREDENCE = 2
_FORESEEN_SHARE = 0.03


def ruled_out(answers: Answers) -> Bools:
    """The options with under ten votes that the rest expected to get next to nothing.

    That is under 3% with two options, and under 0.6% with ten. A majority is never ruled out.
    """
    unexpected = _expected_by_the_rest(answers) < _RULED_OUT - TIE
    return unexpected & (answers.votes < BLOC_VOTES) & ~_has_majority(answers)


def credence(answers: Answers, contenders: Bools) -> Floats:
    """From 0 to 1, how much of each option's vote earns points: min(1, votes × expected / 2)².

    It is stricter than `ruled_out`, as points are worth gaming. A majority counts in full. So do
    `contenders` that the rest expected 3% for, or those who overturn a majority would lose by it.
    """
    expected = _expected_by_the_rest(answers)
    earned = np.minimum(answers.votes * expected / _FULL_CREDENCE, 1) ** 2
    foreseen = expected / answers.option_count > _FORESEEN_SHARE - TIE
    return np.where(_has_majority(answers) | (contenders & foreseen), 1, earned)


def _expected_by_the_rest(answers: Answers) -> Floats:
    """Each option's mean prediction among those who did not choose it, in even shares."""
    by_supporters = answers.tally(answers.own(answers.predictions))
    by_the_rest = (answers.mean_prediction * answers.count - by_supporters).clip(min=0)
    expected: Floats = by_the_rest / (answers.count - answers.votes).clip(min=1)
    return expected * answers.option_count


def _has_majority(answers: Answers) -> Bools:
    return 2 * answers.votes > answers.count
