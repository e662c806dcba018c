"""Copies a SQLite database into PostgreSQL, a portion at a time."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from bot.domain.errors import Refusal
from bot.store import counters
from bot.store.database import Database, Tx
from bot.store.migrate import format_of, migrate
from bot.store.schema import erasures, guilds, metadata
from bot.store.upkeep import require_sound

ROWS_AT_ONCE = 2_000
IMAGES_AT_ONCE = 10

Portion = Sequence[sa.Row[Any]]


async def transfer(source: Database, target: Database) -> dict[str, int]:
    """All or nothing: commits once every row has been read back. Returns each table's count."""
    await require_sound(source)
    if await format_of(target):
        async with target.read() as tx:
            if await tx.scalar(sa.select(sa.exists(guilds.select()))):  # All else hangs on these.
                raise Refusal(f"{target} is not empty. Copy into a new database: createdb serum")
    await migrate(target)
    copied = {}
    async with source.snapshot() as reading, target.write() as writing:
        await writing.execute(sa.delete(erasures))  # A start on it copied the file's.
        for table in metadata.sorted_tables:
            async for portion in _portions(reading, table):
                await _insert(writing, table, portion)
            await writing.exec_driver_sql(f"ANALYZE {table.name}")
        for table in metadata.sorted_tables:
            copied[table.name] = await _compare(reading, writing, table)
        await counters.advance(writing, await counters.read(reading))
    return copied


async def _insert(tx: Tx, table: sa.Table, portion: Portion) -> None:
    """One statement for the whole portion, with an array for each column."""
    stored = _as_stored(table)
    arrays = (
        sa.func.unnest(sa.literal(values, ARRAY(column.type, dimensions=1)))
        for column, values in zip(stored.c, zip(*portion, strict=True), strict=True)
    )
    await tx.execute(sa.insert(stored).from_select(list(stored.c), sa.select(*arrays)))


async def _compare(reading: Tx, written: Tx, table: sa.Table) -> int:
    count = 0
    originals, copies = _portions(reading, table), _portions(written, table)
    while True:
        original: Portion = await anext(originals, [])
        if original != await anext(copies, []):
            raise Refusal(f"The copy of {table.name} differs from the original, so it was undone.")
        if not original:
            return count
        count += len(original)


async def _portions(tx: Tx, table: sa.Table) -> AsyncIterator[Portion]:
    """A table's rows, in an order that both databases agree on."""
    stored = _as_stored(table)
    bytewise = "BINARY" if tx.dialect.name == "sqlite" else "C"
    keys = (stored.c[key.name] for key in table.primary_key)
    order = (key.collate(bytewise) if isinstance(key.type, sa.Text) else key for key in keys)
    has_images = any(isinstance(column.type, sa.LargeBinary) for column in table.c)
    size = IMAGES_AT_ONCE if has_images else ROWS_AT_ONCE
    query = sa.select(stored).order_by(*order).execution_options(yield_per=size)
    async with tx.stream(query) as rows:
        async for portion in rows.partitions(size):
            yield portion


def _as_stored(table: sa.Table) -> sa.TableClause:
    """The table without Serum's own column types: a copy need not decode what it carries."""
    columns = (sa.column(c.name, getattr(c.type, "impl_instance", c.type)) for c in table.c)
    return sa.table(table.name, *columns)
