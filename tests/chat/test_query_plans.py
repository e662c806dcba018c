"""A lookup must cost the same in a server with a million answers as in a new one.

Serum gathers no statistics for SQLite's planner, so a plan depends on the schema and the query
alone: what is found on these few rows holds for any number.
"""

import re
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest
from sqlalchemy import event

from bot.chat.ui import pictures
from bot.store.schema import metadata
from testbed.history import LOOKUPS, SUGGESTIONS, History, connected

pytestmark = pytest.mark.sqlite_only

# For the tables that grow with members times questions, an index alone is not enough.
NARROWED_BY = {
    "answers": ("user_id=", "question_id="),
    "forecast_updates": ("user_id=", "question_id="),
    "ledger": ("user_id=",),
    "members": ("user_id=", "stale="),
    "standings": ("user_id=", "topic="),
}


def wide_steps(database, statements):
    """The steps of these statements' plans that read a whole table, or a server's share of it."""
    found = set()
    with closing(sqlite3.connect(database.path)) as connection:
        for sql, parameters in statements:
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {sql}", parameters):
                read = re.match(r"(SCAN|SEARCH) (\w+?)(_\d+)?\b", step)
                if read and read[2] in metadata.tables:
                    narrow = any(key in step for key in NARROWED_BY.get(read[2], ["("]))
                    if read[1] == "SCAN" or "AUTOMATIC" in step or not narrow:
                        found.add((step, sql))
    return found


async def test_no_lookup_scans_a_table(server, database_url, monkeypatch):
    database, mod = server.env.bot.ctx.database, server.mod
    async with connected(database_url) as ctx:
        history = History(ctx, server.guild.id, server.channel.id, members=30, regular=mod.id)
        await history.add_past(polls=8, turnout=20, forecasts=3)
    for chart in ("rating_history", "calibration"):
        monkeypatch.setattr(pictures, chart, Mock(return_value=None))
    statements = []

    @event.listens_for(database.engine.sync_engine, "before_cursor_execute")
    def note(_connection, _cursor, sql, parameters, *_):
        statements.append((sql, parameters))

    for command, options in LOOKUPS:
        await server.run(mod, command, **options)
    for command, option, typed in SUGGESTIONS:
        await mod.autocomplete(server.channel, command, option, typed)
    await server.press(mod, (await server.run(mod, "record")).response, "Download as CSV")
    poll = await server.ask()
    await server.crowd(poll, (2, 0, 80), (1, 1, 70))
    result = await server.close()
    for label in ("How did I do?", "Details", "Leaderboard"):
        await server.press(server.member("m1"), result, label)

    assert all(any(f"FROM {name}" in sql for sql, _ in statements) for name in NARROWED_BY)
    assert wide_steps(database, statements) == set()


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM questions AS questions_1 WHERE text = 'Tea?'",
        "SELECT count(*) FROM answers",
        "SELECT * FROM standings WHERE guild_id = 1 ORDER BY lead",
    ],
)
async def test_a_scan_would_be_noticed(server, sql):
    assert wide_steps(server.env.bot.ctx.database, [(sql, ())])
