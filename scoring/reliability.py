"""What records say about each member, and about the group. Each figure starts from a prior."""

import numpy as np

from scoring.answers import TIE, Floats, Ints, centred
from scoring.records import Sums

# A presumed answer counts for less than a true one, and everyone starts with average polls.
_PRESUMED_CREDIT, _PRESUMED_POLL, _AVERAGE_POLLS = 0.65, 0.5, 30
# The variance that luck alone adds to a member's credit, for each true and each presumed answer.
_LUCK_IN_A_TRUTH, _LUCK_IN_A_POLL = 0.17, 0.02
_NEWCOMER_POLLS = 3
_USUAL_WORTH, _WORTH_PER_RIGHT, _USUAL_WORTH_POLLS = 1.2, 20, 20
_SETTLING_STAKES, _SETTLING_TRUTHS = 0.1, 10
_MOST_SKILL = 0.3

_ODDS_OF_KNOWING, _ODDS_OF_A_HIDDEN_EXPERT = 3, 0.03
# In real polls the echo is about 0.08 of the spread, and where each guesses alone it is 0.
_USUAL_ECHO, _FULL_ECHO, _LEAST_ECHO = 0.075, 0.05, 0.005
_SETTLING_SPREAD = 0.5


def reliability(sums: Sums) -> Floats:
    """How much more often than those present each member is right, shrunk towards 0.

    The best counts as no better than the next best, so that no result follows one member's vote.
    Differences count for half where they are no wider than luck would make them.
    """
    credit = sums.right + _PRESUMED_CREDIT * sums.agreement
    rate = credit / (sums.known + _PRESUMED_POLL * sums.polls + _AVERAGE_POLLS)
    next_best = np.sort(rate, axis=-1)[..., -2:][..., :1]
    luck = _of_the_group(_LUCK_IN_A_TRUTH * sums.known + _LUCK_IN_A_POLL * sums.polls)
    beyond_luck = _of_the_group(centred(credit) ** 2) / luck.clip(min=TIE)
    return centred(np.minimum(rate, next_best) * beyond_luck.clip(1, 2) / 2)


def newness(sums: Sums) -> Floats:
    """1 for a group of newcomers, and towards 0 as their records grow."""
    return _of_the_group(_NEWCOMER_POLLS / (sums.polls + _NEWCOMER_POLLS))


def assurance(confidence: Ints, sums: Sums) -> Floats:
    """How much surer than their own usual each member is, by what that has been worth in them.

    It is exactly 0 for one who always says the same.
    """
    usual = (sums.confidence + confidence) / (sums.stated + 1)
    right_when_surer = sums.right_confidence - usual * sums.right_stated
    worth = _USUAL_WORTH * _USUAL_WORTH_POLLS + _WORTH_PER_RIGHT * right_when_surer
    worth = worth.clip(min=0) / (sums.known + _USUAL_WORTH_POLLS)
    return np.where(confidence > 0, worth * (confidence - usual), 0)


def upset_rate(sums: Sums) -> Floats:
    """How much more often than usual this group's underdogs have turned out right."""
    return _of_the_group(sums.upsets) / (_of_the_group(sums.upset_stakes) + _SETTLING_STAKES)


def crowd_skill(sums: Sums) -> Floats:
    """How much better than chance this group's votes have done a poll, in log odds, if at all."""
    skill = _of_the_group(sums.crowd_knows / (sums.known + _SETTLING_TRUTHS))
    return skill.clip(0, _MOST_SKILL)


def trust(sums: Sums) -> Floats:
    """From 0 to 1: whether anyone here knows anything.

    True answers update the odds that the crowd does, or one of its members. Even without them,
    surprises that members do not share show that each is guessing alone.
    """
    log_odds = np.logaddexp(
        np.log(_ODDS_OF_KNOWING) + _of_the_group(sums.crowd_knows),
        np.log(_ODDS_OF_A_HIDDEN_EXPERT) + _log_mean_exp(sums.member_knows),
    )
    echo = _of_the_group(sums.echo) + _USUAL_ECHO * _SETTLING_SPREAD
    echo = echo / (_of_the_group(sums.spread) + _SETTLING_SPREAD)
    shared = np.sqrt(echo.clip(_LEAST_ECHO, _FULL_ECHO) / _FULL_ECHO)
    knowing = (1 + np.tanh(log_odds / 2)) / 2
    # Records of mere luck still make loud clues, so trust falls twice as fast as it rises.
    level: Floats = shared * knowing * (knowing * (1 + 1 / _ODDS_OF_KNOWING)).clip(max=1)
    return level


def _of_the_group(values: Floats) -> Floats:
    mean: Floats = values.mean(axis=-1, keepdims=True)
    return mean


def _log_mean_exp(values: Floats) -> Floats:
    top: Floats = values.max(axis=-1, keepdims=True)
    return top + np.log(_of_the_group(np.exp(values - top)))
