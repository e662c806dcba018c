"""Keeps the bot under Discord's global rate limit, which discord.py only reacts to."""

import asyncio
import time
from collections import deque

from bot.domain.deliveries import Shards

# Shares of the limit. A second holds at most the steady pace with one burst on top.
STEADY, BURST = 0.72, 0.24


class Pacer:
    def __init__(self, shards: Shards, rate_limit: int) -> None:
        # The limit is the bot's, so processes divide it as they divide the shards.
        allowed = rate_limit * len(shards.ids) / shards.count
        burst = max(1, int(BURST * allowed))
        self._window = burst / (STEADY * allowed)
        self._recent: deque[float] = deque(maxlen=burst)
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        async with self._queue:
            if len(self._recent) == self._recent.maxlen:
                await asyncio.sleep(self._recent[0] + self._window - time.monotonic())
            self._recent.append(time.monotonic())
