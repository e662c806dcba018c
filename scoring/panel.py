"""Expert panels: the majority of the few who rank highest by some index."""

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Answers, Floats, Ints, checked, leaders, picked
from scoring.methods import Pick

_SHOWN_PANEL = 5


def expert_panel(
    choices: ArrayLike, predictions: ArrayLike, index: ArrayLike, *, size: int
) -> Pick:
    """The majority of the `size` respondents with the highest index. The scores are its votes.

    Of equal indices the earlier comes first, and NaN comes last.

    Parameters
    ----------
    choices : (respondents,) int
        Each respondent's option, numbered from 0.
    predictions : (respondents, options) float
        The shares that each expects, as fractions that add up to 1.
    index : (respondents,) float
        Any measure of expertise.
    size : int

    Returns
    -------
    Pick
        `scores` is (options,).

    Examples
    --------
    >>> expert_panel([0, 0, 0, 1, 1], [[0.5, 0.5]] * 5, [1, 2, 3, 4, 5], size=3).winners
    (1,)
    """
    answers = checked(choices, predictions)
    if size < 1:
        raise ValueError("a panel's size must be 1 or more")
    return _panel(answers, checked_index(index, answers.count), size)


def shown_panel(answers: Answers, ratings: Floats) -> tuple[tuple[int, ...], int]:
    """The pick and size of a panel whose pick gives no one's answer away, or none and 0.

    Two options must each have enough votes to fill it. Then, even to someone who knows who sits on
    it, any member may have given either. Nothing but the public tally decides this, so that its
    absence tells nothing.
    """
    rated = np.count_nonzero(~np.isnan(ratings))
    if rated < 2 * _SHOWN_PANEL or np.sort(answers.votes)[-2] < _SHOWN_PANEL:
        return (), 0
    return _panel(answers, ratings, _SHOWN_PANEL).winners, _SHOWN_PANEL


def panel_accuracy(choices: ArrayLike, ratings: ArrayLike, truths: ArrayLike) -> Floats:
    """How many questions the top 1, 2, ... members get right by majority, with ties shared.

    Parameters
    ----------
    choices : (questions, members) int
        -1 is no answer. Each question's panel is drawn from those who answered it.
    ratings : (members,) float
    truths : (questions,) int
        Each question's true option.

    Returns
    -------
    (members,) float
        The right answers of the panel of each size, from 1.

    Examples
    --------
    >>> panel_accuracy([[0, 1, 1], [0, -1, 0]], [0.3, 0.2, 0.1], [0, 0]).tolist()
    [2.0, 1.5, 1.0]
    """
    chosen, true = np.asarray(choices), np.asarray(truths)
    if chosen.ndim != 2 or chosen.dtype.kind not in "iu" or (chosen < -1).any():
        raise ValueError(
            "choices must be option numbers or -1: a row a question, a column a member"
        )
    are_options = not true.size or (true.dtype.kind in "iu" and true.min() >= 0)
    if true.shape != chosen.shape[:1] or not are_options:
        raise ValueError(f"truths must be an option number for each of the {len(chosen)} questions")
    index = checked_index(ratings, chosen.shape[1])
    right = np.zeros(len(index))
    for row, truth in zip(chosen, true.tolist(), strict=True):
        right += panel_credit(row[row >= 0], index[row >= 0], truth, len(right))
    return right


def panel_credit(choices: Ints, index: Floats, truth: int, largest: int) -> Floats:
    """One question's part of `panel_accuracy`, for panels of 1 to `largest`."""
    ranked = choices[_ranking(index)[:largest]]
    if not ranked.size:
        return np.zeros(largest)
    winners = leaders(np.eye(max(ranked.max(), truth) + 1)[ranked].cumsum(axis=0))
    return np.pad(winners[:, truth] / winners.sum(axis=1), (0, largest - len(ranked)), mode="edge")


def checked_index(index: ArrayLike, count: int) -> Floats:
    values = np.asarray(index, dtype=np.float64)
    if values.shape != (count,):
        raise ValueError(f"there must be a rating or NaN for each of the {count} members")
    return values


def _ranking(index: Floats) -> Ints:
    # Rounded, so that the order of a sum does not decide between equals.
    return np.argsort(-index.round(12), kind="stable")


def _panel(answers: Answers, index: Floats, size: int) -> Pick:
    votes = answers.endorsed[_ranking(index)[:size]].sum(axis=0)
    return Pick(picked(leaders(votes)), votes)
