"""Discord's time. A close is for good, so no deadline may rest on the host's clock."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz

import aiohttp
import discord

log = logging.getLogger(__name__)

# In seconds.
GLANCE = 5.0
LONGEST_UNCHECKED = 3_600.0  # The monotonic clock drifts too, by a fraction of a second in this.
_TIMEOUT = aiohttp.ClientTimeout(total=30)


class Clock:
    """Set by Discord, and carried on by the monotonic clock, which never jumps.

    That one may stand still while the machine sleeps. This is then slow, and closes nothing early.
    """

    def __init__(self) -> None:
        self._offset = self._most = self._host_offset = _host_offset()
        self._set_at = time.monotonic()

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.monotonic() + self._offset, UTC)

    def witness(self, snowflake: int) -> None:
        """Catch up with an id from Discord, so that no answer is dated before it was sent."""
        offset = ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1_000 - time.monotonic()
        if offset <= self._offset:
            return
        slept = max(0, _host_offset() - self._host_offset)
        if offset <= self._most + slept + 1:
            self._offset = offset
        else:  # One id is not believed against both clocks, but prompts a new reading.
            self._set_at = -math.inf

    async def set(self) -> None:
        """Read the date of a response. It is in whole seconds, so it only gives bounds."""
        while True:
            asked_at, host_offset = time.monotonic(), _host_offset()
            url = f"{discord.http.Route.BASE}/gateway?at={asked_at}"  # No cache can hold this one.
            try:
                async with aiohttp.request("GET", url, timeout=_TIMEOUT) as response:
                    break
            except (aiohttp.ClientError, OSError) as error:
                log.warning("Could not read Discord's time (%s)", type(error).__name__)
                await asyncio.sleep(GLANCE)
        given = parsedate_tz(response.headers.get("Date", ""))
        date = mktime_tz(given) if given else time.time()  # A proxy may give none.
        self._most = date + 1 - asked_at
        self._offset = min(max(self._offset, date - time.monotonic()), self._most)
        self._set_at, self._host_offset = asked_at, host_offset

    async def follow(self, on_set: Callable[[], None]) -> None:
        """When the host's clock jumps, only Discord can tell a mistake from a sleep."""
        while True:
            await asyncio.sleep(GLANCE)
            has_jumped = abs(_host_offset() - self._host_offset) > 1
            if has_jumped or time.monotonic() - self._set_at > LONGEST_UNCHECKED:
                await self.set()
                on_set()


def _host_offset() -> float:
    return time.time() - time.monotonic()
