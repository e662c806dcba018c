"""Takes out of the database what a bot pays once, and every test would pay again."""

import asyncio
from functools import partial

import aiosqlite
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import LRUCache

from bot.store import database

# The bot's writers take turns, so only upkeep can wait for a lock and stall the event loop.
_MAY_WAIT = ("PRAGMA", "VACUUM")


class _Statements:
    """SQLAlchemy's keys begin with one engine's dialect object. Here its name is enough."""

    def __init__(self):
        self._compiled = LRUCache(2_000)

    def get(self, key):
        return self._compiled.get((key[0].name, *key[1:]))

    def __setitem__(self, key, statement):
        self._compiled[key[0].name, *key[1:]] = statement


def compile_once():
    """All engines of this process share their compiled statements."""
    options = {"compiled_cache": _Statements()}
    database.create_async_engine = partial(create_async_engine, execution_options=options)


def skip_disk_and_threads(patch=setattr):
    """For a test with one `Database`. Handing a call to aiosqlite's thread costs more than it."""
    patch(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous=OFF"))
    in_thread = aiosqlite.Connection._execute
    # A cancelled call runs on in its thread, and closing the connection under it would crash.
    busy = set()

    async def execute(connection, call, *arguments, **options):
        statement = arguments[0] if arguments and isinstance(arguments[0], str) else ""
        if connection in busy or statement.startswith(_MAY_WAIT):
            busy.add(connection)
            result = await in_thread(connection, call, *arguments, **options)
            busy.discard(connection)
            return result
        # Any task that can run gets a turn between two statements, and timers at each write.
        if statement and (asyncio.get_running_loop()._ready or statement.startswith("BEGIN")):
            await asyncio.sleep(0)
        return call(*arguments, **options)

    patch(aiosqlite.Connection, "_execute", execute)
