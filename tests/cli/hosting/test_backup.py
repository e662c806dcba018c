import asyncio
import stat

import pytest

from testbed.standin import polls
from tests.store.history import contents, sql

pytestmark = pytest.mark.sqlite_only


async def test_a_backup_taken_in_a_burst_holds_every_answer_acknowledged_before_it(
    serum, bot, stand_in, ada, channel, tmp_path
):
    acknowledged = set()

    async def keep_answering(poll):
        while True:
            member = channel.guild.add_member()
            assert polls.is_receipt(await polls.vote(member, poll))
            acknowledged.add(member.id)

    async with bot:
        poll = await polls.ask(ada, channel)
        crowd = asyncio.gather(*(keep_answering(poll) for _ in range(5)))
        while len(acknowledged) < 20 and not crowd.done():
            await asyncio.sleep(0.01)
        promised = set(acknowledged)
        result = await serum("backup", "live.bak")
        assert not crowd.done()
        crowd.cancel()

    assert result.exit_code == 0
    assert stat.S_IMODE((tmp_path / "live.bak").stat().st_mode) == 0o600
    saved = await sql("sqlite:///live.bak", "SELECT user_id FROM answers")
    assert promised <= {user_id for (user_id,) in saved}


async def test_a_restore_after_a_crash_ignores_the_stale_log_and_the_bot_goes_on(
    serum, bot, ada, channel, tmp_path
):
    voters = [channel.guild.add_member() for _ in range(5)]
    async with bot:
        poll = await polls.ask(ada, channel)
        for voter in voters[:3]:
            await polls.vote(voter, poll)
        await serum("backup", "good.bak")
        for voter in voters[3:]:
            await polls.vote(voter, poll)
        forgotten = await polls.ask(ada, channel, "Asked after the backup?")
        assert "Stop it first" in (await serum("restore", "good.bak")).stderr
        await bot.kill()
        assert (tmp_path / "serum.db-wal").stat().st_size

        assert (await serum("restore", "good.bak")).exit_code == 0
        assert await contents("sqlite:///serum.db") == await contents("sqlite:///good.bak")
        (aside,) = tmp_path.glob("serum.db.replaced.*.bak")
        assert await sql(f"sqlite:///{aside}", "SELECT count(*) FROM answers") == [(5,)]

        await bot.start()
        await ada.slash(channel, "close").reply()
        assert polls.answers_counted(await polls.announcement(poll)) == 3
        await polls.ask(ada, channel, "Asked after the restore?")
        assert "no longer works" in (await ada.click(forgotten, "Answer").reply()).text


@pytest.mark.parametrize("remains", [None, b"not a database" * 100])
async def test_a_lost_or_ruined_database_can_be_restored(serum, filled, tmp_path, remains):
    await serum("backup", "good.bak")
    await sql("sqlite:///serum.db", "UPDATE questions SET in_doubt = true WHERE state = 'open'")
    before = await contents("sqlite:///serum.db")
    (tmp_path / "serum.db").unlink()
    (tmp_path / "serum.db-wal").write_bytes(b"stale" * 1000)
    if remains:
        (tmp_path / "serum.db").write_bytes(remains)
    assert (await serum("restore", "good.bak")).exit_code == 0
    assert not (tmp_path / "serum.db-wal").exists()
    assert await contents("sqlite:///serum.db") == before
    assert (await serum("doctor")).exit_code == 0


@pytest.mark.parametrize("keep", [0, 0.5])
async def test_a_bad_backup_replaces_nothing(serum, filled, tmp_path, keep):
    whole = (tmp_path / "serum.db").read_bytes()
    (tmp_path / "cut.bak").write_bytes(whole[: int(len(whole) * keep)])
    result = await serum("restore", "cut.bak")
    assert result.exit_code == 1
    assert "cut.bak" in result.stderr
    assert (tmp_path / "serum.db").read_bytes() == whole


@pytest.mark.parametrize("folder", ["backups", "backups/"])
async def test_a_missing_folder_is_not_taken_for_a_file(serum, filled, tmp_path, folder):
    assert "There is no folder backups" in (await serum("backup", folder)).stderr
    assert not (tmp_path / "backups").exists()


@pytest.mark.parametrize("folder", [None, "50% of my #1 backups?"])
async def test_a_backup_without_a_name_is_dated(serum, filled, tmp_path, folder):
    place = tmp_path / (folder or "")
    place.mkdir(exist_ok=True)
    result = await serum("backup", *filter(None, [folder]))
    (backup,) = place.glob("serum.db.2*Z.bak")
    assert backup.name in result.stdout
    assert (await serum("restore", backup)).exit_code == 0


@pytest.mark.parametrize(
    ("target", "cause"),
    [("serum.db", "already exists"), ("nowhere/x.bak", "Could not write in the folder nowhere")],
)
async def test_a_bad_target_is_refused(serum, filled, target, cause):
    result = await serum("backup", target)
    assert result.exit_code == 1
    assert cause in result.stderr


async def test_a_damaged_database_yields_no_backup(serum, filled, tmp_path):
    ruin = "UPDATE sqlite_master SET sql = replace(sql, 'guilds', 'gone') WHERE name = 'seasons'"
    await sql("sqlite:///serum.db", "PRAGMA writable_schema=ON", ruin)
    result = await serum("backup", "x.bak")
    assert "is damaged" in result.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["serum.db"]


@pytest.mark.parametrize("url", ["sqlite:///serum.db", "sqlite:///not-made-yet/serum.db"])
async def test_backing_up_creates_no_database(serum, tmp_path, url):
    assert "There is no database" in (await serum("backup", DATABASE_URL=url)).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
async def test_postgresql_is_left_to_its_own_tools(serum, command, tool):
    result = await serum(command, __file__, DATABASE_URL="postgresql://me:hunter2@localhost/serum")
    assert result.exit_code == 1
    assert tool in result.stderr
    assert "hunter2" not in result.output
