"""`serum doctor`."""

import asyncio
from collections.abc import Awaitable
from pathlib import Path

import click
import discord

from bot.cli.environment import Environment, read_environment
from bot.cli.login import log_in, point_at_discord
from bot.cli.stored import failures_unlogged, opened, to_ourselves
from bot.cli.terminal import cause_of, printable
from bot.domain.errors import Refusal
from bot.services.context import Context
from bot.services.scores import auditing
from bot.store import audit, upkeep
from bot.store.database import Database
from bot.store.migrate import format_of
from bot.store.schema import FORMAT

STUCK_AFTER = 3  # Failed attempts in a row.
EXAMPLES = 5


@click.command()
@click.option("--repair", is_flag=True, help="Rebuild wrong totals. Stop the bot first.")
def doctor(repair: bool) -> None:
    """Check the settings, the token and the database. It is safe beside a running bot.

    Exits with 1 if it finds a problem.
    """
    with failures_unlogged():
        if not asyncio.run(_examine(repair)):
            raise click.exceptions.Exit(1)


async def _examine(repair: bool) -> bool:
    if not await _check("Settings", _settings()):
        return False
    environment = read_environment()
    is_fine = await _check("Token", _token(environment))
    async with Database(environment.database_url) as database:
        if not await _check("Database", _database(database)):
            return False
        if database.path and database.path.exists():
            is_fine &= await _check("File modes", _modes(database.path))
        if await format_of(database) != FORMAT:
            return is_fine
    async with opened() as ctx:
        is_fine &= await _check("Deliveries", _deliveries(ctx))
        return await _check("Totals", _totals(ctx, environment, repair)) and is_fine


async def _check(subject: str, finding: Awaitable[str]) -> bool:
    """Print a line for a check, which says what it found or raises a Refusal."""
    try:
        words, is_fine = await finding, True
    except (Refusal, OSError) as error:
        words, is_fine = cause_of(error), False
    mark = click.style("ok     ", fg="green") if is_fine else click.style("PROBLEM", fg="red")
    click.echo(f"{mark} {subject:<10} {printable(words)}")
    return is_fine


async def _settings() -> str:
    environment = read_environment()
    Database(environment.database_url)  # Refuses a malformed URL.
    shards, port = environment.shards, environment.metrics_port
    metrics = f"on port {port}" if port else "off"
    return f"This process runs {len(shards.ids)} of {shards.count} shard(s). Metrics are {metrics}."


async def _token(environment: Environment) -> str:
    point_at_discord(environment)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        logins_left = await log_in(client, environment)
    if client.application and client.application.interactions_endpoint_url:
        raise Refusal(
            "Discord sends this bot's commands elsewhere. Clear Interactions Endpoint URL "
            "on the application's General Information page."
        )
    return f"Discord knows it as {client.user}, with {logins_left:,} logins left today."


async def _database(database: Database) -> str:
    upkeep.require_writable(database)
    found = await format_of(database)
    if found is None:
        return f"There is none at {database} yet. `serum run` creates it."
    state = "reachable"
    if database.is_sqlite:
        await upkeep.require_sound(database)
        state = "sound"
    upgrade = f" `serum run` upgrades it to {FORMAT}." if found != FORMAT else ""
    return f"{database} is {state}, in format {found}.{upgrade}"


async def _modes(path: Path) -> str:
    if exposed := upkeep.exposed_files(path):
        raise Refusal(f"Other users can open it. Run: chmod 600 {' '.join(map(str, exposed))}")
    return "Only its owner can open the database."


async def _deliveries(ctx: Context) -> str:
    stuck = await ctx.fetch(audit.stuck_channels, STUCK_AFTER)
    if not stuck:
        return "No message keeps failing."
    examples = "; ".join(
        f"channel {each.channel_id} of server {each.guild_id}, {each.failures} times"
        for each in stuck[:EXAMPLES]
    )
    raise Refusal(
        f"Messages keep failing in {len(stuck):,} channel(s): {examples}. "
        "/settings in such a channel names any permission that Serum lacks."
    )


async def _totals(ctx: Context, environment: Environment, repair: bool) -> str:
    found = await auditing.check_totals(ctx)
    done = ""
    if repair and found.wrong:
        async with to_ourselves(environment.database_url, environment.shards.count):
            await auditing.repair(ctx, found)
        done = f"Rebuilt those of {found.count_wrong():,} member(s). "
        found = await auditing.check_totals(ctx)
    if found.wrong:
        servers = ", ".join(map(str, list(found.wrong)[:EXAMPLES]))
        raise Refusal(
            f"{done}Those of {found.count_wrong():,} member(s) differ from the ledger, in "
            f"{len(found.wrong):,} server(s): {servers}. "
            "Stop the bot and run: serum doctor --repair"
        )
    return f"{done}Those of {found.checked:,} member(s) equal the ledger's sums."
