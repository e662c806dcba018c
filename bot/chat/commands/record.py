"""/record: a forecasting track record, from this server or from an uploaded export."""

import asyncio

import discord
from discord import app_commands

from bot.chat import pictures
from bot.chat.actions import Action
from bot.chat.background import in_background
from bot.chat.cards.phrases import brief
from bot.chat.commands.inputs import download
from bot.chat.escape import escape
from bot.chat.layout import Button, Card, Document, Tagged, lines, small, tagged_text
from bot.chat.routing import command, on_press
from bot.chat.visit import Visit
from bot.domain import limits
from bot.domain.errors import Refusal
from bot.domain.record_summary import Section, summarise
from bot.files.own_data import forecasts_csv
from bot.files.records import read_record_file
from bot.files.source import check_size
from bot.services import forecasting
from scoring.forecasts import TrackRecord

_HEADLINE = 50
_SHARE = Button("Share the summary", Action.SHARE_RECORD.id())
_TABLE = Button("Download as CSV", Action.OWN_FORECASTS.id())
# Scoring a file takes many times its size in memory, so uploads wait their turn at Discord.
_UPLOAD_TURN = asyncio.Lock()


@app_commands.command(description="Your forecasting track record, in private")
@app_commands.describe(
    file="Score an export instead: Fatebook, Metaculus or a table. It is not stored",
    forecaster="Whose record, if the file has several people's",
)
@command
async def record(
    visit: Visit, file: discord.Attachment | None = None, forecaster: str = ""
) -> None:
    if file:
        await _show_upload(visit, file, forecaster or None)
    elif forecaster:
        raise Refusal("A record here is private to its owner. Name a forecaster only with a file.")
    else:
        await _show_own(visit)


@on_press(Action.SHARE_RECORD)
async def share(visit: Visit) -> None:
    # Read from the private message, because an upload is not kept anywhere else.
    headline = tagged_text(visit.interaction.message)[_HEADLINE]
    await visit.publish(Card([lines(f"**{brief(visit.actor.name)}** shared this.", headline)]))


@on_press(Action.OWN_FORECASTS)
async def send_table(visit: Visit) -> None:
    forecasts = await forecasting.own_forecasts(visit.ctx, visit.actor)
    table = await in_background(lambda: forecasts_csv(forecasts))
    await visit.show(Card(["Your forecasts in this server:", Document("forecasts.csv", table)]))


async def _show_own(visit: Visit) -> None:
    if found := await forecasting.own_record(visit.ctx, visit.actor):
        card = await _record_card(found, "Track record in this server")
        await visit.show(card.then([_SHARE, _TABLE]))
    elif await forecasting.own_forecasts(visit.ctx, visit.actor):
        await visit.show(Card(["None of your forecasts here has been resolved yet.", [_TABLE]]))
    else:
        advice = "Find one in `/polls`, or bring a record from elsewhere with `/record file:`."
        await visit.show(Card([f"You have no forecasts here. {advice}"]))


async def score_upload(
    file: discord.Attachment, forecaster: str | None
) -> tuple[str, TrackRecord, list[str]]:
    """The forecaster's name, their record, and notes on the file."""

    def score(data: bytes) -> tuple[str, TrackRecord, list[str]]:
        contents = read_record_file(data, file.filename)
        return contents.forecaster(forecaster), contents.record(forecaster), contents.notes

    check_size(file.size, file.filename, limits.MAX_UPLOAD_BYTES)  # Before waiting for a turn.
    async with _UPLOAD_TURN:
        data = await download(file, limits.MAX_UPLOAD_BYTES)
        return await in_background(lambda: score(data))


async def _show_upload(visit: Visit, file: discord.Attachment, forecaster: str | None) -> None:
    name, found, notes = await score_upload(file, forecaster)
    card = await _record_card(found, f"Track record of {brief(name)}, from an uploaded file")
    remarks = small(escape(" ".join([*notes, "The file is not stored, and counts for no board."])))
    await visit.show(card.then(remarks, [_SHARE]))


async def _record_card(found: TrackRecord, title: str) -> Card:
    headline, *sections = summarise(found)
    return Card(
        [
            Tagged(_HEADLINE, _section_text(f"### {title}", headline)),
            *(_section_text(f"**{section.title}**", section) for section in sections),
            await pictures.calibration(found),
        ]
    )


def _section_text(title: str, section: Section) -> str:
    return lines(title, *section.lines, small(section.scale) if section.scale else None)
