"""At each start, asks Discord whether a question that is open here has been announced there.

That is so after a restore, and nothing in a database can tell that it has been rolled back.
"""

import asyncio
import logging
from collections import defaultdict

import aiohttp
import discord

from bot.chat.delivery.pacer import Pacer
from bot.chat.interactions.base_client import BaseClient
from bot.chat.interactions.sealing import is_stale
from bot.chat.ui.actions import Action
from bot.chat.ui.rendering import buttons_of
from bot.chat.ui.submits import read_id
from bot.services import aftermath
from bot.services.aftermath import Undecided

log = logging.getLogger(__name__)

PATIENCE = 10.0  # Seconds for one look. Nothing is closed or posted meanwhile.
_LATEST, _WITHOUT_CARD = 100, 1_000  # How many messages are read.


async def look_back(client: BaseClient, rate_limit: int) -> None:
    await aftermath.doubt_deliveries(client.ctx)
    pacer, by_channel = Pacer(client.ctx.shards, rate_limit), defaultdict(list)
    for each in await aftermath.undecided(client.ctx):
        by_channel[each.shown_by.channel_id].append(each)
    await asyncio.gather(*(_check(client, pacer, *each) for each in by_channel.items()))


async def _check(client: BaseClient, pacer: Pacer, channel_id: int, asked: list[Undecided]) -> None:
    channel = client.get_partial_messageable(channel_id)

    async def read(limit: int) -> list[discord.Message]:
        await pacer.turn()
        async with asyncio.timeout(PATIENCE):
            return [message async for message in channel.history(limit=limit)]

    async def fetch(card_id: int) -> list[discord.Message]:
        await pacer.turn()
        try:
            async with asyncio.timeout(PATIENCE):
                return [await channel.fetch_message(card_id)]
        except discord.NotFound:
            return await read(_WITHOUT_CARD)

    try:
        latest = await read(_LATEST)  # A result precedes the edit of its question's card.
        for each in asked:
            card_id = each.shown_by.message_id or 0
            since = [message for message in latest if message.id >= card_id]
            if card_id and len(since) == _LATEST:
                since += await fetch(card_id)
            if await _is_announced(client, each, since):
                await aftermath.end_quietly(client.ctx, each)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = getattr(error, "code", type(error).__name__)
        log.info("Could not look for earlier results in channel %d (%s)", channel_id, cause)


async def _is_announced(
    client: BaseClient, undecided: Undecided, messages: list[discord.Message]
) -> bool:
    shown = undecided.shown_by
    signs = (Action.QUIZ_RESULTS,) if undecided.quiz else (Action.RESULT, Action.OWN_RESULT)
    own = (message for message in messages if message.author == client.user)
    for custom_id in (button.custom_id or "" for each in own for button in buttons_of(each)):
        action, _, arguments = read_id(custom_id)
        is_sign = action in signs and arguments.partition(":")[0] == str(shown.id)
        if is_sign and not await is_stale(client.ctx, shown.guild_id, custom_id, ()):
            return True
    return False
