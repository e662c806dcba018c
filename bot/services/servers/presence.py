"""What follows when the bot leaves a server, or a channel is deleted."""

from collections.abc import Collection

from bot.domain import limits
from bot.domain.decks import ACTIVE, DeckState
from bot.domain.questions import State
from bot.services.context import Context
from bot.services.decks import quizzes
from bot.services.lifecycle import stop_answers
from bot.store import decks, guilds, questions, upkeep

PURGE_PORTION = 10


async def note_presence(ctx: Context, guild_id: int, *, present: bool) -> None:
    """Start the grace period of a server that removed the bot, or end it on the bot's return."""
    async with ctx.write() as tx:
        purge_at = None if present else ctx.now() + limits.REMOVAL_GRACE
        await guilds.change(tx, guild_id, purge_at=purge_at)
        if not present:
            for deck in await decks.of_guild(tx, guild_id, DeckState.RUNNING):
                await decks.change(tx, deck, state=DeckState.PAUSED, due_at=None)


async def is_in_grace(ctx: Context, guild_id: int) -> bool:
    return await ctx.fetch(guilds.purge_time, guild_id) is not None


async def reconcile_presence(ctx: Context, present: Collection[int]) -> list[int]:
    """Catch up on joins and removals that the bot was not there to see. Returns the removals."""
    purge_times = await ctx.fetch(guilds.purge_times, ctx.shards)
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
    ctx.forget_settings(guild_id)
    ctx.scrubber.due = ctx.now()


async def note_channel_gone(ctx: Context, guild_id: int, channel_id: int) -> None:
    """End whatever ran in a channel or thread, which would otherwise run on unseen."""
    await ctx.intake.writer.flush()
    async with ctx.write() as tx:
        for question in await questions.orphan(tx, guild_id, channel_id):
            if question.state is State.OPEN:
                await stop_answers(tx, question, ctx.now())
            else:
                await questions.remove(tx, question.id)
        for deck in await decks.of_guild(tx, guild_id, *ACTIVE):
            if channel_id not in (deck.channel_id, deck.audience_id):
                continue
            if deck.state is DeckState.QUIZ:
                await quizzes.stop(tx, deck, ctx.now())
            else:
                await decks.finish(tx, deck)
