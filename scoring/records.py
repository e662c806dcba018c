"""What a poll shows about each of those who answered it, and its sum: a member's record.

Evidence rests on its own poll alone, so one poll's part of a record can be replaced.

Up to five friends can stage any number of polls among themselves, with any true answers. So what
such a small poll shows goes into no record. It counts only when the very same members meet again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import (
    CIRCLE,
    MIN_ANSWERS,
    TIE,
    UNKNOWN,
    Answers,
    Floats,
    Ints,
    centred,
    softmax,
)
from scoring.signs import turnout_weight, underdog_backing, underdogs

# How readily a lead in the others' underdog votes, or in their surprise, is taken for the truth.
_BY_UNDERDOGS, _BY_SURPRISE = 8, 4
# The plain guess that a true answer is set against: from the votes and the underdogs alone.
_PLAIN_VOTES, _PLAIN_UNDERDOGS = 0.7, 12
_EXPERT_KNOWS = 0.6  # of the answers, and guesses the rest


class Sums(NamedTuple):
    """The columns of evidence, and of its sum. Those from `known` on need a true answer."""

    polls: Floats
    agreement: Floats
    """How much more than the rest they chose what the others' answers pointed to."""
    echo: Floats
    """How far their vote, less their prediction, went the same way as the others'."""
    spread: Floats
    """How far their vote was from their prediction, which is the scale for the echo."""
    stated: Floats
    """Answers given with a confidence."""
    confidence: Floats

    known: Floats
    right: Floats
    """Right answers above the group's mean."""
    right_stated: Floats
    """`right`, for the answers given with a confidence."""
    right_confidence: Floats
    """`right`, with each answer counted by its confidence."""
    member_knows: Floats
    """Log odds of their answers coming from an expert, against chance."""
    crowd_knows: Floats
    """Log odds of the true answers under the plain guess, against chance."""
    upsets: Floats
    """How much more often underdogs were right than the plain guess allowed."""
    upset_stakes: Floats
    """The scale for the upsets."""


RECORD_PARTS = Sums._fields
RECORD_WIDTH = len(RECORD_PARTS)
# Raise it whenever `findings` change. The bot then rebuilds its stored records from the answers.
RECORD_VERSION = 3


def findings(answers: Answers) -> Floats:
    """(..., respondents, columns of `Sums`), with only the first six if no poll has a truth."""
    gaps = answers.endorsed - answers.predictions
    others_gaps = answers.others(gaps)
    others_underdogs = answers.others(underdogs(answers)[..., None] * answers.endorsed)
    presumed = softmax(_BY_UNDERDOGS * others_underdogs + _BY_SURPRISE * others_gaps)
    weight = turnout_weight(answers)
    columns = [
        np.ones(answers.choices.shape),
        centred(answers.own(presumed)),
        weight * (gaps * others_gaps).sum(axis=-1),
        weight * (gaps * gaps).sum(axis=-1),
        answers.confidence > 0,
        answers.confidence,
    ]
    if (answers.truth != UNKNOWN).any():
        columns += _from_the_truth(answers)
    return np.stack(columns, axis=-1) * (answers.count >= MIN_ANSWERS)


def _from_the_truth(answers: Answers) -> list[Floats]:
    options, truth = answers.option_count, answers.truth[..., None]
    tested = (truth != UNKNOWN) & ~answers.informed
    correct = tested & (answers.choices == truth)
    usual = correct.sum(axis=-1, keepdims=True) / tested.sum(axis=-1, keepdims=True).clip(min=1)
    right = correct - usual

    backing = underdog_backing(answers)
    plain = softmax(_PLAIN_VOTES * np.log1p(answers.votes) + _PLAIN_UNDERDOGS / options * backing)
    backing = backing - (plain * backing).sum(axis=-1, keepdims=True)
    columns = (
        1.0,
        right,
        right * (answers.confidence > 0),
        right * answers.confidence,
        np.log(1 - _EXPERT_KNOWS + _EXPERT_KNOWS * options * correct),
        np.log(options * np.take_along_axis(plain, truth, axis=-1)),
        np.take_along_axis(backing, truth, axis=-1),
        (plain * backing**2).sum(axis=-1, keepdims=True),
    )
    return [np.where(tested, column, 0.0) for column in columns]


def is_circle(turnout: int) -> bool:
    """Whether a poll may have been nobody but a few friends."""
    return turnout <= CIRCLE


class Records:
    """What polls have shown so far. Members are numbered from 0."""

    def __init__(self, member_count: int) -> None:
        self.sums = np.zeros((member_count, RECORD_WIDTH))
        # By the members' numbers in order, with a row for each in that order.
        self._circles: dict[bytes, Floats] = {}

    def of(self, members: Ints) -> Floats:
        """What counts in a poll of just these members."""
        own = self.sums.take(members, axis=0)
        if is_circle(len(members)):
            order = members.argsort()
            own += self._shared(members[order]).take(order.argsort(), axis=0)
        return own

    def add(self, members: Ints, findings: Floats) -> None:
        columns = slice(findings.shape[-1])
        if is_circle(len(members)):
            order = members.argsort()
            self._shared(members[order])[:, columns] += findings.take(order, axis=0)
        else:
            self.sums[members, columns] += findings

    def _shared(self, circle: Ints) -> Floats:
        return self._circles.setdefault(circle.tobytes(), np.zeros((len(circle), RECORD_WIDTH)))


def padded(findings: Floats) -> Floats:
    """As wide as records, with zeros in the columns that a poll without a true answer lacks."""
    rows = np.zeros((*findings.shape[:-1], RECORD_WIDTH))
    rows[..., : findings.shape[-1]] = findings
    return rows


def sums_of(records: Floats) -> Sums:
    return Sums(*np.ascontiguousarray(np.moveaxis(records, -1, 0)))


def checked_records(records: ArrayLike | None, count: int) -> Floats:
    if records is None:
        return np.zeros((count, RECORD_WIDTH))
    given = np.asarray(records, dtype=np.float64)
    if given.shape != (count, RECORD_WIDTH):
        raise ValueError(f"records must have the shape {(count, RECORD_WIDTH)}, not {given.shape}")
    sums = Sums(*given.T)
    sizes = (sums.polls, sums.spread, sums.stated, sums.known, sums.upset_stakes)
    if not np.isfinite(given).all() or np.min(sizes) < -TIE:
        raise ValueError("each record must be the sum of the member's evidence from earlier polls")
    return given
