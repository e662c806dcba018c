"""The list of erasures and hidings, under fingerprints, which no restore may undo.

Each line is kept twice: in the database, by the transaction that carries it out, and in a file
outside it. A line that only the file has is one that the database has lost.
"""

import os
import re
from collections.abc import Collection
from datetime import UTC, datetime
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from bot.domain.errors import StorageUnavailable
from bot.store.database import Tx
from bot.store.holdovers import fingerprint
from bot.store.rows import insert_into
from bot.store.schema import erasures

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


async def stored(tx: Tx) -> set[Entry]:
    return set(map(_parse, await tx.scalars(select(erasures.c.line))))


def complete(file: Path, entries: set[Entry]) -> set[Entry]:
    """Add those that the file lacks. Returns those that it has beyond them."""
    listed = set()
    if file.is_file():
        listed = set(map(_parse, _LINE.findall(file.read_text("ascii", errors="replace"))))
    append(file, entries - listed)
    return listed - entries


def append(file: Path, entries: Collection[Entry]) -> None:
    """On disk on return. Several processes can append to one file."""
    try:
        file.touch(mode=0o600)
        with file.open("ab") as opened:
            opened.write("".join(f"{entry}\n" for entry in sorted(entries)).encode())
            opened.flush()
            os.fsync(opened.fileno())
    except OSError as error:
        raise StorageUnavailable(
            f"Could not write the list of erasures, {file}: {error.strerror}. "
            "ERASURES_FILE can name another place."
        ) from None


def _parse(line: str) -> Entry:
    at, wish, mark = line.split()
    return Entry(datetime.fromisoformat(at), Wish(wish), mark)
