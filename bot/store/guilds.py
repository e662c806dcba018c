"""Servers: their settings, seasons and moderation log."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import delete, insert, select, update

from bot.domain.deliveries import Shards
from bot.domain.moderation_log import LoggedAction
from bot.domain.settings import Season, Settings
from bot.store.database import Tx
from bot.store.rows import columns_for, insert_into, on_shards, values_of
from bot.store.schema import guilds, moderation_log, seasons

_SETTINGS = select(*columns_for(Settings, guilds))
_LOGGED = select(*columns_for(LoggedAction, moderation_log))


async def settings_of(tx: Tx, guild_ids: Collection[int]) -> list[Settings]:
    """Each server's settings in order, with the defaults for one that has stored nothing."""
    rows = await tx.execute(_SETTINGS.where(guilds.c.guild_id.in_(set(guild_ids))))
    stored = {row.guild_id: Settings(**row._mapping) for row in rows}
    return [stored.get(guild_id) or Settings(guild_id=guild_id) for guild_id in guild_ids]


async def is_known(tx: Tx, guild_id: int) -> bool:
    return bool(await tx.scalar(select(guilds.c.guild_id).where(guilds.c.guild_id == guild_id)))


async def lock(tx: Tx, guild_id: int) -> Settings:
    """Make sure that the server has a row, and keep other processes off it until the commit."""
    query = _SETTINGS.where(guilds.c.guild_id == guild_id).with_for_update(key_share=True)
    if row := (await tx.execute(query)).first():
        return Settings(**row._mapping)
    settings = Settings(guild_id=guild_id)
    first = insert_into(tx.dialect.name, guilds).values(values_of(settings))
    await tx.execute(first.on_conflict_do_nothing())
    return settings


async def change(tx: Tx, guild_id: int, **values: Any) -> None:
    await tx.execute(update(guilds).where(guilds.c.guild_id == guild_id).values(values))


async def purge_time(tx: Tx, guild_id: int) -> datetime | None:
    query = select(guilds.c.purge_at).where(guilds.c.guild_id == guild_id)
    return (await tx.execute(query)).scalar()


async def purge_times(tx: Tx, shards: Shards) -> dict[int, datetime | None]:
    query = select(guilds.c.guild_id, guilds.c.purge_at).where(on_shards(guilds.c.guild_id, shards))
    return {row.guild_id: row.purge_at for row in await tx.execute(query)}


async def remove(tx: Tx, guild_id: int) -> None:
    await tx.execute(delete(guilds).where(guilds.c.guild_id == guild_id))


async def add_season(tx: Tx, guild_id: int, season: Season) -> None:
    await tx.execute(insert(seasons).values(guild_id=guild_id, **values_of(season)))
    await change(tx, guild_id, season=season.number)


async def seasons_of(tx: Tx, guild_id: int) -> list[Season]:
    """Oldest first. Every server starts in an unnamed first season."""
    query = select(*columns_for(Season, seasons)).where(seasons.c.guild_id == guild_id)
    return [Season(1), *(Season(*row) for row in await tx.execute(query.order_by("number")))]


async def log(tx: Tx, action: LoggedAction) -> None:
    await tx.execute(insert(moderation_log).values(values_of(action)))


async def logged(tx: Tx, guild_id: int, *, offset: int, limit: int) -> list[LoggedAction]:
    query = _LOGGED.where(moderation_log.c.guild_id == guild_id).offset(offset).limit(limit)
    rows = await tx.execute(query.order_by(moderation_log.c.id.desc()))
    return [LoggedAction(**row._mapping) for row in rows]


async def logged_about(tx: Tx, guild_id: int, user_id: int) -> list[LoggedAction]:
    """What this member did, and what was done to them, oldest first."""
    about = (moderation_log.c.actor_id == user_id) | (moderation_log.c.target_id == user_id)
    query = _LOGGED.where(moderation_log.c.guild_id == guild_id, about)
    rows = await tx.execute(query.order_by(moderation_log.c.id))
    return [LoggedAction(**row._mapping) for row in rows]
