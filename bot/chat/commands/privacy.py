"""/privacy."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.background import in_background
from bot.chat.cards.phrases import when
from bot.chat.layout import DANGER, Button, Card, Document, lines, small
from bot.chat.routing import command, on_press
from bot.chat.visit import Visit
from bot.files.own_data import own_files
from bot.services import privacy as service

_HERE, _EVERYWHERE = 1, 2


@app_commands.command(description="Download, hide or erase your own data")
@command
async def privacy(visit: Visit) -> None:
    await _show_panel(visit)


@on_press(Action.HIDE)
async def hide(visit: Visit, hidden: int) -> None:
    await service.hide(visit.ctx, visit.actor, hidden=bool(hidden))
    await _show_panel(visit)


@on_press(Action.DOWNLOAD)
async def download(visit: Visit) -> None:
    data = await service.own_data(visit.ctx, visit.actor)
    files = await in_background(lambda: own_files(data))
    documents = [Document(name, contents) for name, contents in files.items()]
    await visit.show(Card(["What Serum holds about you in this server:", *documents]))


@on_press(Action.ERASE)
async def erase(visit: Visit, reach: int = 0) -> None:
    if reach:
        put_off = await service.erase(visit.ctx, visit.actor, everywhere=reach == _EVERYWHERE)
        where = "any server" if reach == _EVERYWHERE else "this server"
        done = f"Erased. Serum no longer has your id or name for {where}."
        traces = small(f"The last traces leave its disk {when(put_off)}.") if put_off else None
        await visit.show(Card([lines(done, traces)]), replace=True)
        return
    warning = lines(
        "### Erase your data for good?",
        "**Goes:** your id, name, ratings and track record, and your answers to open questions.",
        "**Stays, with no link to you:** your answers to closed questions, so that results and "
        "other members' ratings stand, and the questions that you asked.",
        small("Messages already posted in Discord stay, such as an old leaderboard."),
    )
    buttons = [
        Button("Erase in this server", Action.ERASE.id(_HERE), DANGER),
        Button("Erase in every server", Action.ERASE.id(_EVERYWHERE), DANGER),
        Button("Keep my data", Action.PRIVACY.id()),
    ]
    await visit.show(Card([warning, buttons]), replace=True)


@on_press(Action.PRIVACY)
async def _show_panel(visit: Visit) -> None:
    member = await service.membership(visit.ctx, visit.actor)
    hidden = member.hidden
    standing = "hidden from" if hidden else "barred from" if member.barred else "shown on"
    text = lines(
        "### Your data",
        "Serum keeps your Discord id, your display name, your answers and your points. "
        "It shows your answers to nobody else, though whoever hosts it holds the database.",
        f"You are **{standing}** this server's leaderboards.",
        small("Hidden members still earn points and see their own rating."),
    )
    buttons = [
        Button("Download", Action.DOWNLOAD.id()),
        Button("Show me" if hidden else "Hide me", Action.HIDE.id(int(not hidden))),
        Button("Erase me", Action.ERASE.id(), DANGER),
    ]
    await visit.show(Card([text, buttons]), replace=True)
