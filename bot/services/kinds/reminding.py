"""Reminding a channel of its forecasts that have closed and have no outcome."""

from datetime import datetime, timedelta

from bot.domain.deliveries import Delivery, Purpose
from bot.domain.questions import Question
from bot.services.context import Context
from bot.store import outbox, questions
from bot.store.database import Tx

FIRST_WAIT = timedelta(days=1)
# Where outcomes are already awaited, a channel is not reminded anew for each further close.
WAIT_AMONG_OTHERS = timedelta(weeks=1)


async def plan(tx: Tx, question: Question, now: datetime) -> None:
    """Call it just before the forecast comes to await its outcome."""
    others = await questions.awaiting_outcome(tx, question.guild_id, question.channel_id, limit=1)
    wait = WAIT_AMONG_OTHERS if others else FIRST_WAIT
    await outbox.owe(tx, Purpose.OUTCOME_DUE, question, now + wait)


async def awaited(ctx: Context, reminder: Delivery) -> list[Question]:
    return await ctx.fetch(questions.awaiting_outcome, reminder.guild_id, reminder.channel_id)


async def plan_next(tx: Tx, sent: Delivery, now: datetime) -> None:
    """One reminder speaks for all in its channel. They come 1, 3, 7, 15… days after a close."""
    await outbox.remove_alike(tx, sent)
    if waiting := await questions.awaiting_outcome(tx, sent.guild_id, sent.channel_id):
        latest, oldest = (now - each.cutoff + FIRST_WAIT for each in (waiting[0], waiting[-1]))
        wait = min(oldest, max(latest, WAIT_AMONG_OTHERS))
        await outbox.owe(tx, Purpose.OUTCOME_DUE, waiting[0], now + wait)
