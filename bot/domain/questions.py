"""Polls and forecasts: kinds of one thing, a question, with one life cycle."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypeVar, assert_never

from bot.domain import limits
from bot.domain.errors import Refusal
from bot.domain.results import ForecastResult, PollResult, Result
from bot.domain.standings import Contest
from bot.wording import either, examples, length_of_time, tr, trn

T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    """What every layer may know of a kind. What a kind does is in `bot.services.kinds`."""

    takes_votes: bool  # Its answers are Votes, or else Forecasts.
    has_truth: bool
    scored_by_outcome: bool  # Its points wait for a ruling, and every update of an answer counts.
    contest: Contest | None  # The boards that its points count for.
    result: type[Result]
    longest: timedelta


_POLL = Traits(
    takes_votes=True,
    has_truth=True,
    scored_by_outcome=False,
    contest=Contest.POLLS,
    result=PollResult,
    longest=limits.MAX_POLL_DURATION,
)
_OPINION = replace(_POLL, has_truth=False, contest=None)
_FORECAST = Traits(
    takes_votes=False,
    has_truth=True,
    scored_by_outcome=True,
    contest=Contest.FORECASTS,
    result=ForecastResult,
    longest=limits.MAX_FORECAST_DURATION,
)


class Kind(StrEnum):
    POLL = "poll"
    OPINION = "opinion"
    FORECAST = "forecast"

    @property
    def traits(self) -> Traits:
        match self:
            case Kind.POLL:
                return _POLL
            case Kind.OPINION:
                return _OPINION
            case Kind.FORECAST:
                return _FORECAST
            case _:
                assert_never(self)

    def choose(self, *, poll: T, forecast: T) -> T:
        """The wording for what members call this kind. To them an opinion poll is a poll."""
        match self:
            case Kind.POLL | Kind.OPINION:
                return poll
            case Kind.FORECAST:
                return forecast
            case _:
                assert_never(self)


VOTED_KINDS = tuple(kind for kind in Kind if kind.traits.takes_votes)
FORECAST_KINDS = tuple(kind for kind in Kind if kind.traits.scored_by_outcome)
KINDS_WITH_TRUTH = tuple(kind for kind in Kind if kind.traits.has_truth)


def kinds_in(contest: Contest) -> list[Kind]:
    return [kind for kind in Kind if kind.traits.contest is contest]


class Ruling(StrEnum):
    """The outcomes that are not an option. The brackets keep them apart from any option's text."""

    VOID = "[void]"
    UNDO = "[undo]"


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
    details: str = ""  # Context, or what will decide the outcome.
    topic: str = ""
    role_id: int | None = None
    has_image: bool = False
    practice: bool = False
    live: bool = False  # It moves the leaderboard at once.
    deck_id: int | None = None
    quiz_position: int = 0  # From 1, in a quiz.
    quiz_size: int = 0
    marked: bool = False  # Its quiz's teacher sees each answer. Fixed when it is asked.
    outcome: int | None = None  # Secret until the close.
    known_at: datetime | None = None  # Forecasts made after it do not count.
    published_at: datetime | None = None  # A close showed everyone its figure, and it reopened.
    corrected: bool = False  # A forecast's first ruling was changed.
    ruled_by_other: bool = False  # The latest ruling on a forecast is not its author's.
    member_ruled: bool = False  # A poll's true answer is from neither a deck nor a moderator.
    in_doubt: bool = False  # It was restored, and its channel has not yet been read.
    explanation: str = ""
    overruled: str = ""  # The option that the explanation is about, while it is not the true one.
    message_id: int | None = None
    result_message_id: int | None = None
    ping_message_id: int | None = None
    reminder_message_id: int | None = None
    recap_message_id: int | None = None

    @property
    def quiz_id(self) -> int | None:
        return self.deck_id if self.quiz_size else None

    @property
    def trusted_truth(self) -> int | None:
        """The true answer that a poll's points follow."""
        return None if self.member_ruled else self.outcome

    @property
    def is_daily(self) -> bool:
        """Whether it is a poll that a deck asked on its schedule."""
        return self.deck_id is not None and not self.quiz_size and self.kind is Kind.POLL

    @property
    def cutoff(self) -> datetime:
        """The last moment at which an answer counts."""
        return min(moment for moment in (self.closes_at, self.closed_at, self.known_at) if moment)

    @property
    def is_resolved(self) -> bool:
        return self.outcome is not None or self.state is State.VOID

    @property
    def is_taken_down(self) -> bool:
        """Whether members no longer see its words. A forecast's void can be undone, so it stays."""
        is_struck = self.state is State.VOID and not self.kind.traits.scored_by_outcome
        return is_struck or self.state is State.CANCELLED

    @property
    def is_voidable(self) -> bool:
        """A poll's void is a moderator's decision for good. A forecast's is just a ruling."""
        return self.state is State.CLOSED and not self.kind.traits.scored_by_outcome

    @property
    def awaits_outcome(self) -> bool:
        is_unruled = self.state is State.CLOSED and self.outcome is None
        return is_unruled and self.kind.traits.scored_by_outcome

    def overruled_by(self, truth: int | None) -> str:
        """`overruled`, once this is the true answer."""
        explained = self.overruled or ("" if self.outcome is None else self.options[self.outcome])
        return "" if truth is not None and self.options[truth] == explained else explained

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
    one_per_quiz: bool = False  # Its first question that stands, and any voided before it.


def check_duration(duration: timedelta, kind: Kind = Kind.POLL) -> timedelta:
    if duration < limits.MIN_DURATION:
        shortest = length_of_time(limits.MIN_DURATION)
        cause = tr("It must stay open for at least {length}.", length=shortest)
    elif duration > kind.traits.longest:
        cause = trn(
            "It can stay open for at most {count} day.",
            "It can stay open for at most {count} days.",
            kind.traits.longest.days,
        )
    else:
        return duration
    advice = tr("Try {examples}.", examples=either(examples.MINUTES, examples.DAYS))
    raise Refusal(cause, advice)
