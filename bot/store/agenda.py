"""What is due, and when. The database holds every deadline; the scheduler only asks."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    bindparam,
    literal_column,
    select,
    true,
    union,
)

from bot.domain.decks import Deck, DeckState
from bot.domain.deliveries import Queue, Shards
from bot.domain.questions import Question, State
from bot.store import decks as deck_store
from bot.store.columns import Instant
from bot.store.database import Tx
from bot.store.questions import COLUMNS, fetch
from bot.store.rows import on_shards
from bot.store.schema import decks, deliveries, guilds, holdovers, members, questions, rulings

# Each kind of work is taken in portions, so that answers can be stored in between.
PORTION = 100


class Agenda(NamedTuple):
    """The earliest time for each kind of work. Deliveries that are already due are left out."""

    opening: datetime | None
    closing: datetime | None
    deck: datetime | None
    purge: datetime | None
    holdover: datetime | None
    delivery: datetime | None


@cache
def _agenda_statement(shards: Shards) -> Executable:
    def earliest(time: Column[Any], *conditions: ColumnElement[bool]) -> Any:
        mine = on_shards(time.table.c.guild_id, shards)
        query = select(time).where(time.is_not(None), mine, *conditions)
        return query.order_by(time).limit(1).scalar_subquery()

    return select(
        earliest(questions.c.opens_at, questions.c.state == State.SCHEDULED),
        earliest(questions.c.closes_at, questions.c.state == State.OPEN),
        earliest(decks.c.due_at),
        earliest(guilds.c.purge_at),
        earliest(holdovers.c.until, holdovers.c.until > literal_column("0")),  # An index seek.
        earliest(deliveries.c.due_at, deliveries.c.due_at > bindparam("now", type_=Instant)),
    )


async def read(tx: Tx, shards: Shards, now: datetime) -> Agenda:
    return Agenda(*(await tx.execute(_agenda_statement(shards), {"now": now})).one())


async def due_questions(tx: Tx, shards: Shards, state: State, now: datetime) -> list[Question]:
    """The scheduled ones that are to open, or the open ones that are to close."""
    time = questions.c.opens_at if state is State.SCHEDULED else questions.c.closes_at
    due = (questions.c.state == state) & (time <= now) & on_shards(questions.c.guild_id, shards)
    query = select(*COLUMNS).where(due).order_by(time, questions.c.id)
    return await fetch(tx, query.limit(PORTION).with_for_update())


async def due_decks(tx: Tx, shards: Shards, now: datetime) -> list[Deck]:
    due = select(decks.c.id).where(decks.c.due_at <= now, on_shards(decks.c.guild_id, shards))
    return await deck_store.where(tx, decks.c.id.in_(due.limit(PORTION // 5).with_for_update()))


async def to_purge(tx: Tx, shards: Shards, now: datetime) -> int | None:
    due = (guilds.c.purge_at <= now) & on_shards(guilds.c.guild_id, shards)
    return (await tx.execute(select(guilds.c.guild_id).where(due).limit(1))).scalar()


@cache
def _unsettled_statement(shards: Shards) -> Executable:
    signs = (
        (questions, questions.c.state == State.CLOSING),
        (decks, decks.c.state == DeckState.SCORING),
        (members, members.c.stale == true()),
        (rulings, rulings.c.guild_id > 0),
    )
    places = (
        select(t.c.guild_id, t.c.get("channel_id", literal_column("0"))).where(
            sign, on_shards(t.c.guild_id, shards)
        )
        for t, sign in signs
    )
    return union(*places)


async def unsettled(tx: Tx, shards: Shards) -> Sequence[Any]:
    """Each `guild_id` with something to score, to sum up or to rebuild, and any `channel_id`."""
    return (await tx.execute(_unsettled_statement(shards))).all()


async def waiting_channels(tx: Tx, shards: Shards, now: datetime) -> set[Queue]:
    """The queue whose turn it is in each channel: edits go once no new message is due."""
    due = (deliveries.c.due_at <= now) & on_shards(deliveries.c.guild_id, shards)
    query = select(deliveries.c.channel_id, deliveries.c.edit_key).where(due)
    edits: dict[int, bool] = {}
    for channel_id, edit_key in await tx.execute(query):
        edits[channel_id] = edits.get(channel_id, True) and edit_key is not None
    return {Queue(*each) for each in edits.items()}
