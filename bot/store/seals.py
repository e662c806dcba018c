"""The random seal of each question, deck and season.

A database that is new or was restored gives out numbers that old buttons still name. So a button
names the seal too, and Serum need not know that anything was lost. Rows from 0.1.0 have none.
"""

from typing import Literal

from sqlalchemy import select

from bot.store.batcher import Batcher
from bot.store.database import Database, Tx
from bot.store.schema import decks, questions, seasons

Sort = Literal["question", "deck", "season"]
_Key = tuple[Sort, int, int]  # With a server's id, where each counts for itself, and a number.

_NUMBERS = {"question": questions.c.id, "deck": decks.c.id, "season": seasons.c.number}
_MAX_REMEMBERED = 20_000


class Seals:
    """In memory, because every press is checked and a seal never changes."""

    def __init__(self, database: Database) -> None:
        self._known: dict[_Key, str] = {}
        self._loader = Batcher(database.read, _look_up)

    async def of(self, sort: Sort, guild_id: int, number: int) -> str:
        """Empty if it has none, or is not there."""
        key = (sort, guild_id if sort == "season" else 0, number)
        seal = self._known.get(key)
        if seal is None and (seal := await self._loader.submit(key)) is not None:
            if len(self._known) >= _MAX_REMEMBERED:
                self._known.clear()
            self._known[key] = seal
        return seal or ""


async def _look_up(tx: Tx, keys: list[_Key]) -> list[str | None]:
    found: dict[_Key, str | None] = {}
    for sort, guild_id in {key[:2] for key in keys}:
        number = _NUMBERS[sort]
        query = select(number, number.table.c.seal)
        query = query.where(number.in_({key[2] for key in keys if key[:2] == (sort, guild_id)}))
        if guild_id:
            query = query.where(number.table.c.guild_id == guild_id)
        rows = await tx.execute(query)
        found |= {(sort, guild_id, each): seal for each, seal in rows}
    return [found.get(key) for key in keys]
