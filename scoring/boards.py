"""What a leaderboard may count and show, so that it cannot be farmed and keeps answers secret.

A board is the order of its leaders, with no figures, as it stood at its last step. Steps are
counted in split questions: those that could have gone either way for a member.
"""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import inf, log2
from typing import NamedTuple

import numpy as np

from scoring.answers import CIRCLE, MIN_ANSWERS, Bools, Ints

PODIUM = 3
FIRST_STEP, SHORT_STEP, LONG_STEP = 3, 4, 12
# Answers that always count. A circle with two passers-by falls short of it, and a higher bar would
# cost a growing club its earlier questions.
ENOUGH = CIRCLE + 3

_SPLIT_ONE_IN = 5


def is_split(votes: Ints) -> bool:
    """Whether at least a fifth went against the largest camp.

    >>> is_split(np.array([8, 2])), is_split(np.array([9, 1]))
    (True, False)
    """
    return bool(_SPLIT_ONE_IN * (votes.sum() - votes.max()) >= votes.sum())


class Step(NamedTuple):
    to_go: int
    """Split questions until it comes."""
    least: int
    """Members move if they have answered so many since they last did."""


def next_step(
    fresh: Sequence[int], players: int, with_truth: int, *, first: bool, quiz: bool = False
) -> Step:
    """Of a board of polls. `fresh` is the split polls of its three keenest since they last moved.

    Among many players a step takes more polls, or the leaders would be those who never missed.

    >>> next_step([3, 3, 2], 10, 0, first=True), next_step([3, 3, 3], 1000, 0, first=True)
    (Step(to_go=1, least=3), Step(to_go=6, least=3))
    >>> next_step([3, 3, 3], 10, 1, first=True)
    Step(to_go=9, least=4)
    """
    size = int(log2(players or 1))
    usual = Step(max(size, LONG_STEP) - fresh[0], SHORT_STEP)
    if first:  # Once it fills a podium.
        short = Step(max(size, FIRST_STEP) - fresh[-1], FIRST_STEP)
    elif quiz:
        short = Step(max(size, SHORT_STEP) - fresh[0], SHORT_STEP)
    else:
        return usual
    return usual if short.to_go <= 0 and _stands_out(fresh[0], with_truth) else min(short, usual)


def least_at_the_end(fresh: int, with_truth: int) -> int:
    """The split polls that one without a place needs for the final standings."""
    return LONG_STEP if _stands_out(fresh, with_truth) else SHORT_STEP


def _stands_out(polls: int, with_truth: int) -> bool:
    """More rides on a true answer than on several polls without, so an order would tell of it."""
    return with_truth == 1 and polls < LONG_STEP


def leaders_shown(placed: int) -> int:
    """A board lists its top third. Each further name tells a little more about the answers.

    >>> [leaders_shown(placed) for placed in (4, 10, 41)]
    [3, 3, 13]
    """
    return max(PODIUM, placed // 3)


def quorum(players: int, turnouts: Iterable[int], lately: float = inf) -> int:
    """The answers that a question needs to count for a season's ratings.

    It is two fifths of the players, or three quarters of the usual crowd if that is less. The
    usual crowd is the third largest of the season's turnouts, which small ones cannot lower, but
    no more than the largest seen `lately`.

    >>> quorum(4, [4, 4, 4]), quorum(15, [15, 5, 5]), quorum(1000, [500] * 3)
    (3, 3, 8)
    >>> quorum(20, [20, 18, 17] + [5] * 100), quorum(20, [20, 18, 17, 5], lately=5)
    (8, 3)
    """
    crowd = min(*nlargest(FIRST_STEP, [*turnouts, *[0] * FIRST_STEP]), lately)
    return max(min(2 * players // 5, int(3 * crowd / 4), ENOUGH), MIN_ANSWERS)


def is_rated(turnout: int, needed: int, *, from_deck: bool) -> bool:
    """A deck is the moderators' own, so it needs no quorum: a quiet day must not cost its poll."""
    return turnout >= (MIN_ANSWERS if from_deck else needed)


def rated_polls(members: Sequence[Ints], from_deck: Sequence[bool]) -> Bools:
    """Which of a season's polls count, given who answered each, if its crowd never left."""
    scored = [each for each in members if len(each) >= MIN_ANSWERS]
    players = len(np.unique_counts(np.concatenate(scored)).values) if scored else 0
    needed = quorum(players, map(len, scored))
    polls = zip(members, from_deck, strict=True)
    return np.array([is_rated(len(each), needed, from_deck=deck) for each, deck in polls])
