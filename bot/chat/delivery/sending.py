"""Gets one message or edit to Discord, in the best shape that Discord will take."""

import asyncio
import logging
from datetime import timedelta
from enum import Enum, auto
from typing import Any

import discord

from bot.chat.delivery.pacer import Pacer
from bot.chat.delivery.parcels import Parcel
from bot.chat.interactions.base_client import BaseClient
from bot.chat.interactions.rejections import describe, rejects_content
from bot.chat.interactions.sealing import sealed_card
from bot.chat.ui.rendering import has_tracer, render, render_plain
from bot.domain.deliveries import Delivery, Purpose
from bot.wording import language_for

log = logging.getLogger(__name__)

Channel = discord.PartialMessageable

ATTEMPT_SECONDS = 90
CLOCK_MARGIN = timedelta(minutes=2)

_MISSING_PERMISSION = {50013, 160002}


class Shape(Enum):
    KEEPING_FILES = auto()  # An edit that points at the files that its message already has.
    WHOLE = auto()
    BARE = auto()  # No files, and not as a reply.
    PLAIN = auto()  # Nor as a card.


class Sender:
    def __init__(self, client: BaseClient, pacer: Pacer) -> None:
        self._client = client
        self._pacer = pacer

    async def transmit(self, channel: Channel, delivery: Delivery, parcel: Parcel) -> int:
        """Send or edit, and return the message's id."""
        shapes = [Shape.WHOLE, Shape.BARE]
        if delivery.purpose is Purpose.EDIT_QUESTION and parcel.card.has_files:
            shapes.insert(0, Shape.KEEPING_FILES)  # A question's image never changes.
        for shape in shapes:
            try:
                return await self._request(channel, delivery, parcel, shape)
            except discord.HTTPException as error:
                if rejects_content(error):
                    log.warning("Trying the %s another way: %s", delivery.purpose, describe(error))
                elif error.code not in _MISSING_PERMISSION or shape is Shape.BARE:
                    raise
        return await self._request(channel, delivery, parcel, Shape.PLAIN)

    async def _request(
        self, channel: Channel, delivery: Delivery, parcel: Parcel, shape: Shape
    ) -> int:
        language = language_for((await self._client.ctx.settings(delivery.guild_id)).language)
        is_bare = shape in (Shape.BARE, Shape.PLAIN)
        card = parcel.card.without_files() if is_bare else parcel.card
        card = await sealed_card(self._client.ctx, delivery.guild_id, card)
        view: Any
        content, files = None, list[discord.File]()
        if shape is Shape.PLAIN or card.ping:
            content, view = render_plain(card, language, delivery.tracer)
        else:
            view, files = await render(card, language, delivery.tracer)
        message = {"content": content, "view": view, "allowed_mentions": card.mentions}
        target = channel.get_partial_message(parcel.message_id) if parcel.message_id else None
        await self._pacer.turn()  # Last, or requests whose drawing was held up would bunch.
        async with asyncio.timeout(ATTEMPT_SECONDS):
            if target and delivery.purpose.is_edit:
                if shape is not Shape.KEEPING_FILES:
                    message["attachments"] = files
                await target.edit(**message)
                return target.id
            if target and not is_bare:
                message["reference"] = target.to_reference(fail_if_not_exists=False)
            nonce = f"{delivery.id:x}-{delivery.tracer:x}"
            sent: discord.Message = await channel.send(files=files, nonce=nonce, **message)
        return sent.id

    async def find_earlier_attempt(self, channel: Channel, delivery: Delivery) -> int | None:
        """Discord forgets a nonce within minutes, so after an unknown fate, look."""
        if delivery.tried_at is None:
            return None
        latest = channel.history(limit=100)
        around_then = channel.history(limit=500, after=delivery.tried_at - CLOCK_MARGIN)
        for stretch in (latest, around_then):
            seen = 0
            await self._pacer.turn()
            try:
                async for message in stretch:
                    if message.author == self._client.user and has_tracer(message, delivery.tracer):
                        return message.id
                    seen += 1
            except discord.Forbidden:
                seen = 0  # The nonce is the only guard left.
            if seen < 100:
                break
        return None
