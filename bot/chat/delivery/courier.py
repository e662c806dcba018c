"""Carries out a channel's deliveries. A failure delays a message; it never loses or repeats it."""

import logging
from datetime import timedelta

import aiohttp
import discord

from bot.chat.delivery.aftermath import Aftermath
from bot.chat.delivery.pacer import Pacer
from bot.chat.delivery.parcels import prepare
from bot.chat.delivery.sending import Channel, Sender
from bot.chat.interactions.base_client import BaseClient
from bot.chat.interactions.rejections import describe
from bot.domain.deliveries import Delivery, Queue
from bot.domain.errors import StorageUnavailable
from bot.services import delivering
from bot.services.servers import presence

log = logging.getLogger(__name__)

SOON = timedelta(seconds=2)
RARELY = timedelta(minutes=1)  # Discord bans an address that keeps drawing refusals.

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
# The channel or server is gone, or the thread is archived.
_HOPELESS = {10003, 10004, 50083}
_TOO_MANY_EDITS, _LOCKED_THREAD = 30046, 160005


class Courier:
    def __init__(self, client: BaseClient, rate_limit: int) -> None:
        self._client = client
        self._ctx = client.ctx
        self._pacer = Pacer(client.ctx.shards, rate_limit)
        # Starts keep the same pace, so that a thousand cards are not drawn only to wait.
        self._starts = Pacer(client.ctx.shards, rate_limit)
        self._sender = Sender(client, self._pacer)
        self.aftermath = Aftermath(client, self._pacer)
        self.stopping = False

    async def serve(self, queue: Queue) -> None:
        """Go on for as long as the channel's next delivery is of this queue's sort."""
        while not self.stopping:
            delivery = await delivering.next_for(self._ctx, queue.channel_id)
            if delivery is None or delivery.purpose.is_edit != queue.edits:
                return
            await self._starts.turn()
            try:
                await self._carry_out(delivery)
            except discord.HTTPException as error:
                await self._handle_refusal(delivery, error)
            except (aiohttp.ClientError, OSError) as error:
                await self._postpone(delivery, SOON, type(error).__name__)
            except StorageUnavailable:
                raise
            except Exception:
                log.exception("Could not prepare the %s", delivery.purpose)
                await delivering.postpone(self._ctx, delivery, RARELY, whole_channel=False)

    async def _carry_out(self, delivery: Delivery) -> None:
        parcel = await prepare(self._ctx, delivery)
        # Partial, because archived threads are not in the cache.
        channel = self._client.get_partial_messageable(
            delivery.channel_id, guild_id=delivery.guild_id
        )
        # Even with nothing left to say: a question that was posted and has closed needs its edit.
        message_id = await self._sender.find_earlier_attempt(channel, delivery)
        if message_id is None:
            if parcel is None:
                await delivering.drop(self._ctx, delivery)
                return
            if delivery.purpose.is_edit:
                await self._sender.transmit(channel, delivery, parcel)
                await delivering.note_edited(self._ctx, delivery)
                return
            if not await delivering.note_attempt(self._ctx, delivery):
                return
            try:
                message_id = await self._sender.transmit(channel, delivery, parcel)
            except discord.Forbidden:
                await delivering.note_refused(self._ctx, delivery)
                raise
        await delivering.note_sent(self._ctx, delivery, message_id)
        self._client.counts["messages_delivered"] += 1
        if parcel and parcel.pin:
            await self._pin(channel, message_id)

    async def _pin(self, channel: Channel, message_id: int) -> None:
        await self._pacer.turn()
        try:
            await channel.get_partial_message(message_id).pin()
        except discord.HTTPException as error:
            log.info("Could not pin the leaderboard in channel %d: %s", channel.id, error.text)

    async def _handle_refusal(self, delivery: Delivery, error: discord.HTTPException) -> None:
        reason = describe(error)
        if error.code == _UNKNOWN_MESSAGE and delivery.purpose.is_edit:
            await delivering.note_message_gone(self._ctx, delivery)
        elif error.code == _TOO_MANY_EDITS:
            await delivering.postpone(self._ctx, delivery, RARELY, whole_channel=False)
        elif error.code == _LOCKED_THREAD:
            await self._postpone(delivery, RARELY, reason)
        elif error.code in _HOPELESS or error.status in (400, 404, 413):
            log.warning(
                "Gave up the %s for channel %d: %s", delivery.purpose, delivery.channel_id, reason
            )
            if error.code == _UNKNOWN_CHANNEL:  # It was deleted while the bot was down.
                await presence.note_channel_gone(self._ctx, delivery.guild_id, delivery.channel_id)
            await delivering.drop(self._ctx, delivery)
        else:
            await self._postpone(delivery, RARELY if error.status in (401, 403) else SOON, reason)

    async def _postpone(self, delivery: Delivery, first_wait: timedelta, reason: str) -> None:
        wait = await delivering.postpone(self._ctx, delivery, first_wait, whole_channel=True)
        self._client.counts["delivery_failures"] += 1
        log.warning(
            "Could not deliver the %s to channel %d (%s); trying again in %d s",
            delivery.purpose,
            delivery.channel_id,
            reason,
            wait.total_seconds(),
        )
