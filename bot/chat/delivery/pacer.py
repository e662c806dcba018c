"""Keeps the bot under Discord's global rate limit, which discord.py only reacts to."""

import asyncio
import time
from collections import deque

from bot.domain.deliveries import Shards

REQUESTS_A_SECOND = 36  # With one burst on top, no second holds more than Discord's 50.
BURST = 12


class Pacer:
    def __init__(self, shards: Shards) -> None:
        # The limit is the bot's, so processes divide it as they divide the shards.
        share = len(shards.ids) / shards.count
        burst = max(1, int(BURST * share))
        self._window = burst / (REQUESTS_A_SECOND * share)
        self._recent: deque[float] = deque(maxlen=burst)
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        async with self._queue:
            if len(self._recent) == self._recent.maxlen:
                await asyncio.sleep(self._recent[0] + self._window - time.monotonic())
            self._recent.append(time.monotonic())
