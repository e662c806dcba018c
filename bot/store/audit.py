"""What a host wants to know about the database as a whole."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, or_, select, union

from bot.domain.deliveries import Shards
from bot.domain.standings import Board
from bot.store.database import Tx
from bot.store.rows import on_shards
from bot.store.schema import deliveries, guilds, ledger, members, questions, standings


class Backlog(NamedTuple):
    due: int
    failing: int


class StuckChannel(NamedTuple):
    guild_id: int
    channel_id: int
    failures: int


async def backlog(tx: Tx, shards: Shards, now: datetime) -> Backlog:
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


async def everyone(tx: Tx, guild_id: int) -> list[int]:
    """Whoever has a record, a total or a ledger row here: any of the three may be missing."""
    credited = select(ledger.c.user_id).join(questions).where(ledger.c.ranked)
    sources = (
        credited.where(questions.c.guild_id == guild_id),
        *(select(t.c.user_id).where(t.c.guild_id == guild_id) for t in (members, standings)),
    )
    return sorted(await tx.scalars(union(*sources)))


async def in_flux(tx: Tx, guild_id: int, user_ids: list[int], now: datetime) -> set[int]:
    """Those whose totals may rightly differ: they await a rebuild, or their server's deletion."""
    query = (
        select(members.c.user_id)
        .join(guilds)
        .where(members.c.guild_id == guild_id, members.c.user_id.in_(user_ids))
        .where(or_(members.c.stale, guilds.c.purge_at <= now))
    )
    return set(await tx.scalars(query))


async def published(
    tx: Tx, guild_id: int, user_ids: list[int]
) -> dict[tuple[Board, int], tuple[float | None, bool]]:
    """The rating that each board shows for these members, and whether it lists them."""
    query = select(
        *(standings.c[name] for name in (*Board._fields, "user_id", "shown_rating", "listed"))
    ).where(standings.c.guild_id == guild_id, standings.c.user_id.in_(user_ids))
    return {(Board(*row[:4]), row[4]): (row[5], row[6]) for row in await tx.execute(query)}
