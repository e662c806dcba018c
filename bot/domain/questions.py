"""Polls and forecasts: two kinds of one thing, with one life cycle."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.domain import limits
from bot.domain.errors import Refusal
from bot.domain.parsing.durations import describe_duration


class Kind(StrEnum):
    POLL = "poll"
    OPINION = "opinion"
    FORECAST = "forecast"


class State(StrEnum):
    SCHEDULED = "scheduled"
    OPEN = "open"
    CLOSING = "closing"  # Takes no more answers, and is not fully scored yet.
    CLOSED = "closed"
    CANCELLED = "cancelled"
    VOID = "void"


UNFINISHED = (State.SCHEDULED, State.OPEN)
# The audience once a question's channel is deleted: only its author and administrators.
NO_AUDIENCE = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    id: int = 0
    guild_id: int
    channel_id: int
    audience_id: int  # The channel whose viewers may see it: for a public thread, its parent.
    author_id: int | None
    kind: Kind
    text: str
    options: tuple[str, ...]
    opens_at: datetime
    closes_at: datetime
    state: State = State.OPEN
    closed_at: datetime | None = None
    revision: int = 0  # Counts rewordings, so that a form opened on old words is refused.
    topic: str = ""
    role_id: int | None = None
    has_image: bool = False
    practice: bool = False
    live: bool = False  # Its points reach the public leaderboard at once.
    deck_id: int | None = None
    quiz_position: int = 0  # From 1, in a quiz.
    quiz_size: int = 0
    outcome: int | None = None  # Secret until the close.
    known_at: datetime | None = None  # Forecasts made after it do not count.
    corrected: bool = False  # A forecast's first ruling was changed.
    ruled_by_other: bool = False  # The latest ruling on a forecast is not its author's.
    explanation: str = ""
    message_id: int | None = None
    result_message_id: int | None = None

    @property
    def is_forecast(self) -> bool:
        return self.kind is Kind.FORECAST

    @property
    def quiz_id(self) -> int | None:
        return self.deck_id if self.quiz_size else None

    @property
    def noun(self) -> str:
        return "forecast" if self.is_forecast else "poll"

    @property
    def cutoff(self) -> datetime:
        """The last moment at which an answer counts."""
        return min(moment for moment in (self.closes_at, self.closed_at, self.known_at) if moment)

    @property
    def is_resolved(self) -> bool:
        return self.outcome is not None or self.state is State.VOID

    @property
    def awaits_outcome(self) -> bool:
        return self.is_forecast and self.state is State.CLOSED and self.outcome is None

    def can_reopen(self, now: datetime) -> bool:
        return self.awaits_outcome and now < self.closes_at

    def is_open_at(self, moment: datetime) -> bool:
        return self.state is State.OPEN and moment < self.closes_at


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """Which of a server's questions to list. Empty fields do not narrow it."""

    words: str = ""
    states: tuple[State, ...] = ()
    kinds: tuple[Kind, ...] = ()
    channel_id: int | None = None
    author_id: int | None = None
    per_quiz: int | None = None  # Only so many of each quiz's first questions.


def check_duration(duration: timedelta, kind: Kind = Kind.POLL) -> timedelta:
    longest = limits.MAX_FORECAST_DURATION if kind is Kind.FORECAST else limits.MAX_POLL_DURATION
    if duration < limits.MIN_DURATION:
        shortest = describe_duration(limits.MIN_DURATION)
        raise Refusal(f"It must stay open for at least {shortest}. Try 10m or 1d.")
    if duration > longest:
        raise Refusal(f"It can stay open for at most {longest.days:,} days. Try 1w.")
    return duration
