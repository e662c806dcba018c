"""Each test gets an empty database: SQLite, unless a marker or `--postgres` says otherwise."""

import asyncio
import gc
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.store.database import Database
from bot.store.migrate import migrate
from testbed.postgres import fresh_database
from tests import quick_sql


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="Use PostgreSQL wherever a test would use SQLite."
    )
    parser.addoption(
        "--seed", type=int, default=0, help="Of the noise that Serum draws from the system."
    )


def pytest_configure(config):
    quick_sql.compile_once()
    config.addinivalue_line("markers", "both_databases: run on SQLite and again on PostgreSQL")
    config.addinivalue_line("markers", "painted: really paint a chat test's first figure")
    config.addinivalue_line("markers", "sqlite_only: stay on SQLite, even with --postgres")


def pytest_collection_finish():
    # Otherwise each full collection walks every imported module, and takes a tenth of a second.
    gc.freeze()
    # simcord leaves many small cycles, which are cheapest to collect while still in the cache.
    gc.set_threshold(2_000, 50, 20)


def pytest_generate_tests(metafunc):
    if "database_url" not in metafunc.fixturenames:
        return
    marked = metafunc.definition.get_closest_marker
    if marked("sqlite_only"):
        return
    if marked("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)
    elif metafunc.config.getoption("postgres"):
        metafunc.parametrize("database_url", ["postgres"], indirect=True)


@pytest.fixture(autouse=True)
def _repeatable_noise(request, monkeypatch):
    """Blur, seals, samples and simulated members all draw on this, and would differ by the run."""
    monkeypatch.setattr("random._urandom", random.Random(request.config.option.seed).randbytes)


@pytest.fixture
def postgres_url():
    server = os.environ.get("SERUM_TEST_POSTGRES")
    if not server:
        pytest.skip(
            "needs PostgreSQL: set SERUM_TEST_POSTGRES=postgresql://user@localhost/postgres"
        )
    with fresh_database(server) as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    if getattr(request, "param", "sqlite") == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'serum.db'}"


@pytest.fixture(scope="session")
def _empty_tables(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "serum.db"

    async def create():
        async with Database(f"sqlite:///{path}") as database:
            await migrate(database)

    with ThreadPoolExecutor(1) as thread:  # With an event loop of its own.
        thread.submit(asyncio.run, create()).result()
    return path


@pytest.fixture
def prepared_url(database_url, _empty_tables, tmp_path):
    """`database_url`, but SQLite's tables are copied in, which leaves `migrate` nothing to do."""
    if database_url.startswith("sqlite"):
        shutil.copy(_empty_tables, tmp_path / "serum.db")
    return database_url
