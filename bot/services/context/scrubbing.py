"""When erased bytes leave the disk: a SQLite file's at once, and its copies' when they expire."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from bot.domain.errors import StorageUnavailable
from bot.store import backups, upkeep
from bot.store.database import Database

log = logging.getLogger(__name__)

RETRY = timedelta(minutes=5)


class Scrubber:
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database = database
        self._now = now
        self._turn = asyncio.Lock()
        self.due: datetime | None = None  # When the scheduler is to run it.

    async def run(self) -> datetime | None:
        """Returns None if the database is clear, or else when it will be tried again."""
        if (path := self._database.path) is None:
            return None
        async with self._turn:
            self.due = None
            expiry = retry = None
            try:
                expiry = await asyncio.to_thread(backups.remove_expired, path, self._now())
            except OSError as error:
                log.warning("Could not delete %s: %s", error.filename, error.strerror)
            try:
                await upkeep.scrub(self._database)
            except StorageUnavailable as error:  # A backup is reading, or the disk is full.
                log.warning("%s. Trying again in %s", error.cause, RETRY)
                retry = self._now() + RETRY
            self.due = min(filter(None, (self.due, expiry, retry)), default=None)
            return retry
