"""At each start, asks Discord whether a question with no result here has been announced there.

That is so after a restore, and nothing in a database can tell that it has been rolled back.
Where a restore is known of, a channel that cannot be read counts as a yes.
"""

import asyncio
import logging

import aiohttp
import discord

from bot.chat.delivery.pacer import Pacer
from bot.chat.delivery.sending import Channel
from bot.chat.interactions.base_client import BaseClient
from bot.chat.interactions.rejections import describe
from bot.chat.interactions.sealing import is_stale
from bot.chat.ui.actions import Action
from bot.chat.ui.rendering import buttons_of
from bot.chat.ui.submits import read_id
from bot.domain.questions import State
from bot.services import aftermath
from bot.services.aftermath import Undecided

log = logging.getLogger(__name__)

PATIENCE, PAUSE = 10.0, 5.0  # Seconds for a request, and before a failed look is repeated.
_LATEST, _WITHOUT_CARD = 100, 1_000  # How many messages are read, 100 to a request.


class Aftermath:
    """Nothing is scored or posted in a channel until it has had its look."""

    def __init__(self, client: BaseClient, pacer: Pacer) -> None:
        self._client, self._pacer = client, pacer
        self._queue = asyncio.Lock()
        self.unchecked: dict[int, list[Undecided]] = {}  # By channel.

    async def load(self, *, restored: bool) -> None:
        """Before members can close anything."""
        for each in await aftermath.begin(self._client.ctx, restored=restored):
            self.unchecked.setdefault(each.shown_by.channel_id, []).append(each)

    async def look(self, channel_id: int) -> None:
        try:
            if asked := self.unchecked.get(channel_id):
                await self._check(self._client.get_partial_messageable(channel_id), asked)
                del self.unchecked[channel_id]
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            cause = describe(error) if isinstance(error, discord.HTTPException) else "no answer"
            log.warning("Could not read channel %d (%s), so its results wait", channel_id, cause)
            self.unchecked[channel_id] = self.unchecked.pop(channel_id)  # To the back.
            await asyncio.sleep(PAUSE)

    async def _check(self, channel: Channel, asked: list[Undecided]) -> None:
        latest = await self._read(channel, _LATEST)  # A result precedes the edit of its card.
        for each in asked:
            card_id, first = each.shown_by.message_id or 0, each.questions[0]
            since = [message for message in latest if message.id >= card_id]
            is_closing = first.state is State.CLOSING  # Its card may then say closed already.
            if card_id and len(since) == _LATEST:
                card = [] if is_closing else await self._read(channel, 1, card_id + 1)
                is_there = card_id in (message.id for message in card)
                since += card if is_there else await self._read(channel, _WITHOUT_CARD)
            if is_closing:
                since = [message for message in since if message.id > card_id > 0]
            if (first.in_doubt and not latest) or await _is_announced(self._client, each, since):
                await aftermath.end_quietly(self._client.ctx, each)
            elif first.in_doubt:
                await aftermath.clear(self._client.ctx, each)

    async def _read(self, channel: Channel, limit: int, below: int = 0) -> list[discord.Message]:
        """Nothing if Serum may not read it. Without Read Message History, Discord says the same."""
        async with self._queue:  # So that a message never waits behind more than one look.
            await self._pacer.turn()
        messages = channel.history(limit=limit, before=discord.Object(below) if below else None)
        try:
            async with asyncio.timeout(PATIENCE * max(1, limit / _LATEST)):
                return [message async for message in messages]
        except (discord.Forbidden, discord.NotFound):
            return []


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
