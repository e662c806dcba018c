"""What an author or a moderator can do to a question before its result."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from bot.domain.actors import Actor
from bot.domain.deliveries import Purpose
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.moderation_log import Deed
from bot.domain.parsing.fields import clean_details, clean_question
from bot.domain.parsing.options import parse_options
from bot.domain.parsing.times import Moment
from bot.domain.questions import UNFINISHED, Question, State, check_duration
from bot.domain.settings import Settings
from bot.services.context import Context
from bot.services.lifecycle import managed_question, requote, stop_answers, take_down
from bot.services.moderation_log import log_about
from bot.services.questions import practice
from bot.store import answers, holdovers, insiders, outbox, questions
from bot.store.database import Tx
from bot.wording import examples, language_for, tr


@asynccontextmanager
async def _changing(
    ctx: Context, actor: Actor, question_id: int, deed: Deed
) -> AsyncIterator[tuple[Tx, Question]]:
    await ctx.intake.writer.flush()  # Answers that came before the command count.
    async with ctx.write() as tx:
        question = await managed_question(tx, actor, question_id)
        if question.state not in UNFINISHED:
            raise NotAllowed(tr("That question is no longer open."))
        if question.quiz_id:
            raise NotAllowed(
                tr("That question is part of a quiz. Moderators manage it from /deck.")
            )
        yield tx, question
        if actor.user_id != question.author_id:
            await log_about(ctx, tx, actor, deed, question)


async def close(ctx: Context, actor: Actor, question_id: int) -> Question:
    async with _changing(ctx, actor, question_id, Deed.CLOSED) as (tx, question):
        if question.state is State.SCHEDULED:
            raise NotAllowed(tr("That question has not opened yet. Cancel it from /polls."))
        return await stop_answers(tx, question, ctx.now())


async def cancel(ctx: Context, actor: Actor, question_id: int) -> Question:
    """End a question with no result, discard its answers, and take its words down."""
    async with _changing(ctx, actor, question_id, Deed.CANCELLED) as (tx, question):
        if question.state is State.SCHEDULED:  # Members never saw it, and now never will.
            await questions.remove(tx, question.id)
        await answers.discard(tx, question.id)
        return await take_down(tx, question, State.CANCELLED, ctx.now())


async def extend(
    ctx: Context, actor: Actor, question_id: int, typed: str
) -> tuple[Question, str | None]:
    """Move the deadline later. Also returns the time zone, if a date was read in it."""
    now = ctx.now()
    async with _changing(ctx, actor, question_id, Deed.EXTENDED) as (tx, question):
        deadline = read_extension(typed, question, actor, now)
        question = await move_deadline(tx, question, deadline.at, actor.settings, now)
        return question, deadline.assumed_zone


def read_extension(typed: str, question: Question, actor: Actor, now: datetime) -> Moment:
    deadline = actor.read_time(typed, now, start=question.closes_at)
    if deadline.at <= question.closes_at:
        raise Refusal(
            tr(
                "That is no later than the present deadline. Try a length, like {length}.",
                length=examples.HOURS,
            )
        )
    check_duration(deadline.at - question.opens_at, question.kind)
    return deadline


async def move_deadline(
    tx: Tx, question: Question, closes_at: datetime, settings: Settings, now: datetime
) -> Question:
    await outbox.reschedule(tx, Purpose.REMINDER, question, closes_at - settings.reminder_lead)
    await outbox.redraw(tx, question, now)
    question = await questions.change(tx, question, closes_at=closes_at)
    await holdovers.follow_deadline(tx, question)
    return question


async def reword(
    ctx: Context, actor: Actor, question_id: int, text: str, typed: str, details: str = ""
) -> Question:
    text, details = clean_question(text, lines=True), clean_details(details)
    options = parse_options(typed, language_for(actor.settings.language))
    async with ctx.write() as tx:  # Apart, because a refusal below would undo it.
        question = await managed_question(tx, actor, question_id)
        has_secret = question.state in UNFINISHED and question.outcome is not None
        if has_secret and options != question.options:
            await insiders.add(tx, question, actor.user_id)  # What is accepted tells the truth.
    async with _changing(ctx, actor, question_id, Deed.REWORDED) as (tx, question):
        if await answers.count(tx, question.id, members_only=True):
            raise NotAllowed(
                tr(
                    "Someone has already answered, so the wording is fixed. "
                    "Cancel it and ask again."
                )
            )
        if options != question.options and question.outcome is not None:
            outcome = _follow_true_answer(question.options, question.outcome, options)
            question = await questions.change(tx, question, outcome=outcome)
        wording = {"text": text, "options": options, "details": details}
        question = await questions.change(tx, question, revision=question.revision + 1, **wording)
        if question.practice and question.state is State.OPEN:
            await practice.add_simulated_answers(tx, question)
        await requote(tx, question, ctx.now())
        return question


def _follow_true_answer(before: tuple[str, ...], truth: int, after: tuple[str, ...]) -> int:
    """Where the true answer is now: under its old words, or in place if only it was reworded."""
    if before[truth] in after:
        return after.index(before[truth])
    if len(after) == len(before) and sum(a != b for a, b in zip(before, after, strict=True)) == 1:
        return truth
    raise Refusal(
        tr(
            "This poll has a true answer, and I cannot tell which of the new options it is. "
            "Change one option at a time."
        )
    )
