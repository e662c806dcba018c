"""Ways around what discord.py does by default, where a burst would pay for it.

They lean on its internals, which is why pyproject.toml holds it to one minor version.
"""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context

EPHEMERAL = discord.MessageFlags(ephemeral=True).value

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


async def respond(
    interaction: discord.Interaction[Any], kind: discord.InteractionResponseType, data: object
) -> None:
    """Send a first response. `interaction.response` would have it sent back, and parse it."""
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": kind.value, "data": data}
    await async_context.get().request(route, interaction._session, payload=payload)


def skip_public_messages(client: discord.Client) -> None:
    """Leave `interaction.message` empty unless it is private: a press brings the whole poll."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(event: Any) -> None:
        if "message" in event and not event["message"].get("flags", 0) & EPHEMERAL:
            del event["message"]
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_less


def pace_gateway(make_room: Callable[[], Awaitable[None]]) -> None:
    """Make every shard in this process wait for room before it reads its next event."""
    read = DiscordWebSocket.poll_event

    async def read_in_turn(self: DiscordWebSocket) -> None:
        await make_room()
        await read(self)

    DiscordWebSocket.poll_event = read_in_turn  # type: ignore[method-assign]
