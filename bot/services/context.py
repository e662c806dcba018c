"""What every service works with: the database, the clock, and this process's share of servers."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from weakref import WeakValueDictionary

from bot.domain.deliveries import Shards
from bot.domain.errors import StorageUnavailable
from bot.domain.settings import Settings
from bot.services.intake import Intake
from bot.services.scrubbing import Scrubber
from bot.store import guilds
from bot.store.batcher import Batcher
from bot.store.database import Database, Tx


class Context:
    def __init__(
        self, database: Database, now: Callable[[], datetime], shards: Shards | None = None
    ) -> None:
        self.database = database
        self.read = database.read
        self.write_quietly = database.write  # For what need not wake the scheduler.
        self.now = now
        self.shards = shards or Shards()
        self.on_change: Callable[[], None] = lambda: None  # The scheduler listens here.
        self.intake = Intake(database, lambda: self.on_change())
        self.scrubber = Scrubber(database, now)
        # Each server is served by one process, so its settings can be kept in memory.
        self.known_settings: dict[int, Settings] = {}
        self._settings_loader = Batcher(self._load_settings)
        self._scoring_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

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

    @asynccontextmanager
    async def changing_settings(self, guild_id: int) -> AsyncIterator[tuple[Tx, Settings]]:
        """A transaction after which the settings in memory are those in the database."""
        async with self.write() as tx:
            yield tx, await guilds.lock(tx, guild_id)
            (changed,) = await guilds.settings_of(tx, [guild_id])
        self.known_settings[guild_id] = changed

    async def settings(self, guild_id: int) -> Settings:
        if known := self.known_settings.get(guild_id):
            return known
        loaded = await self._settings_loader.submit(guild_id)
        return self.known_settings.setdefault(guild_id, loaded)

    def scoring_turn(self, guild_id: int) -> asyncio.Lock:
        """Held while a server's ledger changes: each score rests on the ones before it."""
        return self._scoring_turns.setdefault(guild_id, asyncio.Lock())

    async def _load_settings(self, guild_ids: list[int]) -> list[Settings]:
        async with self.read() as tx:
            return await guilds.settings_of(tx, guild_ids)
