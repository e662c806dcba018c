"""Discord's time. A close is for good, so no deadline may rest on the host's clock."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import aiohttp
import discord

# In seconds.
GLANCE = 5.0
LONGEST_UNCHECKED = 3_600.0  # The monotonic clock drifts too, by a fraction of a second in this.
_TIMEOUT = aiohttp.ClientTimeout(total=30)


class Clock:
    """Set by Discord, and carried on by the monotonic clock, which never jumps.

    That one may stand still while the machine sleeps. This is then slow, and closes nothing early.
    """

    def __init__(self) -> None:
        self._offset = self._host_offset = _host_offset()
        self._set_at = time.monotonic()

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.monotonic() + self._offset, UTC)

    def witness(self, snowflake: int) -> None:
        """Catch up with an id from Discord, so that no answer is dated before it was sent."""
        sent_at = ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1_000
        self._offset = max(self._offset, sent_at - time.monotonic())

    async def set(self) -> None:
        """Read the date of a response. It is in whole seconds, so it only gives bounds."""
        asked_at, host_offset = time.monotonic(), _host_offset()
        url = f"{discord.http.Route.BASE}/gateway?at={asked_at}"  # No cache can hold this one.
        async with aiohttp.request("GET", url, timeout=_TIMEOUT) as response:
            date = parsedate_to_datetime(response.headers["Date"]).timestamp()
        least, most = date - time.monotonic(), date + 1 - asked_at
        self._offset = min(max(self._offset, least), most)
        self._set_at, self._host_offset = asked_at, host_offset

    async def follow(self, on_set: Callable[[], None]) -> None:
        """When the host's clock jumps, only Discord can tell a mistake from a sleep."""
        while True:
            await asyncio.sleep(GLANCE)
            has_jumped = abs(_host_offset() - self._host_offset) > 1
            if has_jumped or time.monotonic() - self._set_at > LONGEST_UNCHECKED:
                with suppress(aiohttp.ClientError, OSError):  # The next glance asks again.
                    await self.set()
                    on_set()


def _host_offset() -> float:
    return time.time() - time.monotonic()
