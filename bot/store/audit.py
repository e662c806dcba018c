"""What the host's checks read: totals against the ledger, and how the deliveries are going."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import exists, func, or_, select, union

from bot.domain.deliveries import Shards
from bot.store.database import Tx
from bot.store.rows import on_shards
from bot.store.schema import deliveries, guilds, ledger, members, questions, rulings, standings


class Backlog(NamedTuple):
    due: int
    failing: int


class StuckChannel(NamedTuple):
    guild_id: int
    channel_id: int
    failures: int


async def everyone(tx: Tx, guild_id: int) -> list[int]:
    """Whoever has a record, a total or a ledger row here: any of the three may be missing."""
    credited = select(ledger.c.user_id).join(questions).where(ledger.c.ranked)
    sources = (
        credited.where(questions.c.guild_id == guild_id),
        *(select(t.c.user_id).where(t.c.guild_id == guild_id) for t in (members, standings)),
    )
    return sorted(await tx.scalars(union(*sources)))


async def in_flux(tx: Tx, guild_id: int, user_ids: list[int], now: datetime) -> set[int]:
    """Those whose totals may rightly differ: a rebuild, a ruling or a deletion is under way."""
    is_ruling = exists().where(rulings.c.guild_id == guild_id)
    query = (
        select(members.c.user_id)
        .join(guilds)
        .where(members.c.guild_id == guild_id, members.c.user_id.in_(user_ids))
        .where(or_(members.c.stale, is_ruling, guilds.c.purge_at <= now))
    )
    return set(await tx.scalars(query))


async def mislisted(tx: Tx, guild_id: int, user_ids: list[int]) -> set[int]:
    """Those with a standing that has no member, or that ignores whether they hide or are barred."""
    agrees = exists().where(
        members.c.guild_id == guild_id,
        members.c.user_id == standings.c.user_id,
        (members.c.hidden | members.c.barred) != standings.c.listed,
    )
    theirs = (standings.c.guild_id == guild_id) & standings.c.user_id.in_(user_ids)
    return set(await tx.scalars(select(standings.c.user_id).where(theirs, ~agrees)))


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
