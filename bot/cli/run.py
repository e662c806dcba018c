"""`serum run`."""

import asyncio
import gc
import signal
from contextlib import suppress

import aiohttp
import click
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.client import Serum
from bot.cli.environment import WHERE_TO_GET_A_TOKEN, Environment, read_environment
from bot.cli.logs import start_logging
from bot.domain.errors import Refusal
from bot.store.claim import claim
from bot.store.database import Database


@click.command()
def run() -> None:
    """Run the bot on Discord.

    Settings come from the environment or a .env file; .env.example lists them.
    """
    environment = read_environment()
    start_logging(environment.require_token())
    point_at_discord(environment)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(environment))


def point_at_discord(environment: Environment) -> None:
    if environment.api_url:
        discord.http.Route.BASE = environment.api_url.rstrip("/")
    if environment.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(environment.gateway_url)


async def log_in(client: discord.Client, token: str) -> None:
    try:
        await client.login(token)
    except discord.LoginFailure:
        raise Refusal(f"Discord did not accept DISCORD_TOKEN. {WHERE_TO_GET_A_TOKEN}") from None
    except (aiohttp.ClientError, TimeoutError, discord.HTTPException) as error:
        raise Refusal(f"Could not reach Discord at {discord.http.Route.BASE}: {error}") from None


async def _serve(environment: Environment) -> None:
    url, shards = environment.database_url, environment.shards
    async with claim(Database(url), shards), Serum(url, shards) as client:
        await log_in(client, environment.token)
        _calm_garbage_collector()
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


def _calm_garbage_collector() -> None:
    """A burst keeps thousands of objects alive, and each collection would walk them all again."""
    gc.freeze()
    gc.set_threshold(50_000)
