"""Databases as hosts really have them: old, behind a provider's URL, or gone silent."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, suppress

import pytest
from sqlalchemy import make_url, text

from bot.domain.errors import Refusal, StorageUnavailable
from bot.store import postgres
from bot.store.database import Database


async def ask(database, query="SELECT 1"):
    async with database.read() as tx:
        return await tx.scalar(text(query))


def test_an_old_sqlite_is_refused_before_anything_starts(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"needs 3\.35 or later"):
        Database("sqlite:///serum.db")


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=prefer&channel_binding=prefer",
        "connect_timeout=10&pgbouncer=true&keepalives_idle=30&target_session_attrs=read-write",
        "ssl=prefer&prepared_statement_cache_size=0",
    ],
)
async def test_a_provider_s_options_are_understood(postgres_url, options):
    url = f"{postgres_url}?{options}&application_name=mine&options=-c%20work_mem%3D5MB"
    async with Database(url) as database:
        assert await ask(database, "SHOW application_name") == "mine"
        assert await ask(database, "SHOW work_mem") == "5MB"


@pytest.mark.parametrize("tls", ["", "sslmode=prefer", "sslmode=require", "ssl=require"])
def test_a_demand_for_channel_binding_is_met_by_checking_the_certificate(tls):
    url = f"postgresql://host/serum?channel_binding=require&{tls}"
    assert postgres.connection(make_url(url), None)[1]["ssl"].check_hostname
    rest, arguments = postgres.connection(make_url(f"{url}&sslrootcert=own.crt"), None)
    assert "sslmode=verify-full" in arguments["dsn"]
    assert "ssl" not in {*rest.query, *arguments}  # It would win over the mode.


async def test_a_server_without_a_good_certificate_is_not_trusted_instead(postgres_url):
    async with Database(f"{postgres_url}?channel_binding=require") as database:
        with pytest.raises(StorageUnavailable) as refused:
            await ask(database)
    assert "SSL" in refused.value.cause


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=disable&channel_binding=require", "needs TLS"),
        ("gssencmode=require", "cannot meet gssencmode"),
        ("channel_binding=require&sslcrl=revoked.pem", "With sslcrl"),
    ],
)
def test_a_safeguard_that_cannot_be_had_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        Database(f"postgresql://localhost/serum?{options}")


async def test_an_unknown_option_is_named(postgres_url):
    async with Database(f"{postgres_url}?colour=blue") as database:
        with pytest.raises(StorageUnavailable) as refused:
            await ask(database)
    assert '"colour"' in refused.value.cause


@asynccontextmanager
async def cable(postgres_url):
    """A URL through a relay, and an event that makes it swallow everything while it is set."""
    url, cut = make_url(postgres_url), asyncio.Event()

    async def pass_on(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if not cut.is_set():
                    writer.write(data)
        if not cut.is_set():
            writer.close()

    async def relay(reader, writer):
        back, onward = await asyncio.open_connection(url.host, url.port)
        try:
            await asyncio.gather(pass_on(reader, onward), pass_on(back, writer))
        except asyncio.CancelledError:
            onward.close()

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    through = url.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
    yield through.render_as_string(hide_password=False), cut
    server.close()


@pytest.mark.parametrize("moment", ["before", "statement", "commit"])
async def test_a_silent_postgresql_is_given_up_on_and_used_again(postgres_url, moment, monkeypatch):
    monkeypatch.setattr(postgres, "CONNECT_SECONDS", 1)

    async def write():
        async with database.write() as tx:
            if moment == "statement":
                cut.set()
            await tx.execute(text("SELECT 1"))
            cut.set()

    async with cable(postgres_url) as (url, cut), Database(url, patience=0.5) as database:
        await ask(database)
        if moment == "before":
            cut.set()
        writing = asyncio.create_task(write())
        await asyncio.wait([writing], timeout=20)
        assert "did not answer in time" in writing.exception().cause
        cut.clear()
        assert await ask(database) == 1
