"""Clears a SQLite file of erased bytes while others go on writing to it.

`secure_delete` zeroes what is deleted. But when rows move between pages, copies stay in the gap
between a page's cell pointers and its cells (https://sqlite.org/fileformat2.html#b_tree_pages).
VACUUM would drop them, and hold every writer up for seconds. This zeroes the gaps in place.
SQLite never reads a gap, so a crash at any point does no harm.

It runs as a program, because a process that closes a file loses all its POSIX locks on it.
"""

import os
import sqlite3
import struct
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}  # By a b-tree page's first byte.
# Other pages begin with a page number, whose first byte is 0 up to here (64 GB), and then 1.
_MOST_PAGES = 1 << 24
_LOCK_PAGE = 1 << 30  # It holds nothing, and Windows lets nobody read it.
_LOG_HEADER, _FRAME_HEADER = 32, 24
_HOLD = 0.08  # Seconds for which writers may be kept waiting on a reader.
_PAUSE = 0.03


class BusyError(Exception):
    """Another connection is in the way."""


class Sweep:
    def __init__(self, path: Path, file: BinaryIO, patience: float) -> None:
        self._path, self._file = path, file
        self._patience = patience
        self._writer, self._reader = (
            sqlite3.connect(path, timeout=_HOLD, isolation_level=None) for _ in range(2)
        )
        self._size: int = self._pragma("page_size")

    def close(self) -> None:
        self._reader.close()
        self._writer.close()

    def run(self) -> None:
        requests = self._pragma("user_version")
        if self._is_as_serum_makes_it():
            self._persist(self._empty_log)
            self._persist(self._zero_all)
        else:
            self._persist(lambda: self._writer.execute("VACUUM"))
        self._persist(self._empty_log)
        with self._writers_held():
            if self._pragma("user_version") == requests:  # Or somebody was erased meanwhile.
                self._writer.execute("PRAGMA user_version=0")

    def _is_as_serum_makes_it(self) -> bool:
        return (
            self._pragma("journal_mode") == "wal"
            and not self._pragma("auto_vacuum")  # Its maps would pass for b-tree pages.
            and self._pragma("page_count") < _MOST_PAGES
        )

    def _zero_all(self) -> None:
        # No checkpoint passes a reader. So while this one lasts, the file stands still and
        # whatever others write stays in the log.
        with self._writers_held():
            self._checkpoint()
            self._reader.execute("BEGIN")
            pages = self._reader.execute("PRAGMA page_count").fetchone()[0]
            self._reader.execute("SELECT count(*) FROM sqlite_master").fetchone()  # It begins.
        try:
            self._zero_gaps(range(1, pages + 1))
            with self._writers_held():
                written_meanwhile = self._logged_pages()
                self._reader.rollback()
                self._checkpoint()
                self._zero_gaps(written_meanwhile)
                # A commit makes every connection drop its cached pages, with their old gaps.
                self._writer.execute(f"PRAGMA user_version={self._pragma('user_version')}")
        finally:
            self._reader.rollback()

    def _zero_gaps(self, pages: Iterable[int]) -> None:
        """Only while the file stands still."""
        for number in pages:
            offset = self._file.seek((number - 1) * self._size)
            if offset != _LOCK_PAGE and (gap := _soiled_gap(self._file.read(self._size))):
                self._file.seek(offset + gap.start)
                self._file.write(bytes(len(gap)))
        os.fsync(self._file.fileno())

    def _logged_pages(self) -> list[int]:
        numbers = set()
        with Path(f"{self._path}-wal").open("rb", buffering=0) as log:
            frames = range(_LOG_HEADER, log.seek(0, os.SEEK_END), _FRAME_HEADER + self._size)
            for offset in frames:
                log.seek(offset)
                numbers.add(int.from_bytes(log.read(4)))
        return sorted(numbers - {0})

    def _checkpoint(self) -> None:
        """Move all of the log into the file."""
        give_up = time.monotonic() + _HOLD
        while True:
            busy, logged, moved = self._reader.execute("PRAGMA wal_checkpoint").fetchone()
            if not busy and moved == logged:
                return
            if time.monotonic() > give_up:
                raise BusyError
            time.sleep(_HOLD / 20)

    def _empty_log(self) -> None:
        self._pragma("wal_checkpoint")  # Most of the work, for which nobody waits.
        if self._pragma("wal_checkpoint(TRUNCATE)"):
            raise BusyError

    @contextmanager
    def _writers_held(self) -> Iterator[None]:
        self._persist(lambda: self._writer.execute("BEGIN IMMEDIATE"))
        with self._writer:
            yield

    def _persist(self, attempt: Callable[[], object]) -> None:
        give_up = time.monotonic() + self._patience
        while True:
            try:
                attempt()
            except (BusyError, sqlite3.OperationalError):
                if time.monotonic() > give_up:
                    raise
                time.sleep(_PAUSE)  # The writers' turn.
            else:
                return

    def _pragma(self, name: str) -> Any:
        return self._writer.execute(f"PRAGMA {name}").fetchone()[0]


def _soiled_gap(page: bytes) -> range | None:
    if not page or page[0] not in _HEADER_SIZES:
        return None
    header = _HEADER_SIZES[page[0]]
    cells, content = struct.unpack_from(">HH", page, 3)
    gap = range(header + 2 * cells, content or 1 << 16)
    if not gap or page[gap.start : gap.stop] == bytes(len(gap)):
        return None
    # On a damaged page the gap could cover rows, which can still be recovered.
    is_sound = gap.stop <= len(page) and all(
        cell >= gap.stop for cell in struct.unpack_from(f">{cells}H", page, header)
    )
    return gap if is_sound else None


def main(database: str, patience: str) -> None:
    path = Path(database).resolve()
    # The file is closed last, when the connections need their locks no more.
    with path.open("r+b", buffering=0) as file, closing(Sweep(path, file, float(patience))) as job:
        try:
            job.run()
        except BusyError:
            sys.exit("another program is reading it")


if __name__ == "__main__":
    main(*sys.argv[1:])
