"""The ledger's rows, and the running totals that they add up to."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol

from bot.domain.records import Record, extended
from scoring import rating
from scoring.forecasts import forecast_rating


class Contest(StrEnum):
    POLLS = "polls"
    FORECASTS = "forecasts"

    def figure(self, rating: float) -> float:
        """A rating on the scale, and with the precision, that members see."""
        return shown_rating(rating) if self is Contest.POLLS else round(rating, 1)


class Board(NamedTuple):
    guild_id: int
    season: int
    contest: Contest
    topic: str = ""  # Empty for the board of all topics.

    def with_overall(self) -> tuple["Board", ...]:
        """The boards that a question on this topic counts for."""
        return (self, self._replace(topic="")) if self.topic else (self,)

    def rate(self, lead: float, weight: float) -> float:
        formula = rating if self.contest is Contest.POLLS else forecast_rating
        return round(formula(lead, weight), 11)  # So that the order of a sum breaks no tie.


class Credit(NamedTuple):
    """A row of the ledger: what one question gave one member."""

    user_id: int
    points: float
    weight: float
    ranked: bool  # False for practice, and for one who supplied the true answer or was shown it.
    # A forecast's row of scores. A poll's ends with the points for the answer and the prediction.
    detail: list[float | None]
    evidence: list[float]  # What it shows about the member, in the order of RECORD_PARTS.
    lead: float | None  # What it adds to their rating. None if unranked, or if too few answered.
    split: bool  # It could have gone either way, so it counts towards the board's next step.


class Counted(Protocol):
    """The part of a credit that a standing sums."""

    @property
    def lead(self) -> float | None: ...
    @property
    def weight(self) -> float: ...
    @property
    def split(self) -> bool: ...


@dataclass(slots=True)
class Standing:
    """A member's totals on one board, and the snapshot of them by which the board is sorted."""

    lead: float = 0.0
    weight: float = 0.0
    played: int = 0
    rating: float = 0.0  # As stored: `standings.save` works it out.
    fresh: int = 0  # Split questions since the snapshot.
    shown_lead: float = 0.0
    shown_weight: float = 0.0  # A place with none behind it lapses at the next step.
    shown_rating: float | None = None  # None until they are placed. Nobody sees the figure.
    among_leaders: bool = False

    def add(
        self,
        board: Board,
        credit: Counted,
        sign: int = 1,
        *,
        live: bool = False,
        for_good: bool = False,
    ) -> None:
        """Count a credit, or with a sign of -1 take it back. A live one reaches the snapshot too.

        Unless it is taken back for good, `fresh` may go below 0. Otherwise undoing and redoing old
        questions would bring a step.
        """
        if credit.lead is None:
            return
        lead, weight = sign * credit.lead, sign * credit.weight
        self.lead += lead
        self.weight += weight
        self.played += sign
        if not live:
            self.fresh += 0 if for_good and self.fresh <= 0 else sign * credit.split
        elif self.played:
            self.shown_lead += lead
            self.shown_weight += weight
            self.shown_rating = board.rate(self.shown_lead, self.shown_weight)
        else:
            self.shown_lead = self.shown_weight = 0.0
            self.shown_rating, self.among_leaders = None, False


class Member(NamedTuple):
    user_id: int
    name: str = ""
    named_at: datetime | None = None  # When they gave the answer that the name is from.
    record: Record | None = None
    hidden: bool = False
    barred: bool = False

    @property
    def listed(self) -> bool:
        return not (self.hidden or self.barred)

    def with_evidence(self, evidence: list[list[float]] | None) -> "Member":
        # An outdated record is rebuilt from the ledger before its next use.
        if not evidence or (self.record and self.record.is_outdated):
            return self
        return self._replace(record=extended(self.record, *evidence))


class Place(NamedTuple):
    """A line of a leaderboard, as anyone may see it."""

    rank: int
    name: str


@dataclass(frozen=True, slots=True)
class OwnPlace:
    """What a member alone may see of their standing."""

    member: Member
    standing: Standing
    rank: int | None  # As of the board's last step.
    placed: int  # How many have a rank.
    ended: bool  # The season is over.


def shown_points(points: float) -> int:
    return round(1000 * points)


def shown_rating(poll_rating: float) -> int:
    return 1000 + shown_points(poll_rating)
