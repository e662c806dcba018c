"""When erased bytes leave the disk: a SQLite file's at once, and what outlasts them on expiry."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from bot.domain.errors import StorageUnavailable
from bot.store import backups, erasures, upkeep
from bot.store.database import Database

log = logging.getLogger(__name__)

RETRY = timedelta(minutes=5)


class Scrubber:
    def __init__(self, database: Database, now: Callable[[], datetime], file: Path | None) -> None:
        self._database, self._now, self._erasures_file = database, now, file
        self._turn = asyncio.Lock()
        self._list_expiry: datetime | None = None
        self.due: datetime | None = None  # When the scheduler is to run it.

    async def run(self) -> datetime | None:
        """Returns None if the database is clear, or else when it will be tried again."""
        async with self._turn:
            self.due = retry = None
            now = self._now()
            is_list_due = self._list_expiry is None or self._list_expiry <= now
            copy_expiry = await asyncio.to_thread(self._expire_files, now, is_list_due)
            try:
                if is_list_due:
                    async with self._database.write() as tx:
                        self._list_expiry = await erasures.remove_expired(tx, now)
                await upkeep.scrub(self._database)
            except StorageUnavailable as error:  # A backup is reading, or the disk is full.
                log.warning("%s. Trying again in %s", error.cause, RETRY)
                retry = self._now() + RETRY
            self.due = min(filter(None, (self.due, copy_expiry, retry or self._list_expiry)))
            return retry

    def _expire_files(self, now: datetime, is_list_due: bool) -> datetime | None:
        try:
            if is_list_due and self._erasures_file and self._erasures_file.exists():
                erasures.blank_expired(self._erasures_file, now)
            return backups.remove_expired(path, now) if (path := self._database.path) else None
        except OSError as error:
            log.warning("Could not clear %s: %s", error.filename, error.strerror)
            return None
