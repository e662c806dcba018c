"""The input that every method shares: who chose what, and what they predicted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

TIE = 1e-9
"""Scores closer than this are equal."""

ROUNDING = 0.1 + TIE
"""How far from 1 a respondent's predictions may add up."""

MIN_ANSWERS = 3
"""A poll with fewer answers has no verdict, and leaves no trace in points or records."""

CIRCLE = 5
"""A poll with no more answers than this may be nobody but a few friends."""

UNKNOWN = -1
"""In an array of truths, a poll that has none."""

_CLIP = 0.01


@dataclass(frozen=True)
class Answers:
    """One poll, or a stack of polls of one shape along the leading axes.

    `choices` is (..., respondents) and `predictions` is (..., respondents, options).
    """

    choices: Ints
    predictions: Floats
    confidence: Ints
    """(..., respondents): a `taps.Confidence`, or 0 where none was given."""
    truth: Ints
    """(...): the true option, or `UNKNOWN`. No pick and no chance may depend on it."""
    informed: Bools
    """(..., respondents): who supplied the true answer, or was shown it before answering."""

    @property
    def count(self) -> int:
        return int(self.predictions.shape[-2])

    @property
    def option_count(self) -> int:
        return int(self.predictions.shape[-1])

    @cached_property
    def endorsed(self) -> Floats:
        """1 at each respondent's option and 0 elsewhere."""
        columns = self.choices[..., None, :] == np.arange(self.option_count)[:, None]
        flags: Floats = columns.astype(np.float64).mT
        return flags

    @cached_property
    def votes(self) -> Floats:
        return self.tally(np.ones(self.choices.shape))

    @cached_property
    def shares(self) -> Floats:
        return self.votes / self.count

    @cached_property
    def mean_prediction(self) -> Floats:
        mean: Floats = self.predictions.mean(axis=-2)
        return mean

    @cached_property
    def log_predictions(self) -> Floats:
        """Logarithms of the predictions, clipped to [0.01, 0.99] and rescaled."""
        return np.log(rescaled(self.predictions.clip(_CLIP, 1 - _CLIP)))

    def own(self, values: Floats) -> Floats:
        """For each respondent, the entry of (..., respondents, options) at the option chosen."""
        entries: Floats = (values * self.endorsed).sum(axis=-1)
        return entries

    def chosen(self, values: Floats) -> Floats:
        """For each respondent, the entry of (..., options) at the option chosen."""
        return np.take_along_axis(values, self.choices, axis=-1)

    def tally(self, weights: Floats) -> Floats:
        """For each option, the sum of its supporters' weights."""
        return (weights[..., None, :] @ self.endorsed)[..., 0, :]

    def others(self, values: Floats) -> Floats:
        """For each respondent, the mean of everyone else's row."""
        rest: Floats = values.sum(axis=-2, keepdims=True) - values
        return rest / max(self.count - 1, 1)


def checked(choices: ArrayLike, predictions: ArrayLike) -> Answers:
    """One poll's answers, or a ValueError that says what is wrong with them."""
    return checked_stack(*as_arrays(choices, predictions))


def as_arrays(choices: ArrayLike, predictions: ArrayLike) -> tuple[Ints, Floats]:
    """One poll's answers with their types and shapes checked, but not yet their values."""
    chosen, predicted = np.asarray(choices), np.asarray(predictions, dtype=np.float64)
    if chosen.ndim != 1 or not chosen.size:
        raise ValueError("choices must list one option number a respondent, such as [0, 1, 1]")
    if chosen.dtype.kind not in "iu":
        raise ValueError(f"choices must be whole numbers, not {chosen.dtype}")
    if predicted.ndim != 2 or len(predicted) != len(chosen) or predicted.shape[1] < 2:
        raise ValueError(
            f"predictions must have a row for each of the {len(chosen)} respondents and a column "
            f"for each of two or more options, not the shape {predicted.shape}"
        )
    return chosen.astype(np.int64, copy=False), predicted


def checked_stack(
    choices: Ints,
    predictions: Floats,
    confidence: ArrayLike | None = None,
    truths: Sequence[int | None] | None = None,
    informed: ArrayLike | None = None,
) -> Answers:
    """Polls of one shape, each from `as_arrays`, with their values checked."""
    if choices.min() < 0 or choices.max() >= predictions.shape[-1]:
        raise ValueError(f"choices must be from 0 to {predictions.shape[-1] - 1}")
    if not (predictions.min() >= 0 and predictions.max() <= 1 + TIE):
        raise ValueError("predictions must be fractions from 0 to 1, such as 0.6 for 60%")
    # With each option's column in one piece, sums along either axis are several times quicker.
    predictions = np.ascontiguousarray(predictions.mT).mT
    totals = predictions.sum(axis=-1, keepdims=True)
    if np.abs(totals - 1).max() > ROUNDING:
        raise ValueError("each respondent's predictions must add up to 1")
    levels = np.zeros_like(choices) if confidence is None else np.asarray(confidence)
    if levels.shape != choices.shape or not np.isin(levels, range(4)).all():
        raise ValueError("confidence must be 1 (guessing), 2, 3 (sure) or 0 for each respondent")
    told = checked_flags(informed, choices.shape, "informed")
    truth = np.full(choices.shape[:-1], UNKNOWN)
    if truths is not None:
        if not set(truths) <= {None, *range(predictions.shape[-1])}:
            raise ValueError(f"a truth must be None or from 0 to {predictions.shape[-1] - 1}")
        truth[:] = [UNKNOWN if each is None else each for each in truths]
    return Answers(choices, predictions / totals, levels.astype(np.int64), truth, told)


def checked_flags(flags: ArrayLike | None, shape: tuple[int, ...], name: str) -> Bools:
    given = np.zeros(shape, dtype=bool) if flags is None else np.asarray(flags, dtype=bool)
    if given.shape != shape:
        raise ValueError(f"{name} must be true or false for each respondent")
    return given


def rescaled(weights: Floats) -> Floats:
    """The same proportions, adding up to 1 over the last axis."""
    shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares


def softmax(scores: Floats) -> Floats:
    """Shares over the last axis, in proportion to e to the power of each score."""
    return rescaled(np.exp(scores - scores.max(axis=-1, keepdims=True)))


def centred(values: Floats) -> Floats:
    """The same differences, adding up to 0 over the last axis."""
    differences: Floats = values - values.mean(axis=-1, keepdims=True)
    return differences


def leaders(scores: Floats) -> Bools:
    """Which options have the top score. One whose score is NaN never does."""
    return scores > np.fmax.reduce(scores, axis=-1, keepdims=True) - TIE


def picked(flags: Bools) -> tuple[int, ...]:
    """The numbers of one poll's flagged options."""
    return tuple(compress(count(), flags.tolist()))
