"""/export."""

from bot.chat.interactions.routing import command
from bot.chat.interactions.visit import Visit
from bot.chat.ui.background import in_background
from bot.chat.ui.layout import Card, Document, small
from bot.files.server_totals import total_files
from bot.services.servers import exporting
from bot.wording import lines, tr


@command(tr("Moderators: download results and standings as CSV"))
async def export(visit: Visit) -> None:
    totals = await exporting.totals(visit.ctx, visit.actor)
    files = await in_background(lambda: total_files(totals, visit.language))
    text = lines(
        tr("Results from the channels that you can see, and the public standings."),
        small(tr("No member's answers are in these files.")),
    )
    await visit.show(Card([text, *(Document(name, data) for name, data in files.items())]))
