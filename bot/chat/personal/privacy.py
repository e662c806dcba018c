"""/privacy."""

from bot.chat.interactions.routing import command, on_press
from bot.chat.interactions.uploads import send_files
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import DANGER, Button, Card, small, title
from bot.chat.ui.phrases import when
from bot.domain import limits
from bot.files.own_data import own_files
from bot.services.servers import privacy as service
from bot.wording import Text, lines, tr, trc, trn

_HERE, _EVERYWHERE = 1, 2


@command(tr("Download, hide or erase your own data"))
async def privacy(visit: Visit) -> None:
    await _show_panel(visit)


@on_press(Action.HIDE)
async def hide(visit: Visit, hidden: int) -> None:
    await service.hide(visit.ctx, visit.actor, hidden=bool(hidden))
    await _show_panel(visit)


@on_press(Action.DOWNLOAD)
async def download(visit: Visit) -> None:
    if (await service.held(visit.ctx, visit.actor)).member is None:
        await _show_panel(visit)
        return
    data = await service.own_data(visit.ctx, visit.actor)
    text = tr("What Serum holds about you in this server:")
    await send_files(visit, text, lambda: own_files(data, visit.language))


@on_press(Action.ERASE)
async def erase(visit: Visit, reach: int = 0) -> None:
    if reach:
        put_off = await service.erase(visit.ctx, visit.actor, everywhere=reach == _EVERYWHERE)
        done = tr("Erased. Serum no longer has your id or name for this server.")
        if reach == _EVERYWHERE:
            done = tr("Erased. Serum no longer has your id or name for any server.")
        traces = None
        if put_off:
            traces = small(tr("The last traces leave its disk {when}.", when=when(put_off)))
        kept = _fingerprint_note(await service.held(visit.ctx, visit.actor))
        await visit.show(Card([lines(done, traces, kept)]), replace=True)
        return
    warning = lines(
        title(tr("Erase your data for good?")),
        tr(
            "**Goes:** your id, name, ratings and track record, and your answers to questions that "
            "are still open."
        ),
        tr(
            "**Stays, with no link to you:** your answers to closed questions, so that results and "
            "other members' ratings stand, and the questions that you asked."
        ),
        trn(
            "**Kept for up to {count} day, with a code in place of your id:** this erasure, so "
            "that no backup undoes it; a bar; and which open questions you asked or know the "
            "answer to.",
            "**Kept for up to {count} days, with a code in place of your id:** this erasure, so "
            "that no backup undoes it; a bar; and which open questions you asked or know the "
            "answer to.",
            limits.HOLDOVER.days,
        ),
        small(tr("Messages already posted in Discord stay, such as an old leaderboard.")),
    )
    buttons = [
        Button(tr("Erase in this server"), Action.ERASE.id(_HERE), DANGER),
        Button(tr("Erase in every server"), Action.ERASE.id(_EVERYWHERE), DANGER),
        Button(tr("Keep my data"), Action.PRIVACY.id()),
    ]
    await visit.show(Card([warning, buttons]), replace=True)


@on_press(Action.PRIVACY)
async def _show_panel(visit: Visit) -> None:
    held = await service.held(visit.ctx, visit.actor)
    hidden = held.member is not None and held.member.hidden
    hide = Button(
        trc("on the leaderboards", "Show me")
        if hidden
        else trc("from the leaderboards", "Hide me"),
        Action.HIDE.id(int(not hidden)),
    )
    erase = Button(trc("my data", "Erase me"), Action.ERASE.id(), DANGER)
    if held.member is None:  # They may still hide before playing, or erase other servers' data.
        nothing = tr("Serum has no id, name or answers of yours in this server.")
        await visit.show(
            Card([lines(nothing, _fingerprint_note(held)), [hide, erase]]), replace=True
        )
        return
    if hidden:
        listing = tr("You are **hidden from** this server's leaderboards.")
    elif held.member.barred:
        listing = tr("You are **barred from** this server's leaderboards.")
    else:
        listing = tr("You are **shown on** this server's leaderboards.")
    text = lines(
        title(tr("Your data")),
        tr(
            "Serum keeps your Discord id, your display name, your answers and your points. "
            "It shows your answers to nobody else, except to the teacher in a marked quiz. "
            "Whoever hosts it holds the database."
        ),
        listing,
        small(tr("Hidden members still earn points and see their own rating.")),
    )
    buttons = [Button(trc("button", "Download"), Action.DOWNLOAD.id()), hide, erase]
    await visit.show(Card([text, _fingerprint_note(held), buttons]), replace=True)


def _fingerprint_note(held: service.Held) -> Text | None:
    if held.fingerprint_until is None:
        return None
    note = tr(
        "Until {date}, a code stands in for your id here, so that erasing lifts no bar from the "
        "leaderboards and no limit on asking.",
        date=when(held.fingerprint_until, "D"),
    )
    return small(note)
