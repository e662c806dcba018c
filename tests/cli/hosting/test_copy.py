import pytest

from bot.services.servers import privacy
from bot.store import transfer
from testbed.standin import polls
from tests.store import history
from tests.store.history import contents, sql

pytestmark = pytest.mark.sqlite_only


async def test_every_row_arrives_and_no_id_comes_back(
    serum, filled, database_url, postgres_url, monkeypatch
):
    monkeypatch.setattr(transfer, "ROWS_AT_ONCE", 7)
    async with history.context(database_url) as ctx:
        deleted = await history.ask(ctx)
    await sql(database_url, f"DELETE FROM questions WHERE id = {deleted.id}")
    before = await contents(database_url)
    assert all(before.values())

    result = await serum("copy", postgres_url)

    assert f"Copied {sum(map(len, before.values()))} rows" in result.stdout
    assert await contents(postgres_url) == before == await contents(database_url)
    async with history.context(postgres_url) as ctx:
        assert (await history.play(ctx, history.Kind.FORECAST)).id == deleted.id + 1
    assert (await serum("doctor", DATABASE_URL=postgres_url)).exit_code == 0


async def test_a_poll_opened_on_sqlite_closes_on_postgresql(serum, bot, ada, channel, postgres_url):
    async with bot:
        poll = await polls.ask(ada, channel)
        for _ in range(3):
            await polls.vote(channel.guild.add_member(), poll)
        assert "A bot is using" in (await serum("copy", postgres_url)).stderr
        await bot.kill()
        assert (await serum("copy", postgres_url)).exit_code == 0

        bot.env["DATABASE_URL"] = postgres_url
        await bot.start()
        assert polls.is_receipt(await polls.vote(ada, poll))
        await ada.slash(channel, "close").reply()
        assert polls.answers_counted(await polls.announcement(poll)) == 4


async def test_a_target_that_is_not_empty_is_left_alone(serum, filled, postgres_url):
    async with history.context(postgres_url) as ctx:
        await history.ask(ctx)
    before = await contents(postgres_url)
    result = await serum("copy", postgres_url)
    assert result.exit_code == 1
    assert "is not empty" in result.stderr
    assert "postgresql://" in result.stderr  # As the host wrote it, without the driver's name.
    assert await contents(postgres_url) == before


async def test_a_target_that_a_bot_has_only_been_started_on_is_empty(
    serum, filled, database_url, postgres_url
):
    async with history.context(postgres_url) as ctx:
        await privacy.erase(ctx, await history.actor(ctx), everywhere=True)
    assert (await serum("copy", postgres_url)).exit_code == 0
    assert await contents(postgres_url) == await contents(database_url)


async def test_a_copy_that_differs_is_undone_and_can_be_repeated(serum, filled, postgres_url):
    async with history.context(postgres_url):
        await sql(postgres_url, "ALTER TABLE ledger ALTER points TYPE real")
    assert "The copy of ledger differs" in (await serum("copy", postgres_url)).stderr
    assert not any((await contents(postgres_url)).values())
    await sql(postgres_url, "ALTER TABLE ledger ALTER points TYPE double precision")
    assert (await serum("copy", postgres_url)).exit_code == 0


async def test_only_sqlite_to_postgresql_is_offered(serum, filled):
    postgres = "postgresql://localhost/serum"
    for result in (
        await serum("copy", "sqlite:///other.db"),
        await serum("copy", postgres, DATABASE_URL=postgres),
    ):
        assert result.exit_code == 1
        assert "Leave DATABASE_URL on the SQLite file" in result.stderr
