"""Storing and changing questions."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, bindparam, delete, exists, insert, select, update

from bot.domain.deliveries import Shards
from bot.domain.questions import FORECAST_KINDS, NO_AUDIENCE, UNFINISHED, Question, State
from bot.store.database import Tx
from bot.store.rows import columns_for, count_where, on_shards, values_of
from bot.store.schema import images, questions, results

COLUMNS = columns_for(Question, questions)
_NAMES = [column.name for column in COLUMNS]
_ALL = select(*COLUMNS)

_other = questions.alias()
_OTHERS_OPEN = exists().where(
    _other.c.guild_id == questions.c.guild_id,
    _other.c.state == State.OPEN,
    _other.c.id != questions.c.id,
)
_BY_IDS = _ALL.where(questions.c.id.in_(bindparam("ids", expanding=True)))
# On PostgreSQL the shared lock is what makes a close wait for answers being stored.
_HELD_OPEN = _BY_IDS.add_columns(_OTHERS_OPEN).with_for_update(read=True, of=questions)

# Members have seen it, and it has never been scored.
_UNDECIDED = questions.c.state.in_((State.OPEN, State.CLOSING)) & ~exists().where(
    results.c.question_id == questions.c.id
)


def from_row(row: Row[Any]) -> Question:
    """The question in a row that starts with COLUMNS."""
    return Question(**dict(zip(_NAMES, row, strict=False)))


async def fetch(tx: Tx, query: Select[Any]) -> list[Question]:
    return [from_row(row) for row in await tx.execute(query)]


def _folded(question: Question) -> str:
    return f"{question.text} {question.topic}".casefold()


async def add(tx: Tx, question: Question, image: bytes | None = None) -> Question:
    values = values_of(question) | {"folded": _folded(question)}
    number = (await tx.execute(insert(questions).returning(questions.c.id), values)).scalar_one()
    if image:
        await tx.execute(insert(images).values(question_id=number, data=image))
    return replace(question, id=number)


async def image_of(tx: Tx, question: Question) -> bytes | None:
    query = select(images.c.data).where(images.c.question_id == question.id)
    return (await tx.execute(query)).scalar()


async def remove_image(tx: Tx, question: Question) -> None:
    await tx.execute(delete(images).where(images.c.question_id == question.id))


async def change(tx: Tx, question: Question, **values: Any) -> Question:
    changed = replace(question, **values)
    if "text" in values:
        values["folded"] = _folded(changed)
    await tx.execute(update(questions).where(questions.c.id == question.id).values(values))
    return changed


async def get(tx: Tx, question_id: int, *, lock: bool = False) -> Question | None:
    query = _ALL.where(questions.c.id == question_id)
    found = await fetch(tx, query.with_for_update() if lock else query)
    return found[0] if found else None


async def by_id(tx: Tx, ids: Collection[int]) -> dict[int, Question]:
    return {row.id: from_row(row) for row in await tx.execute(_BY_IDS, {"ids": list(ids)})}


async def hold(tx: Tx, ids: Collection[int]) -> dict[int, tuple[Question, bool]]:
    """Keep these questions as they are until the commit. With each: are others open too?"""
    rows = await tx.execute(_HELD_OPEN, {"ids": list(ids)})
    return {row.id: (from_row(row), bool(row[-1])) for row in rows}


async def of_deck(tx: Tx, deck_id: int) -> list[Question]:
    return await fetch(tx, _ALL.where(questions.c.deck_id == deck_id).order_by(questions.c.id))


async def closing(tx: Tx, guild_id: int) -> list[Question]:
    query = _ALL.where(questions.c.guild_id == guild_id, questions.c.state == State.CLOSING)
    return await fetch(tx, query.order_by(questions.c.closed_at, questions.c.id))


async def undecided(tx: Tx, shards: Shards) -> list[Question]:
    return await fetch(tx, _ALL.where(_UNDECIDED, on_shards(questions.c.guild_id, shards)))


async def note_restore(tx: Tx) -> None:
    await tx.execute(update(questions).where(_UNDECIDED).values(in_doubt=True))


async def awaiting_outcome(
    tx: Tx, guild_id: int, channel_id: int, limit: int | None = None
) -> list[Question]:
    """A channel's forecasts that nobody has resolved, the latest to close first."""
    query = _ALL.where(
        questions.c.guild_id == guild_id,
        questions.c.state == State.CLOSED,
        questions.c.kind.in_(FORECAST_KINDS),
        questions.c.outcome.is_(None),
        questions.c.channel_id == channel_id,
        questions.c.audience_id != NO_AUDIENCE,
    )
    query = query.order_by(questions.c.closed_at.desc(), questions.c.id).limit(limit)
    return await fetch(tx, query)


async def count_unfinished(tx: Tx, guild_id: int, author_id: int | None = None) -> int:
    here = (questions.c.guild_id == guild_id) & questions.c.state.in_(UNFINISHED)
    whose = [] if author_id is None else [questions.c.author_id == author_id]
    return await count_where(tx, here, *whose)


async def count_asked_before(tx: Tx, question: Question, *, within: timedelta) -> int:
    """The same member's real questions that opened shortly before this one.

    For a deck's question, those of any deck that were posted along with it.
    """
    same_source = questions.c.author_id == question.author_id
    if question.author_id is None:
        if question.deck_id is None:
            return 0
        here = questions.c.channel_id == question.channel_id
        same_source, within = here & questions.c.deck_id.is_not(None), timedelta(0)
    return await count_where(
        tx,
        same_source,
        in_guild(question.guild_id),
        ~questions.c.practice,
        questions.c.opens_at.between(question.opens_at - within, question.opens_at),
        (questions.c.opens_at < question.opens_at) | (questions.c.id < question.id),
    )


async def orphan(tx: Tx, guild_id: int, channel_id: int) -> list[Question]:
    """Take a deleted channel's questions out of view. Returns those that have yet to end."""
    here, its_audience = questions.c.guild_id == guild_id, questions.c.audience_id == channel_id
    inside = its_audience | (questions.c.channel_id == channel_id)
    unfinished = await fetch(tx, _ALL.where(here, questions.c.state.in_(UNFINISHED), inside))
    await tx.execute(update(questions).where(here, its_audience).values(audience_id=NO_AUDIENCE))
    return unfinished


def in_guild(guild_id: int) -> ColumnElement[bool]:
    """For joins that should start from a member's few rows and not from the server's many."""
    return questions.c.guild_id + 0 == guild_id  # The sum keeps the planner off that index.


async def remove(tx: Tx, question_id: int) -> None:
    await tx.execute(delete(questions).where(questions.c.id == question_id))


async def remove_some(tx: Tx, guild_id: int, limit: int) -> int:
    """Delete a few of a server's questions, with all that hangs on them."""
    some = select(questions.c.id).where(questions.c.guild_id == guild_id).limit(limit)
    return (await tx.execute(delete(questions).where(questions.c.id.in_(some)))).rowcount
