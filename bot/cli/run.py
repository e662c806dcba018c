"""`serum run`."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress

import click
import discord

from bot.chat.client import Serum
from bot.chat.clock import Clock
from bot.chat.interactions import internals
from bot.cli.environment import Environment, read_environment
from bot.cli.first_start import with_token
from bot.cli.interpreter import run_loop, tune_interpreter
from bot.cli.login import log_in, point_at_discord
from bot.cli.logs import start_logging
from bot.cli.stored import failures_unlogged
from bot.domain.errors import Refusal
from bot.store.claim import claim
from bot.store.database import Database
from bot.store.upkeep import require_writable

log = logging.getLogger(__name__)


@click.command()
def run() -> None:
    """Run the bot on Discord.

    It asks for the bot's token the first time, and saves it in .env. Other settings come from
    that file or the environment; .env.example lists them.
    """
    environment = read_environment()
    point_at_discord(environment)
    environment = with_token(environment)
    start_logging(environment.require_token())
    if environment.erasures_file is None:
        log.warning("No folder can be written. Set ERASURES_FILE, or a restore undoes erasures")
    with suppress(KeyboardInterrupt):
        run_loop(_serve(environment))


async def _serve(environment: Environment) -> None:
    url, shards = environment.database_url, environment.shards
    database, clock = Database(url), Clock()
    require_writable(database)
    async with AsyncExitStack() as stack:
        with failures_unlogged():
            await stack.enter_async_context(claim(database, shards))
            client = Serum(url, shards, environment.rate_limit, clock, environment.erasures_file)
            await stack.enter_async_context(client)
            if environment.metrics_port:
                from bot.chat import metrics  # Its libraries cost memory, so only when asked for.

                await stack.enter_async_context(metrics.serving(client, environment.metrics_port))
            await log_in(client, environment)
        tune_interpreter()
        internals.pace_gateway(client.in_flight.make_room)
        stack.callback(asyncio.create_task(clock.follow(client.scheduler.wake)).cancel)
        stopping = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # On Windows, Ctrl+C raises instead.
                asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        connection = asyncio.create_task(client.connect())
        connection.add_done_callback(lambda _: stopping.set())
        await stopping.wait()
        if connection.done():
            _raise_cause(connection)
        await client.close()
        connection.cancel()


def _raise_cause(connection: asyncio.Task[None]) -> None:
    try:
        connection.result()
    except discord.ConnectionClosed as error:
        advice = " Raise SHARD_COUNT: a shard takes 2,500 servers." if error.code == 4011 else ""
        raise Refusal(f"Discord closed the connection with code {error.code}.{advice}") from None
