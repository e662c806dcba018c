"""Backing up a SQLite file, and putting a backup back."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.domain.errors import Refusal, StorageUnavailable
from bot.store import counters
from bot.store.database import Database
from bot.store.upkeep import files_of, require_sound


def dated_name(path: Path, label: str = "") -> Path:
    """Such as serum.db.20270101T120000Z.bak, beside the database."""
    parts = (path.name, label, f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}", "bak")
    return path.with_name(".".join(filter(None, parts)))


def at(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)).render_as_string())


async def back_up(database: Database, target: Path) -> None:
    """Write a checked copy, readable by its owner only, while others go on writing."""
    if any(file.exists() for file in files_of(target)):
        raise Refusal(f"{target} already exists. Choose another name for the backup.")
    async with _checked_copy(database, target.parent) as copy:
        copy.rename(target)


async def restore(backup: Database, path: Path) -> Path | None:
    """Put a backup in a database's place. Returns where the replaced database now is.

    The old log files leave with the old file: SQLite would replay them into the new one.
    """
    async with _checked_copy(backup, path.parent) as copy:
        aside = dated_name(path, "replaced")
        if aside.exists():
            raise Refusal(f"{aside} already exists. Try again in a second.")
        for old, new in zip(files_of(path), files_of(aside), strict=True):
            with suppress(FileNotFoundError):
                old.rename(new)
        try:
            if aside.exists():
                await _carry_counters(aside, copy)
        finally:
            copy.rename(path)
    return aside if aside.exists() else None


async def _carry_counters(source: Path, target: Path) -> None:
    with suppress(StorageUnavailable):  # It may be replaced because it can no longer be read.
        async with at(source) as old, old.read() as reading, at(target) as new, new.write() as tx:
            await counters.advance(tx, await counters.read(reading))


@asynccontextmanager
async def _checked_copy(database: Database, folder: Path) -> AsyncIterator[Path]:
    """The copy has a temporary name, so one that was cut short is never taken for a backup."""
    with _scratch(folder) as scratch:
        copy = scratch / "copy.db"
        copy.touch(mode=0o600)
        async with database.read() as tx:
            await tx.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        async with at(copy) as written:
            await require_sound(written, f"The copy of {database}")
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        yield copy


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    try:
        scratch = TemporaryDirectory(prefix=".unfinished-", dir=folder)
    except OSError as error:
        raise Refusal(f"Could not write in the folder {folder}: {error.strerror}.") from None
    with scratch as name:
        yield Path(name)
