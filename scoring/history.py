"""A server's polls scored in order, and what they add up to for each member."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from scoring.answers import (
    Answers,
    Bools,
    Floats,
    Ints,
    as_arrays,
    checked_stack,
    leaders,
    rescaled,
)
from scoring.boards import rated_polls
from scoring.points import rating
from scoring.poll import PollScore, score_stack
from scoring.records import RECORD_WIDTH, Records, findings

_BATCH_PREDICTIONS = 2**16  # Bounds the memory that scoring takes beyond its results.

Truths = Sequence[int | None]
"""Each poll's true option, or None where it is not known."""


class Poll(NamedTuple):
    members: Ints
    """Who gave each answer. Members are numbered from 0."""
    choices: Ints
    predictions: Floats
    confidence: Ints | None = None

    def among(self, rows: Ints | Bools) -> "Poll":
        levels = None if self.confidence is None else self.confidence[rows]
        return Poll(self.members[rows], self.choices[rows], self.predictions[rows], levels)


@dataclass(frozen=True)
class History:
    """Each poll's score, then an array over the members for everything else.

    The last three are Prelec & Seung's indices of expertise.
    """

    polls: list[PollScore]
    answered: Ints
    ratings: Floats
    individual: Floats
    """The mean of their own BTS scores. NaN for one who answered nothing."""
    pooled: Floats
    """The mean BTS score of the options that they chose. NaN for one who answered nothing."""
    conventional: Floats
    """How often they sided with the majority, with ties shared."""


class Stack(NamedTuple):
    """Polls of one shape, with their places in the history and the records as they then stood."""

    places: list[int]
    members: Ints
    answers: Answers
    records: Floats
    findings: Floats


def score_history(
    polls: Iterable[Sequence[Any]], member_count: int, *, truths: Truths | None = None
) -> History:
    """Score (members, choices, predictions) triples as `score_poll` would, one after another.

    The ratings are the bot's for one season, in which the polls that have a truth came from a deck.

    Parameters
    ----------
    polls : iterable of tuples
        `members` is (respondents,) int, from 0. The rest, and an optional fourth item,
        `confidence`, are as in `score_poll`.
    member_count : int
    truths : (polls,) int or None, optional
        Each is revealed after its own poll's close.

    Returns
    -------
    History
        A `PollScore` for each poll, and arrays of shape (member_count,).

    Examples
    --------
    >>> poll = ([0, 1, 2], [0, 0, 1], [[0.9, 0.1], [0.9, 0.1], [0.7, 0.3]])
    >>> score_history([poll, poll], member_count=4).conventional.tolist()
    [2.0, 2.0, 0.0, 0.0]
    """
    given = [_poll(*poll) for poll in polls]
    scores: dict[int, PollScore] = {}
    totals = np.zeros((6, member_count))
    truths = [None] * len(given) if truths is None else truths
    if len(truths) != len(given):
        raise ValueError(f"there must be a truth or None for each of the {len(given)} polls")
    rated = rated_polls([poll.members for poll in given], [each is not None for each in truths])
    for stack in stacks(given, member_count, truths):
        found = [partial(_findings, given, truths, place) for place in stack.places]
        scored = score_stack(stack.answers, stack.records, found)
        scores.update(zip(stack.places, scored, strict=True))
        added = _contributions(stack.answers, scored, rated[stack.places, np.newaxis])
        for total, amounts in zip(totals, added, strict=True):
            np.add.at(total, stack.members.ravel(), amounts.ravel())
    answered, lead, weight, individual, pooled, conventional = totals
    divisor = np.where(answered > 0, answered, np.nan)
    return History(
        polls=[scores[place] for place in range(len(given))],
        answered=answered.astype(np.int64),
        ratings=rating(lead, weight),
        individual=individual / divisor,
        pooled=pooled / divisor,
        conventional=conventional,
    )


def stacks(polls: Sequence[Poll], member_count: int, truths: Truths) -> Iterator[Stack]:
    """Findings do not depend on records, so only their sums need to go poll by poll."""
    so_far = Records(member_count)
    for batch in _batches(polls):
        shapes = defaultdict(list)
        for place in batch:
            shapes[polls[place].predictions.shape].append(place)
        found = [_stack(polls, truths, places, member_count) for places in shapes.values()]
        rows = {place: (each, row) for each in found for row, place in enumerate(each.places)}
        for stack, row in map(rows.__getitem__, batch):
            stack.records[row] = so_far.of(stack.members[row])
            so_far.add(stack.members[row], stack.findings[row])
        yield from found


def _poll(members: Any, choices: Any, predictions: Any, confidence: Any = None) -> Poll:
    levels = None if confidence is None else np.asarray(confidence)
    poll = Poll(np.asarray(members), *as_arrays(choices, predictions), levels)
    if levels is not None and levels.shape != poll.choices.shape:
        raise ValueError("a poll must give a confidence for each of its choices, or for none")
    if poll.members.shape != poll.choices.shape or poll.members.dtype.kind not in "iu":
        raise ValueError("a poll must give a member's number for each of its choices")
    return poll


def _batches(polls: Sequence[Poll]) -> Iterator[range]:
    start = size = 0
    for end, poll in enumerate(polls, start=1):
        size += poll.predictions.size
        if size >= _BATCH_PREDICTIONS or end == len(polls):
            yield range(start, end)
            start, size = end, 0


def _stack(polls: Sequence[Poll], truths: Truths, places: list[int], member_count: int) -> Stack:
    members = np.array([polls[place].members for place in places], dtype=np.int64)
    if members.min() < 0 or members.max() >= member_count:
        raise ValueError(f"members must be from 0 to {member_count - 1}")
    if not np.diff(np.sort(members)).all():
        raise ValueError("a member can answer a poll only once")
    _, choices, predictions, confidence = zip(*(polls[place] for place in places), strict=True)
    unstated = np.zeros_like(choices[0])
    levels = [unstated if each is None else each for each in confidence]
    known = [truths[place] for place in places]
    answers = checked_stack(np.array(choices), np.array(predictions), levels, known)
    records = np.empty((*members.shape, RECORD_WIDTH))
    return Stack(places, members, answers, records, findings(answers))


def _findings(polls: Sequence[Poll], truths: Truths, place: int) -> Floats:
    found: Floats = _stack(polls, truths, [place], polls[place].members.max() + 1).findings[0]
    return found


def _contributions(answers: Answers, scores: list[PollScore], rated: Bools) -> tuple[Floats, ...]:
    ones = np.ones(answers.choices.shape)
    return (
        ones,
        rated * np.array([score.lead for score in scores]),
        rated * ones,
        np.array([score.member_scores for score in scores]),
        answers.chosen(np.array([score.bts_scores for score in scores])),
        answers.chosen(rescaled(leaders(answers.votes).astype(np.float64))),
    )
