"""/record: a forecasting track record, from this server or from an uploaded export."""

import asyncio
from collections.abc import Sequence

import discord

from bot.chat.interactions.routing import command, on_press
from bot.chat.interactions.uploads import download, send_files
from bot.chat.interactions.visit import Visit
from bot.chat.ui import pictures
from bot.chat.ui.actions import Action
from bot.chat.ui.background import in_background
from bot.chat.ui.escape import escaped
from bot.chat.ui.layout import Button, Card, Tagged, bold, small, title
from bot.chat.ui.phrases import brief
from bot.chat.ui.rendering import tagged_text
from bot.domain import limits
from bot.domain.errors import NotAllowed, Refusal
from bot.files.own_data import forecasts_csv
from bot.files.records import read_record_file
from bot.files.source import Source, check_size
from bot.services.scores import forecasting
from bot.wording import Text, lines, sentences, tr
from bot.wording.track_record import Section, summarise
from scoring.forecasts import TrackRecord

_HEADLINE = 50
_TABLE = Button(tr("Download as CSV"), Action.OWN_FORECASTS.id())
# Scoring a file takes many times its size in memory, so uploads wait their turn at Discord.
_UPLOAD_TURN = asyncio.Lock()
# An upload is never stored, so its totals wait here for a press on Details. Headlines wait
# unworded, so that Share can post them in the server's language.
_LATELY_SHOWN: dict[int, tuple[Text, TrackRecord]] = {}
_MOST_REMEMBERED = 200


@command(
    tr("Your forecasting track record, in private"),
    file=tr("Score an export instead: Fatebook, Metaculus or a table. It is not stored"),
    forecaster=tr("Whose record, if the file has several people's"),
)
async def record(
    visit: Visit, file: discord.Attachment | None = None, forecaster: str = ""
) -> None:
    if file:
        name, uploaded, notes = await score_upload(file, forecaster or None)
        whose = tr("Track record of {name}, from an uploaded file", name=brief(name))
        remarks = sentences(*notes, tr("The file is not stored, and counts for no board."))
        card = _record_card(visit, uploaded, whose)
        card = card.then(small(escaped(remarks)), _buttons(visit, upload=visit.interaction.id))
    elif forecaster:
        raise Refusal(
            tr("A record here is private to its owner. Name a forecaster only with a file.")
        )
    elif own := await forecasting.own_record(visit.ctx, visit.actor):
        card = _record_card(visit, own, tr("Track record in this server"))
        card = card.then([*_buttons(visit), _TABLE])
    elif await forecasting.own_forecasts(visit.ctx, visit.actor):
        card = Card([tr("None of your forecasts here has been resolved yet."), [_TABLE]])
    else:
        none = tr(
            "You have no forecasts here. Find one in `/polls`, or bring a record from elsewhere "
            "with `/record file:`."
        )
        card = Card([none])
    await visit.show(card)


@on_press(Action.SHARE_RECORD)
async def share(visit: Visit, shown: int = 0) -> None:
    if shown in _LATELY_SHOWN:
        headline, _ = _LATELY_SHOWN[shown]
    else:  # After a restart only the private message has it, in the member's language.
        headline = tagged_text(visit.interaction.message)[_HEADLINE]
    shared = tr("**{member}** shared this.", member=brief(visit.actor.name))
    await visit.publish(Card([lines(shared, headline)]))


@on_press(Action.RECORD_DETAILS)
async def show_details(visit: Visit, upload: int) -> None:
    if upload and upload not in _LATELY_SHOWN:
        raise NotAllowed(tr("That file was not stored. Give it to `/record` again."))
    if upload:
        _, found = _LATELY_SHOWN[upload]
    elif own := await forecasting.own_record(visit.ctx, visit.actor):
        found = own
    else:
        raise NotAllowed(tr("No resolved forecasts yet."))
    texts = [_section_text(bold(section.title), section) for section in summarise(found)[1:]]
    await visit.show(Card([*texts, pictures.calibration(found, in_full=True)]))


@on_press(Action.OWN_FORECASTS)
async def send_table(visit: Visit) -> None:
    forecasts = await forecasting.own_forecasts(visit.ctx, visit.actor)
    text = tr("Your forecasts in this server:")
    await send_files(visit, text, lambda: {"forecasts.csv": forecasts_csv(forecasts)})


async def score_upload(
    file: discord.Attachment, forecaster: str | None
) -> tuple[str, TrackRecord, Sequence[Text]]:
    """The forecaster's name, their record, and notes on the file."""

    def score(data: bytes) -> tuple[str, TrackRecord, Sequence[Text]]:
        contents = read_record_file(Source(data, file.filename))
        return contents.forecaster(forecaster), contents.record(forecaster), contents.notes

    check_size(file.size, file.filename, limits.MAX_UPLOAD_BYTES)  # Before waiting for a turn.
    async with _UPLOAD_TURN:
        data = await download(file, limits.MAX_UPLOAD_BYTES)
        return await in_background(lambda: score(data))


def _record_card(visit: Visit, found: TrackRecord, whose: Text) -> Card:
    headline = _section_text(title(whose), summarise(found)[0])
    _LATELY_SHOWN[visit.interaction.id] = headline, found
    if len(_LATELY_SHOWN) > _MOST_REMEMBERED:
        del _LATELY_SHOWN[next(iter(_LATELY_SHOWN))]
    return Card([Tagged(_HEADLINE, headline), pictures.calibration(found)])


def _buttons(visit: Visit, upload: int = 0) -> list[Button]:
    return [
        Button(tr("Details"), Action.RECORD_DETAILS.id(upload)),
        Button(tr("Share the summary"), Action.SHARE_RECORD.id(visit.interaction.id)),
    ]


def _section_text(top: Text, section: Section) -> Text:
    return lines(top, *section.lines, small(section.scale) if section.scale else None)
