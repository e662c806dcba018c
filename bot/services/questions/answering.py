"""Giving, changing and withdrawing an answer."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from bot.domain.actors import Actor
from bot.domain.answers import Answer, Receipt, Saving, Submission
from bot.domain.errors import NotAllowed, Refusal, StorageUnavailable
from bot.domain.parsing.shares import Shares
from bot.domain.questions import Question, State
from bot.services.context import Context
from bot.services.kinds import rules_of
from bot.store import finding
from bot.wording import tr

_REWORDED = tr(
    "The question was reworded while your form was open, so nothing was saved. "
    "Open it again to see the new wording."
)


def _not_open(question: Question) -> Refusal:
    if question.state is State.SCHEDULED:
        return NotAllowed(tr("This question has not opened yet."))
    if question.state is State.CANCELLED:
        return NotAllowed(tr("This question was cancelled."))
    return NotAllowed(tr("This question has closed, so answers can't be added or changed."))


async def begin(ctx: Context, actor: Actor, question_id: int) -> tuple[Question, Answer | None]:
    """What a form needs: the question, and what the member said before."""
    found, earlier = await ctx.intake.look_up(question_id, actor.user_id)
    question = actor.require_answerer(found, ctx.now())
    if not question.is_open_at(ctx.now()):
        raise _not_open(question)
    return question, earlier


async def submit(
    ctx: Context, actor: Actor, question_id: int, revision: int, values: Mapping[str, str]
) -> tuple[Receipt, Answer, Shares]:
    """Read a form's values, given by their fields' names, and store the answer."""
    arrived = ctx.now()
    question = actor.require_answerer(await ctx.intake.wording(question_id, revision), arrived)
    if question.revision != revision:
        raise NotAllowed(_REWORDED)
    answer, shares = rules_of(question.kind).read_answer(question, values)
    return await _save(ctx, actor, question, answer, arrived), answer, shares


async def withdraw(ctx: Context, actor: Actor, question_id: int) -> Receipt:
    found, _ = await ctx.intake.look_up(question_id, actor.user_id)
    question = actor.require_sight(found)
    if question.kind.traits.scored_by_outcome:
        raise NotAllowed(tr("A forecast can be updated but not withdrawn."))
    return await _save(ctx, actor, question, None, ctx.now())


async def next_unanswered(ctx: Context, actor: Actor, quiz_id: int | None) -> Question | None:
    """The next question that waits for this member: in the quiz, or else this channel first."""
    waiting = await ctx.fetch(finding.unanswered, actor, ctx.now(), quiz_id)
    return min(waiting, key=lambda q: q.channel_id != actor.channel_id, default=None)


async def _save(
    ctx: Context, actor: Actor, question: Question, answer: Answer | None, at: datetime
) -> Receipt:
    name = actor.name.replace("\0", "")  # PostgreSQL would refuse the whole batch over one.
    receipt = await ctx.intake.writer.submit(Submission(question, actor.user_id, name, answer, at))
    if receipt.saving is Saving.TOO_LATE:
        raise _not_open(receipt.question)
    if receipt.saving is Saving.REWORDED:
        raise NotAllowed(_REWORDED)
    if answer and question.is_daily and receipt.saving is Saving.FIRST:
        with suppress(StorageUnavailable):  # The answer is stored, and its receipt must say so.
            receipt.run = await ctx.intake.runs.submit((question, actor.user_id))
    if answer and question.quiz_id and question.quiz_position == question.quiz_size:
        with suppress(StorageUnavailable):
            receipt.others_open = await next_unanswered(ctx, actor, question.quiz_id) is not None
    return receipt
