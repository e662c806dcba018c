"""Copies of a SQLite file: the host's backups, and those that Serum keeps for a while itself."""

import logging
import os
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.domain.errors import Refusal
from bot.store.database import Database
from bot.store.upkeep import files_of, require_sound

log = logging.getLogger(__name__)

# Erasures do not reach the copy that an upgrade or a restore leaves, so it is not kept for ever.
WAY_BACK = timedelta(days=30)
_PASSING = r"\.[\w-]+\.until-(20\d{6}T\d{6}Z)\.bak(-wal|-shm|-journal)?"


def dated_name(path: Path) -> Path:
    """Such as serum.db.20270101T120000Z.bak, beside the database."""
    return path.with_name(f"{path.name}.{datetime.now(UTC):%Y%m%dT%H%M%SZ}.bak")


def passing_name(path: Path, label: str) -> Path:
    """Such as serum.db.replaced.until-20270131T120000Z.bak, which `remove_expired` knows."""
    end = datetime.now(UTC) + WAY_BACK
    return path.with_name(f"{path.name}.{label}.until-{end:%Y%m%dT%H%M%SZ}.bak")


def remove_expired(path: Path, now: datetime) -> datetime | None:
    """Delete the passing copies whose time is up. Returns when the next one's is."""
    passing = re.compile(re.escape(path.name) + _PASSING)
    ends = []
    for copy in {each for place in (path, path.resolve()) for each in place.parent.iterdir()}:
        # A scratch folder's name goes on. A file whose name does has been renamed, to keep it.
        if not (named := (passing.match if copy.is_dir() else passing.fullmatch)(copy.name)):
            continue
        if (end := datetime.fromisoformat(named[1])) > now:
            ends.append(end)
        else:
            shutil.rmtree(copy) if copy.is_dir() else copy.unlink(missing_ok=True)
            log.info("Deleted %s, as its name said", copy)
    return min(ends, default=None)


def at(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)).render_as_string())


async def back_up(database: Database, target: Path) -> None:
    """Write a checked copy, readable by its owner only, while others go on writing."""
    if any(file.exists() for file in files_of(target)):
        raise Refusal(f"{target} already exists. Choose another name for the backup.")
    async with checked_copy(database, target.with_name(Path(str(database)).name)) as copy:
        copy.rename(target)


@asynccontextmanager
async def checked_copy(database: Database, beside: Path) -> AsyncIterator[Path]:
    """It lies in a passing folder, so one that was cut short is never taken for a backup."""
    folder = beside.parent
    try:
        scratch = TemporaryDirectory(
            prefix=f"{passing_name(beside, 'unfinished').name}-", dir=folder
        )
    except OSError as error:
        raise Refusal(f"Could not write in the folder {folder}: {error.strerror}.") from None
    with scratch as name:
        copy = Path(name, "copy.db")
        copy.touch(mode=0o600)
        async with database.read() as tx:
            await tx.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        async with at(copy) as written:
            await require_sound(written, f"The copy of {database}")
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        yield copy
