"""The bot's database, as commands open it."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime

from bot.cli.environment import read_environment
from bot.domain.deliveries import Shards
from bot.domain.errors import Refusal, StorageUnavailable
from bot.services.context import Context
from bot.store.claim import claim
from bot.store.database import Database
from bot.store.migrate import format_of
from bot.store.schema import FORMAT
from bot.store.upkeep import require_writable


@contextmanager
def failures_unlogged() -> Iterator[None]:
    """A failure that ends a command is printed on the way out, so logging it would say it twice."""
    log = logging.getLogger(Database.__module__)
    before, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = before


@asynccontextmanager
async def opened(*, any_format: bool = False) -> AsyncIterator[Context]:
    """Creates nothing and upgrades nothing: that is for `serum run`, which holds the lock."""
    environment = read_environment()
    async with Database(environment.database_url) as database:
        with failures_unlogged():
            found = await format_of(database)
            if found is None:
                raise Refusal(f"There is no database at {database} yet. `serum run` creates it.")
            if found != FORMAT and not any_format:
                raise Refusal(
                    f"The database at {database} needs an upgrade. `serum run` applies it."
                )
            yield Context(database, lambda: datetime.now(UTC), None, environment.erasures_file)


@asynccontextmanager
async def to_ourselves(url: str, shard_count: int) -> AsyncIterator[None]:
    """Refuses a database that a bot is using, and keeps one from starting meanwhile."""
    async with Database(url) as database, AsyncExitStack() as stack:
        require_writable(database)
        every_shard = Shards(shard_count, tuple(range(shard_count)))
        try:
            await stack.enter_async_context(claim(database, every_shard))
        except StorageUnavailable:
            raise
        except Refusal:
            raise Refusal(f"A bot is using {database}. Stop it first.") from None
        yield
