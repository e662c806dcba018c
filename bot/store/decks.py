"""Decks, their entries, and the files behind their previews."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update

from bot.domain.decks import Deck, DeckEntry, DeckState, Upload
from bot.domain.deliveries import Purpose
from bot.domain.results import QuizSummary
from bot.store.database import Tx
from bot.store.rows import columns_for, put, values_of
from bot.store.schema import deck_entries, deck_uploads, decks, deliveries, questions


async def where(tx: Tx, *conditions: ColumnElement[bool]) -> list[Deck]:
    query = select(*columns_for(Deck, decks)).where(*conditions).order_by(decks.c.id)
    return [Deck(**row._mapping) for row in await tx.execute(query)]


async def add(
    tx: Tx, deck: Deck, contents: Sequence[DeckEntry], file: Upload | None = None
) -> Deck:
    deck_id = (await tx.execute(insert(decks).returning(decks.c.id), values_of(deck))).scalar_one()
    await _put_entries(tx, deck_id, contents)
    if file:
        await tx.execute(insert(deck_uploads).values(deck_id=deck_id, **values_of(file)))
    return replace(deck, id=deck_id)


async def replace_entries(tx: Tx, deck: Deck, contents: Sequence[DeckEntry]) -> Deck:
    """Those that have been asked stay."""
    await tx.execute(delete(deck_entries).where(_waiting_in(deck)))
    await _put_entries(tx, deck.id, contents, deck.asked)
    return await change(tx, deck, size=deck.asked + len(contents))


def _waiting_in(deck: Deck) -> ColumnElement[bool]:
    return (deck_entries.c.deck_id == deck.id) & (deck_entries.c.position >= deck.asked)


async def _put_entries(tx: Tx, deck_id: int, contents: Sequence[DeckEntry], first: int = 0) -> None:
    values = attrgetter(*(field.name for field in fields(DeckEntry)))
    rows = [(deck_id, place, *values(entry)) for place, entry in enumerate(contents, first)]
    await put(tx, deck_entries, rows)


async def get(tx: Tx, deck_id: int) -> Deck | None:
    return next(iter(await where(tx, decks.c.id == deck_id)), None)


async def of_guild(tx: Tx, guild_id: int, *states: DeckState) -> list[Deck]:
    return await where(tx, decks.c.guild_id == guild_id, decks.c.state.in_(states))


async def among(tx: Tx, deck_ids: Collection[int]) -> list[Deck]:
    return await where(tx, decks.c.id.in_(list(deck_ids)))


async def written_by(tx: Tx, guild_id: int, user_id: int) -> list[Deck]:
    return await where(tx, decks.c.author_id == user_id, decks.c.guild_id == guild_id)


async def entries_by(tx: Tx, guild_id: int, user_id: int) -> list[DeckEntry]:
    """A member's single questions, wherever they now wait."""
    here = select(decks.c.id).where(decks.c.guild_id == guild_id)
    origin = func.coalesce(deck_entries.c.source_id, deck_entries.c.deck_id)
    query = select(*columns_for(DeckEntry, deck_entries)).where(
        deck_entries.c.deck_id.in_(here), origin.in_(here.where(decks.c.author_id == user_id))
    )
    return [DeckEntry(*row) for row in await tx.execute(query.order_by(origin))]


async def remove_written(tx: Tx, guild_id: int, deck_ids: Collection[int]) -> None:
    """Delete single questions' decks. One that became a poll still says who else saw its answer."""
    theirs, was_asked = decks.c.id.in_(deck_ids), exists().where(questions.c.deck_id == decks.c.id)
    here = deck_entries.c.deck_id.in_(select(decks.c.id).where(decks.c.guild_id == guild_id))
    await tx.execute(delete(deck_entries).where(here, deck_entries.c.source_id.in_(deck_ids)))
    await tx.execute(delete(decks).where(theirs, ~was_asked))
    await tx.execute(update(decks).where(theirs).values(author_id=None))


async def change(tx: Tx, deck: Deck, **values: Any) -> Deck:
    await tx.execute(update(decks).where(decks.c.id == deck.id).values(values))
    return replace(deck, **values)


async def finish(tx: Tx, deck: Deck, **values: Any) -> Deck:
    return await change(tx, deck, state=DeckState.FINISHED, due_at=None, **values)


async def remove(tx: Tx, deck_id: int) -> None:
    await tx.execute(delete(decks).where(decks.c.id == deck_id))


async def entries(tx: Tx, deck: Deck, limit: int | None = None) -> list[DeckEntry]:
    """The entries that have not been asked yet."""
    query = (
        select(*columns_for(DeckEntry, deck_entries))
        .where(_waiting_in(deck))
        .order_by(deck_entries.c.position)
        .limit(limit)
    )
    return [DeckEntry(*row) for row in await tx.execute(query)]


async def is_blocked(tx: Tx, deck: Deck) -> bool:
    """Whether Discord is refusing the bot's new messages in the deck's channel."""
    failing = exists().where(
        deliveries.c.channel_id == deck.channel_id,
        deliveries.c.purpose.in_((Purpose.QUESTION, Purpose.RESULT)),
        deliveries.c.failures > 0,
    )
    return bool(await tx.scalar(select(failing)))


async def save_summary(tx: Tx, deck_id: int, found: QuizSummary) -> None:
    await tx.execute(update(decks).where(decks.c.id == deck_id).values(summary=found))


async def summary(tx: Tx, deck_id: int) -> QuizSummary | None:
    body = await tx.scalar(select(decks.c.summary).where(decks.c.id == deck_id))
    return None if body is None else QuizSummary(**body)


async def upload_of(tx: Tx, deck_id: int) -> Upload | None:
    query = select(deck_uploads.c.sheet, deck_uploads.c.reading)
    row = (await tx.execute(query.where(deck_uploads.c.deck_id == deck_id))).first()
    return Upload(*row) if row else None


async def set_reading(tx: Tx, deck_id: int, reading: dict[str, Any]) -> None:
    change = update(deck_uploads).where(deck_uploads.c.deck_id == deck_id)
    await tx.execute(change.values(reading=reading))


async def remove_upload(tx: Tx, deck_id: int) -> None:
    await tx.execute(delete(deck_uploads).where(deck_uploads.c.deck_id == deck_id))
