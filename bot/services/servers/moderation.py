"""Running a server: its settings, its seasons, and bars from its boards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.domain.actors import Actor
from bot.domain.decks import DeckState
from bot.domain.deliveries import Purpose, Subject
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.moderation_log import Deed, change_details
from bot.domain.parsing.fields import clean_season_name
from bot.domain.settings import Season, Settings
from bot.services.context import Context
from bot.services.moderation_log import log_action
from bot.services.scores import rulings, steps
from bot.store import decks, guilds, holdovers, members, outbox
from bot.wording import language_for, tr, word


async def configure(ctx: Context, actor: Actor, **wanted: Any) -> None:
    actor.require_moderator()
    async with ctx.changing_settings(actor.guild_id) as (tx, settings):
        changes = {name: new for name, new in wanted.items() if getattr(settings, name) != new}
        if not changes:
            return
        if "moderator_role_id" in changes and not actor.manages_server:
            raise NotAllowed(tr("Only a member with Manage Server can change the moderator role."))
        await guilds.change(tx, actor.guild_id, **changes)
        if "zone_name" in changes:
            zone = replace(settings, **changes).zone
            for deck in await decks.of_guild(tx, actor.guild_id, DeckState.RUNNING):
                await decks.change(tx, deck, due_at=deck.next_due(ctx.now(), zone))
        for name, new in changes.items():
            await log_action(ctx, tx, actor, Deed.CHANGED_SETTING, **change_details(name, new))


async def pin_board(ctx: Context, actor: Actor, *, pinned: bool) -> None:
    """Post a leaderboard that keeps itself current in this channel, or stop updating it."""
    actor.require_moderator()
    async with ctx.changing_settings(actor.guild_id) as (tx, settings):
        if settings.board_channel_id and settings.board_message_id:
            # Left alone, it would go on showing members who later hide or erase themselves.
            old = Subject(settings.board_message_id, actor.guild_id, settings.board_channel_id)
            await outbox.owe(tx, Purpose.EDIT_OLD_BOARD, old, ctx.now())
        channel_id = actor.channel_id if pinned else None
        await guilds.change(tx, actor.guild_id, board_channel_id=channel_id, board_message_id=None)
        if pinned:
            board = Subject(actor.guild_id, actor.guild_id, actor.channel_id)
            await outbox.owe(tx, Purpose.BOARD, board, ctx.now())
        await log_action(ctx, tx, actor, Deed.PINNED_BOARD if pinned else Deed.STOPPED_BOARD)


async def start_season(ctx: Context, actor: Actor, ending: int, name: str) -> Season:
    actor.require_moderator()
    season = Season(ending + 1, name.strip() and clean_season_name(name))
    async with ctx.scoring_turn(actor.guild_id):
        await rulings.resume(ctx, actor.guild_id)
        async with ctx.changing_settings(actor.guild_id) as (tx, settings):
            if settings.season != ending:
                raise NotAllowed(tr("Another moderator has just started a new season."))
            _require_new_title(season, await guilds.seasons_of(tx, actor.guild_id), settings)
            await steps.end_season(tx, settings)
            await guilds.add_season(tx, actor.guild_id, season)
            subject = Subject(ending, actor.guild_id, actor.channel_id)
            await outbox.owe(tx, Purpose.SEASON_END, subject, ctx.now())
            await outbox.redraw_board(tx, settings, ctx.now())
            await log_action(ctx, tx, actor, Deed.STARTED_SEASON, id=season.number)
        return season


def _require_new_title(season: Season, earlier: Sequence[Season], settings: Settings) -> None:
    language = language_for(settings.language)
    title, *taken = (word(each.title, language).casefold() for each in (season, *earlier))
    if title in taken:
        raise Refusal(tr("An earlier season has that name. Give this one another."))


async def bar(ctx: Context, actor: Actor, user_id: int, *, barred: bool) -> None:
    actor.require_moderator()
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, actor.guild_id)
        if (await members.get(tx, actor.guild_id, user_id)).barred != barred:
            await members.set_flags(tx, actor.guild_id, user_id, barred=barred)
            await holdovers.lift_bar(tx, actor.guild_id, user_id)
        elif barred:
            raise NotAllowed(tr("That member is barred already."))
        elif not await holdovers.lift_bar(tx, actor.guild_id, user_id):
            raise NotAllowed(tr("That member is not barred."))
        await outbox.redraw_board(tx, settings, ctx.now())
        deed = Deed.BARRED if barred else Deed.UNBARRED
        await log_action(ctx, tx, actor, deed, target_id=user_id)


async def barred_members(ctx: Context, actor: Actor) -> Sequence[int]:
    actor.require_moderator()
    return await ctx.fetch(members.barred, actor.guild_id)
