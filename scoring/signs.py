"""What a vote says when it is read beside its own prediction."""

import numpy as np

from scoring.answers import TIE, Answers, Floats
from scoring.jokes import ruled_out

_HALF_WEIGHT_TURNOUT = 12


def turnout_weight(answers: Answers) -> float:
    return answers.count / (answers.count + _HALF_WEIGHT_TURNOUT)


def expected_margin(answers: Answers) -> Floats:
    """From -1 to 1: how each member expects their choice to do against its strongest rival."""
    own = answers.own(answers.predictions)
    rival = (answers.predictions * (1 - answers.endorsed)).max(axis=-1)
    margin: Floats = (own - rival) / (own + rival)
    return margin


def underdogs(answers: Answers) -> Floats:
    """1 for each vote that was cast expecting to lose, unless it looks like a joke."""
    in_earnest = answers.chosen(np.where(ruled_out(answers), 0.0, 1.0))
    return (expected_margin(answers) < -TIE) * in_earnest


def backing(answers: Answers, voices: Floats) -> Floats:
    """Each option's part of the mean voice, discounted in a small poll."""
    return turnout_weight(answers) * answers.tally(voices) / answers.count


def underdog_backing(answers: Answers) -> Floats:
    return backing(answers, underdogs(answers))
