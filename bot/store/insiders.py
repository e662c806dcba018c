"""Who supplied a poll's true answer or was shown it. From then on it cannot change their points."""

from sqlalchemy import insert, select

from bot.domain.decks import Deck
from bot.domain.questions import Question
from bot.store.database import Tx
from bot.store.schema import insiders


def _row(subject: Question | Deck, user_id: int) -> dict[str, int]:
    column = "deck_id" if isinstance(subject, Deck) else "question_id"
    return {column: subject.id, "guild_id": subject.guild_id, "user_id": user_id}


async def has(tx: Tx, subject: Question | Deck, user_id: int) -> bool:
    return bool(await tx.scalar(select(insiders.c.id).filter_by(**_row(subject, user_id))))


async def add(tx: Tx, subject: Question | Deck, user_id: int) -> None:
    if not await has(tx, subject, user_id):
        await tx.execute(insert(insiders).values(_row(subject, user_id)))


async def of(tx: Tx, question: Question) -> set[int]:
    knowing = insiders.c.question_id == question.id
    if question.deck_id is not None:
        knowing |= insiders.c.deck_id == question.deck_id
    return set(await tx.scalars(select(insiders.c.user_id).where(knowing)))
