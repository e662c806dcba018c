import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import migrations
from bot.domain.errors import Refusal, StorageUnavailable
from bot.store import migrate as migrating
from bot.store.database import Database
from bot.store.schema import metadata
from tests.store import history
from tests.store.history import contents, sql

pytestmark = pytest.mark.sqlite_only

ALTER_PARENTS = """
    with op.batch_alter_table("guilds", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.Text()))
    keep_ids = {"sqlite_autoincrement": True}
    with op.batch_alter_table("questions", recreate="always", table_kwargs=keep_ids) as table:
        table.add_column(sa.Column("colour", sa.Text()))
"""


@pytest.fixture(params=["database_url", "postgres_url"])
def either_url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Become a release with one more revision, which has this body."""

    def become(body):
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "next")
        last = max(folder.glob("versions/*.py")).name.partition("_")[0]
        (folder / "versions" / "9000_made_up.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9000', '{last}'\ndef upgrade():{body}"
        )
        monkeypatch.setattr(migrating, "REVISIONS", folder)
        monkeypatch.setattr(migrating, "FORMAT", "9000")

    return become


async def migrate(url):
    async with Database(url) as database:
        await migrating.migrate(database)


async def run_every_revision(url):
    """A new database is made straight from the schema, so `migrate` would run none."""
    async with Database(url) as database, database.write() as tx:
        await tx.run_sync(migrating.run_revisions)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def test_the_revisions_build_the_schema_that_the_code_uses(either_url):
    await run_every_revision(either_url)
    async with Database(either_url) as database, database.read() as tx:
        assert await migrating.format_of(database) == migrating.FORMAT
        context = await tx.run_sync(MigrationContext.configure)
        assert await tx.run_sync(lambda _: compare_metadata(context, metadata)) == []


async def test_the_revisions_keep_the_table_options_that_alembic_does_not_compare(database_url):
    await run_every_revision(database_url)
    made = dict(await sql(database_url, "SELECT name, sql FROM sqlite_master"))
    for name, table in metadata.tables.items():
        options = table.dialect_options["sqlite"]
        assert ("AUTOINCREMENT" in made[name]) == options["autoincrement"], name
        assert ("WITHOUT ROWID" not in made[name]) == options["with_rowid"], name


async def test_processes_that_start_together_take_turns(postgres_url):
    await asyncio.gather(*(migrate(postgres_url) for _ in range(3)))
    assert len(await sql(postgres_url, "SELECT * FROM alembic_version")) == 1


async def test_a_new_or_current_database_is_not_backed_up(database_url, tmp_path):
    await migrate(database_url)
    await migrate(database_url)
    assert [file.name for file in tmp_path.iterdir()] == ["serum.db"]
    assert await sql(database_url, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("existing", [False, True])
async def test_only_the_owner_can_open_the_database_and_its_logs(database_url, tmp_path, existing):
    if existing:
        await migrate(database_url)
        (tmp_path / "serum.db").chmod(0o644)
    async with history.context(database_url) as ctx:
        await history.ask(ctx)
        modes = {file.name: mode(file) for file in tmp_path.iterdir()}
    assert modes == dict.fromkeys(["serum.db", "serum.db-wal", "serum.db-shm"], 0o600)


async def test_altering_parent_tables_loses_no_row_and_leaves_a_backup(
    database_url, tmp_path, release
):
    await history.fill(database_url)
    before = await contents(database_url)
    assert all(before.values())
    release(ALTER_PARENTS)
    await migrate(database_url)

    assert await sql(database_url, "SELECT DISTINCT motto, colour FROM guilds, questions")
    assert await contents(database_url) == before
    (backup,) = tmp_path.glob("serum.db.format-*.bak")
    assert mode(backup) == 0o600
    assert await contents(f"sqlite:///{backup}") == before
    assert await sql(f"sqlite:///{backup}", "SELECT * FROM alembic_version") != [("9000",)]


async def test_after_an_upgrade_deletions_cascade_and_no_id_comes_back(database_url, release):
    await history.fill(database_url)
    [(highest,)] = await sql(database_url, "SELECT max(id) FROM questions")
    await sql(database_url, f"DELETE FROM questions WHERE id = {highest}")
    release(ALTER_PARENTS)
    async with history.context(database_url) as ctx:
        assert (await history.ask(ctx)).id == highest + 1
        async with ctx.write() as tx:
            await tx.exec_driver_sql("DELETE FROM guilds")
            await tx.exec_driver_sql("DELETE FROM erasures")  # They belong to no server.
    assert not any((await contents(database_url)).values())


@pytest.mark.parametrize(
    ("ending", "error"),
    [("op.execute('DELETE FROM guilds')", Refusal), ("1 / 0", ZeroDivisionError)],
)
async def test_a_failed_upgrade_changes_nothing(database_url, tmp_path, release, ending, error):
    await history.fill(database_url)
    before = await contents(database_url), await sql(database_url, "SELECT * FROM sqlite_master")
    release(f"{ALTER_PARENTS}    {ending}")
    with pytest.raises(error):
        await migrate(database_url)
    after = await contents(database_url), await sql(database_url, "SELECT * FROM sqlite_master")
    assert after == before
    assert not list(tmp_path.glob("*.bak"))


async def test_a_newer_format_is_refused(either_url):
    await migrate(either_url)
    await sql(either_url, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(Refusal, match=r"newer release of Serum \(format 9000\)"):
        await migrate(either_url)


@pytest.mark.parametrize("revision", [None, "0001", "ae1027a6acf"])
async def test_another_programs_file_is_refused_untouched(database_url, tmp_path, revision):
    path = tmp_path / "serum.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("CREATE TABLE questions (title)")
        if revision:
            other.execute(f"CREATE TABLE alembic_version AS SELECT '{revision}' AS version_num")
    before = path.read_bytes(), mode(path)
    with pytest.raises(Refusal, match="belongs to another program"):
        await migrate(database_url)
    assert (path.read_bytes(), mode(path)) == before


async def test_another_programs_postgresql_database_is_refused(postgres_url):
    await sql(postgres_url, "CREATE TABLE invoices (id int)")
    with pytest.raises(Refusal, match="another program: it has a table named invoices"):
        await migrate(postgres_url)


async def test_a_user_who_may_not_create_tables_is_told_so(postgres_url):
    await sql(postgres_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(StorageUnavailable) as refused:
        await migrate(f"{postgres_url}?role=pg_read_all_data")
    assert "permission denied for schema public" in refused.value.cause


async def test_a_file_that_is_no_database_is_refused_untouched(database_url, tmp_path):
    path = tmp_path / "serum.db"
    path.write_text("question,answer\n" * 100)
    with pytest.raises(StorageUnavailable) as refused:
        await migrate(database_url)
    assert "file is not a database" in refused.value.cause
    assert path.read_text() == "question,answer\n" * 100
