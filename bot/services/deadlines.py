"""Whatever happens because its time has come."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.domain.decks import SUGGESTIONS, Deck, DeckState
from bot.domain.deliveries import Queue
from bot.domain.errors import StorageUnavailable
from bot.domain.questions import Question, State
from bot.services import closing
from bot.services.context import Context
from bot.services.decks import posting, quiz_results, quizzes, suggestions
from bot.services.lifecycle import stop_answers
from bot.services.questions import asking
from bot.services.scores import rebuilding
from bot.services.servers import presence
from bot.store import agenda, decks, guilds, holdovers, questions
from bot.store.database import Tx

# An erasure in another process can owe edits to this one's servers, and cannot wake it.
SHARED_RECHECK = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Workload:
    guilds_to_settle: list[int]
    channels_to_serve: set[Queue]
    channels_to_check: set[int]
    must_scrub: bool
    next_due: datetime | None


async def advance(ctx: Context, unchecked: Container[int] = ()) -> Workload:
    """Make a portion of the quick changes that are due, and say what slower work is waiting.

    Closes and messages in `unchecked` channels are held back: see `aftermath.py`.
    """
    now = ctx.now()
    due = await ctx.fetch(agenda.read, ctx.shards, now)

    def has_come(*moments: datetime | None) -> bool:
        return any(moment is not None and moment <= now for moment in moments)

    if has_come(due.deck, due.opening, due.closing):
        await ctx.intake.writer.flush()  # Answers that arrived before a deadline count.
        async with ctx.write() as tx:
            for deck in await agenda.due_decks(tx, ctx.shards, now):
                await _advance_deck(tx, deck, now)
            for question in await agenda.due_questions(tx, ctx.shards, State.SCHEDULED, now):
                await _open(tx, question, now)
            for question in await agenda.due_questions(tx, ctx.shards, State.OPEN, now):
                await stop_answers(tx, question, now)
    async with ctx.read() as tx:
        abandoned = await agenda.to_purge(tx, ctx.shards, now) if has_come(due.purge) else None
        unsettled = await agenda.unsettled(tx, ctx.shards)
        queues = await agenda.waiting_channels(tx, ctx.shards, now)
    if abandoned is not None:
        await presence.purge_some(ctx, abandoned)
    if has_come(due.holdover) and not has_come(due.closing):  # A close still needs its own.
        async with ctx.write() as tx:
            await holdovers.remove_expired(tx, ctx.shards, now)
    must_scrub = has_come(ctx.scrubber.due)
    scrub = None if must_scrub else ctx.scrubber.due
    recheck = now + SHARED_RECHECK if len(ctx.shards.ids) < ctx.shards.count else None
    next_due = min(filter(None, (*due, scrub, recheck)), default=None)
    held = {each.channel_id for each in (*unsettled, *queues) if each.channel_id in unchecked}
    guild_ids = sorted({each.guild_id for each in unsettled if each.channel_id not in held})
    free = {queue for queue in queues if queue.channel_id not in held}
    return Workload(guild_ids, free, held, must_scrub, next_due)


async def settle(ctx: Context, guild_id: int, unchecked: Container[int] = ()) -> None:
    """Finish a server's closes in order, along with anything that a crash cut short."""
    async with ctx.read() as tx:
        # Read first, so that each of these quizzes has all its questions in the next list.
        ended = await decks.of_guild(tx, guild_id, DeckState.SCORING)
        ended = [deck for deck in ended if deck.channel_id not in unchecked]
        waiting = await questions.closing(tx, guild_id)
        waiting = [question for question in waiting if question.channel_id not in unchecked]
    async with ctx.scoring_turn(guild_id):
        await rebuilding.rebuild(ctx, guild_id)
    faults: dict[int | None, Exception] = {}  # By quiz.
    for batch in await closing.batches(ctx, waiting):
        try:
            async with ctx.scoring_turn(guild_id):
                await closing.finish(ctx, *(question.id for question in batch))
        except StorageUnavailable:
            raise
        except Exception as fault:  # One broken question must not hold up the others.
            faults.setdefault(batch[0].quiz_id, fault)
    for deck in ended:
        if deck.id not in faults:
            async with ctx.scoring_turn(guild_id):
                await quiz_results.sum_up(ctx, deck)
    if faults:
        raise next(iter(faults.values()))


async def _advance_deck(tx: Tx, deck: Deck, now: datetime) -> None:
    if deck.state is DeckState.RUNNING:
        await posting.ask_next(tx, deck, now)
    elif deck.state is DeckState.QUIZ:
        await quizzes.stop(tx, deck, now)
    elif deck.state in SUGGESTIONS:
        await suggestions.expire(tx, deck, now)
    else:
        await decks.remove(tx, deck.id)  # A draft that nobody started.


async def _open(tx: Tx, question: Question, now: datetime) -> None:
    settings = await guilds.lock(tx, question.guild_id)
    if question.closes_at <= now:  # The bot was down throughout: give it its full length.
        length = question.closes_at - question.opens_at
        question = await questions.change(tx, question, opens_at=now, closes_at=now + length)
        await holdovers.follow_deadline(tx, question)
    question = await questions.change(tx, question, state=State.OPEN)
    await asking.launch(tx, question, settings, now)
