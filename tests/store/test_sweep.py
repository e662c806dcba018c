"""Scrubbing a file in which deleted rows have left copies, as they do when pages rebalance."""

import asyncio
import random
import sqlite3

import pytest

from bot.store import sweep, upkeep
from bot.store.database import Database
from tests.disk import stored_bytes

ROWS = 4_000


def connect(path, *pragmas):
    connection = sqlite3.connect(path, isolation_level=None)
    for pragma in (*pragmas, "journal_mode=WAL", "secure_delete=ON", "synchronous=OFF"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def add(connection, word, count, rng):
    # Some are long enough for overflow pages, and hold what looks like a page's header.
    rows = [
        (
            rng.random(),
            f"{word}-{n}",
            b"\x0d\x02\x05\x0a" * rng.choices([3, 30, 3000], [80, 19, 1])[0],
        )
        for n in range(count)
    ]
    with connection:
        connection.execute("BEGIN")
        connection.executemany("INSERT INTO people VALUES (?, ?, ?)", rows)


def with_erased_rows(path, *pragmas):
    connection, rng = connect(path, *pragmas), random.Random(0)
    connection.execute("CREATE TABLE people (id PRIMARY KEY, name, rest) WITHOUT ROWID")
    connection.execute("CREATE INDEX by_name ON people (name)")
    for word in ("Zebulon", "Ada") * 2:
        add(connection, word, ROWS // 4, rng)
    connection.execute("DELETE FROM people WHERE name LIKE 'Zebulon%'")
    connection.execute("PRAGMA user_version=1")
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return connection


def traces(path):
    return stored_bytes(path).count(b"Zebulon")


def one(connection, query):
    return connection.execute(query).fetchone()[0]


@pytest.mark.parametrize("pragma", ["page_size=4096", "page_size=1024", "auto_vacuum=FULL"])
async def test_no_copy_is_left_and_every_other_row_is_as_it_was(tmp_path, pragma):
    connection = with_erased_rows(path := tmp_path / "serum.db", pragma)
    kept = connection.execute("SELECT * FROM people").fetchall()
    assert traces(path)

    async with Database(f"sqlite:///{path}") as database:
        await upkeep.scrub(database)
    assert not traces(path)
    assert connection.execute("SELECT * FROM people").fetchall() == kept
    assert one(connection, "PRAGMA integrity_check") == "ok"
    assert one(connection, "PRAGMA user_version") == 0


@pytest.mark.parametrize("content_start", [0, 4_000, 60_000])
def test_a_page_with_a_damaged_header_keeps_its_rows(tmp_path, content_start):
    with_erased_rows(path := tmp_path / "serum.db").close()
    pages = bytearray(path.read_bytes())
    leaf = next(n for n in range(4096, len(pages), 4096) if pages[n] == 10 and pages[n + 4] > 20)
    pages[leaf + 5 : leaf + 7] = content_start.to_bytes(2)
    path.write_bytes(pages)
    sweep.main(str(path), "1")
    assert path.read_bytes()[leaf : leaf + 4096] == pages[leaf : leaf + 4096]


async def test_a_writer_that_never_stops_loses_nothing(tmp_path):
    connection = with_erased_rows(path := tmp_path / "serum.db", "wal_autocheckpoint=5")
    rng, added = random.Random(1), 0
    async with Database(f"sqlite:///{path}") as database:
        scrubbing = asyncio.create_task(upkeep.scrub(database))
        while not scrubbing.done():
            add(connection, "Bea", 5, rng)
            added += 5
            await asyncio.sleep(0.002)
        await scrubbing
    assert not traces(path)
    assert one(connection, "SELECT count(*) FROM people") == ROWS // 2 + added
    assert one(connection, "PRAGMA integrity_check") == "ok"


def before(monkeypatch, step, act):
    """Another connection acts each time that a sweep is about to take this step."""
    take = getattr(sweep.Sweep, step)
    monkeypatch.setattr(sweep.Sweep, step, lambda *arguments: (act(), take(*arguments)))


@pytest.mark.parametrize("late", [False, True])
def test_pages_read_before_they_were_swept_bring_no_copy_back(tmp_path, monkeypatch, late):
    connection = with_erased_rows(path := tmp_path / "serum.db", "cache_size=-50000")
    rewrite = "UPDATE people SET name = upper(name)"
    statements = ["PRAGMA integrity_check" if late else rewrite, "SELECT 1", rewrite]

    def write_late():
        if len(statements) == 1:
            connection.execute(statements.pop())

    before(monkeypatch, "_zero_gaps", lambda: connection.execute(statements.pop(0)).fetchall())
    before(monkeypatch, "_empty_log", write_late)
    sweep.main(str(path), "1")
    assert not statements
    assert not traces(path)
    assert one(connection, "PRAGMA integrity_check") == "ok"


def test_an_erasure_during_the_sweep_is_still_owed_its_own(tmp_path, monkeypatch):
    connection = with_erased_rows(path := tmp_path / "serum.db")
    before(monkeypatch, "_zero_all", lambda: connection.execute("PRAGMA user_version=2"))
    sweep.main(str(path), "1")
    assert one(connection, "PRAGMA user_version") == 2
