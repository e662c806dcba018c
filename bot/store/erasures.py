"""The list of erasures and hidings, under fingerprints, which no restore may undo.

Each line is kept twice: in the database, by the transaction that carries it out, and in a file
outside it. A line that only the file has is one that the database has lost. Both copies go after
`limits.HOLDOVER`. A line begins with its date, so lines and dates compare as text.
"""

import os
import re
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import delete, func, select

from bot.domain.errors import StorageUnavailable
from bot.domain.limits import HOLDOVER
from bot.store.database import Tx
from bot.store.holdovers import fingerprint
from bot.store.rows import insert_into
from bot.store.schema import erasures
from bot.store.upkeep import request_scrub

EVERYWHERE = 0  # In the place of a server's id.

# Searched for, so that a line which a crash cut short does not spoil the next.
_LINE = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]{15}\+00:00 (?:erase|hide|show) [0-9a-f]{20}")


class Wish(StrEnum):
    ERASE = auto()
    HIDE = auto()
    SHOW = auto()


class Entry(NamedTuple):
    at: datetime
    wish: Wish
    who: str

    def __str__(self) -> str:
        return (
            f"{self.at.astimezone(UTC).isoformat(timespec='microseconds')} {self.wish} {self.who}"
        )


def who(guild_id: int, user_id: int) -> str:
    """The server has a fingerprint of its own, so that no other server's member can match."""
    return f"{fingerprint(guild_id, 0):010x}{fingerprint(guild_id, user_id):010x}"


async def add(tx: Tx, entry: Entry) -> bool:
    """False if it is there already."""
    first = insert_into(tx.dialect.name, erasures).values(line=str(entry))
    return await tx.scalar(first.on_conflict_do_nothing().returning(erasures.c.id)) is not None


async def complete(tx: Tx, file: Path) -> set[str]:
    """Add the lines that the file lacks. Returns those that it has beyond the database's."""
    stored = set(await tx.scalars(select(erasures.c.line)))
    listed = set(_LINE.findall(file.read_text("latin-1"))) if file.is_file() else set()
    append(file, stored - listed)
    return listed - stored


def unexpired(lines: Collection[str], now: datetime) -> list[Entry]:
    """Oldest first."""
    kept = (line.split() for line in sorted(lines) if line >= _first_day(now))
    return [Entry(datetime.fromisoformat(at), Wish(wish), mark) for at, wish, mark in kept]


def append(file: Path, lines: Collection[str]) -> None:
    """On disk on return. Several processes can append to one file."""
    try:
        file.touch(mode=0o600)
        with file.open("ab") as opened:
            opened.write("".join(f"{line}\n" for line in sorted(lines)).encode())
            opened.flush()
            os.fsync(opened.fileno())
    except OSError as error:
        raise StorageUnavailable(
            f"Could not write the list of erasures, {file}: {error.strerror}. "
            "ERASURES_FILE can name another place."
        ) from None


async def remove_expired(tx: Tx, now: datetime) -> datetime:
    """Returns the earliest time at which more can expire."""
    if (await tx.execute(delete(erasures).where(erasures.c.line < _first_day(now)))).rowcount:
        await request_scrub(tx)
    oldest = await tx.scalar(select(func.min(erasures.c.line))) or now.isoformat()
    return datetime.fromisoformat(oldest[:10]).replace(tzinfo=UTC) + HOLDOVER


def blank_expired(file: Path, now: datetime) -> None:
    """In place, so that neither a crash nor another process's append can cost a line."""
    first_day = _first_day(now)
    with file.open("r+b") as opened:
        for line in _LINE.finditer(opened.read().decode("latin-1")):
            if line[0] < first_day:
                opened.seek(line.start())
                opened.write(b" " * len(line[0]))


def _first_day(now: datetime) -> str:
    """Of those that are still kept."""
    return f"{now - HOLDOVER + timedelta(days=1):%Y-%m-%d}"
