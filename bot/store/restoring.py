"""Putting a backup in a SQLite database's place."""

from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from bot.domain.errors import Refusal
from bot.store import counters, erasures, questions
from bot.store.backups import at, checked_copy, passing_name
from bot.store.carrying import carry
from bot.store.database import Database
from bot.store.migrate import format_of, migrate
from bot.store.upkeep import files_of


class Restored(NamedTuple):
    aside: Path | None  # Where the replaced database now is.
    closes: int | None  # How many were taken from it. None if it is lost or damaged.


async def restore(backup: Database, path: Path, erasures_file: Path) -> Restored:
    """The old log files leave with the old file: SQLite would replay them into the new one."""
    aside = passing_name(path, "replaced")
    if aside.exists():
        raise Refusal(f"{aside} already exists. Try again in a second.")
    async with checked_copy(backup, path) as copy:
        async with at(copy) as restored:
            await migrate(restored)
            async with restored.write() as tx:
                await questions.note_restore(tx)
            closes = await _carry_over(path, restored, erasures_file)
        for old, new in zip(files_of(path), files_of(aside), strict=True):
            with suppress(FileNotFoundError):
                old.rename(new)
        copy.rename(path)
    return Restored(aside if aside.exists() else None, closes)


async def _carry_over(path: Path, restored: Database, erasures_file: Path) -> int | None:
    async with AsyncExitStack() as stack:
        try:
            replaced = await stack.enter_async_context(at(path))
            if await format_of(replaced) is None:
                return None
            copy = await stack.enter_async_context(checked_copy(replaced, path))
            later = await stack.enter_async_context(at(copy))
            await migrate(later)
        except Refusal:  # It may be replaced because it can no longer be read.
            return None
        async with later.read() as reading, restored.write() as tx:
            await erasures.complete(reading, erasures_file)
            await counters.advance(tx, await counters.read(reading))
        return await carry(restored, copy)
