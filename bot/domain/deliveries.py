"""What is owed to Discord. A delivery names its subject and is worded when it is sent."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

EDIT_INTERVAL = timedelta(seconds=5)
RATE_LIMIT = 50  # The requests a second that Discord allows a bot, unless it has granted more.


class Purpose(StrEnum):
    # New messages.
    QUESTION = "question"
    PING = "ping"
    RESULT = "result"
    CORRECTION = "correction"
    REMINDER = "reminder"
    OUTCOME_DUE = "outcome_due"
    QUIZ = "quiz"
    QUIZ_PING = "quiz_ping"
    QUIZ_SUMMARY = "quiz_summary"
    DECK_LOW = "deck_low"
    WELCOME = "welcome"
    RECAP = "recap"
    SEASON_END = "season_end"
    BOARD = "board"
    # Edits, of which each subject has at most one waiting.
    EDIT_QUESTION = "edit_question"
    EDIT_PING = "edit_ping"
    EDIT_REMINDER = "edit_reminder"
    EDIT_RECAP = "edit_recap"  # Its subject is a poll of that week, which has changed.
    EDIT_RESULT = "edit_result"
    EDIT_QUIZ = "edit_quiz"
    EDIT_QUIZ_SUMMARY = "edit_quiz_summary"
    EDIT_BOARD = "edit_board"
    EDIT_OLD_BOARD = "edit_old_board"  # Its subject is the message that is no longer updated.

    @property
    def is_edit(self) -> bool:
        return self.startswith("edit_")


@dataclass(frozen=True, slots=True)
class Subject:
    """What a delivery is about, and its channel: a season, the pinned board or a quiz."""

    id: int
    guild_id: int
    channel_id: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery:
    id: int
    guild_id: int
    channel_id: int
    purpose: Purpose
    subject_id: int
    due_at: datetime
    tracer: int  # Travels inside the message, so that it can be recognised in the history.
    requests: int  # How often it was asked for since it was last carried out.
    failures: int
    tried_at: datetime | None  # Set while a send may have reached Discord.

    @property
    def subject(self) -> Subject:
        return Subject(self.subject_id, self.guild_id, self.channel_id)


class Queue(NamedTuple):
    """A channel's edits queue apart from its new messages, which must never wait for them."""

    channel_id: int
    edits: bool


@dataclass(frozen=True, slots=True)
class Shards:
    """The servers that this process answers for, by Discord's own rule."""

    count: int = 1
    ids: tuple[int, ...] = (0,)
