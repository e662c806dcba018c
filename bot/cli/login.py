"""Logging in to Discord, with a short message for each way in which that fails."""

import math

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.interactions.rejections import describe
from bot.cli.environment import BadToken, Environment
from bot.domain.errors import Refusal

# Discord resets the token of a bot that connects too often in a day. These are never spent
# on a start, so a crash loop stops short of that, whatever restarts the process.
SPARE_LOGINS = 20
_NETWORK_FAULTS = (aiohttp.ClientError, ConnectionError, TimeoutError)


def point_at_discord(environment: Environment) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if environment.api_url:
        discord.http.Route.BASE = environment.api_url.rstrip("/")
    if environment.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(environment.gateway_url)


async def log_in(client: discord.Client, environment: Environment) -> int:
    """Stops short of the gateway, so it spends none of the day's logins. Returns those left."""
    try:
        await client.login(environment.require_token())
        _, _, limit = await client.http.get_bot_gateway()
    except discord.LoginFailure:
        raise BadToken("Discord did not accept DISCORD_TOKEN.") from None
    except (*_NETWORK_FAULTS, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Refusal(_explained(error)) from None
    if limit["remaining"] < len(environment.shards.ids) + SPARE_LOGINS:
        raise Refusal(
            f"This bot has only {limit['remaining']} of today's {limit['total']:,} logins left, "
            "and Discord resets the token when they run out. Find out why it kept restarting, "
            f"and start it again in {math.ceil(limit['reset_after'] / 3_600_000)} h."
        )
    return limit["remaining"]


def _is_refused_sync(error: discord.HTTPException) -> bool:
    return bool(error.code) and error.status < 500 and error.response.url.name == "commands"


def _explained(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"The certificate of {error.host} could not be verified: {error.certificate_error}. "
            "Check this machine's date and its root certificates. Behind a proxy that opens "
            "TLS, name the proxy's certificate in SSL_CERT_FILE."
        )
    if isinstance(error, discord.HTTPException) and _is_refused_sync(error):
        return (
            f"Discord was reached, but rejected Serum's commands ({describe(error)}). "
            "Upgrade Serum, or report this to its makers."
        )
    # Not the error's own text, which can be a whole web page.
    address, status = discord.http.Route.BASE, getattr(error.__cause__ or error, "status", None)
    reason = f"it answered with status {status}" if status else "there was no answer"
    return f"Could not reach Discord at {address}: {reason}. Check the network, and try again."
