"""Scoring questions whose answers have stopped. Doing it twice changes nothing."""

from collections.abc import Sequence
from itertools import groupby

from bot.domain.questions import Question, State
from bot.services.context import Context
from bot.services.kinds import rules_of
from bot.services.scores import rebuilding
from bot.store import answers, questions

# A quiz's questions are scored together, so that its players' totals are written only once,
# but with no more answers than this in memory.
ANSWERS_AT_ONCE = 60_000


async def batches(ctx: Context, waiting: Sequence[Question]) -> list[list[Question]]:
    """The questions in order, with those that can be scored together in one list."""
    found: list[list[Question]] = []
    for quiz_id, asked in groupby(waiting, lambda question: question.quiz_id):
        room = -1
        for question in asked:
            count = await ctx.fetch(answers.count, question.id) if quiz_id else 0
            if not quiz_id or count > room:
                found.append([])
                room = ANSWERS_AT_ONCE
            found[-1].append(question)
            room -= count
    return found


async def finish(ctx: Context, *question_ids: int) -> None:
    """Score and announce one batch. The caller holds the server's scoring turn."""
    current = await ctx.fetch(questions.by_id, question_ids)
    asked = [question for _, question in sorted(current.items()) if question.state is State.CLOSING]
    if not asked:
        return
    await rebuilding.rebuild(ctx, asked[0].guild_id)  # Crediting builds on current totals.
    await rules_of(asked[0].kind).finish(ctx, *asked)
