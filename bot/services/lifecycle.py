"""What happens to a question of any kind on its way to a result, inside a caller's transaction."""

from dataclasses import replace
from datetime import datetime

from bot.domain.actors import Actor
from bot.domain.deliveries import Purpose
from bot.domain.questions import Question, State
from bot.store import decks, holdovers, outbox, questions
from bot.store.database import Tx


async def managed_question(tx: Tx, actor: Actor, question_id: int) -> Question:
    """The question, locked until the commit, if this member may manage it."""
    return actor.require_manager(await questions.get(tx, question_id, lock=True))


async def stop_answers(tx: Tx, question: Question, now: datetime) -> Question:
    """The first step of every close. The scheduler sees the rest through."""
    await holdovers.restore(tx, question)
    closed_at = max(question.opens_at, min(now, question.closes_at))
    return await questions.change(tx, question, state=State.CLOSING, closed_at=closed_at)


async def still_closing(tx: Tx, question: Question) -> bool:
    current = await questions.get(tx, question.id, lock=True)
    return current is not None and current.state is State.CLOSING


async def announce(tx: Tx, question: Question, now: datetime) -> None:
    if not question.quiz_id:
        await outbox.owe(tx, Purpose.RESULT, question, now)
        await outbox.redraw(tx, question, now)


async def requote(tx: Tx, question: Question, now: datetime) -> None:
    """Edit the messages that asked it."""
    if not question.quiz_id:  # A quiz's messages name only the quiz.
        for quoting in (Purpose.EDIT_QUESTION, Purpose.EDIT_PING, Purpose.EDIT_REMINDER):
            await outbox.owe(tx, quoting, question, now)


async def take_down(tx: Tx, question: Question, state: State, now: datetime) -> Question:
    """Cancel or void it, and take its words out of the channel."""
    await questions.remove_image(tx, question)
    await requote(tx, question, now)
    closed_at = question.closed_at or now
    return await questions.change(tx, question, state=state, closed_at=closed_at, has_image=False)


async def revise(tx: Tx, question: Question, now: datetime) -> None:
    """Let all that is posted about a poll follow a void, or a change of its true answer."""
    await outbox.owe(tx, Purpose.EDIT_RESULT, question, now)
    if question.quiz_id:
        await _revise_summary(tx, question.quiz_id, now)
    else:
        await outbox.redraw(tx, question, now)
    if question.is_daily:
        await outbox.owe(tx, Purpose.EDIT_RECAP, question, now)


async def _revise_summary(tx: Tx, deck_id: int, now: datetime) -> None:
    deck, summary = await decks.get(tx, deck_id), await decks.summary(tx, deck_id)
    if deck is None or summary is None:
        return
    # The panel is not scored again: the difference would be the top players' answer.
    await decks.save_summary(tx, deck_id, replace(summary, panel_sizes=[], panel_right=[]))
    is_editable = deck.summary_message_id or await outbox.due_time(tx, Purpose.QUIZ_SUMMARY, deck)
    purpose = Purpose.EDIT_QUIZ_SUMMARY if is_editable else Purpose.QUIZ_SUMMARY
    await outbox.owe(tx, purpose, deck, now)
