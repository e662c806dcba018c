"""Recording what was true, and taking it back. Every score follows."""

import asyncio
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from bot.domain.actors import Actor
from bot.domain.deliveries import Errand
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.parsing.options import match_option
from bot.domain.parsing.times import parse_moment
from bot.domain.questions import Kind, Question, State
from bot.services import asking, forecasting, reading, totals
from bot.services.context import Context
from bot.services.managing import managed_question, stop_answers
from bot.services.moderation import log_action
from bot.store import answers, guilds, members, outbox, questions, results


class Ruling(StrEnum):
    """The outcomes that are not an option. The brackets keep them apart from any option's text."""

    VOID = "[void]"
    UNDO = "[undo]"


_DEEDS = {Ruling.VOID: "voided", Ruling.UNDO: "undid the outcome of"}
_RULING_WORDS = {
    **dict.fromkeys(("void", "ambiguous", "annul", Ruling.VOID), Ruling.VOID),
    **dict.fromkeys(("undo", "remove", "unresolve", Ruling.UNDO), Ruling.UNDO),
}


async def resolve(
    ctx: Context, actor: Actor, question_id: int, typed: str, known: str = ""
) -> tuple[Question, str | None]:
    """Returns the question as it now stands, and the time zone if `known` was read in it."""
    question = await reading.managed(ctx, actor, question_id)
    if question.kind is Kind.OPINION:
        raise NotAllowed("An opinion poll has no true answer to record.")
    if question.state is State.CANCELLED:
        raise NotAllowed(f"That {question.noun} was cancelled.")
    outcome = read_outcome(typed, question)
    if not question.is_forecast:
        if known.strip():
            raise Refusal("The time at which it became known only applies to forecasts.")
        return await _resolve_poll(ctx, actor, question_id, outcome), None

    known_at, assumed_zone = None, None
    if known.strip():
        moment = parse_moment(known, now=ctx.now(), zone=actor.settings.zone, past=True)
        known_at, assumed_zone = moment.at, moment.assumed_zone
        if known_at < question.opens_at:
            raise Refusal("That is before the forecast opened. Give a later time, or void it.")
    async with ctx.scoring_turn(actor.guild_id):
        question = await _resolve_forecast(ctx, actor, question_id, outcome, known_at)
        await totals.rebuild(ctx, actor.guild_id)
    return question, assumed_zone


async def void_poll(ctx: Context, actor: Actor, question_id: int) -> Question:
    """Strike a closed poll from the totals. Other polls' results stay as announced."""
    actor.require_moderator()
    async with ctx.scoring_turn(actor.guild_id):
        async with ctx.write() as tx:
            question = await managed_question(tx, actor, question_id)
            if question.state is not State.CLOSED or question.is_forecast:
                raise NotAllowed("Only a closed poll can be voided.")
            await members.mark_stale(tx, actor.guild_id, question.id)
            await outbox.owe(tx, Errand.EDIT_RESULT, question, ctx.now())
            await log_action(ctx, tx, actor, f"voided poll #{question.id}")
            question = await questions.change(tx, question, state=State.VOID)
        await totals.rebuild(ctx, actor.guild_id)
    return question


async def reopen(ctx: Context, actor: Actor, question_id: int) -> Question:
    """Let a forecast that ended early by mistake run on to its deadline."""
    async with ctx.scoring_turn(actor.guild_id), ctx.write() as tx:
        question = await managed_question(tx, actor, question_id)
        if not question.can_reopen(ctx.now()):
            raise NotAllowed(
                "Only an unresolved forecast whose deadline is still ahead can reopen."
            )
        await asking.require_room(tx, actor, 1)
        await answers.discard_erased(tx, question.id)  # They could forecast again, and count twice.
        await outbox.owe(tx, Errand.EDIT_RESULT, question, ctx.now())
        await outbox.redraw(tx, question, ctx.now())
        await log_action(ctx, tx, actor, f"reopened forecast #{question.id}")
        return await questions.change(tx, question, state=State.OPEN, closed_at=None)


def read_outcome(typed: str, question: Question) -> int | Ruling:
    word = typed.strip().casefold()
    if word in _RULING_WORDS and word not in (option.casefold() for option in question.options):
        return _RULING_WORDS[word]
    return match_option(typed, question.options)


async def _resolve_poll(
    ctx: Context, actor: Actor, question_id: int, outcome: int | Ruling
) -> Question:
    if outcome is Ruling.VOID:
        return await void_poll(ctx, actor, question_id)
    async with ctx.write() as tx:
        question = await managed_question(tx, actor, question_id)
        if question.state is State.VOID:
            raise NotAllowed("That poll was voided.")
        truth = outcome if isinstance(outcome, int) else None
        # A deck's explanation is about the deck's answer.
        explanation = question.explanation if question.outcome in (None, truth) else ""
        await outbox.owe(tx, Errand.EDIT_RESULT, question, ctx.now())
        deed = "removed" if truth is None else "recorded"
        await log_action(ctx, tx, actor, f"{deed} the true answer of poll #{question.id}")
        return await questions.change(tx, question, outcome=truth, explanation=explanation)


async def _resolve_forecast(
    ctx: Context, actor: Actor, question_id: int, outcome: int | Ruling, known_at: datetime | None
) -> Question:
    await ctx.intake.writer.flush()
    async with ctx.write() as tx:
        before = await managed_question(tx, actor, question_id)
        changes = _ruled(before, actor, outcome, known_at)
        if before.state is State.OPEN:
            before = await stop_answers(tx, before, ctx.now())
    async with ctx.read() as tx:
        updates = await answers.updates(tx, question_id)

    question = replace(before, **changes)
    result, credits = await asyncio.to_thread(forecasting.score, question, updates, actor.user_id)

    now = ctx.now()
    async with ctx.write() as tx:
        season = (await guilds.lock(tx, actor.guild_id)).season
        if before.is_resolved:  # A correction stays in the season that it corrects.
            season = await results.season_of(tx, question_id) or season
            await outbox.owe(tx, Errand.EDIT_RESULT, question, now)
        await results.save(tx, question, result, season, now)
        await totals.replace_credits(tx, question, credits)
        await questions.change(tx, question, **changes)
        await outbox.owe(
            tx, Errand.CORRECTION if before.is_resolved else Errand.RESULT, question, now
        )
        await outbox.redraw(tx, question, now)
        deed = "resolved" if isinstance(outcome, int) else _DEEDS[outcome]
        await log_action(ctx, tx, actor, f"{deed} forecast #{question_id}")
    return question


def _ruled(
    forecast: Question, actor: Actor, outcome: int | Ruling, known_at: datetime | None
) -> dict[str, Any]:
    """What a ruling changes in a forecast, if this member may make it."""
    if forecast.state in (State.SCHEDULED, State.CANCELLED):
        raise NotAllowed("That forecast has not run, so there is nothing to resolve.")
    if outcome is Ruling.UNDO and not forecast.is_resolved:
        raise NotAllowed("That forecast has no outcome to undo.")
    ruling = {
        "state": State.VOID if outcome is Ruling.VOID else State.CLOSED,
        "outcome": outcome if isinstance(outcome, int) else None,
        "known_at": (known_at or forecast.known_at) if isinstance(outcome, int) else None,
    }
    if forecast.is_resolved:
        # Whoever rules earns no score, so an author could shed a bad one by ruling again.
        if all(getattr(forecast, name) == value for name, value in ruling.items()):
            raise NotAllowed("That is already recorded, so nothing has changed.")
        if forecast.ruled_by_other and not actor.is_moderator:
            raise NotAllowed("Only a moderator can change a moderator's ruling.")
    return ruling | {
        "corrected": forecast.corrected or forecast.is_resolved,
        "ruled_by_other": actor.user_id != forecast.author_id,
    }
