"""Brings a database up to this release's format."""

import logging
from datetime import UTC, datetime

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.domain.errors import Refusal
from bot.store.claim import LOCK_SPACE
from bot.store.database import Database
from bot.store.upkeep import back_up

log = logging.getLogger(__name__)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "migrations:.")
    return config


async def pending_revisions(database: Database) -> tuple[str | None, list[str]]:
    """The database's revision and those that it lacks. One from a newer release is refused."""
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    async with database.read() as tx:
        current = await tx.run_sync(lambda c: MigrationContext.configure(c).get_current_revision())
    if current is None:
        return None, known
    if current not in known:
        raise Refusal(
            f"The database at {database} was written by a newer release of Serum "
            f"(format {current}). Upgrade Serum, or restore a backup made by this release."
        )
    return current, known[: known.index(current)]


async def migrate(database: Database) -> None:
    if database.path and not database.path.exists():
        database.path.touch(mode=0o600)  # SQLite gives its log files the same mode.
    current, pending = await pending_revisions(database)
    if not pending:
        return
    if database.path and current:
        stamp = f"{datetime.now(UTC):%Y%m%dT%H%M%S}"
        backup = database.path.with_name(f"{database.path.name}.format-{current}.{stamp}.bak")
        await back_up(database, backup)
        log.info("Backed up the database to %s before upgrading it", backup)
    async with database.exclusive() as tx:
        try:
            await tx.run_sync(_upgrade)
        finally:
            await tx.invalidate()  # Its foreign keys are off, so it must not be used again.


def _upgrade(connection: Connection) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        # Alembic alters a SQLite table by dropping it, which would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # Processes that start together take turns.
        connection.execute(select(func.pg_advisory_xact_lock(LOCK_SPACE, -1)))
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("The upgrade would have broken the database, so it was left as it was.")
    connection.commit()
