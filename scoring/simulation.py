"""Simulated respondents, drawn from the belief model."""

from __future__ import annotations  # Naming numpy.random would load it, at 3 MB.

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import TIE, Floats, Ints, rescaled
from scoring.beliefs import BeliefModel, belief_model, favours_own_answer

NOISE = 0.3
"""The usual scatter of predictions: one of 50% is typically off by 15 points."""

_KNOWLEDGE = (0.1, 0.45)  # the share who know a question's answer
_BLIND_GUESSES = 0.1
_PRIOR_PULL = 0.4  # how much likelier a tempting answer is to be true
_CLEAR_LEAD = 0.15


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
    noise: float = NOISE,
) -> SimulatedPoll:
    """Answers to a random question, where some know the truth and the rest make tempting guesses.

    Parameters
    ----------
    option_count, respondents : int
    rng : numpy.random.Generator
    misleading : bool, optional
        Whether a wrong answer or the right one clearly leads. A small group can differ by chance.
    skill, noise
        As in `simulate_answers`.

    Returns
    -------
    SimulatedPoll
        `choices` is (respondents,) and `predictions` is (respondents, options).

    Examples
    --------
    >>> poll = simulate_poll(3, 500, np.random.default_rng(1), misleading=True)
    >>> int(np.bincount(poll.choices).argmax()) == poll.truth
    False
    """
    while True:
        model = random_model(option_count, rng)
        truth = int(rng.choice(option_count, p=model.prior))
        shares = model.signals[:, truth]
        lead = shares[truth] - np.delete(shares, truth).max()
        if misleading is None or (-lead if misleading else lead) > _CLEAR_LEAD:
            return simulate_answers(model, truth, respondents, rng, skill=skill, noise=noise)


def random_model(option_count: int, rng: np.random.Generator) -> BeliefModel:
    """A truth-sensitive model in which a random share know, and the rest guess alike.

    Parameters
    ----------
    option_count : int
    rng : numpy.random.Generator

    Returns
    -------
    BeliefModel
    """
    if option_count < 2:
        raise ValueError("a question needs two or more options")
    even = np.full(option_count, 1 / option_count)
    while True:
        knowledge = rng.uniform(*_KNOWLEDGE)
        guesses = (1 - _BLIND_GUESSES) * rng.dirichlet(even) + _BLIND_GUESSES * even
        signals = knowledge * np.eye(option_count) + (1 - knowledge) * guesses[:, None]
        prior = _PRIOR_PULL * guesses + (1 - _PRIOR_PULL) * even
        if favours_own_answer(prior, signals):
            return belief_model(prior, signals)


def simulate_answers(
    model: BeliefModel,
    truth: int,
    respondents: int,
    rng: np.random.Generator,
    *,
    skill: ArrayLike | None = None,
    noise: float = NOISE,
) -> SimulatedPoll:
    """Respondents who answer with their signal, and predict its column of the metaknowledge.

    Parameters
    ----------
    model : BeliefModel
    truth : int
        The true option.
    respondents : int
    rng : numpy.random.Generator
    skill : (respondents,) float, optional
        At 0.5 a signal is the model's, at 0 as if another answer were true, at 1 as much better.
    noise : float
        From 0 towards 1. A prediction p has the standard deviation noise × √(p (1 - p)).

    Returns
    -------
    SimulatedPoll
        `choices` is (respondents,) and `predictions` is (respondents, options).
    """
    option_count = len(model.prior)
    if not 0 <= truth < option_count:
        raise ValueError(f"truth must be from 0 to {option_count - 1}")
    if respondents < 1:
        raise ValueError("a poll needs one or more respondents")
    if not 0 <= noise < 1:
        raise ValueError("noise must be from 0 to below 1")
    ability = np.full(respondents, 0.5) if skill is None else np.asarray(skill, dtype=np.float64)
    if ability.shape != (respondents,) or not (ability.min() >= 0 and ability.max() <= 1):
        raise ValueError(f"skill must be from 0 to 1 for each of the {respondents} respondents")

    usual = model.signals[:, truth]
    rivals = np.delete(model.signals[truth], truth)
    right = (usual[truth] + (2 * ability - 1) * (usual[truth] - rivals.mean())).clip(0, 1)
    mistakes = np.where(np.arange(option_count) == truth, 0, usual + np.finfo(float).tiny)
    wrong = rng.choice(option_count, respondents, p=rescaled(mistakes))
    choices = np.where(rng.random(respondents) < right, truth, wrong)
    return SimulatedPoll(choices, _scattered(model.metaknowledge.T[choices], noise, rng), truth)


def _scattered(predictions: Floats, noise: float, rng: np.random.Generator) -> Floats:
    """A Dirichlet draw around each row."""
    if noise < TIE:
        return predictions
    return rescaled(rng.gamma((1 / noise**2 - 1) * predictions) + np.finfo(float).tiny)
