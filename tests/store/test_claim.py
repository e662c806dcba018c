import asyncio

import pytest

from bot.domain.deliveries import Shards
from bot.domain.errors import Refusal, StorageUnavailable
from bot.store import claim as claiming
from bot.store.claim import claim
from bot.store.database import Database
from testbed.postgres import server_down
from tests.store import history


async def take(url, shards):
    async with Database(url) as database, claim(database, shards):
        pass


@pytest.mark.both_databases
async def test_a_claim_keeps_others_out_until_it_ends(database_url):
    async with Database(database_url) as database, claim(database, Shards()):
        with pytest.raises(Refusal, match="Another Serum is already"):
            await take(database_url, Shards())
    await take(database_url, Shards())


async def test_a_file_is_claimed_under_every_name(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "serum.db")
    async with claim(Database(f"sqlite:///{tmp_path}/serum.db"), Shards(2, (0,))):
        with pytest.raises(Refusal, match="several processes need PostgreSQL"):
            await take(f"sqlite:///{tmp_path}/link.db", Shards(2, (1,)))


async def test_processes_may_share_postgresql_only_if_their_shards_cannot_overlap(postgres_url):
    async with Database(postgres_url) as database, claim(database, Shards(4, (1, 2))):
        await take(postgres_url, Shards(4, (0, 3)))
        with pytest.raises(Refusal, match="already running shard 2"):
            await take(postgres_url, Shards(4, (2, 3)))
        with pytest.raises(Refusal, match="with SHARD_COUNT=4"):
            await take(postgres_url, Shards(2, (0,)))


async def test_a_server_out_of_reach_is_not_waited_for(postgres_url):
    with server_down(postgres_url), pytest.raises(StorageUnavailable):
        await take(postgres_url, Shards())


async def test_a_holder_can_still_be_cancelled(postgres_url):
    async def hold():
        async with Database(postgres_url) as database, claim(database, Shards()):
            holder.cancel()
            await asyncio.Event().wait()

    holder = asyncio.create_task(hold())
    with pytest.raises(asyncio.CancelledError):
        await holder
    await take(postgres_url, Shards())


async def test_a_holder_stops_when_postgresql_is_rolled_back_under_it(postgres_url, monkeypatch):
    monkeypatch.setattr(claiming, "CHECK_SECONDS", 0.02)

    async def hold():
        async with Database(postgres_url) as database, claim(database, Shards()):
            async with history.context(postgres_url) as ctx:
                for _ in range(2):
                    await history.ask(ctx)
            await asyncio.sleep(0.2)
            rolled_back.set()
            await history.sql(postgres_url, "SELECT setval('questions_id_seq', 1)")
            await asyncio.sleep(10)

    rolled_back = asyncio.Event()
    with pytest.raises(Refusal, match="gone back to an earlier state"):
        await hold()
    assert rolled_back.is_set()
