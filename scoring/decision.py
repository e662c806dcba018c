"""The one answer that is announced, and chances that agree with it."""

from typing import NamedTuple

import numpy as np

from scoring.answers import TIE, Answers, Bools, Floats, leaders, rescaled
from scoring.estimate import Weights, clues
from scoring.evidence import Sums
from scoring.jokes import ruled_out
from scoring.records import sums_of

CLEAR_LEAD = 0.1
"""An answer whose chance is less far ahead of the next is a close call."""

_FROM_RECORDS = 0.02  # of that lead, at least, must be owed to the records
_NEWCOMERS_TO_OVERTURN, _REGULARS_TO_OVERTURN = 3, 2
_EDGE = 1e-6  # keeps the answer first among options that are level with it


class Decision(NamedTuple):
    answer: Bools
    chances: Floats


def decide(answers: Answers, verdict: Bools, records: Floats) -> Decision:
    """The verdict, unless members' records clearly favour another option."""
    sums = sums_of(records)
    chances, alone = (each.chances(Weights()) for each in clues(answers, sums, strangers(sums)))
    return weigh(verdict, contenders(answers, sums), chances, alone)


def strangers(sums: Sums) -> Sums:
    """The same members, as if none had answered before."""
    return Sums(*[np.zeros_like(sums.polls)] * len(sums))


def contenders(answers: Answers, sums: Sums) -> Bools:
    """The options that records may make the answer. Never a joke, nor one member's alone."""
    regulars = answers.tally(np.where(sums.polls > 1 - TIE, 1.0, 0.0))
    backed = (answers.votes >= _NEWCOMERS_TO_OVERTURN) | (regulars >= _REGULARS_TO_OVERTURN)
    return (backed | leaders(answers.votes)) & ~ruled_out(answers)


def weigh(verdict: Bools, allowed: Bools, chances: Floats, alone: Floats) -> Decision:
    """Decide from the chances with the records, and those from this poll `alone`."""
    best = leaders(np.where(allowed, chances, np.nan))
    # Of a tied verdict, the records may also pick one.
    beaten = verdict & ~best

    def lead(of: Floats) -> Floats:
        gap: Floats = (of * best).max(-1, keepdims=True) - (of * beaten).max(-1, keepdims=True)
        return gap

    clear = lead(chances) > np.maximum(CLEAR_LEAD, lead(alone) + _FROM_RECORDS)
    answer = np.where(clear & beaten.any(axis=-1, keepdims=True), best, verdict)
    return Decision(answer, _levelled(chances, answer))


def _levelled(chances: Floats, answer: Bools) -> Floats:
    """Options that look likelier than the answer, but may not replace it, share evenly with it."""
    level = chances > np.where(answer, chances, np.inf).min(axis=-1, keepdims=True) - TIE
    mean = (chances * level).sum(axis=-1, keepdims=True) / level.sum(-1, keepdims=True).clip(min=1)
    return rescaled(np.where(level, mean, chances) + _EDGE * answer)
