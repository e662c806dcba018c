"""Keeps a second bot from working on the same servers by mistake."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select, text

from bot.domain.deliveries import Shards
from bot.domain.errors import Refusal, StorageUnavailable
from bot.store.database import Database, Tx

log = logging.getLogger(__name__)

# Serum's share of PostgreSQL's advisory locks: one for each shard, their count, and an upgrade.
LOCK_SPACE = 0x5E20
_COUNT_SPACE = LOCK_SPACE + 1
CHECK_SECONDS = 2.0

_OTHER_COUNT = text(
    "SELECT objid FROM pg_locks JOIN pg_database ON database = pg_database.oid "
    "WHERE datname = current_database() AND locktype = 'advisory' "
    "AND classid = :space AND objid <> :count"
)
_PROGRESS = text(
    "SELECT coalesce(sum(last_value), 0) FROM pg_sequences WHERE schemaname = current_schema()"
)
# By default, the locks of a machine that lost power would outlive it by two hours.
_KEEPALIVES = {"tcp_keepalives_idle": 15, "tcp_keepalives_interval": 5, "tcp_keepalives_count": 3}


def claim(database: Database, shards: Shards) -> AbstractAsyncContextManager[None]:
    """Hold the file, or the shards. The system lets go of either when the process dies.

    Give it a Database of its own: on PostgreSQL it keeps a connection for as long as it lasts.
    The block ends in a Refusal if the server restarts and another process gets a shard first,
    or if the database is rolled back.
    """
    return _claim_file(database.path) if database.path else _claim_shards(database, shards)


@asynccontextmanager
async def _claim_file(path: Path) -> AsyncIterator[None]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(f"{path.resolve()}.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise Refusal(
            f"Another Serum is already using {path}. Stop it first; "
            "several processes need PostgreSQL."
        ) from None
    with held:
        yield


@asynccontextmanager
async def _claim_shards(database: Database, shards: Shards) -> AsyncIterator[None]:
    holder, taken = asyncio.current_task(), asyncio.Event()
    assert holder is not None

    def interrupt(_: object) -> None:
        holder.cancel()

    keeper = asyncio.create_task(_keep(database, shards, taken))
    keeper.add_done_callback(interrupt)
    try:
        await taken.wait()
        yield
    except asyncio.CancelledError:
        if keeper.done() and holder.uncancel() == 0:
            keeper.result()
        raise
    finally:
        keeper.remove_done_callback(interrupt)
        keeper.cancel()
        await asyncio.gather(keeper, return_exceptions=True)


async def _keep(database: Database, shards: Shards, taken: asyncio.Event) -> None:
    """Locks end with their connection, so watch it, and take them again on a new one."""
    progress = 0
    while True:
        try:
            async with _holding(database, shards) as tx:
                if taken.is_set():
                    log.info("The database is back, and the shards are claimed again")
                taken.set()
                while (latest := await tx.scalar(_PROGRESS)) >= progress:
                    progress = latest
                    await tx.commit()
                    await asyncio.sleep(CHECK_SECONDS)
            # What is in memory is wrong by now, and only a start makes up for a restore.
            raise Refusal(f"{database} has gone back to an earlier state. Start Serum again.")
        except StorageUnavailable:
            if not taken.is_set():
                raise
        await asyncio.sleep(CHECK_SECONDS)


@asynccontextmanager
async def _holding(database: Database, shards: Shards) -> AsyncIterator[Tx]:
    async with database.exclusive() as tx:
        try:
            await _take(tx, database, shards)
            yield tx
        finally:
            await tx.invalidate()  # Ends the session, and its locks with it.


async def _take(tx: Tx, database: Database, shards: Shards) -> None:
    for name, value in _KEEPALIVES.items():
        await tx.exec_driver_sql(f"SET {name} = {value}")
    for shard in shards.ids:
        if not await tx.scalar(select(func.pg_try_advisory_lock(LOCK_SPACE, shard))):
            raise Refusal(
                f"Another Serum is already running shard {shard} on {database}. "
                "Give each process its own SHARD_IDS."
            )
    # Shards of different counts overlap, whatever their numbers.
    await tx.execute(select(func.pg_advisory_lock_shared(_COUNT_SPACE, shards.count)))
    if other := await tx.scalar(_OTHER_COUNT, {"space": _COUNT_SPACE, "count": shards.count}):
        raise Refusal(
            f"Another Serum is running on {database} with SHARD_COUNT={other}. "
            "Stop every process before changing the count."
        )
