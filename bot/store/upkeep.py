"""Work on a SQLite file as a whole: backing it up, and scrubbing what was erased."""

from pathlib import Path

from bot.domain.errors import Refusal, StorageUnavailable
from bot.store.database import Database, Tx


async def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy, readable by its owner only, while others go on writing."""
    try:
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise Refusal(f"{target} already exists. Choose another name for the backup.") from None
    try:
        async with database.read() as tx:
            await tx.exec_driver_sql("VACUUM INTO ?", (str(target),))
    except BaseException:
        target.unlink()
        raise


async def request_scrub(tx: Tx) -> None:
    """Note in the file itself that it needs scrubbing, so that a crash does not skip it."""
    if tx.dialect.name == "sqlite":
        await tx.exec_driver_sql("PRAGMA user_version=1")


async def scrub(database: Database) -> None:
    """If asked to, rewrite the file and empty its log, so that no deleted byte stays in either.

    `secure_delete` alone misses the copies that rows leave behind when pages are rebalanced.
    """
    if not database.is_sqlite:
        return
    async with database.exclusive() as tx:
        if not (await tx.exec_driver_sql("PRAGMA user_version")).scalar():
            return
        await tx.exec_driver_sql("VACUUM")
        if (await tx.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar():
            raise StorageUnavailable(f"Another program is reading {database}")
        await tx.exec_driver_sql("PRAGMA user_version=0")
