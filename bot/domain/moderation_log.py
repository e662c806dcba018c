"""What moderators did, as codes and values. Both are part of the stored format."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

_CHANNELS_NAMED = 3


class Deed(StrEnum):
    # To a question. The details are its `id` and `kind`.
    CLOSED = auto()
    CANCELLED = auto()
    EXTENDED = auto()
    REWORDED = auto()
    VOIDED = auto()
    RECORDED_TRUTH = auto()
    REMOVED_TRUTH = auto()
    RESOLVED = auto()
    UNDID_OUTCOME = auto()
    REOPENED = auto()
    # To a deck or a season. The detail is its `id`.
    SCHEDULED_DECK = auto()
    POSTED_DECK = auto()
    ADDED_TO_DECK = auto()
    TOOK_FROM_DECK = auto()
    PAUSED_DECK = auto()
    RESUMED_DECK = auto()
    STOPPED_DECK = auto()
    STARTED_QUIZ = auto()
    EXTENDED_QUIZ = auto()
    CLOSED_QUIZ = auto()
    STARTED_SEASON = auto()
    # To a member, who is the target.
    BARRED = auto()
    UNBARRED = auto()
    # To the server.
    CHANGED_SETTING = auto()  # The details are from `change_details`.
    PINNED_BOARD = auto()
    STOPPED_BOARD = auto()
    EXPORTED = auto()


@dataclass(frozen=True, slots=True)
class LoggedAction:
    """The details quote no question and name no member, so an erasure can pass them by."""

    guild_id: int
    at: datetime
    actor_id: int | None
    deed: Deed
    details: dict[str, Any] = field(default_factory=dict)
    target_id: int | None = None


def change_details(setting: str, new: object) -> dict[str, Any]:
    """A setting's new `value`: None for off, a length in seconds, and the first few of a list."""
    if new and isinstance(new, tuple):
        named, others = new[:_CHANNELS_NAMED], new[_CHANNELS_NAMED:]
        return {"setting": setting, "value": named, "more": len(others)}
    value = round(new.total_seconds()) if isinstance(new, timedelta) else new
    return {"setting": setting, "value": value or None}
