"""What every service works with: the database, the clock, and this process's share of servers."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.domain.deliveries import Shards
from bot.domain.errors import StorageUnavailable
from bot.domain.settings import Settings
from bot.services.context.intake import Intake
from bot.services.context.scrubbing import Scrubber
from bot.store import guilds
from bot.store.batcher import Batcher
from bot.store.database import Database, Tx
from bot.store.seals import Seals

P = ParamSpec("P")
T = TypeVar("T")


class Context:
    def __init__(
        self,
        database: Database,
        now: Callable[[], datetime],
        shards: Shards | None = None,
        erasures_file: Path | None = None,
    ) -> None:
        self.database = database
        self.read = database.read
        self.write_quietly = database.write  # For what need not wake the scheduler.
        self.now = now
        self.shards = shards or Shards()
        self.on_change: Callable[[], None] = lambda: None  # The scheduler listens here.
        self.intake = Intake(database, lambda: self.on_change())
        self.seals = Seals(database)
        self.erasures_file = erasures_file  # None if there is nowhere to keep one.
        self.scrubber = Scrubber(database, now, erasures_file)
        self._settings: dict[int, Settings] = {}  # Safe, because a server has only one process.
        self._settings_loader = Batcher(self.read, guilds.settings_of)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def scoring_turn(self, guild_id: int) -> asyncio.Lock:
        """Each score rests on the ones before it, so a server's ledger has one writer at a time."""
        return self._turns.setdefault(guild_id, asyncio.Lock())

    async def fetch(
        self, query: Callable[Concatenate[Tx, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One query, on a reader of its own."""
        async with self.read() as tx:
            return await query(tx, *args, **kwargs)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Tx]:
        """A transaction after which something may be due."""
        try:
            async with self.database.write() as tx:
                yield tx
        except StorageUnavailable:
            self.on_change()  # A commit whose confirmation was lost may still have counted.
            raise
        self.on_change()

    async def settings(self, guild_id: int) -> Settings:
        if known := self._settings.get(guild_id):
            return known
        return self._settings.setdefault(guild_id, await self._settings_loader.submit(guild_id))

    @asynccontextmanager
    async def changing_settings(self, guild_id: int) -> AsyncIterator[tuple[Tx, Settings]]:
        """A transaction after which the settings in memory are those in the database."""
        async with self.write() as tx:
            yield tx, await guilds.lock(tx, guild_id)
            (changed,) = await guilds.settings_of(tx, [guild_id])
        self._settings[guild_id] = changed

    def forget_settings(self, guild_id: int) -> None:
        self._settings.pop(guild_id, None)
