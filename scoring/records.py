"""A member's record: the sum of their evidence from earlier polls.

Up to five friends can stage any number of polls among themselves, with any true answers. So what
such a small poll shows goes into no record. It counts only when the very same members meet again.
"""

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import CIRCLE, TIE, Floats, Ints
from scoring.evidence import Sums

RECORD_PARTS = Sums._fields
RECORD_WIDTH = len(RECORD_PARTS)
# Raise it whenever `evidence` changes. The bot then rebuilds its stored records from the answers.
RECORD_VERSION = 3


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
