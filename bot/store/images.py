"""The pictures that questions show."""

from sqlalchemy import delete, insert, select

from bot.store.database import Tx
from bot.store.schema import images


async def add(tx: Tx, question_id: int, data: bytes) -> None:
    await tx.execute(insert(images).values(question_id=question_id, data=data))


async def get(tx: Tx, question_id: int) -> bytes | None:
    query = select(images.c.data).where(images.c.question_id == question_id)
    return (await tx.execute(query)).scalar()


async def remove(tx: Tx, question_id: int) -> None:
    await tx.execute(delete(images).where(images.c.question_id == question_id))
