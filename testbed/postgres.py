"""Throw-away databases on the PostgreSQL server that the tests were given."""

import asyncio
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import make_url


def execute(url: str, statement: str) -> Any:
    """Run one statement to its end, whether or not this thread has a running event loop."""

    async def run() -> Any:
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


@contextmanager
def fresh_database(server: str) -> Iterator[str]:
    name = f"serum_test_{uuid4().hex}"  # Not from `secrets`, which the tests seed.
    execute(server, f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        execute(server, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def server_down(url: str) -> Iterator[None]:
    """What one database's clients see of a restart: sessions end, and new ones are refused."""
    server, name = os.environ["SERUM_TEST_POSTGRES"], make_url(url).database
    execute(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    sessions = f"pg_stat_activity WHERE datname = '{name}'"
    execute(server, f"SELECT pg_terminate_backend(pid, 5000) FROM {sessions}")
    try:
        yield
    finally:
        execute(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
