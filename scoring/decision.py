"""The one answer that is announced, and chances that agree with it.

The published scores are meant for large groups. In a small one, the top score mostly goes to
whichever odd answer one or two people gave, so the verdict needs enough support.
"""

from typing import NamedTuple

import numpy as np

from scoring.answers import MIN_ANSWERS, TIE, Answers, Bools, Floats, leaders, rescaled
from scoring.estimate import Weights, clues
from scoring.jokes import BLOC_VOTES, ruled_out
from scoring.methods import surprise
from scoring.records import Sums, sums_of

_LEADER_VOTES = 2
_CHALLENGER_VOTES, _CHALLENGER_SHARE = 3, 1 / 4
_BLOC_SHARE = 1 / 10
CLEAR_LEAD = 0.1
"""An answer whose chance is less far ahead of the next is a close call."""

_FROM_RECORDS = 0.02  # of that lead, at least, must be owed to the records
_NEWCOMERS_TO_OVERTURN, _REGULARS_TO_OVERTURN = 3, 2
_EDGE = 1e-6  # keeps the answer first among options that are level with it


def verdict_of(answers: Answers, scores: Floats) -> Bools:
    """The options with the top BTS score among those with enough support."""
    return leaders(np.where(supported(answers), scores, np.nan))


def supported(answers: Answers) -> Bools:
    """The most-voted options, and the sizeable minorities that beat their mean prediction.

    Sizeable is three votes and a quarter of the poll. With three or more options, ten votes and a
    tenth also do. A minority that looks like a joke never has enough.
    """
    votes, shares = answers.votes, answers.shares + TIE
    sizeable = (votes >= _CHALLENGER_VOTES) & (shares >= _CHALLENGER_SHARE)
    if answers.option_count > 2:
        sizeable |= (votes >= BLOC_VOTES) & (shares >= _BLOC_SHARE)
    leading = leaders(votes) & (votes >= _LEADER_VOTES)
    challenging = sizeable & (surprise(answers) > TIE) & ~ruled_out(answers)
    return (leading | challenging) & (answers.count >= MIN_ANSWERS)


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
