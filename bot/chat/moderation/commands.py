"""/settings and /export."""

from bot.chat.interactions import permissions
from bot.chat.interactions.routing import command, on_press, on_submit
from bot.chat.interactions.uploads import send_files
from bot.chat.interactions.visit import Visit
from bot.chat.moderation.cards import bars_card, limits_form, log_card, panel
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import small
from bot.chat.ui.submits import Typed
from bot.domain.errors import NotAllowed
from bot.domain.parsing.settings import read_limits
from bot.domain.settings import ROLE_SETTINGS
from bot.files.server_totals import total_files
from bot.services import delivering, moderation_log
from bot.services.servers import exporting, moderation
from bot.wording import lines, tr


@command(tr("Moderators: who may ask, time zone, reminders and more"))
async def settings(visit: Visit) -> None:
    # Whoever has just mended a permission comes here to check, and should not wait for a retry.
    visit.actor.require_moderator()
    await delivering.retry_failed(visit.ctx, visit.actor.guild_id)
    await show_panel(visit)


@command(tr("Moderators: download results and standings as CSV"))
async def export(visit: Visit) -> None:
    totals = await exporting.totals(visit.ctx, visit.actor)
    text = lines(
        tr("Results from the channels that you can see, and the public standings."),
        small(tr("No member's answers are in these files.")),
    )
    await send_files(visit, text, lambda: total_files(totals, visit.language))


@on_press(Action.SETTINGS)
async def show_panel(visit: Visit) -> None:
    visit.actor.require_moderator()
    current = await visit.ctx.settings(visit.actor.guild_id)
    await visit.show(panel(current, permissions.problems(visit, current)), replace=True)


@on_press(Action.SET_ASKERS)
async def set_askers(visit: Visit, members_may_ask: int) -> None:
    await _configure(visit, members_may_ask=bool(members_may_ask))


@on_press(Action.SET_ROLE)
async def set_role(visit: Visit, name: str, role_id: int = 0) -> None:
    if name not in ROLE_SETTINGS:
        raise NotAllowed(tr("That menu no longer works. Run /settings again."))
    await _configure(visit, **{name: role_id or None})


@on_press(Action.SET_CHANNELS)
async def set_channels(visit: Visit, *channel_ids: int) -> None:
    await _configure(visit, channel_ids=channel_ids)


@on_press(Action.SET_LIVE)
async def set_live(visit: Visit, live: int) -> None:
    await _configure(visit, live=bool(live))


@on_press(Action.SET_LIMITS)
async def open_limits_form(visit: Visit) -> None:
    visit.actor.require_moderator()
    await visit.open(limits_form(visit.actor.settings))


@on_submit(Action.SET_LIMITS)
async def set_limits(visit: Visit, typed: Typed) -> None:
    await _configure(visit, **read_limits(typed.values, visit.language))


@on_press(Action.PIN_BOARD)
async def pin_board(visit: Visit, pinned: int) -> None:
    visit.actor.require_moderator()
    if pinned:
        permissions.require_posting(visit)
    await moderation.pin_board(visit.ctx, visit.actor, pinned=bool(pinned))
    await show_panel(visit)


@on_press(Action.BARS)
async def show_bars(visit: Visit) -> None:
    barred = await moderation.barred_members(visit.ctx, visit.actor)
    await visit.show(bars_card(barred), replace=True)


@on_press(Action.BAR)
async def bar(visit: Visit, barred: int, user_id: int) -> None:
    await moderation.bar(visit.ctx, visit.actor, user_id, barred=bool(barred))
    await show_bars(visit)


@on_press(Action.LOG)
async def show_log(visit: Visit, page: int) -> None:
    actions, has_older = await moderation_log.read(visit.ctx, visit.actor, page)
    await visit.show(log_card(actions, page, has_older=has_older), replace=True)


async def _configure(visit: Visit, **changes: object) -> None:
    await moderation.configure(visit.ctx, visit.actor, **changes)
    await show_panel(visit)
