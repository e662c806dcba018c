"""The weekly recap of a channel's daily question. Its subject is the Monday that ends the week."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from bot.domain.daily import FEWEST_FOR_RECAP, Week, monday_after
from bot.domain.decks import SCHEDULED, DeckState
from bot.domain.deliveries import Delivery, Purpose, Subject
from bot.domain.questions import Question
from bot.domain.reviews import Scored
from bot.domain.settings import Settings
from bot.services.context import Context
from bot.store import daily, decks, outbox
from bot.store.database import Tx

_MARGIN = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Recap:
    week: Week
    is_running: bool
    suggestions: int


async def plan(tx: Tx, question: Question, at: time, settings: Settings) -> None:
    """Just before Monday's question, or else just after the week's last close."""
    monday = monday_after(question.opens_at, settings.zone)
    usual = datetime.combine(monday, at, settings.zone) - _MARGIN
    week = Subject(monday.toordinal(), question.guild_id, question.channel_id)
    await outbox.cancel(tx, Purpose.RECAP, week)
    await outbox.owe(tx, Purpose.RECAP, week, max(usual, question.closes_at + _MARGIN))


async def recap(ctx: Context, delivery: Delivery, settings: Settings) -> Recap | None:
    """None if the week had too little to tell."""
    scored = await ctx.fetch(daily.of_week, delivery.subject, settings.zone)
    return await _of(ctx, delivery.subject, scored) if len(scored) >= FEWEST_FOR_RECAP else None


async def revised(ctx: Context, changed: Question) -> Recap:
    """The recap that told of this poll, as its polls stand now."""
    return await _of(ctx, changed, await ctx.fetch(daily.recapped_with, changed))


async def _of(ctx: Context, where: outbox.About, scored: list[Scored]) -> Recap:
    current = await ctx.fetch(decks.of_guild, where.guild_id, *SCHEDULED, DeckState.SUGGESTED)
    states = [deck.state for deck in current if deck.channel_id == where.channel_id]
    return Recap(Week.of(scored), DeckState.RUNNING in states, states.count(DeckState.SUGGESTED))
