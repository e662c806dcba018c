"""A member's own data, and a server's once the bot has left it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.answers import PastAnswer
from bot.domain.decks import DeckState
from bot.domain.questions import Question
from bot.domain.settings import LoggedAction
from bot.domain.standings import Board, Member, Standing
from bot.services.context import Context
from bot.store import decks, guilds, members, outbox, personal, questions, standings, upkeep

PURGE_PORTION = 10


@dataclass(frozen=True, slots=True, repr=False)
class OwnData:
    member: Member
    answers: list[PastAnswer]
    forecasts: list[PastAnswer]
    asked: list[Question]
    standings: dict[Board, Standing]
    logged: list[LoggedAction]


async def membership(ctx: Context, actor: Actor) -> Member:
    async with ctx.read() as tx:
        return await members.get(tx, actor.guild_id, actor.user_id)


async def own_data(ctx: Context, actor: Actor) -> OwnData:
    who = (actor.guild_id, actor.user_id)
    async with ctx.read() as tx:
        boards = await standings.on_every_board(tx, actor.guild_id, [actor.user_id])
        member = await members.get(tx, *who)
        return OwnData(
            # Until a first poll is scored, the name is stored only beside the answers.
            member=member._replace(name=member.name or actor.name),
            answers=await personal.past_answers(tx, *who),
            forecasts=await personal.past_forecasts(tx, *who),
            asked=await personal.asked(tx, *who),
            standings={board: standing for (board, _), standing in boards.items()},
            logged=await guilds.recorded_about(tx, *who),
        )


async def hide(ctx: Context, actor: Actor, *, hidden: bool) -> None:
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, actor.guild_id)
        await members.set_flags(tx, actor.guild_id, actor.user_id, hidden=hidden)
        await outbox.redraw_board(tx, settings, ctx.now())


async def erase(ctx: Context, actor: Actor, *, everywhere: bool) -> datetime | None:
    """Returns None if the id and name are gone from the files too, or else when they will go."""
    await ctx.intake.writer.flush()
    async with ctx.write() as tx:
        for guild_id in await personal.guilds_with(tx, actor.user_id):
            if everywhere or guild_id == actor.guild_id:
                settings = await guilds.lock(tx, guild_id)
                for question in await personal.erase(tx, guild_id, actor.user_id):
                    await outbox.redraw(tx, question, ctx.now(), urgent=False)
                await outbox.redraw_board(tx, settings, ctx.now())
                await upkeep.request_scrub(tx)
    await scrub(ctx)
    return ctx.scrubber.due


async def scrub(ctx: Context) -> None:
    await ctx.scrubber.run()
    ctx.on_change()  # If it was put off, the scheduler comes back to it.


async def note_presence(ctx: Context, guild_id: int, *, present: bool) -> None:
    """Start the grace period of a server that removed the bot, or end it on the bot's return."""
    async with ctx.write() as tx:
        purge_at = None if present else ctx.now() + limits.REMOVAL_GRACE
        await guilds.change(tx, guild_id, purge_at=purge_at)
        if not present:
            for deck in await decks.of_guild(tx, guild_id, DeckState.RUNNING):
                await decks.change(tx, deck, state=DeckState.PAUSED, due_at=None)


async def is_in_grace(ctx: Context, guild_id: int) -> bool:
    async with ctx.read() as tx:
        return await guilds.purge_time(tx, guild_id) is not None


async def reconcile_presence(ctx: Context, present: Collection[int]) -> list[int]:
    """Catch up on joins and removals that the bot was not there to see. Returns the removals."""
    async with ctx.read() as tx:
        purge_times = await guilds.purge_times(tx, ctx.shards)
    changed = [g for g, purge_at in purge_times.items() if (g in present) != (purge_at is None)]
    for guild_id in changed:
        await note_presence(ctx, guild_id, present=guild_id in present)
    return [guild_id for guild_id in changed if guild_id not in present]


async def purge_some(ctx: Context, guild_id: int) -> None:
    """Delete a portion of a server whose grace period is over, or the last of it."""
    async with ctx.write() as tx:
        if await questions.remove_some(tx, guild_id, PURGE_PORTION):
            return
        await guilds.remove(tx, guild_id)
        await upkeep.request_scrub(tx)
    ctx.known_settings.pop(guild_id, None)
    await scrub(ctx)
