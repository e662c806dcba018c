"""Background work that is serial for one key and concurrent across keys."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.domain.errors import StorageUnavailable

log = logging.getLogger(__name__)

REST_AFTER_FAULT = 6.0

Key = TypeVar("Key", bound=Hashable)


class Lanes(Generic[Key]):
    """A task for each key with work to do. There are none while the bot is idle."""

    def __init__(
        self, work: Callable[[Key], Awaitable[object]], on_done: Callable[[], None]
    ) -> None:
        self._work = work
        self._on_done = on_done
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._resting: dict[Key, asyncio.TimerHandle] = {}

    def start(self, key: Key) -> None:
        if key not in self._running and key not in self._resting:
            self._running[key] = asyncio.create_task(self._run(key))

    async def stop(self, grace: float) -> None:
        """Let running work finish for a while. It is all safe to cut short and to repeat."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=grace)
        for timer in self._resting.values():
            timer.cancel()
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _run(self, key: Key) -> None:
        try:
            await self._work(key)
        except Exception as fault:
            if not isinstance(fault, StorageUnavailable):  # The store has logged that one.
                log.exception("Background work failed, and will be tried again")
            loop = asyncio.get_running_loop()
            self._resting[key] = loop.call_later(REST_AFTER_FAULT, self._end_rest, key)
        else:
            asyncio.get_running_loop().call_soon(self._on_done)
        finally:
            del self._running[key]

    def _end_rest(self, key: Key) -> None:
        del self._resting[key]
        self.start(key)
