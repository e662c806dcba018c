"""What a server's moderators choose, and the record of what they did."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.domain.parsing.durations import describe_duration

ROLE_SETTINGS = ("asker_role_id", "moderator_role_id", "ping_role_id")
_SETTING_NAMES = {
    "members_may_ask": "asking by members",
    "asker_role_id": "the role that may ask",
    "moderator_role_id": "the moderator role",
    "ping_role_id": "the role to ping",
    "channel_ids": "the limit on channels",
    "zone_name": "the time zone",
    "default_duration": "the default duration",
    "open_limit": "the limit of open questions",
    "min_tenure": "the time in the server before answering",
    "reminder_lead": "the reminder",
    "live": "the live leaderboard",
}
_CHANNELS_NAMED = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    guild_id: int
    members_may_ask: bool = True
    asker_role_id: int | None = None
    moderator_role_id: int | None = None
    ping_role_id: int | None = None
    channel_ids: tuple[int, ...] = ()  # Empty allows every channel.
    zone_name: str = "UTC"
    default_duration: timedelta = timedelta(days=1)
    open_limit: int = 10
    min_tenure: timedelta = timedelta(0)
    reminder_lead: timedelta = timedelta(0)  # Zero sends no reminder.
    live: bool = False
    board_channel_id: int | None = None
    board_message_id: int | None = None
    season: int = 1

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.zone_name)


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    name: str = ""

    @property
    def title(self) -> str:
        return self.name or f"Season {self.number}"


@dataclass(frozen=True, slots=True, kw_only=True)
class LoggedAction:
    """A moderator's action. `deed` quotes no question, and calls its target `{member}`."""

    guild_id: int
    at: datetime
    actor_id: int | None
    deed: str
    target_id: int | None = None


def describe_change(name: str, new: object) -> str:
    """A setting's new value, as a deed for the log."""
    setting = _SETTING_NAMES[name]
    if not new or new is True:
        return f"turned {setting} {'on' if new else 'off'}"
    if isinstance(new, tuple):
        named = " ".join(f"<#{channel_id}>" for channel_id in new[:_CHANNELS_NAMED])
        more = len(new) - _CHANNELS_NAMED
        return f"limited asking to {named}" + (f" and {more} more" if more > 0 else "")
    if isinstance(new, timedelta):
        return f"set {setting} to {describe_duration(new)}"
    value = f"<@&{new}>" if name in ROLE_SETTINGS else str(new).replace("_", " ")
    return f"set {setting} to {value}"
