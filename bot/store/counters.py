"""The highest id that each table has given out.

Messages in Discord outlive the rows that they name, so an id is not given out twice, even
when a table is rebuilt, restored or moved to PostgreSQL.
"""

from sqlalchemy import column, delete, func, insert, select, table

from bot.store.database import Tx
from bot.store.schema import metadata

_SEQUENCES = table("sqlite_sequence", column("name"), column("seq"))


async def read(tx: Tx) -> dict[str, int]:
    """A SQLite database's counters, by table."""
    return dict((await tx.execute(select(_SEQUENCES))).all())


async def advance(tx: Tx, counters: dict[str, int]) -> None:
    """Make new ids start above these counters, and above every id in use."""
    if tx.dialect.name == "sqlite":
        own = await read(tx)
        for name, highest in counters.items():
            if highest > own.get(name, 0):
                await tx.execute(delete(_SEQUENCES).where(_SEQUENCES.c.name == name))
                await tx.execute(insert(_SEQUENCES).values(name=name, seq=highest))
        return
    for name, each in metadata.tables.items():
        if (key := each.autoincrement_column) is not None:
            highest = max(counters.get(name, 0), await tx.scalar(select(func.max(key))) or 0)
            sequence = func.pg_get_serial_sequence(name, key.name)
            await tx.execute(
                select(func.setval(sequence, func.greatest(highest, func.nextval(sequence))))
            )
