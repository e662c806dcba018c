"""Giving, changing and withdrawing an answer."""

from collections.abc import Sequence

from bot.domain.actors import Actor, not_found
from bot.domain.answers import Answer, Fate, Receipt, Submission
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.parsing.shares import Shares, parse_shares
from bot.domain.questions import Question, State
from bot.services.context import Context
from bot.store import questions

_REWORDED = (
    "The question was reworded while your form was open, so nothing was saved. "
    "Press Answer to see the new wording."
)


def _not_open(question: Question) -> Refusal:
    if question.state is State.SCHEDULED:
        return NotAllowed(f"This {question.noun} has not opened yet.")
    ending = "was cancelled" if question.state is State.CANCELLED else "has closed"
    return NotAllowed(f"This {question.noun} {ending}, so answers can't be added or changed.")


def _require_access(ctx: Context, actor: Actor, question: Question | None) -> Question:
    if question is None or not actor.can_see(question):
        raise not_found()
    actor.require_answerer(question, ctx.now())
    return question


async def begin(ctx: Context, actor: Actor, question_id: int) -> tuple[Question, Answer | None]:
    """What a form needs: the question, and what the member said before."""
    found, earlier = await ctx.intake.look_up(question_id, actor.user_id)
    question = _require_access(ctx, actor, found)
    if not question.is_open_at(ctx.now()):
        raise _not_open(question)
    return question, earlier


async def submit(
    ctx: Context, actor: Actor, question_id: int, revision: int, choice: str, fields: Sequence[str]
) -> tuple[Receipt, Answer, Shares]:
    """Read a submitted form and store it. When this returns, the answer is on disk."""
    arrived = ctx.now()
    question = _require_access(ctx, actor, await ctx.intake.wording(question_id, revision))
    if question.revision != revision:
        raise NotAllowed(_REWORDED)
    chosen = None if question.is_forecast else _read_choice(choice, question)
    shares = parse_shares(fields, question.options, forecast=question.is_forecast)
    answer = Answer(chosen, shares.values)
    name = actor.name.replace("\0", "")  # PostgreSQL would refuse the whole batch over one.
    submission = Submission(question, actor.user_id, name, answer, arrived)
    return await _store(ctx, submission), answer, shares


async def withdraw(ctx: Context, actor: Actor, question_id: int) -> Receipt:
    question, _ = await ctx.intake.look_up(question_id, actor.user_id)
    if question is None or not actor.can_see(question):
        raise not_found()
    if question.is_forecast:
        raise NotAllowed("A forecast can be updated but not withdrawn.")
    return await _store(ctx, Submission(question, actor.user_id, actor.name, None, ctx.now()))


async def next_unanswered(ctx: Context, actor: Actor, quiz_id: int | None) -> Question | None:
    """The next question that waits for this member: in the quiz, or else this channel first."""
    async with ctx.read() as tx:
        waiting = await questions.unanswered(tx, actor, ctx.now(), quiz_id)
    return min(waiting, key=lambda q: q.channel_id != actor.channel_id, default=None)


def _read_choice(choice: str, question: Question) -> int:
    if not (choice.isdecimal() and int(choice) < len(question.options)):
        raise Refusal("Pick one of the options as your answer.")
    return int(choice)


async def _store(ctx: Context, submission: Submission) -> Receipt:
    receipt = await ctx.intake.writer.submit(submission)
    if receipt.fate is Fate.TOO_LATE:
        raise _not_open(receipt.question)
    if receipt.fate is Fate.REWORDED:
        raise NotAllowed(_REWORDED)
    return receipt
