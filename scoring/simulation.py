"""Simulated polls."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Floats, Ints, rescaled


@dataclass(frozen=True)
class SimulatedPoll:
    choices: Ints
    predictions: Floats
    truth: int


def simulate_poll(
    option_count: int,
    respondents: int,
    rng: np.random.Generator,
    *,
    misleading: bool | None = None,
    skill: ArrayLike | None = None,
) -> SimulatedPoll:
    truth, other = (int(option) for option in rng.permutation(option_count)[:2])
    misleading = rng.random() < 0.3 if misleading is None else misleading
    tempting = other if misleading else truth
    eye = np.eye(option_count)
    signals = 0.33 * eye + 0.6 * eye[tempting][:, None] + 0.07 / option_count
    prior = 0.5 * eye[tempting] + 0.5 / option_count
    metaknowledge = rescaled(signals * prior) @ signals.T
    ability = np.full(respondents, 0.5) if skill is None else np.asarray(skill, dtype=float)
    knows = rng.random(respondents) < 0.66 * ability
    guesses = rng.choice(
        option_count, respondents, p=rescaled(signals[:, tempting] - 0.33 * eye[tempting])
    )
    choices = np.where(knows, truth, guesses)
    predictions = rescaled(rng.gamma(30 * metaknowledge[choices] + 0.2))
    return SimulatedPoll(choices, predictions, truth)
