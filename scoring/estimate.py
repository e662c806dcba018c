"""How likely each option is to be right, from the votes, the predictions and the records.

Five clues are weighted and added up for each option. `python -m benchmarks.accuracy`
fits the weights, and measures them on subjects that they were not fitted to.
"""

from typing import NamedTuple

import numpy as np

from scoring.answers import Answers, Floats, rescaled
from scoring.jokes import ruled_out
from scoring.methods import surprise
from scoring.records import expected_margin, expertise, newness, trust, turnout_weight, underdogs

_BASE_CONVICTION = 0.3
_RULED_OUT_ODDS = 0.02
_TWO_OPTION_BREADTH = 0.08  # With more options, votes say less and surprise says more.


class Weights(NamedTuple):
    """The middle three are fitted on real polls, and rounded towards caution.

    The votes overlap too much with the other clues for a fit to settle their weight. Surprise
    matters most with three or more options, so its weight is set on simulated polls.
    """

    votes: float = 0.6
    underdogs: float = 8.0
    experts: float = 360.0
    newcomers: float = 2.5
    surprise: float = 40.0


class Clues(NamedTuple):
    strengths: Floats
    """(..., options, clues), in the order of `Weights`."""
    plausibility: Floats
    """(..., options): the odds before any clue."""

    def chances(self, weights: Weights = Weights()) -> Floats:  # noqa: B008 (it is immutable)
        totals = self.strengths @ np.array(weights)
        behind = totals.max(axis=-1, keepdims=True) - totals
        # Members err together, so a lead twice as large is not twice the evidence.
        return rescaled(self.plausibility * np.exp(-behind / np.sqrt(1 + behind)))


def clues(answers: Answers, records: Floats) -> Clues:
    live = 1.0 - ruled_out(answers)
    breadth = _TWO_OPTION_BREADTH + np.log2(live.sum(axis=-1, keepdims=True).clip(min=2) / 2)
    conviction = _BASE_CONVICTION + np.abs(expected_margin(answers))
    weight = turnout_weight(answers)

    def backing(voices: Floats) -> Floats:
        return weight * answers.tally(voices) / answers.count

    strengths = (
        np.log1p(answers.votes),
        backing(underdogs(answers)),
        backing(conviction * expertise(records)),
        backing(conviction * newness(records)),
        weight * breadth * surprise(answers),
    )
    scale = live * trust(records)[..., None]
    return Clues(np.stack(strengths, axis=-1) * scale[..., None], live.clip(min=_RULED_OUT_ODDS))
