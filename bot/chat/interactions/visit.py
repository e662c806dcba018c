"""One interaction: who made it, and the replies to it."""

import asyncio
import logging
import time
from typing import Any

import discord
from discord import InteractionResponseType as Response
from discord.utils import MISSING

from bot.chat.interactions import internals
from bot.chat.interactions.access import Access
from bot.chat.interactions.base_client import Interaction
from bot.chat.interactions.rejections import describe, rejects_content
from bot.chat.interactions.sealing import sealed_card, sealed_form, sealed_row
from bot.chat.ui.forms import Form
from bot.chat.ui.layout import Button, Card
from bot.chat.ui.rendering import MAX_CONTENT, button_row, private_text, render
from bot.chat.ui.submits import Kept, Typed
from bot.domain.actors import Actor
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.settings import UNDECIDED
from bot.services.servers import welcoming
from bot.wording import Language, Text, language_for, tr, word

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds before a deferral, out of the 3 that Discord allows.
UPLOAD_TIME = 2.0  # With less than this left, a reply with files follows a deferral.

_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value
_PRIVATE = {"flags": internals.EPHEMERAL}


class Visit:
    actor: Actor

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.ctx = interaction.client.ctx
        self.language = language_for(interaction.locale.value)  # For private replies.
        self.typed: Typed | None = None  # What a refusal should keep.
        self.refill: Kept | None = None  # What the form opened next should start from.
        self.afterword: Text | None = None  # Said in private once the reply is out.
        self._guild_id = interaction.guild_id or 0
        self._deadline = interaction.client.in_flight.deadline_of(interaction.id)
        self._deferral: asyncio.Task[Any] | None = None
        self._responded = False
        self._thinking = False  # A deferral's placeholder waits for the reply.

    async def identify(self) -> None:
        interaction = self.interaction
        member, channel = interaction.user, interaction.channel
        if interaction.guild_id is None or channel is None or isinstance(member, discord.User):
            raise NotAllowed(tr("Serum works in servers, not in direct messages."))
        is_thread = isinstance(channel, discord.Thread)
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
        is_private = is_thread and channel.type is discord.ChannelType.private_thread
        audience_id, permissions = channel.id if is_private else parent_id, interaction.permissions
        access = Access(member, permissions, audience_id)
        self.actor = Actor(
            guild_id=interaction.guild_id,
            user_id=member.id,
            name=member.display_name,
            language=self.language,
            channel_id=channel.id,
            audience_id=audience_id,
            parent_id=parent_id,
            joined_at=member.joined_at,
            manages_server=bool(permissions.value & _MANAGES_SERVER),
            has_role=access.has_role,
            audiences=access.audiences,
            settings=await self.ctx.settings(interaction.guild_id),
        )
        if self.actor.settings.language == UNDECIDED and self.actor.is_moderator:
            self.actor.settings = await welcoming.adopt_language(
                self.ctx, interaction.guild_id, interaction.locale.value
            )

    def defer_if_slow(self) -> None:
        """Buy time only when it is needed: a deferral costs a request, and rules out a form."""
        self.interaction.client.in_flight.alarms.set(PATIENCE, self._defer)

    async def say(self, words: Text, *buttons: Button, replace: bool = False) -> None:
        """A short private reply. With `replace`, it takes the place of the one that led here."""
        language = self.language
        text = word(words, language)[:MAX_CONTENT]
        buttons = tuple(await sealed_row(self.ctx, self._guild_id, buttons))
        if not await self._first_response():
            view = button_row(buttons, language) if buttons else MISSING
            await self._send_later(content=text, view=view)
        elif replace and self._came_from_private(card=False):
            await self._respond(Response.message_update, private_text(text, buttons, language))
        else:
            message = private_text(text, buttons, language) | _PRIVATE
            await self._respond(Response.channel_message, message)

    async def show(self, card: Card, *, replace: bool = False) -> None:
        """A private card. With `replace`, it takes the place of the card that led here."""
        card = await sealed_card(self.ctx, self._guild_id, card)
        view, files = await render(card, self.language)
        if not await self._first_response():
            await self._show_later(card, self.language, view, files)
        elif files and self._is_late():
            await self._send_deferral()
            await self._show_later(card, self.language, view, files)
        elif replace and self._came_from_private(card=True):
            await self.interaction.response.edit_message(view=view, attachments=files)
        else:
            await self.interaction.response.send_message(view=view, files=files, ephemeral=True)
        self._responded = True

    async def publish(self, card: Card, mark: int | None = None) -> int | None:
        """Reply for the whole channel to see, and return the message's id.

        After a deferral a reply can only be private, and None is returned. A marked card is
        then left for the courier to post.
        """
        language = language_for(self.actor.settings.language)
        card = await sealed_card(self.ctx, self._guild_id, card)
        view, files = await render(card, language, mark)
        if not await self._first_response():
            await (self.say(tr("Done. It is being posted.")) if mark else self.show(card))
            return None
        if files and self._is_late():
            await self._send_deferral(private=False)
            return await self._show_later(card, language, view, files, mark)
        sent = await self.interaction.response.send_message(view=view, files=files)
        self._responded = True
        return sent.message_id

    async def republish(self, card: Card) -> None:
        """Reply by replacing the public card that led here."""
        settings = await self.ctx.settings(self.actor.guild_id)
        card = await sealed_card(self.ctx, self._guild_id, card)
        view, _ = await render(card, language_for(settings.language))
        if await self._first_response():
            await self.interaction.response.edit_message(view=view)
            self._responded = True
        else:
            await self.show(card)

    async def open(self, form: Form) -> None:
        if self._deferral:
            raise Refusal(tr("Serum was too busy to open the form. Please try again."))
        await self._first_response()
        self.afterword = None
        form = form.refilled(self.refill) if self.refill is not None else form
        modal = await sealed_form(self.ctx, self._guild_id, form.payload(self.language))
        await self._respond(Response.modal, modal)

    async def _first_response(self) -> bool:
        self.interaction.client.in_flight.alarms.cancel(self._defer)
        if self._deferral:
            await self._deferral
        return not self._responded

    def _is_late(self) -> bool:
        return self._deadline - time.monotonic() < UPLOAD_TIME

    async def _show_later(
        self,
        card: Card,
        language: Language,
        view: discord.ui.LayoutView,
        files: list[discord.File],
        mark: int | None = None,
    ) -> int | None:
        """Discord has been known to reject a picture in an edit. The words then go alone."""
        try:
            return await self._send_later(view=view, files=files)
        except discord.HTTPException as error:
            if not (files and rejects_content(error)):
                raise
            log.warning("Replying without the files: %s", describe(error))
        view, _ = await render(card.without_files(), language, mark)
        return await self._send_later(view=view)

    async def _send_later(
        self, *, files: list[discord.File] = MISSING, **message: Any
    ) -> int | None:
        """Returns the message's id if it took a deferral's place."""
        if not self._thinking:
            await self.interaction.followup.send(files=files or MISSING, ephemeral=True, **message)
            return None
        sent = await self.interaction.edit_original_response(attachments=files, **message)
        self._thinking = False
        return sent.id

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self, *, private: bool = True) -> None:
        await self._respond(Response.deferred_channel_message, _PRIVATE if private else {})
        self._thinking = True

    async def _respond(self, kind: Response, data: object) -> None:
        in_flight = self.interaction.client.in_flight
        await in_flight.respond(self.interaction, kind, data, self._deadline)
        self._responded = True

    def _came_from_private(self, *, card: bool) -> bool:
        message = self.interaction.message
        return bool(message and message.flags.ephemeral and message.flags.components_v2 == card)
