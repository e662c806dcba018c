"""`serum restore`."""

import asyncio
from pathlib import Path

import click

from bot.cli.environment import Environment, read_environment
from bot.cli.stored import failures_unlogged, opened, to_ourselves
from bot.cli.terminal import printable
from bot.domain.errors import Refusal
from bot.services.servers import privacy
from bot.store import backups, restoring, upkeep
from bot.store.database import Database
from bot.store.migrate import format_of


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup FILE in the SQLite database's place. Stop the bot first.

    The backup is checked before anything moves, and the database that it replaces is kept.
    """
    environment = read_environment()
    path = Database(environment.database_url).path
    if path is None:
        raise Refusal(
            "PostgreSQL has its own tool for restoring: "
            "pg_restore --dbname=postgresql://user@localhost/serum serum.dump"
        )
    with failures_unlogged():
        asyncio.run(_restore(file, environment, path))


async def _restore(file: Path, environment: Environment, path: Path) -> None:
    listed = environment.erasures_file
    assert listed  # SQLite's always has a place.
    async with to_ourselves(environment.database_url, shard_count=1), backups.at(file) as backup:
        if await format_of(backup) is None:
            raise Refusal(f"{file} is empty. Give a file that `serum backup` wrote.")
        had_list = listed.exists()
        aside, closes = await restoring.restore(backup, path.resolve(), listed)
        click.echo(printable(f"Restored {path} from {file}."))
        async with opened() as ctx:
            erased = await privacy.catch_up(ctx)
            await upkeep.scrub(ctx.database)
    if aside:
        days = backups.WAY_BACK.days
        click.echo(printable(f"The database that it replaced is kept for {days} days as {aside}."))
    click.echo(f"Kept from after the backup: {erased} erasure(s) and {closes or 0} close(s).")
    if closes is None:
        click.echo("Without the old database, polls that have closed since will be cancelled.")
        if not had_list:
            click.echo(printable(f"Put {listed} back if you have it: later erasures are in it."))
