"""Keeps a second bot from working on the same servers by mistake."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from bot.domain.deliveries import Shards
from bot.domain.errors import Refusal, StorageUnavailable
from bot.store.database import Database

LOCK_SPACE = 0x5E20  # Serum's share of PostgreSQL's advisory locks.


@asynccontextmanager
async def claim(database: Database, shards: Shards) -> AsyncIterator[None]:
    """Hold the file, or the shards. The system lets go of either when the process dies.

    Give it a Database of its own: on PostgreSQL it keeps a connection for as long as it lasts.
    """
    if database.path:
        try:
            database.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held = FileLock(f"{database.path.resolve()}.lock", mode=0o600).acquire(blocking=False)
        except Timeout:
            raise Refusal(
                f"Another Serum is already using {database}. Stop it first; "
                "several processes need PostgreSQL."
            ) from None
        except OSError as error:
            raise StorageUnavailable(
                f"Could not write in the database's folder {database.path.parent}: "
                f"{error.strerror}. Make it writable, or set DATABASE_URL to another place."
            ) from None
        with held:
            yield
        return

    async with database.read():
        pass  # Names the cause if the server is out of reach.
    async with database.engine.connect() as connection:
        try:
            for shard in shards.ids:
                if not await connection.scalar(
                    select(func.pg_try_advisory_lock(LOCK_SPACE, shard))
                ):
                    raise Refusal(
                        f"Another Serum is already running shard {shard} on {database}. "
                        "Give each process its own SHARD_IDS."
                    )
            await connection.commit()
            yield
        finally:
            await connection.invalidate()  # Ends the session, and its locks with it.
