"""/export."""

from discord import app_commands

from bot.chat.background import in_background
from bot.chat.layout import Card, Document, lines, small
from bot.chat.routing import command
from bot.chat.visit import Visit
from bot.files.server_totals import total_files
from bot.services import exporting


@app_commands.command(description="Moderators: download results and standings as CSV")
@command
async def export(visit: Visit) -> None:
    totals = await exporting.totals(visit.ctx, visit.actor)
    files = await in_background(lambda: total_files(totals))
    text = lines(
        "Results from the channels that you can see, and the public standings.",
        small("No member's answers are in these files."),
    )
    await visit.show(Card([text, *(Document(name, data) for name, data in files.items())]))
