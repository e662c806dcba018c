"""After a restore: questions that the backup has open, and whose results may have been announced.

A second result would differ from the first by the votes cast in between, and so show them.
"""

import logging
from collections import defaultdict
from dataclasses import dataclass

from bot.domain.decks import Deck
from bot.domain.deliveries import Purpose
from bot.domain.questions import Question, State
from bot.services import closing
from bot.services.context import Context
from bot.services.lifecycle import stop_answers
from bot.store import answers, decks, outbox, questions

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Undecided:
    """A question without a result, or all those of a quiz."""

    questions: list[Question]
    quiz: Deck | None

    @property
    def shown_by(self) -> Question | Deck:
        return self.quiz or self.questions[0]


async def begin(ctx: Context, *, restored: bool) -> list[Undecided]:
    by_quiz = defaultdict(list)
    async with ctx.write() as tx:
        if restored:
            await questions.note_restore(tx)
        await outbox.doubt_overdue(tx, ctx.shards, ctx.now())
        for question in await questions.undecided(tx, ctx.shards):
            by_quiz[question.quiz_id].append(question)
        alone = [Undecided([question], None) for question in by_quiz.pop(None, [])]
        return alone + [Undecided(of, await decks.get(tx, id_ or 0)) for id_, of in by_quiz.items()]


async def clear(ctx: Context, unannounced: Undecided) -> None:
    async with ctx.write_quietly() as tx:
        for question in unannounced.questions:
            await questions.change(tx, question, in_doubt=False)


async def end_quietly(ctx: Context, announced: Undecided) -> None:
    """The result in the channel stays the only one. A forecast can still be resolved."""
    first = announced.questions[0]
    is_forecast = first.kind.traits.scored_by_outcome
    async with ctx.scoring_turn(first.guild_id):
        if is_forecast:
            async with ctx.write() as tx:
                current = await questions.get(tx, first.id)
                if not current or current.state not in (State.OPEN, State.CLOSING):
                    return  # It has been resolved or cancelled since the start.
                await stop_answers(tx, first, ctx.now())
            await closing.finish(ctx, first.id)
        async with ctx.write() as tx:
            for question in announced.questions:
                for purpose in (Purpose.RESULT, Purpose.EDIT_QUESTION):
                    await outbox.cancel(tx, purpose, question)
                if not is_forecast:
                    await answers.discard(tx, question.id)
                    await questions.change(tx, question, state=State.CANCELLED, closed_at=ctx.now())
            if quiz := announced.quiz:
                for purpose in (Purpose.QUIZ, Purpose.EDIT_QUIZ):
                    await outbox.cancel(tx, purpose, quiz)
                await decks.finish(tx, quiz)
    log.warning("Question %d had closed in a stretch that was lost, or may have", first.id)
