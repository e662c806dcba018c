"""Brings a database up to this release's format.

Alembic is imported only for an upgrade, so a bot on a new or current database never loads it.
"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, String, Table, func, insert, inspect, select

from bot.domain.errors import Refusal
from bot.store import backups, counters, upkeep
from bot.store.claim import LOCK_SPACE
from bot.store.database import Database, Tx
from bot.store.schema import FORMAT, metadata

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

_SHIPPED = Path(__file__).with_name("revisions")  # Where the wheel puts migrations/.
REVISIONS = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[2] / "migrations"
_VERSION = Table(
    "alembic_version",
    MetaData(naming_convention={"pk": "%(table_name)s_pkc"}),  # As Alembic would make it.
    Column("version_num", String(32), primary_key=True),
)
# Every format has these tables. A revision's name proves nothing: many programs use Alembic.
_LANDMARKS = {"questions", "ledger", "standings"}


async def format_of(database: Database) -> str | None:
    """None if it is empty. Refuses another program's or a newer release's, and changes nothing."""
    if database.path and not database.path.exists():
        return None
    async with database.snapshot() as tx:
        tables, revisions = await tx.run_sync(_contents)
    if not tables:
        return None
    if not (tables >= _LANDMARKS and len(revisions) == 1):
        raise Refusal(
            f"The database at {database} belongs to another program: it has a table named "
            f"{min(tables)}. Serum needs a database of its own, like sqlite:///serum.db."
        )
    if revisions[0] != FORMAT and not _is_known(revisions[0]):
        raise Refusal(
            f"The database at {database} was written by a newer release of Serum "
            f"(format {revisions[0]}). Upgrade Serum, or restore a backup made by this release."
        )
    return revisions[0]


async def migrate(database: Database) -> None:
    if database.path and not database.path.exists():
        database.path.touch(mode=0o600)  # SQLite gives its log files the same mode.
    found = await format_of(database)
    if database.path:
        upkeep.make_private(database.path)
        async with database.exclusive() as tx:
            await tx.exec_driver_sql("PRAGMA journal_mode=WAL")
    if found == FORMAT:
        return
    if not (database.path and found):
        # One statement of an upgrade can take minutes.
        async with Database(database.url, patience=None) as patient:
            await _upgrade(patient)
        return
    backup = backups.passing_name(database.path, f"format-{found}")
    await backups.back_up(database, backup)
    try:
        await _upgrade(database)
    except Exception:
        backup.unlink()  # Nothing changed, and a copy at each restart would fill the disk.
        raise
    log.info("Upgraded the database to format %s. The way back is %s", FORMAT, backup)


async def _upgrade(database: Database) -> None:
    async with database.exclusive() as tx:
        try:
            await (_upgrade_sqlite if database.is_sqlite else _upgrade_postgresql)(tx)
            await tx.commit()
        finally:
            await tx.invalidate()  # Its foreign keys may be off, so it must not be used again.


async def _upgrade_sqlite(tx: Tx) -> None:
    """Alembic alters a table by dropping it, which would take its children and its counter."""
    await tx.exec_driver_sql("PRAGMA foreign_keys=OFF")
    await tx.exec_driver_sql("BEGIN IMMEDIATE")
    tables, _ = await tx.run_sync(_contents)
    given_out = await counters.read(tx) if tables else {}
    await tx.run_sync(_create_or_upgrade)
    await counters.advance(tx, given_out)
    if await upkeep.table_with_orphans(tx):
        raise Refusal("The upgrade would have broken the database, so it was left as it was.")


async def _upgrade_postgresql(tx: Tx) -> None:
    """Processes that start together take turns."""
    await tx.execute(select(func.pg_advisory_xact_lock(LOCK_SPACE, -1)))
    await tx.run_sync(_create_or_upgrade)


def _contents(connection: Connection) -> tuple[set[str], list[str]]:
    tables = set(inspect(connection).get_table_names())
    return tables, list(connection.scalars(select(_VERSION))) if _VERSION.name in tables else []


def _create_or_upgrade(connection: Connection) -> None:
    tables, _ = _contents(connection)
    if tables:
        run_revisions(connection)
        return
    metadata.create_all(connection)
    _VERSION.create(connection)
    connection.execute(insert(_VERSION).values(version_num=FORMAT))


def run_revisions(connection: Connection) -> None:
    from alembic import command

    command.upgrade(_config(connection), "head")


def _is_known(revision: str) -> bool:
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return any(script.revision == revision for script in scripts)


def _config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(REVISIONS).replace("%", "%%"))
    return config
