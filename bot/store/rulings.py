"""Rulings that are recorded, but have not yet reached all their members' totals."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from bot.domain.questions import Question
from bot.store.database import Tx
from bot.store.rows import put
from bot.store.schema import rulings


async def add(tx: Tx, question: Question) -> None:
    await put(tx, rulings, [(question.id, question.guild_id)])


async def remove(tx: Tx, question: Question) -> None:
    await tx.execute(delete(rulings).where(rulings.c.question_id == question.id))


async def unfinished(tx: Tx, guild_id: int) -> Sequence[int]:
    """Their questions' ids."""
    query = select(rulings.c.question_id).where(rulings.c.guild_id == guild_id)
    return (await tx.scalars(query)).all()
