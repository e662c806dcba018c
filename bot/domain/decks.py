"""Prepared questions, asked on a schedule or all at once as a quiz."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from bot.domain.parsing.times import Schedule

RUNNING_LOW = 3


@dataclass(frozen=True, slots=True)
class DeckEntry:
    text: str
    options: tuple[str, ...]
    truth: int | None = None
    explanation: str = ""
    topic: str = ""
    closes_at: datetime | None = None  # With one, it is a forecast.
    source_id: int | None = None  # The deck that it came from, if it was added later.


@dataclass(frozen=True, slots=True, repr=False)
class Upload:
    """A previewed file's cells and how they are read, in forms that only the reader knows."""

    sheet: bytes
    reading: dict[str, Any]


class DeckState(StrEnum):
    DRAFT = "draft"
    SUGGESTED = "suggested"  # One question, which waits for a moderator.
    # What became of a suggestion, for as long as its author is told.
    ACCEPTED = "accepted"
    DECLINED = "declined"
    RUNNING = "running"
    PAUSED = "paused"
    QUIZ = "quiz"
    SCORING = "scoring"
    FINISHED = "finished"


SCHEDULED = (DeckState.RUNNING, DeckState.PAUSED)
ACTIVE = (*SCHEDULED, DeckState.QUIZ)
SUGGESTIONS = (DeckState.SUGGESTED, DeckState.ACCEPTED, DeckState.DECLINED)
OVER = (DeckState.ACCEPTED, DeckState.DECLINED, DeckState.FINISHED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Deck:
    id: int = 0
    guild_id: int
    channel_id: int
    audience_id: int
    name: str
    size: int
    state: DeckState = DeckState.DRAFT
    due_at: datetime | None  # The next question's time, a quiz's deadline, or else an expiry.
    asked: int = 0
    schedule: Schedule | None = None
    duration: timedelta = timedelta(0)
    message_id: int | None = None
    summary_message_id: int | None = None
    marked: bool = False
    teacher_id: int | None = None  # Who started a marked quiz, until they erase themselves.
    author_id: int | None = None  # Of a single question, which is then its name.

    @property
    def left(self) -> int:
        return self.size - self.asked

    def next_due(self, now: datetime, zone: ZoneInfo) -> datetime | None:
        return self.schedule.next_after(now, zone) if self.schedule else None
