"""The input to scoring: every update to any number of resolved questions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Bools, Floats, Ints

_ROUNDING = 0.02  # how far from 1 a forecast may add up


@dataclass(frozen=True)
class Questions:
    """One entry a question. Times are in seconds, and NaN where they are not known.

    Forecasts after `ended` do not count. Time is weighed against the span from `opened` to
    `scheduled_close`, which default to the first forecast and to `ended`.
    """

    outcomes: Ints
    opened: Floats
    scheduled_close: Floats
    ended: Floats

    @classmethod
    def one(cls, outcome: int, opened: float, scheduled_close: float, ended: float) -> "Questions":
        return cls(np.array([outcome]), *np.array([[opened], [scheduled_close], [ended]], float))


@dataclass(frozen=True)
class Updates:
    """One entry a forecast, on questions that all have the same number of options.

    `questions` indexes a `Questions`. A forecast stands from its time (the opening, if NaN) until
    its author's next one, or until `withdrawn` (never, if NaN); of two at one time the later
    entry stands. `published` marks a site's own community figures: on a question that has any,
    they take the place of the other forecasters.
    """

    questions: Ints
    forecasters: Ints
    times: Floats
    probabilities: Floats
    withdrawn: Floats
    published: Bools

    def __post_init__(self) -> None:
        given = self.probabilities
        if given.ndim != 2 or given.shape[1] < 2:
            raise ValueError("probabilities need a row a forecast and at least two options")
        columns = self.questions, self.forecasters, self.times, self.withdrawn, self.published
        if any(column.shape != (len(given),) for column in columns):
            raise ValueError("every forecast needs one forecaster and one time")
        if not ((given >= 0).all() and (abs(given.sum(axis=1) - 1) <= _ROUNDING).all()):
            raise ValueError("each forecast must be probabilities that add up to 1")

    @classmethod
    def of(
        cls,
        forecasters: ArrayLike,
        times: ArrayLike,
        probabilities: ArrayLike,
        *,
        questions: ArrayLike = 0,
        withdrawn: ArrayLike = np.nan,
    ) -> "Updates":
        """People's own forecasts: by default on one question, and never withdrawn."""
        ids = np.asarray(forecasters, dtype=np.int64)
        return cls(
            questions=np.full_like(ids, questions),
            forecasters=ids,
            times=np.asarray(times, dtype=np.float64),
            probabilities=np.asarray(probabilities, dtype=np.float64),
            withdrawn=np.full(ids.shape, withdrawn, dtype=np.float64),
            published=np.zeros(ids.shape, dtype=np.bool_),
        )

    def __getitem__(self, rows: Ints | Bools) -> "Updates":
        return Updates(**{name: column[rows] for name, column in vars(self).items()})
