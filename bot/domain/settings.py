"""What a server's moderators choose, and the record of what they did."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

ROLE_SETTINGS = ("asker_role_id", "moderator_role_id", "ping_role_id")
SETTING_NAMES = {
    "members_may_ask": "who may ask",
    "asker_role_id": "who may ask",
    "moderator_role_id": "the moderator role",
    "ping_role_id": "the role to ping",
    "channel_ids": "the channels",
    "zone_name": "the time zone",
    "default_duration": "the default duration",
    "open_limit": "the limit of open questions",
    "min_tenure": "the time in the server before answering",
    "reminder_lead": "the reminder",
    "live": "the live leaderboard",
}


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
