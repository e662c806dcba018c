"""An erasure holds through any restore, and the copies that it cannot reach do not last."""

import shutil
import stat
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from bot.services import deadlines
from bot.services.context import Context
from bot.services.servers import privacy
from bot.store import backups
from bot.store.database import Database
from tests.cli.hosting.test_restore import erase, lose
from tests.store import history
from tests.store.history import MEMBERS, sql

GONE, HIDDEN, UNDECIDED, RETURNED = MEMBERS[:4]


async def listing(ctx, folder):
    ctx.erasures_file = folder / "serum.erasures"
    return await privacy.catch_up(ctx)


async def players(url):
    return dict(await sql(url, "SELECT user_id, hidden FROM members WHERE user_id > 0"))


@pytest.mark.sqlite_only
@pytest.mark.parametrize("old", ["lost", "damaged", "at hand", "at hand without its list"])
async def test_erasures_and_hidings_are_repeated(serum, database_url, tmp_path, old):
    async with history.context(database_url) as ctx:
        await listing(ctx, tmp_path)
        await history.play(ctx)
        await privacy.erase(ctx, await history.actor(ctx, RETURNED), everywhere=False)
        await history.play(ctx)
        await serum("backup", "good.bak")
        with ctx.erasures_file.open("a") as listed:
            listed.write("2027-01-01T12:00:00.000000+00:00 era")  # A crash cut it short.
        await privacy.erase(ctx, await history.actor(ctx, GONE), everywhere=True)
        for user_id, hidden in ((HIDDEN, True), (UNDECIDED, True), (UNDECIDED, False)):
            await privacy.hide(ctx, await history.actor(ctx, user_id), hidden=hidden)
    expected = {user_id: user_id == HIDDEN for user_id in MEMBERS if user_id != GONE}
    assert await players(database_url) == expected
    assert stat.S_IMODE(ctx.erasures_file.stat().st_mode) == 0o600
    assert not [n for n in (history.GUILD, *MEMBERS) if str(n) in ctx.erasures_file.read_text()]

    if old == "lost":
        lose(tmp_path)
    elif old == "damaged":
        (tmp_path / "serum.db").write_bytes(b"not a database" * 100)
    elif old == "at hand without its list":
        ctx.erasures_file.unlink()
    assert "1 erasure(s)" in (await serum("restore", "good.bak")).stdout
    assert await players(database_url) == expected
    assert GONE.to_bytes(8) not in (tmp_path / "serum.db").read_bytes()
    async with history.context(database_url) as ctx:
        await history.play(ctx)  # They come back, and are not erased at every start.
        assert await listing(ctx, tmp_path) == 0
    assert GONE in await players(database_url)


@pytest.mark.skipif(not shutil.which("pg_dump"), reason="needs pg_dump and pg_restore")
async def test_a_start_repeats_them_after_postgresqls_own_restore(bot, ada, channel, postgres_url):
    bot.env["DATABASE_URL"] = postgres_url
    async with bot:
        await ada.slash(channel, "ask", question="Mine?").reply()
        dump = subprocess.check_output(["pg_dump", "--format=custom", postgres_url])
        await erase(ada, channel)
        await bot.kill()
        subprocess.run(["pg_restore", "--clean", "-d", postgres_url], input=dump, check=True)
        assert await sql(postgres_url, "SELECT author_id FROM questions") == [(ada.id,)]
        await bot.start()
    assert await sql(postgres_url, "SELECT author_id FROM questions") == [(None,)]


@pytest.mark.sqlite_only
async def test_a_list_that_cannot_be_written_stops_the_start(bot):
    bot.env["ERASURES_FILE"] = "not-mounted/serum.erasures"
    await bot.launch()
    assert await bot.exited() == 1
    assert "Could not write the list of erasures, not-mounted" in bot.log


@pytest.mark.sqlite_only
async def test_serums_own_copies_go_on_time_and_the_hosts_stay(serum, filled, tmp_path):
    await serum("backup")
    (own,) = tmp_path.glob("*.bak")
    await serum("restore", own)
    (replaced,) = tmp_path.glob("*.replaced.*.bak")
    kept = shutil.copy(replaced, tmp_path / "serum.db.renamed.bak")
    cut_short = tmp_path / f"{backups.passing_name(tmp_path / 'serum.db', 'unfinished').name}-x"
    cut_short.mkdir()
    shutil.copy(own, cut_short / "copy.db")

    later = timedelta(0)
    async with Database("sqlite:///serum.db") as database:
        ctx = Context(database, lambda: datetime.now(UTC) + later)
        assert await privacy.erase(ctx, await history.actor(ctx), everywhere=False) is None
        assert replaced.exists()
        assert ctx.scrubber.due - datetime.now(UTC) > timedelta(days=29)
        later = timedelta(days=30)
        assert (await deadlines.advance(ctx)).must_scrub
        await ctx.scrubber.run()
    assert set(tmp_path.glob("*.bak*")) == {own, kept}
