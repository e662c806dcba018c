"""The interactions being handled: how many there are, and how old."""

import asyncio
import math
import time

# More would be answered no sooner, and each takes memory. The rest wait unread in the socket.
MOST_IN_FLIGHT = 1_000
# discord.py gives up on a gateway from which it has read nothing for a minute.
_LONGEST_PAUSE = 1.0
_GLANCE = 0.02


class InFlight:
    def __init__(self) -> None:
        self.count = 0
        self._least_lag = math.inf

    def __enter__(self) -> None:
        self.count += 1

    def __exit__(self, *_: object) -> None:
        self.count -= 1
        if not self.count:
            self._least_lag = math.inf

    def sent_at(self, interaction_id: int) -> float:
        """When Discord sent an interaction that has just been read, as a monotonic time.

        Its id holds the time by Discord's clock, which need not agree with ours. So it is
        measured against the freshest one that was read since the bot was last idle.
        """
        stamp = (interaction_id >> 22) / 1000
        self._least_lag = min(self._least_lag, time.monotonic() - stamp)
        return stamp + self._least_lag

    async def make_room(self) -> None:
        if self.count >= MOST_IN_FLIGHT:
            await self.drain(_LONGEST_PAUSE, down_to=MOST_IN_FLIGHT - 1)

    async def drain(self, seconds: float, down_to: int = 0) -> None:
        give_up = time.monotonic() + seconds
        await asyncio.sleep(_GLANCE)  # Those that were just read have yet to be counted.
        while self.count > down_to and time.monotonic() < give_up:
            await asyncio.sleep(_GLANCE)
