"""An erasure holds through any restore, and the copies that it cannot reach do not last."""

import os
import shutil
import stat
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.cli.environment import read_environment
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


@pytest.mark.parametrize("home", ["writable", "read-only"])
def test_postgresql_needs_no_writable_folder(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / home))
    monkeypatch.setenv("DATABASE_URL", "postgresql://serum@localhost/serum")
    monkeypatch.delenv("ERASURES_FILE", raising=False)
    assert read_environment().erasures_file == Path("serum.erasures")
    monkeypatch.setattr(os, "access", lambda path, _: path.endswith("writable"))  # Root always may.
    expected = tmp_path / home / "serum.erasures" if home == "writable" else None
    assert read_environment().erasures_file == expected


@pytest.mark.sqlite_only
async def test_an_erasure_is_confirmed_and_listed_later_if_its_disk_is_away(database_url, tmp_path):
    async with history.context(database_url) as ctx:
        await history.play(ctx)
        ctx.erasures_file = tmp_path / "not-mounted" / "serum.erasures"
        assert await privacy.erase(ctx, await history.actor(ctx, GONE), everywhere=False) is None
        await listing(ctx, tmp_path)
    assert " erase " in ctx.erasures_file.read_text()


@pytest.mark.both_databases
async def test_the_list_forgets_after_180_days(database_url, tmp_path):
    file, others = tmp_path / "serum.erasures", tmp_path / "another process.erasures"
    now = first = datetime.now(UTC)
    async with history.context(database_url) as played:
        ctx = Context(played.database, lambda: now, None, file)
        await privacy.erase(ctx, await history.actor(ctx, RETURNED), everywhere=False)
        await history.play(played)
        now += timedelta(days=100)
        await privacy.hide(ctx, await history.actor(ctx, HIDDEN), hidden=True)
        shutil.copy(file, others)
        assert timedelta(days=179) < ctx.scrubber.due - first <= timedelta(days=180)
        for kept in (["hide"], []):
            now = ctx.scrubber.due
            await ctx.scrubber.run()
            assert file.read_text().split()[1::3] == kept
            assert len(await sql(database_url, "SELECT * FROM erasures")) == len(kept)
        assert now - first <= timedelta(days=280)
        assert await privacy.catch_up(Context(ctx.database, ctx.now, None, others)) == 0
    assert await players(database_url) == {user_id: user_id == HIDDEN for user_id in MEMBERS}


@pytest.mark.sqlite_only
async def test_serums_own_copies_go_on_time_and_the_hosts_stay(serum, filled, tmp_path):
    await serum("backup")
    (own,) = tmp_path.glob("*.bak")
    await serum("restore", own)
    (replaced,) = tmp_path.glob("*.replaced.*.bak")
    names = (
        "serum.db.renamed.bak",
        f"{replaced.name}.keep",
        "serum.db.x.until-99999999T999999Z.bak",
    )
    kept = [shutil.copy(replaced, tmp_path / name) for name in names]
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
    assert set(tmp_path.glob("*.bak*")) == {own, *kept}
