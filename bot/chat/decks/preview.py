"""A deck before it starts: showing how its file was read, and correcting that."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

import discord

from bot.chat.decks.preview_cards import MORE_TOPICS, preview_card
from bot.chat.decks.reading_cards import columns_card, doubt_card, left_out_card
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.routing import on_press
from bot.chat.interactions.uploads import download
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.background import in_background
from bot.chat.ui.escape import plain
from bot.domain import limits
from bot.domain.decks import SCHEDULED, Deck, DeckEntry, Upload
from bot.domain.errors import NotAllowed
from bot.files.decks.draft import Draft, make_draft
from bot.files.decks.guess import guess, guess_columns
from bot.files.decks.names import named_header
from bot.files.decks.reading import Reading, Role
from bot.files.decks.sheet import Sheet, read_sheet
from bot.files.decks.shipped import SHIPPED_DECKS, shipped_deck
from bot.services import decks
from bot.wording import tr

Change = Callable[[Reading, Sheet], Reading]


async def preview_file(visit: Visit, file: discord.Attachment) -> None:
    require_posting(visit)
    data = await download(file, limits.MAX_UPLOAD_BYTES)
    now, settings = visit.ctx.now().timestamp(), visit.actor.settings

    def read() -> tuple[Draft, Upload]:
        sheet = read_sheet(data, file.filename)
        reading = replace(
            guess(sheet), seed=secrets.randbits(48), locale=settings.language, uploaded_at=now
        )
        return make_draft(sheet, reading, settings.zone), Upload(sheet.pack(), reading.to_json())

    draft, upload = await in_background(read)
    name = PurePath(file.filename).stem.replace("_", " ")
    await _show(visit, await _keep(visit, name, draft.entries, upload), draft)


@on_press(Action.SHIPPED_DECK)
async def preview_shipped(visit: Visit, key: str) -> None:
    """A ready-made deck, which has no file to correct."""
    visit.actor.require_moderator()
    require_posting(visit)
    entries = shipped_deck(key)
    await _show(visit, await _keep(visit, SHIPPED_DECKS[key].word(visit.language), entries), None)


async def show_preview(visit: Visit, deck: Deck, page: int) -> None:
    upload = await decks.upload_of(visit.ctx, deck)
    await _show(visit, deck, await _read(visit, upload) if upload else None, page)


@on_press(Action.DECK_COLUMNS)
async def show_columns(visit: Visit, deck_id: int) -> None:
    await visit.show(columns_card(*await _reopen(visit, deck_id)), replace=True)


@on_press(Action.DECK_LEFT_OUT)
async def show_left_out(visit: Visit, deck_id: int, page: int) -> None:
    await visit.show(left_out_card(*await _reopen(visit, deck_id), page), replace=True)


@on_press(Action.DECK_ROLE)
async def assign_role(visit: Visit, deck_id: int, role: Role, *places: int) -> None:
    found = await _reopen(visit, deck_id, lambda reading, _: reading.assign(role, list(places)))
    await visit.show(columns_card(*found), replace=True)


@on_press(Action.DECK_HEADER)
async def set_header(visit: Visit, deck_id: int, present: int) -> None:
    def change(reading: Reading, sheet: Sheet) -> Reading:
        header = (named_header(sheet.rows) or 0) if present else None
        return replace(reading.with_columns(guess_columns(sheet, header)), header=header)

    await visit.show(columns_card(*await _reopen(visit, deck_id, change)), replace=True)


@on_press(Action.DECK_CHOICE)
async def choose(visit: Visit, deck_id: int, setting: str, value: str) -> None:
    found = await _reopen(visit, deck_id, lambda reading, _: reading.choose(setting, value))
    await _show(visit, *found)


@on_press(Action.DECK_TOPIC)
async def set_topic(visit: Visit, deck_id: int, picked: str) -> None:
    kind, _, value = picked.partition(":")
    if kind == MORE_TOPICS:
        await _show(visit, *await _reopen(visit, deck_id), topic_page=int(value))
    else:
        await choose(visit, deck_id, "topic", value)


async def _keep(
    visit: Visit, name: str, entries: Sequence[DeckEntry], upload: Upload | None = None
) -> Deck:
    name = plain(name, limits.MAX_NAME_LENGTH) or tr("Deck").word(visit.language)
    return await decks.draft(visit.ctx, visit.actor, name, entries, upload)


async def _read(visit: Visit, upload: Upload, change: Change | None = None) -> Draft:
    def work() -> Draft:
        sheet, reading = Sheet.unpack(upload.sheet), Reading.from_json(upload.reading)
        reading = change(reading, sheet) if change else reading
        return make_draft(sheet, reading, visit.actor.settings.zone)

    return await in_background(work)


async def _reopen(visit: Visit, deck_id: int, change: Change | None = None) -> tuple[Deck, Draft]:
    """Read the stored file again. A change is stored with the questions that it gives."""
    deck = await decks.inspect(visit.ctx, visit.actor, deck_id)
    if (upload := await decks.upload_of(visit.ctx, deck)) is None:
        raise NotAllowed(decks.ALREADY_DONE)
    draft = await _read(visit, upload, change)
    if change:
        reading = draft.reading.to_json()
        deck = await decks.revise(visit.ctx, visit.actor, deck_id, reading, draft.entries)
    return deck, draft


async def _show(
    visit: Visit, deck: Deck, draft: Draft | None, page: int = 0, topic_page: int = 0
) -> None:
    if draft and draft.doubt:
        card = doubt_card(deck, draft, draft.doubt)
    else:
        entries = await decks.upcoming(visit.ctx, visit.actor, deck, covered=draft is None)
        scheduled = await decks.listed(visit.ctx, visit.actor, *SCHEDULED)
        scheduled.sort(key=lambda each: each.channel_id != deck.channel_id)
        card = preview_card(deck, entries, draft, scheduled, page, topic_page)
    await visit.show(card, replace=True)
