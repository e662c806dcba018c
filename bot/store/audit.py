"""What a check of the totals against the ledger needs to read."""

from datetime import datetime

from sqlalchemy import exists, or_, select, union

from bot.store.database import Tx
from bot.store.schema import guilds, ledger, members, questions, rulings, standings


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
