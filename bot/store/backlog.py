"""How the deliveries are going, for the host."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from bot.domain.deliveries import Shards
from bot.store.database import Tx
from bot.store.rows import on_shards
from bot.store.schema import deliveries, guilds


class Backlog(NamedTuple):
    due: int
    failing: int


class StuckChannel(NamedTuple):
    guild_id: int
    channel_id: int
    failures: int


async def backlog_of(tx: Tx, shards: Shards, now: datetime) -> Backlog:
    query = select(
        func.count().filter(deliveries.c.due_at <= now),
        func.count().filter(deliveries.c.failures > 0),
    ).where(deliveries.c.requests > 0, on_shards(deliveries.c.guild_id, shards))
    return Backlog(*(await tx.execute(query)).one())


async def stuck_channels(tx: Tx, least_failures: int) -> list[StuckChannel]:
    """Worst first, in the servers that still have the bot."""
    failures = func.max(deliveries.c.failures)
    query = (
        select(deliveries.c.guild_id, deliveries.c.channel_id, failures)
        .join(guilds)
        .where(deliveries.c.failures >= least_failures, guilds.c.purge_at.is_(None))
        .group_by(deliveries.c.guild_id, deliveries.c.channel_id)
        .order_by(failures.desc())
    )
    return [StuckChannel(*row) for row in await tx.execute(query)]
