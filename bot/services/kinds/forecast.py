"""A forecast: members give chances and update them, and a ruling gives them their points."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.domain.actors import Actor
from bot.domain.answers import Forecast
from bot.domain.deliveries import Purpose
from bot.domain.errors import NotAllowed
from bot.domain.moderation_log import Deed
from bot.domain.parsing.shares import Shares, parse_shares, typed_shares
from bot.domain.questions import Question, Ruling, State
from bot.domain.settings import Settings
from bot.services.context import Context
from bot.services.kinds import reminding
from bot.services.lifecycle import announce, managed_question, still_closing, stop_answers
from bot.services.moderation_log import log_about
from bot.services.scores import forecasting
from bot.services.scores.rulings import Recount
from bot.store import answers, guilds, outbox, questions, results
from bot.store.database import Tx
from bot.wording import tr

_DEEDS = {Ruling.VOID: Deed.VOIDED, Ruling.UNDO: Deed.UNDID_OUTCOME}


def read_answer(question: Question, values: Mapping[str, str]) -> tuple[Forecast, Shares]:
    typed = typed_shares(values, len(question.options))
    shares = parse_shares(typed, question.options, forecast=True)
    return Forecast(shares.values), shares


async def finish(ctx: Context, *asked: Question) -> None:
    (question,) = asked  # No quiz holds a forecast.
    updates = await ctx.fetch(answers.updates, question.id)
    result, _ = await asyncio.to_thread(forecasting.score, question, updates)
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, question.guild_id)
        if await still_closing(tx, question):
            season = await _season(tx, question, settings)
            await results.save(tx, question, result, season, ctx.now())
            await announce(tx, question, ctx.now())
            await reminding.plan(tx, question, ctx.now())
            await questions.change(tx, question, state=State.CLOSED)


async def resolve(
    ctx: Context, actor: Actor, question_id: int, outcome: int | Ruling, known_at: datetime | None
) -> Question:
    await ctx.intake.writer.flush()
    async with ctx.write() as tx:
        before = await managed_question(tx, actor, question_id)
        changes = _ruled(before, actor, outcome, known_at)
        if before.state is State.OPEN:
            before = await stop_answers(tx, before, ctx.now())
    updates = await ctx.fetch(answers.updates, question_id)

    question = replace(before, **changes)
    result, credits = await asyncio.to_thread(forecasting.score, question, updates)
    recount = Recount(ctx, question, credits)

    now = ctx.now()
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, actor.guild_id)
        season = await _season(tx, question, settings)
        if question.awaits_outcome:
            await reminding.plan(tx, question, now)
        if before.is_resolved:
            await outbox.owe(tx, Purpose.EDIT_RESULT, question, now)
        await results.save(tx, question, result, season, now)
        await recount.begin(tx)
        await questions.change(tx, question, **changes)
        news = Purpose.CORRECTION if before.is_resolved else Purpose.RESULT
        await outbox.owe(tx, news, question, now)
        await outbox.redraw(tx, question, now)
        deed = Deed.RESOLVED if isinstance(outcome, int) else _DEEDS[outcome]
        await log_about(ctx, tx, actor, deed, question)
    await recount.finish()
    return question


async def _season(tx: Tx, question: Question, settings: Settings) -> int:
    """A forecast stays in the season of its first ruling, whatever is undone afterwards."""
    first = await results.season_of(tx, question.id) if question.corrected else None
    return first or settings.season


def _ruled(
    forecast: Question, actor: Actor, outcome: int | Ruling, known_at: datetime | None
) -> dict[str, Any]:
    """What a ruling changes in a forecast, if this member may make it."""
    if forecast.state in (State.SCHEDULED, State.CANCELLED):
        raise NotAllowed(tr("That forecast has not run, so there is nothing to resolve."))
    if outcome is Ruling.UNDO and not forecast.is_resolved:
        raise NotAllowed(tr("That forecast has no outcome to undo."))
    ruling = {
        "state": State.VOID if outcome is Ruling.VOID else State.CLOSED,
        "outcome": outcome if isinstance(outcome, int) else None,
        "known_at": (known_at or forecast.known_at) if isinstance(outcome, int) else None,
    }
    if forecast.is_resolved:
        if all(getattr(forecast, name) == value for name, value in ruling.items()):
            raise NotAllowed(tr("That is already recorded, so nothing has changed."))
        if forecast.ruled_by_other and not actor.is_moderator:
            raise NotAllowed(tr("Only a moderator can change a moderator's ruling."))
    return ruling | {
        "corrected": forecast.corrected or forecast.is_resolved,
        "ruled_by_other": actor.user_id != forecast.author_id,
    }
