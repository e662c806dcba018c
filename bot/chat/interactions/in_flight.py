"""The interactions being handled: how many there are, how old, and whose turn it is to reply."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from discord import Interaction, InteractionResponseType

from bot.chat.interactions import internals

DEADLINE = 3.0  # Discord drops an interaction that has had no response for this long.
# discord.py sets no cap, and a burst of receipts would then run out of file descriptors.
REPLY_SLOTS = 400
# More would be answered no sooner, and each takes memory. The rest wait unread in the socket.
MOST_IN_FLIGHT = 1_000
# discord.py gives up on a gateway from which it has read nothing for a minute.
_LONGEST_PAUSE = 1.0
_GLANCE = 0.02


class TooLate(Exception):
    """The deadline passed while a response waited its turn."""


class Alarms:
    """Calls that are due in the order of setting. A timer each would cost a burst 2 µs a form."""

    def __init__(self) -> None:
        self._due: dict[Callable[[], None], float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def set(self, seconds: float, ring: Callable[[], None]) -> None:
        self._due[ring] = time.monotonic() + seconds
        self._timer = self._timer or asyncio.get_running_loop().call_later(seconds, self._ring)

    def cancel(self, ring: Callable[[], None]) -> None:
        self._due.pop(ring, None)
        if self._timer and not self._due:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer, now = None, time.monotonic()
        for ring, due in list(self._due.items()):
            if due > now:
                self._timer = asyncio.get_running_loop().call_later(due - now, self._ring)
                return
            del self._due[ring]
            ring()


class InFlight:
    def __init__(self) -> None:
        self.count = 0
        self.alarms = Alarms()
        self._least_lag = 0.0
        self._slots = asyncio.Semaphore(REPLY_SLOTS)

    def __enter__(self) -> None:
        self.count += 1

    def __exit__(self, *_: object) -> None:
        self.count -= 1

    def deadline_of(self, interaction_id: int) -> float:
        """The monotonic time by which an interaction that has just been read needs a response.

        It may have waited in the socket. Its id tells when it was sent, but by Discord's clock,
        so its age is measured against the freshest one read since the bot was last idle.
        """
        stamp = (interaction_id >> 22) / 1000
        lag = time.monotonic() - stamp
        self._least_lag = min(self._least_lag, lag) if self.count else lag
        return stamp + self._least_lag + DEADLINE

    async def respond(
        self, to: Interaction[Any], kind: InteractionResponseType, data: object, deadline: float
    ) -> None:
        async with self._slots:
            # A request that is bound to fail would only make the next one late too.
            if time.monotonic() > deadline:
                raise TooLate
            await internals.respond(to, kind, data)

    async def make_room(self) -> None:
        if self.count >= MOST_IN_FLIGHT:
            await self.drain(_LONGEST_PAUSE, down_to=MOST_IN_FLIGHT - 1)

    async def drain(self, seconds: float, down_to: int = 0) -> None:
        give_up = time.monotonic() + seconds
        await asyncio.sleep(_GLANCE)  # Those that were just read have yet to be counted.
        while self.count > down_to and time.monotonic() < give_up:
            await asyncio.sleep(_GLANCE)
