"""The scores of single forecasts, and the checks on their input. Logarithms are natural."""

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import TIE, Bools, Floats

CLIP = 0.01
FULL_RECORD = 30
"""The coverage, in whole questions, below which a rating is pulled towards 0."""


def log_score(probability: ArrayLike) -> Floats:
    """ln p, where p was given to what happened and is clipped to [0.01, 0.99].

    Parameters
    ----------
    probability : (...) float
        The chance given to what happened.

    Returns
    -------
    (...) float

    Examples
    --------
    >>> log_score([0.8, 0.0]).round(4).tolist()
    [-0.2231, -4.6052]
    """
    return np.asarray(np.log(checked_probabilities(probability).clip(CLIP, 1 - CLIP)))


def gain_over_chance(probability: ArrayLike, option_count: ArrayLike) -> Floats:
    """ln p + ln K: how far the log score beats an even split over K options.

    Parameters
    ----------
    probability : (...) float
        The chance given to what happened.
    option_count : int, or (...) int

    Returns
    -------
    (...) float

    Examples
    --------
    >>> gain_over_chance([0.5, 0.8], 2).round(4).tolist()
    [0.0, 0.47]
    """
    return log_score(probability) - log_score(1 / np.asarray(option_count))


def brier_score(outcomes: ArrayLike, probabilities: ArrayLike) -> Floats:
    """Half the sum of squared errors over the options: (forecast - outcome)² for yes/no.

    Parameters
    ----------
    outcomes : (...) int
        The option that happened, numbered from 0.
    probabilities : (..., options) float
        A row a forecast, in which NaN pads the options that a question lacks.

    Returns
    -------
    (...) float
        From 0, which is perfect, to 1.

    Examples
    --------
    >>> brier_score([0, 1], [[0.8, 0.2], [0.8, 0.2]]).round(4).tolist()
    [0.04, 0.64]
    """
    given, numbers = checked_probabilities(probabilities), np.asarray(outcomes)
    if given.ndim != numbers.ndim + 1:
        raise ValueError("probabilities must have a row for each outcome, such as [[0.8, 0.2]]")
    happened = np.arange(given.shape[-1]) == numbers[..., np.newaxis]
    if not happened.any(axis=-1).all():
        raise ValueError(f"outcomes must be option numbers from 0 to {given.shape[-1] - 1}")
    return np.asarray(np.nansum((given - happened) ** 2, axis=-1) / 2)


def peer_score(probability: ArrayLike, others: ArrayLike) -> Floats:
    """100 ln(p / g), where g is the geometric mean of what the others gave to what happened.

    This equals Metaculus's 100 N / (N - 1) ln(p / G), whose G includes one's own forecast.

    Parameters
    ----------
    probability : (...) float
        The chance given to what happened.
    others : (...) float
        The others' geometric mean.

    Returns
    -------
    (...) float

    Examples
    --------
    >>> peer_score([0.8, 0.4], [0.4, 0.8]).round(2).tolist()
    [69.31, -69.31]
    """
    return 100 * (log_score(probability) - log_score(others))


def forecast_rating(peer_total: float, coverage_total: float) -> float:
    """Peer score for each whole question covered, with a short record counted as 30 questions.

    Easy questions earn nothing, as everyone gets them right. A last-minute forecast earns next
    to nothing, as it hardly stood. A lucky call is spread over 30 questions.

    Parameters
    ----------
    peer_total, coverage_total : float
        Sums over one forecaster's questions.

    Returns
    -------
    float

    Examples
    --------
    >>> forecast_rating(90, 1), forecast_rating(600, 60)
    (3.0, 10.0)
    """
    return peer_total / max(FULL_RECORD, coverage_total)


def checked_probabilities(probabilities: ArrayLike) -> Floats:
    """NaN passes, as it marks a missing forecast."""
    given = np.asarray(probabilities, dtype=np.float64)
    if (abs(given - 0.5) > 0.5 + TIE).any():
        raise ValueError("probabilities must be fractions from 0 to 1, such as 0.6 for 60%")
    return given


def checked_claims(happened: ArrayLike, probabilities: ArrayLike) -> tuple[Bools, Floats]:
    """Whether each thing happened, and the chance that it was given."""
    outcomes, given = np.asarray(happened), checked_probabilities(probabilities)
    flags = outcomes.astype(np.bool_)
    if given.ndim != 1 or flags.shape != given.shape or np.isnan(given).any():
        raise ValueError("there must be one probability for each outcome")
    if (flags != outcomes).any():
        raise ValueError("each outcome must be 1 if it happened and 0 if not")
    return flags, given
