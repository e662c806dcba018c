"""The bot's database, opened by a command that runs beside the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from bot.cli.environment import read_environment
from bot.domain.errors import Refusal
from bot.services.context import Context
from bot.store.database import Database
from bot.store.migrate import pending_revisions


@asynccontextmanager
async def opened(*, any_format: bool = False) -> AsyncIterator[Context]:
    """Creates nothing and upgrades nothing: that is for `serum run`, which holds the lock."""
    database = Database(read_environment().database_url)
    try:
        if database.path and not database.path.exists():
            raise Refusal(f"There is no database at {database}. `serum run` creates it.")
        if not any_format and (await pending_revisions(database))[1]:
            raise Refusal(f"The database at {database} needs an upgrade. `serum run` applies it.")
        yield Context(database, lambda: datetime.now(UTC))
    finally:
        await database.close()
