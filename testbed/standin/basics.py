"""What every part of the stand-in shares: ids, errors and a way to wait."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from discord.utils import DISCORD_EPOCH

Json = dict[str, Any]
T = TypeVar("T")

BOT_ID = 900_000_000_000_000_001
PATIENCE = 20.0  # Seconds before a wait fails; generous, because CI machines stall.

_ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160002: (403, "Cannot reply without permission to read message history"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


class ApiError(Exception):
    """An error response, given by Discord's JSON error code (50013) or a bare HTTP status (503)."""

    def __init__(self, error: int, detail: str = "", *, retry_after: float = 1.0) -> None:
        self.code = error if error >= 600 else 0
        self.status, message = _ERRORS[error] if self.code else (error, f"HTTP {error}")
        self.body: Json = {"code": self.code, "message": f"{message} {detail}".strip()}
        self.headers: dict[str, str] = {}
        if self.code == 50035:  # Discord names the field, and may quote its value.
            problem = {"code": "BASE_TYPE_INVALID", "message": detail or 'Value "quoted" is bad.'}
            self.body["errors"] = {"components": {"0": {"_errors": [problem]}}}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": False}
            self.headers["Retry-After"] = str(int(retry_after) + 1)


def require(condition: object, rule: str) -> None:
    """Refuse a request body that breaks one of Discord's rules."""
    if not condition:
        raise ApiError(50035, f"({rule})")


_last_snowflake = 0
_ahead = 0.0


def run_ahead(seconds: float) -> None:
    """Put Discord's clock this far past the true time, so that a test need not wait."""
    global _ahead, _last_snowflake
    if seconds < _ahead:
        _last_snowflake = 0
    _ahead = seconds


def now() -> float:
    return time.time() + _ahead


def snowflake() -> int:
    """A new id that holds the present time and is greater than all earlier ones."""
    global _last_snowflake
    _last_snowflake = max(_last_snowflake + 1, (int(now() * 1000) - DISCORD_EPOCH) << 22)
    return _last_snowflake


def timestamp() -> str:
    return datetime.fromtimestamp(now(), UTC).isoformat()


def user_payload(user_id: int, name: str) -> Json:
    return {
        "id": str(user_id),
        "username": name.lower(),
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
        "bot": user_id == BOT_ID,
    }


BOT_USER = user_payload(BOT_ID, "Serum")


async def until(condition: Callable[[], T | None], timeout: float = PATIENCE) -> T:
    """Wait until `condition()` is truthy and return its value, or raise TimeoutError."""
    async with asyncio.timeout(timeout):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value
