"""`serum run` under a wall clock that a test can set, and with its long waits cut short."""

import signal
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from unittest import mock

import discord
import time_machine

from testbed.standin.basics import run_ahead, until
from testbed.standin.server import StandIn
from tests.wire.forked import ForkedBot

_OFFSET_FILE = "clock-offset"
_JUMPED = "The clock has jumped."
_TIMERS = {
    "bot.chat.clock.GLANCE": 0.05,  # So that it notices a jump.
    "bot.chat.delivery.aftermath.PAUSE": 0.2,
    "bot.chat.scheduler.STOP_GRACE": 0.5,
    "bot.chat.lanes.REST_AFTER_FAULT": 1.5,
    "bot.services.delivering.EDIT_INTERVAL": timedelta(seconds=0.2),
    "bot.store.claim.CHECK_SECONDS": 0.3,
}


class ClockedBot(ForkedBot):
    """Its host's clock keeps its offset over restarts.

    `timers` are the bot's constants that the next start replaces.
    """

    def __init__(self, stand_in: StandIn, folder: Path, **env: str) -> None:
        super().__init__(stand_in, folder, **env)
        self.expects_errors = False
        self.timers = dict(_TIMERS)
        self.preparations += [_follow_jumps, partial(hurry, self.timers)]
        self._offset = self._passed = timedelta()

    async def jump(self, **by: float) -> None:
        """Let time pass, as in `jump(hours=2)`: the machine sleeps, or the bot is down."""
        self._passed += timedelta(**by)
        run_ahead(self._passed.total_seconds())
        await self.misset_clock(**by)

    async def misset_clock(self, **by: float) -> None:
        """Move the host's clock, and not Discord's."""
        self._offset += timedelta(**by)
        (self._folder / _OFFSET_FILE).write_text(str(self._offset.total_seconds()))
        if self.running:
            jumps = self.log.count(_JUMPED)
            self._process.send_signal(signal.SIGUSR1)
            await until(lambda: self.log.count(_JUMPED) > jumps)

    async def logs(self, words: str, times: int = 1) -> None:
        await until(lambda: self.log.count(words) >= times)


def _follow_jumps() -> None:
    true_time_at_zero = time.time() - time.monotonic()

    def jump(*_: object) -> None:
        offset = float(Path(_OFFSET_FILE).read_text())
        time_machine.travel(true_time_at_zero + time.monotonic() + offset).start()
        print(_JUMPED, flush=True)

    if Path(_OFFSET_FILE).exists():
        jump()
    signal.signal(signal.SIGUSR1, jump)


def hurry(timers: dict[str, object]) -> None:
    for name, value in timers.items():
        mock.patch(name, value).start()
    # discord.py waits for more servers before it is ready, and for 5 s before a new session.
    discord.state.ConnectionState.guild_ready_timeout = mock.PropertyMock(return_value=0.05)
    discord.Client.before_identify_hook = mock.AsyncMock()
