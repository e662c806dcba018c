"""When a SQLite file is rewritten to rid it of erased bytes.

Answers wait meanwhile, and any member can bring it about. So a large file rests between rewrites.
"""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

from bot.domain.errors import StorageUnavailable
from bot.store import upkeep
from bot.store.database import Database

BYTES_A_MINUTE_OF_REST = 20_000_000
RETRY = timedelta(minutes=5)


class Scrubber:
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database = database
        self._now = now
        self._turn = asyncio.Lock()
        self._rests_until: datetime | None = None
        self.due: datetime | None = None  # When to run again, if a rewrite was put off.

    async def run(self) -> None:
        async with self._turn:
            now = self._now()
            if self._rests_until and now < self._rests_until:
                self.due = self._rests_until
                return
            try:
                size = await upkeep.scrub(self._database)
            except StorageUnavailable:  # A backup is reading the file, or the disk is full.
                self.due = self._rests_until = now + RETRY
            else:
                self.due = None
                self._rests_until = now + timedelta(minutes=size // BYTES_A_MINUTE_OF_REST)
