"""Running a server: settings, seasons, bars from the board, and the record of it all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.decks import DeckState
from bot.domain.deliveries import Errand, Notice
from bot.domain.errors import NotAllowed
from bot.domain.parsing.options import clean_text
from bot.domain.parsing.schedule import parse_schedule
from bot.domain.settings import LoggedAction, Season, Settings, describe_change
from bot.services.context import Context
from bot.store import decks, guilds, members, outbox
from bot.store.database import Tx

LOG_PAGE = 15
MAX_BARRED_SHOWN = 50


async def log_action(
    ctx: Context, tx: Tx, actor: Actor, deed: str, target_id: int | None = None
) -> None:
    action = LoggedAction(
        guild_id=actor.guild_id,
        at=ctx.now(),
        actor_id=actor.user_id,
        deed=deed,
        target_id=target_id,
    )
    await guilds.record(tx, action)


async def configure(ctx: Context, actor: Actor, **wanted: Any) -> None:
    actor.require_moderator()
    async with ctx.changing_settings(actor.guild_id) as (tx, settings):
        changes = {name: new for name, new in wanted.items() if getattr(settings, name) != new}
        if not changes:
            return
        if "moderator_role_id" in changes and not actor.manages_server:
            raise NotAllowed("Only a member with Manage Server can change the moderator role.")
        await guilds.change(tx, actor.guild_id, **changes)
        if "zone_name" in changes:
            await _follow_zone(ctx, tx, replace(settings, **changes))
        for name, new in changes.items():
            await log_action(ctx, tx, actor, describe_change(name, new))


async def _follow_zone(ctx: Context, tx: Tx, settings: Settings) -> None:
    for deck in await decks.of_guild(tx, settings.guild_id, DeckState.RUNNING):
        due_at = parse_schedule(deck.schedule).next_after(ctx.now(), settings.zone)
        await decks.change(tx, deck, due_at=due_at)


async def pin_board(ctx: Context, actor: Actor, *, pinned: bool) -> None:
    """Post a leaderboard that keeps itself current in this channel, or stop updating it."""
    actor.require_moderator()
    async with ctx.changing_settings(actor.guild_id) as (tx, settings):
        if settings.board_channel_id and settings.board_message_id:
            # Left alone, it would go on showing members who later hide or erase themselves.
            old = Notice(settings.board_message_id, actor.guild_id, settings.board_channel_id)
            await outbox.owe(tx, Errand.EDIT_OLD_BOARD, old, ctx.now())
        channel_id = actor.channel_id if pinned else None
        await guilds.change(tx, actor.guild_id, board_channel_id=channel_id, board_message_id=None)
        if pinned:
            board = Notice(actor.guild_id, actor.guild_id, actor.channel_id)
            await outbox.owe(tx, Errand.BOARD, board, ctx.now())
        await log_action(ctx, tx, actor, "pinned a board" if pinned else "stopped the pinned board")


async def start_season(ctx: Context, actor: Actor, ending: int, name: str) -> Season:
    actor.require_moderator()
    if name.strip():
        name = clean_text(name, field="season's name", limit=limits.MAX_NAME_LENGTH)
    season = Season(ending + 1, name.strip())
    async with ctx.scoring_turn(actor.guild_id):
        async with ctx.changing_settings(actor.guild_id) as (tx, settings):
            if settings.season != ending:
                raise NotAllowed("Another moderator has just started a new season.")
            await guilds.add_season(tx, actor.guild_id, season)
            notice = Notice(ending, actor.guild_id, actor.channel_id)
            await outbox.owe(tx, Errand.SEASON_END, notice, ctx.now())
            await outbox.redraw_board(tx, settings, ctx.now())
            await log_action(ctx, tx, actor, f"started season {season.number}")
        return season


async def bar(ctx: Context, actor: Actor, user_id: int, *, barred: bool) -> None:
    actor.require_moderator()
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, actor.guild_id)
        await members.set_flags(tx, actor.guild_id, user_id, barred=barred)
        await outbox.redraw_board(tx, settings, ctx.now())
        deed = "barred {member} from the boards" if barred else "let {member} back on the boards"
        await log_action(ctx, tx, actor, deed, user_id)


async def barred_members(ctx: Context, actor: Actor) -> Sequence[int]:
    actor.require_moderator()
    async with ctx.read() as tx:
        return await members.barred(tx, actor.guild_id, MAX_BARRED_SHOWN)


async def log(ctx: Context, actor: Actor, page: int) -> tuple[list[LoggedAction], bool]:
    """A page of moderators' actions, newest first, and whether there are older ones."""
    actor.require_moderator()
    async with ctx.read() as tx:
        found = await guilds.recorded(
            tx, actor.guild_id, offset=page * LOG_PAGE, limit=LOG_PAGE + 1
        )
    return found[:LOG_PAGE], len(found) > LOG_PAGE
