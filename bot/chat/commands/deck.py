"""/deck: previewing a deck and running it on a schedule."""

from collections.abc import Sequence
from pathlib import PurePath

import discord
from discord import app_commands

from bot.chat.actions import Action
from bot.chat.background import in_background
from bot.chat.cards.deck import deck_card, overview_card, preview_card
from bot.chat.commands.inputs import confirm, download
from bot.chat.escape import escape, plain
from bot.chat.forms import Field, Form, Typed
from bot.chat.permissions import require_posting
from bot.chat.routing import command, on_press, on_submit
from bot.chat.visit import Visit
from bot.domain import limits
from bot.domain.decks import Deck, DeckEntry, DeckState
from bot.domain.parsing.durations import describe_duration
from bot.files.deck import SHIPPED_DECKS, read_deck, shipped_deck
from bot.services import decks


@app_commands.command(description="Moderators: ask a list of questions on a schedule or as a quiz")
@app_commands.describe(file="A CSV or xlsx file of questions. Leave out for ready-made decks")
@command
async def deck(visit: Visit, file: discord.Attachment | None = None) -> None:
    visit.actor.require_moderator()
    if file is None:
        await visit.show(overview_card(await decks.active(visit.ctx, visit.actor)))
        return
    data = await download(file, limits.MAX_UPLOAD_BYTES)
    entries = await in_background(lambda: read_deck(data, file.filename))
    await _preview(visit, PurePath(file.filename).stem.replace("_", " "), entries)


@on_press(Action.SHIPPED_DECK)
async def preview_shipped(visit: Visit, key: str) -> None:
    entries = shipped_deck(key)
    await _preview(visit, SHIPPED_DECKS[key], entries)


@on_press(Action.DECK)
async def show_deck(visit: Visit, deck_id: int, page: int = 0) -> None:
    found = await decks.inspect(visit.ctx, visit.actor, deck_id)
    if found.state is DeckState.DRAFT:
        entries = await decks.upcoming(visit.ctx, found)
        await visit.show(preview_card(found, entries, page), replace=True)
    else:
        await show(visit, found)


@on_press(Action.SCHEDULE_DECK)
async def open_schedule_form(visit: Visit, deck_id: int) -> None:
    found = await decks.inspect(visit.ctx, visit.actor, deck_id)
    settings = visit.actor.settings
    when = found.schedule or "weekdays at 09:00"
    length = describe_duration(found.duration or settings.default_duration)
    fields = [
        Field("when", "When to ask a question", "Like daily 9am, or mon wed fri 18:30.", when),
        Field("duration", "Keep each open for", "Like 8h or 1 day.", length),
    ]
    intro = f"Times are in the server's time zone, {escape(settings.zone_name)} (see `/settings`)."
    await visit.open(Form(Action.SCHEDULE_DECK.id(deck_id), "Post on a schedule", intro, fields))


@on_submit(Action.SCHEDULE_DECK)
async def schedule(visit: Visit, typed: Typed, deck_id: int) -> None:
    await show(visit, await decks.schedule(visit.ctx, visit.actor, deck_id, *typed.texts))


@on_press(Action.PAUSE_DECK)
async def pause(visit: Visit, deck_id: int) -> None:
    await show(visit, await decks.pause(visit.ctx, visit.actor, deck_id))


@on_press(Action.RESUME_DECK)
async def resume(visit: Visit, deck_id: int) -> None:
    await show(visit, await decks.resume(visit.ctx, visit.actor, deck_id))


@on_press(Action.STOP_DECK)
async def stop(visit: Visit, deck_id: int, confirmed: int = 0) -> None:
    if confirmed:
        await show(visit, await decks.stop(visit.ctx, visit.actor, deck_id))
        return
    found = await decks.inspect(visit.ctx, visit.actor, deck_id)
    warning = f"Stop **{escape(found.name)}** for good? Polls that it has posted stay open."
    await confirm(visit, warning, "Stop the deck", Action.STOP_DECK.id(deck_id, 1))


async def show(visit: Visit, found: Deck, note: str | None = None) -> None:
    await visit.show(deck_card(found, visit.actor.settings.zone_name).then(note), replace=True)


async def _preview(visit: Visit, name: str, entries: Sequence[DeckEntry]) -> None:
    visit.actor.require_moderator()
    require_posting(visit)
    name = plain(name, limits.MAX_NAME_LENGTH) or "Deck"
    draft = await decks.draft(visit.ctx, visit.actor, name, entries)
    await visit.show(preview_card(draft, entries, 0), replace=True)
