"""Everything that the close of one poll yields."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import (
    MIN_ANSWERS,
    Answers,
    Bools,
    Floats,
    Ints,
    as_arrays,
    checked,
    checked_flags,
    checked_stack,
    leaders,
    picked,
    rescaled,
)
from scoring.decision import decide, verdict_of
from scoring.methods import serum_scores, surprise
from scoring.panel import checked_index, shown_panel
from scoring.points import poll_points
from scoring.records import checked_records, findings, is_circle, padded


@dataclass(frozen=True)
class PollScore:
    """A pick lists option numbers, and several are a tie."""

    votes: Ints
    expected: Floats
    """The geometric mean prediction, rescaled to add up to 1."""
    mean_prediction: Floats
    bts_scores: Floats
    """NaN for an option that nobody chose."""
    majority: tuple[int, ...]
    surprisingly_popular: tuple[int, ...]
    bts: tuple[int, ...]
    verdict: tuple[int, ...]
    """The top BTS score among the options with enough support. Empty if none has it."""
    answer: tuple[int, ...]
    """What is announced: the verdict, unless members' records clearly favour another option."""
    estimate: Floats
    """The chance that each option is right. None is likelier than the answer."""
    member_scores: Floats
    """Each respondent's BTS score, as published."""
    choice_points: Floats
    prediction_points: Floats
    points: Floats
    """From 0 to 1: the two parts together."""
    lead: Floats
    """Each respondent's points less the poll's average, which is what a rating sums."""
    weight: float
    """What the poll adds to the divisor of each respondent's rating."""
    _findings: Callable[[], Floats] = field(repr=False, compare=False)
    panel: tuple[int, ...] = ()
    """The pick of the best-rated respondents. Empty where it could give an answer away."""
    panel_size: int = 0

    @cached_property
    def findings(self) -> Floats:
        """What the poll shows about each respondent: (respondents, RECORD_WIDTH)."""
        return padded(self._findings())

    @property
    def evidence(self) -> Floats:
        """What it adds to their records: its findings, unless friends could have staged it."""
        return np.zeros_like(self.findings) if is_circle(len(self.points)) else self.findings


def score_poll(
    choices: ArrayLike,
    predictions: ArrayLike,
    *,
    records: ArrayLike | None = None,
    ratings: ArrayLike | None = None,
    confidence: ArrayLike | None = None,
    truth: int | None = None,
    informed: ArrayLike | None = None,
    barred: ArrayLike | None = None,
) -> PollScore:
    """Score each respondent's option number and row of predicted shares.

    Parameters
    ----------
    choices : (respondents,) int
        Each respondent's option, numbered from 0.
    predictions : (respondents, options) float
        The shares that each expects, as fractions that add up to 1.
    records : (respondents, RECORD_WIDTH) float, optional
        Each one's `evidence`, summed over earlier polls. It bears on the answer and the estimate.
    ratings : (respondents,) float, optional
        NaN for the unrated. They bear only on the panel.
    confidence : (respondents,) int, optional
        A `taps.Confidence`, or 0. It bears on the answer and the estimate.
    truth : int, optional
        It bears only on the points and the evidence.
    informed, barred : (respondents,) bool, optional
        Who supplied the truth or was shown it, and who has no record and no seat on the panel.

    Returns
    -------
    PollScore
        Picks are tuples of options. Arrays run over the options or the respondents.

    Examples
    --------
    >>> chicago = score_poll([0] * 18 + [1] * 12, [[0.89, 0.11]] * 18 + [[0.7, 0.3]] * 12)
    >>> chicago.majority, chicago.answer, int(chicago.estimate.argmax())
    ((0,), (1,), 1)
    """
    chosen, predicted = as_arrays(choices, predictions)
    levels, told = (None if each is None else np.array([each]) for each in (confidence, informed))
    stack = checked_stack(chosen[None], predicted[None], levels, [truth], told)
    heard = ~checked_flags(barred, chosen.shape, "barred")
    # Their votes stay in, or a moderator could bar all but one and read that one off the chance.
    past = (checked_records(records, stack.count) * heard[:, None])[None]
    found = findings(stack)[0]
    [score] = score_stack(stack, past, [lambda: found])
    if ratings is None:
        return score
    index = np.where(heard, checked_index(ratings, stack.count), np.nan)
    panel, size = shown_panel(checked(chosen, predicted), index)
    return replace(score, panel=panel, panel_size=size)


def score_stack(
    stack: Answers, records: Floats, found: Sequence[Callable[[], Floats]]
) -> list[PollScore]:
    """Score polls of one shape together, which is far quicker than one at a time.

    Each poll's findings are put off until asked for, as they are larger than all the rest.
    """
    scores, member_scores = serum_scores(stack)
    choice_points, prediction_points, lead = poll_points(stack)
    verdict = verdict_of(stack, scores)
    answer, chances = decide(stack, verdict, records)
    columns: dict[str, Iterable[Any]] = {
        "votes": stack.votes.astype(np.int64),
        "expected": rescaled(np.exp(stack.log_predictions.mean(axis=-2))),
        "mean_prediction": stack.mean_prediction,
        "bts_scores": scores,
        "majority": _picks(leaders(stack.votes)),
        "surprisingly_popular": _picks(leaders(surprise(stack))),
        "bts": _picks(leaders(scores)),
        "verdict": _picks(verdict),
        "answer": _picks(answer),
        "estimate": chances,
        "member_scores": member_scores,
        "choice_points": choice_points,
        "prediction_points": prediction_points,
        "points": choice_points + prediction_points,
        "lead": lead,
        "weight": [float(stack.count >= MIN_ANSWERS)] * len(scores),
        "_findings": found,
    }
    rows = zip(*columns.values(), strict=True)
    return [PollScore(**dict(zip(columns, row, strict=True))) for row in rows]


def _picks(flags: Bools) -> list[tuple[int, ...]]:
    """`picked` for each poll, worked out once for the polls that pick alike."""
    keys = list(map(tuple, flags.tolist()))
    found = {key: picked(np.array(key)) for key in set(keys)}
    return [found[key] for key in keys]
