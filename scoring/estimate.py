"""How likely each option is to be right, from the votes, the predictions and the records.

A few clues are weighted and added up for each option. `python -m benchmarks.accuracy` fits the
weights, and measures them on subjects that they were not fitted to.
"""

from typing import NamedTuple

import numpy as np

from scoring.answers import TIE, Answers, Floats, rescaled, softmax
from scoring.jokes import ruled_out
from scoring.methods import surprise
from scoring.records import Sums
from scoring.reliability import assurance, crowd_skill, newness, reliability, trust, upset_rate
from scoring.signs import backing, expected_margin, turnout_weight, underdog_backing

_BASE_VOICE = 0.3
_SAY_PER_RELIABILITY = 45
_CLEAR_MARGIN = 0.5
_UNANIMITY = 10  # the power of an option's share: nine votes in ten are a third of a consensus
_SURPRISE_IN_AGREEMENT = 4
# Among more options, agreeing by chance is rarer than in any real polls at hand.
_MOST_OPTIONS_MEASURED = 4
_RULED_OUT_ODDS = 0.02
_SHARED_ERROR = 0.15


class Weights(NamedTuple):
    """The first four are fitted on real polls, and rounded towards caution.

    The next three are too rare there, or overlap too much with those, for a fit to settle them.
    The last three apply only with more than two options, and are set on simulated polls.
    """

    votes: float = 3.4
    experts: float = 270.0
    head_count: float = -5.0
    underdogs: float = 6.3
    upsets: float = 1.0
    first_surprise: float = 4.0
    consensus: float = 0.9
    proven_crowd: float = 3.0
    many_options: float = 1.0
    exact_surprise: float = 33.0


class Clues(NamedTuple):
    strengths: Floats
    """(..., options, clues), in the order of `Weights`."""
    plausibility: Floats
    """(..., options): the odds before any clue."""

    def chances(self, weights: Weights) -> Floats:
        totals = self.strengths @ np.array(weights)
        behind = totals.max(axis=-1, keepdims=True) - totals
        # Members err together, so a lead twice as large is not twice the evidence.
        return rescaled(self.plausibility * np.exp(-behind / np.sqrt(1 + _SHARED_ERROR * behind)))


def clues(answers: Answers, *histories: Sums) -> list[Clues]:
    """The clues as they stand with each of several sets of records."""
    live = 1.0 - ruled_out(answers)
    breadth = live.sum(axis=-1, keepdims=True).clip(min=2) / 2
    margin, upset = expected_margin(answers), underdog_backing(answers)
    surprising = turnout_weight(answers) * surprise(answers)
    head_count = turnout_weight(answers) * answers.shares
    consensus = _consensus(answers, margin, rivals=2 * breadth - 1)
    exact_surprise = surprising * np.log2(breadth) * _exact_share(answers)
    agreement = np.log1p(answers.votes) + _SURPRISE_IN_AGREEMENT * surprising

    def given(sums: Sums) -> Clues:
        reliable = reliability(sums)
        voice = (_BASE_VOICE + np.abs(margin) + assurance(answers.confidence, sums)).clip(min=0)
        say = answers.count * softmax(_SAY_PER_RELIABILITY * reliable)
        # Where records set a few apart, the rest tend to share their mistakes: numbers mislead.
        inequality = np.abs(say - 1).mean(axis=-1, keepdims=True) / 2
        # With more options, many expect to lose without knowing better.
        strengths = (
            backing(answers, voice * say),
            backing(answers, voice * reliable.clip(min=0)),
            head_count * inequality,
            upset / breadth**2,
            upset * upset_rate(sums),
            surprising * newness(sums) / breadth**2,
            consensus,
            agreement * (1 - 1 / breadth) * crowd_skill(sums),
            agreement * np.log(2 * breadth / _MOST_OPTIONS_MEASURED).clip(min=0),
            exact_surprise,
        )
        scale = live * trust(sums)
        return Clues(np.stack(strengths, -1) * scale[..., None], live.clip(min=_RULED_OUT_ODDS))

    return list(map(given, histories))


def _consensus(answers: Answers, margin: Floats, rivals: Floats) -> Floats:
    """An easy question: nearly everyone agrees, and knew that the others would."""
    foreseen = answers.tally((margin / _CLEAR_MARGIN).clip(0, 1)) / answers.count
    return foreseen * answers.shares**_UNANIMITY * np.log(answers.count * rivals**3)


def _exact_share(answers: Answers) -> Floats:
    """The share of predictions that say more than which option will win."""
    least = answers.predictions.min(axis=-1, keepdims=True)
    exact = (answers.predictions > least + TIE).sum(axis=-1) > 1
    share: Floats = exact.mean(axis=-1, keepdims=True)
    return share
