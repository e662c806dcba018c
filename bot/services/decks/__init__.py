"""What a moderator does with a deck: preview, schedule, pause and stop it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.decks import ACTIVE, SCHEDULED, Deck, DeckEntry, DeckState, Upload
from bot.domain.errors import NotAllowed
from bot.domain.moderation_log import Deed
from bot.domain.parsing.times import Schedule
from bot.domain.questions import check_duration
from bot.services.context import Context
from bot.services.decks import posting
from bot.services.moderation_log import log_action
from bot.services.questions import asking
from bot.store import decks, guilds, insiders
from bot.store.database import Tx
from bot.wording import tr, trn

DRAFT_LIFE = timedelta(days=1)
ALREADY_DONE = tr("That has already been done. /deck shows how things stand.")


async def draft(
    ctx: Context,
    actor: Actor,
    name: str,
    entries: Sequence[DeckEntry],
    upload: Upload | None = None,
) -> Deck:
    """Keep a deck for its preview. Nothing is asked until a moderator starts it."""
    actor.require_moderator()
    actor.require_asker()
    deck = Deck(
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        audience_id=actor.audience_id,
        name=name,
        size=len(entries),
        due_at=ctx.now() + DRAFT_LIFE,
    )
    async with ctx.write() as tx:
        await guilds.lock(tx, actor.guild_id)
        drafts = await decks.of_guild(tx, actor.guild_id, DeckState.DRAFT)
        for forgotten in drafts[: -limits.MAX_ACTIVE_DECKS]:
            await decks.remove(tx, forgotten.id)
        return await decks.add(tx, deck, entries, upload)


async def upload_of(ctx: Context, deck: Deck) -> Upload | None:
    """None for a ready-made deck, and for one that has started."""
    return await ctx.fetch(decks.upload_of, deck.id)


async def revise(
    ctx: Context, actor: Actor, deck_id: int, reading: dict[str, Any], entries: Sequence[DeckEntry]
) -> Deck:
    actor.require_moderator()
    async with ctx.write() as tx:
        deck = await visible_deck(tx, actor, deck_id, DeckState.DRAFT)
        await decks.set_reading(tx, deck_id, reading)
        return await decks.replace_entries(tx, deck, entries)


async def visible_deck(tx: Tx, actor: Actor, deck_id: int, *states: DeckState) -> Deck:
    """With states, it must still be in one of them."""
    deck = await decks.get(tx, deck_id)
    if deck is None or not actor.can_view(deck):
        raise NotAllowed(tr("That deck is gone: a preview lasts a day. Run /deck again."))
    if states and deck.state not in states:
        raise NotAllowed(ALREADY_DONE)
    return deck


async def in_view(tx: Tx, actor: Actor, *states: DeckState) -> list[Deck]:
    found = await decks.of_guild(tx, actor.guild_id, *states)
    return [deck for deck in found if actor.can_view(deck)]


async def inspect(ctx: Context, actor: Actor, deck_id: int) -> Deck:
    actor.require_moderator()
    return await ctx.fetch(visible_deck, actor, deck_id)


async def upcoming(
    ctx: Context, actor: Actor, deck: Deck, *, covered: bool = False
) -> list[DeckEntry]:
    """Whoever is shown a deck's true answers earns no points from it."""
    async with ctx.read() as tx:
        entries = await decks.entries(tx, deck)
        is_secret = covered or all(entry.truth is None for entry in entries)
        if is_secret or await insiders.has(tx, deck, actor.user_id):
            return entries
    async with ctx.write() as tx:
        await insiders.add(tx, await visible_deck(tx, actor, deck.id), actor.user_id)
    return entries


async def listed(ctx: Context, actor: Actor, *states: DeckState) -> list[Deck]:
    actor.require_moderator()
    return await ctx.fetch(in_view, actor, *states)


@asynccontextmanager
async def changing(
    ctx: Context, actor: Actor, deck_id: int, deed: Deed, *states: DeckState
) -> AsyncIterator[tuple[Tx, Deck]]:
    actor.require_moderator()
    async with ctx.write() as tx:
        deck = await visible_deck(tx, actor, deck_id, *states)
        if deck.state is DeckState.DRAFT:
            actor.require_asker()
            if not deck.size:
                raise NotAllowed(tr("That deck has no questions. Run /deck again."))
            await _require_room(tx, actor.guild_id)
            await decks.remove_upload(tx, deck.id)
        yield tx, deck
        await log_action(ctx, tx, actor, deed, id=deck.id)


async def schedule(
    ctx: Context, actor: Actor, deck_id: int, times: Schedule, duration: timedelta
) -> Deck:
    check_duration(duration)
    states = (DeckState.DRAFT, *SCHEDULED)
    async with changing(ctx, actor, deck_id, Deed.SCHEDULED_DECK, *states) as (tx, deck):
        deck = await decks.change(tx, deck, schedule=times, duration=duration)
        posting.require_time(await decks.entries(tx, deck), deck, actor.settings, ctx.now())
        if deck.state is DeckState.PAUSED:
            return deck
        return await posting.run(tx, deck, actor.settings, ctx.now())


async def post_all(ctx: Context, actor: Actor, deck_id: int) -> Deck:
    """Open a season's forecasts at once, each as a message of its own."""
    settings, now = actor.settings, ctx.now()
    async with changing(ctx, actor, deck_id, Deed.POSTED_DECK, DeckState.DRAFT) as (tx, deck):
        if deck.size > limits.MAX_QUIZ_QUESTIONS:
            raise NotAllowed(ALREADY_DONE)
        await asking.require_room(tx, actor, deck.size)
        entries = [entry for entry in await decks.entries(tx, deck) if posting.in_time(entry, now)]
        deck = await decks.finish(tx, deck, asked=deck.size, duration=settings.default_duration)
        for entry in entries:
            await posting.ask_entry(tx, entry, deck, settings, now)
    return deck


async def pause(ctx: Context, actor: Actor, deck_id: int) -> Deck:
    async with changing(ctx, actor, deck_id, Deed.PAUSED_DECK, DeckState.RUNNING) as (tx, deck):
        return await decks.change(tx, deck, state=DeckState.PAUSED, due_at=None)


async def resume(ctx: Context, actor: Actor, deck_id: int) -> Deck:
    async with changing(ctx, actor, deck_id, Deed.RESUMED_DECK, DeckState.PAUSED) as (tx, deck):
        return await posting.run(tx, deck, actor.settings, ctx.now())


async def stop(ctx: Context, actor: Actor, deck_id: int) -> Deck:
    """End a deck for good. Questions that it has already asked run their course."""
    async with changing(ctx, actor, deck_id, Deed.STOPPED_DECK, *SCHEDULED) as (tx, deck):
        return await decks.finish(tx, deck)


async def _require_room(tx: Tx, guild_id: int) -> None:
    if len(await decks.of_guild(tx, guild_id, *ACTIVE)) >= limits.MAX_ACTIVE_DECKS:
        raise NotAllowed(
            trn(
                "A server can run {count} deck at once. Stop one in /deck first.",
                "A server can run {count} decks at once. Stop one in /deck first.",
                limits.MAX_ACTIVE_DECKS,
            )
        )
