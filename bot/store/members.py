"""Members of a server: their name, their record, and whether the boards list them."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import select, true, update

from bot.domain.standings import Member
from bot.store.database import Tx
from bot.store.rows import insert_into, put_many
from bot.store.schema import members, standings

_ALL = select(*(members.c[name] for name in Member._fields))


async def by_id(tx: Tx, guild_id: int, user_ids: Collection[int]) -> list[Member]:
    query = _ALL.where(members.c.guild_id == guild_id, members.c.user_id.in_(user_ids))
    return [Member(*row) for row in await tx.execute(query)]


async def get(tx: Tx, guild_id: int, user_id: int) -> Member:
    return next(iter(await by_id(tx, guild_id, [user_id])), Member(user_id))


async def save(tx: Tx, guild_id: int, changed: Iterable[Member], *, stale: bool = False) -> None:
    await put_many(tx, members, [(guild_id, *member, stale) for member in changed])


async def save_credited(tx: Tx, guild_id: int, changed: Iterable[Member], *, records: bool) -> None:
    """Of one who is known, only the name changes, and the record if `records`."""
    changing = ("name", "named_at", "record") if records else ("name", "named_at")
    await put_many(tx, members, [(guild_id, *member, False) for member in changed], changing)


async def set_flags(tx: Tx, guild_id: int, user_id: int, **flags: bool) -> None:
    """Set `hidden` or `barred`, and let the boards follow."""
    member = (await get(tx, guild_id, user_id))._replace(**flags)  # type: ignore[arg-type]
    first = insert_into(tx.dialect.name, members).values(
        guild_id=guild_id, stale=False, **member._asdict()
    )
    await tx.execute(first.on_conflict_do_update(index_elements=members.primary_key, set_=flags))
    theirs = (standings.c.guild_id == guild_id) & (standings.c.user_id == user_id)
    await tx.execute(update(standings).where(theirs).values(listed=member.listed))


async def barred(tx: Tx, guild_id: int) -> Sequence[int]:
    query = select(members.c.user_id).where(members.c.guild_id == guild_id, members.c.barred)
    return (await tx.scalars(query)).all()


async def mark_stale(tx: Tx, guild_id: int) -> None:
    """All of a server's who have a record."""
    theirs = (members.c.guild_id == guild_id) & members.c.record.is_not(None)
    await tx.execute(update(members).where(theirs).values(stale=True))


async def stale(tx: Tx, guild_id: int, limit: int) -> Sequence[int]:
    query = select(members.c.user_id).where(
        members.c.stale == true(), members.c.guild_id == guild_id
    )
    return (await tx.scalars(query.limit(limit))).all()
