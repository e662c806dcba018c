"""/deck: choosing a deck and running it on a schedule."""

import discord

from bot.chat.decks.cards import deck_card, overview_card
from bot.chat.decks.preview import preview_file, show_preview
from bot.chat.interactions.routing import command, on_press, on_submit
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.forms import Field, Form
from bot.chat.ui.layout import Card
from bot.chat.ui.prompts import SCHEDULES, confirmation
from bot.chat.ui.submits import Typed
from bot.domain.decks import ACTIVE, Deck, DeckState
from bot.domain.parsing.times import USUAL_SCHEDULE, parse_duration, parse_schedule
from bot.services import decks
from bot.services.decks import lineup
from bot.wording import Text, examples, length_of_time, tr, trn


@command(
    tr("Moderators: ask a list of questions on a schedule or as a quiz"),
    file=tr("Questions in CSV, xlsx, JSON or text. Leave out for ready-made decks"),
)
async def deck(visit: Visit, file: discord.Attachment | None = None) -> None:
    visit.actor.require_moderator()
    if file is None:
        await show_overview(visit)
    else:
        await preview_file(visit, file)


async def show_overview(visit: Visit, note: Text | None = None) -> None:
    active = await decks.listed(visit.ctx, visit.actor, *ACTIVE)
    waiting = len(await decks.listed(visit.ctx, visit.actor, DeckState.SUGGESTED))
    await visit.show(overview_card(active, waiting).then(note), replace=True)


@on_press(Action.DECK)
async def show_deck(visit: Visit, deck_id: int, page: int = 0) -> None:
    found = await decks.inspect(visit.ctx, visit.actor, deck_id)
    if found.state is DeckState.DRAFT:
        await show_preview(visit, found, page)
    else:
        await show(visit, found)


@on_press(Action.SCHEDULE_DECK)
async def open_schedule_form(visit: Visit, deck_id: int) -> None:
    found = await decks.inspect(visit.ctx, visit.actor, deck_id)
    settings = visit.actor.settings
    when = (found.schedule or USUAL_SCHEDULE).describe()
    length = length_of_time(found.duration or settings.default_duration)
    fields = [
        Field("when", tr("When to ask a question"), SCHEDULES, when),
        Field(
            "duration",
            tr("Keep each open for"),
            tr("Like {one}, or {other}.", one=examples.HOURS, other=examples.DAYS),
            length,
        ),
    ]
    intro = tr(
        "Times are in the server's time zone, {zone} (see `/settings`).",
        zone=escape(settings.zone_name),
    )
    await visit.open(
        Form(Action.SCHEDULE_DECK.id(deck_id), tr("Post on a schedule"), intro, fields)
    )


@on_submit(Action.SCHEDULE_DECK)
async def schedule(visit: Visit, typed: Typed, deck_id: int) -> None:
    times = parse_schedule(typed["when"], visit.language)
    duration = parse_duration(typed["duration"], visit.language)
    await show(visit, await decks.schedule(visit.ctx, visit.actor, deck_id, times, duration))


@on_press(Action.LINE_UP)
async def line_up(visit: Visit, deck_id: int, draft_id: int) -> None:
    stocked, added = await lineup.line_up(visit.ctx, visit.actor, deck_id, draft_id)
    done = trn("{count} new question is lined up.", "{count} new questions are lined up.", added)
    await show(visit, stocked, done)


@on_press(Action.TAKE_OUT)
async def take_out(visit: Visit, deck_id: int, source_id: int) -> None:
    await show(visit, await lineup.take_out(visit.ctx, visit.actor, deck_id, source_id))


@on_press(Action.POST_DECK)
async def post_all(visit: Visit, deck_id: int) -> None:
    await decks.post_all(visit.ctx, visit.actor, deck_id)
    done = tr("They are being posted. Use `/resolve` on each forecast once its outcome is known.")
    await visit.show(Card([done]), replace=True)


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
    warning = tr(
        "Stop **{deck}** for good? Polls that it has posted stay open.", deck=escape(found.name)
    )
    card = confirmation(warning, tr("Stop the deck"), Action.STOP_DECK.id(deck_id, 1))
    await visit.show(card, replace=True)


async def show(visit: Visit, found: Deck, note: Text | None = None) -> None:
    settings, parts = await visit.ctx.settings(found.guild_id), await lineup.parts(visit.ctx, found)
    await visit.show(deck_card(found, settings.zone_name, parts).then(note), replace=True)
