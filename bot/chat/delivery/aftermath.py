"""At each start, asks Discord whether a question with no result here has been announced there.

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
from bot.domain.questions import State
from bot.services import aftermath
from bot.services.aftermath import Undecided

log = logging.getLogger(__name__)

PATIENCE = 10.0  # Seconds for one look.
_LATEST, _WITHOUT_CARD = 100, 1_000  # How many messages are read.


class Aftermath:
    """Nothing is scored in a server, or posted in a channel, until it has had its look."""

    def __init__(self, client: BaseClient, pacer: Pacer) -> None:
        self._client, self._pacer = client, pacer
        self._waiting: dict[int, list[Undecided]] = {}  # By channel.
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def load(self) -> None:
        """Before members can close anything."""
        for each in await aftermath.begin(self._client.ctx):
            self._waiting.setdefault(each.shown_by.channel_id, []).append(each)

    async def look_at_all(self) -> None:
        """One at a time, so that a channel in which something is due never queues behind them."""
        while self._waiting:
            await self.look_at_channel(next(iter(self._waiting)))

    async def look_at_server(self, guild_id: int) -> None:
        shown = (asked[0].shown_by for asked in self._waiting.values())
        channel_ids = [each.channel_id for each in shown if each.guild_id == guild_id]
        await asyncio.gather(*map(self.look_at_channel, channel_ids))

    async def look_at_channel(self, channel_id: int) -> None:
        if channel_id not in self._waiting:
            return
        async with self._turns[channel_id]:
            if asked := self._waiting.get(channel_id):
                await _check(self._client, self._pacer, channel_id, asked)
                del self._waiting[channel_id], self._turns[channel_id]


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
            if each.questions[0].state is State.CLOSING:  # Its card may say closed already.
                since = [message for message in since if message.id > card_id > 0]
            elif card_id and len(since) == _LATEST:
                since += await fetch(card_id)
            if await _is_announced(client, each, since):
                await aftermath.end_quietly(client.ctx, each)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = getattr(error, "code", type(error).__name__)
        log.warning("Could not look for earlier results in channel %d (%s)", channel_id, cause)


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
