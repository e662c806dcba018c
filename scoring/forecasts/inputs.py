"""The arrays that the measures take, or a ValueError that says what is wrong with them."""

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import TIE, Bools, Floats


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
