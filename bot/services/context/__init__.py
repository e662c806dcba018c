"""What every service works with: the database, the clock, and this process's share of servers."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from weakref import WeakValueDictionary

from bot.domain.deliveries import Shards
from bot.domain.errors import StorageUnavailable
from bot.services.context.intake import Intake
from bot.services.context.known_settings import KnownSettings
from bot.services.context.scrubbing import Scrubber
from bot.store.database import Database, Tx
from bot.store.seals import Seals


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
        self.known_settings = KnownSettings(self.read, self.write)
        self.settings = self.known_settings.get
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def scoring_turn(self, guild_id: int) -> asyncio.Lock:
        """Each score rests on the ones before it, so a server's ledger has one writer at a time."""
        return self._turns.setdefault(guild_id, asyncio.Lock())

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
