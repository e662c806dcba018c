"""One interaction: who made it, and the replies to it."""

import asyncio
import logging
import time
from typing import Any

import discord
from discord import InteractionResponseType as Response
from discord.utils import MISSING

from bot.chat.interactions import internals
from bot.chat.interactions.access import actor_behind
from bot.chat.interactions.base_client import Interaction
from bot.chat.interactions.rejections import describe, rejects_content
from bot.chat.interactions.sealing import sealed_card, sealed_form, sealed_row
from bot.chat.ui.forms import Form
from bot.chat.ui.layout import Button, Card
from bot.chat.ui.rendering import MAX_CONTENT, button_row, render
from bot.chat.ui.submits import Kept, Typed
from bot.domain.actors import Actor
from bot.domain.errors import Refusal
from bot.domain.parsing.text import first_units
from bot.domain.settings import UNDECIDED
from bot.services.servers import welcoming
from bot.wording import Text, language_for, tr, word

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds before a deferral, out of the 3 that Discord allows.
UPLOAD_TIME = 2.0  # With less than this left, a reply with files follows a deferral.

_ROWS_KEPT = 1_024
_NOBODY: dict[str, list[str]] = {"parse": []}
_PRIVATE = {"flags": internals.EPHEMERAL}


class Visit:
    actor: Actor

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.client = interaction.client
        self.ctx = self.client.ctx
        self.language = language_for(interaction.locale.value)  # For private replies.
        self.typed: Typed | None = None  # What a refusal should keep.
        self.refill: Kept | None = None  # What the form opened next should start from.
        self.afterword: Text | None = None  # Said in private once the reply is out.
        self._guild_id = interaction.guild_id or 0
        self._deadline = self.client.in_flight.deadline_of(interaction.id)
        self._deferral: asyncio.Task[Any] | None = None
        self._responded = False
        self._thinking = False  # A deferral's placeholder waits for the reply.

    async def identify(self) -> None:
        settings = await self.ctx.settings(self._guild_id)
        self.actor = actor_behind(self.interaction, self.language, settings)
        if settings.language == UNDECIDED and self.actor.is_moderator:
            locale = self.interaction.locale.value
            self.actor.settings = await welcoming.adopt_language(self.ctx, self._guild_id, locale)

    def defer_if_slow(self) -> None:
        """Buy time only when it is needed: a deferral costs a request, and rules out a form."""
        self.client.in_flight.alarms.set(PATIENCE, self._defer)

    async def say(self, words: Text, *buttons: Button, replace: bool = False) -> None:
        """A short private reply. With `replace`, it takes the place of the one that led here."""
        text = first_units(word(words, self.language), MAX_CONTENT)
        row = self.client.rows.get((buttons, self.language)) or await self._row(buttons)
        if not await self._first_response():
            await self._send_later(content=text, view=await self._view(buttons))
            return
        message = {"content": text, "components": row, "allowed_mentions": _NOBODY}
        if replace and self._came_from_private(card=False):
            await self._respond(Response.message_update, message)
        else:
            await self._respond(Response.channel_message, message | _PRIVATE)

    async def show(self, card: Card, *, replace: bool = False) -> None:
        """A private card. With `replace`, it takes the place of the card that led here."""
        await self._send(card, private=True, replace=replace and self._came_from_private(card=True))

    async def publish(
        self, card: Card, tracer: int | None = None, *, replace: bool = False
    ) -> int | None:
        """Reply for the whole channel to see, and return the message's id.

        After a deferral a reply can only be private, and None is returned. A card with a tracer is
        then left for the courier to post.
        """
        return await self._send(card, tracer, private=False, replace=replace)

    async def open(self, form: Form) -> None:
        if self._deferral:
            raise Refusal(tr("Serum was too busy to open the form. Please try again."))
        await self._first_response()
        self.afterword = None
        form = form.refilled(self.refill) if self.refill is not None else form
        modal = await sealed_form(self.ctx, self._guild_id, form.payload(self.language))
        await self._respond(Response.modal, modal)

    async def _view(self, buttons: tuple[Button, ...]) -> discord.ui.View:
        return button_row(await sealed_row(self.ctx, self._guild_id, buttons), self.language)

    async def _row(self, buttons: tuple[Button, ...]) -> list[dict[str, Any]]:
        """Every receipt for a question has the same buttons, so they are rendered once."""
        row = (await self._view(buttons)).to_components()
        if len(self.client.rows) >= _ROWS_KEPT:
            self.client.rows.clear()
        self.client.rows[buttons, self.language] = row
        return row

    async def _send(
        self, card: Card, tracer: int | None = None, *, private: bool, replace: bool
    ) -> int | None:
        language = self.language
        if not private:
            language = language_for((await self.ctx.settings(self._guild_id)).language)
        card = await sealed_card(self.ctx, self._guild_id, card)
        view, files = await render(card, language, tracer)
        is_first = await self._first_response()
        if not (is_first or private):
            await (self.say(tr("Done. It is being posted.")) if tracer else self.show(card))
            return None
        if is_first and files and self._deadline - time.monotonic() < UPLOAD_TIME:
            await self._send_deferral(private=private)
        elif is_first:
            response = self.interaction.response
            if replace:
                sent = await response.edit_message(view=view, attachments=files)
            else:
                sent = await response.send_message(view=view, files=files, ephemeral=private)
            self._responded = True
            return sent.message_id if sent else None
        try:
            return await self._send_later(view=view, files=files)
        except discord.HTTPException as error:
            if not (files and rejects_content(error)):
                raise
            # Discord has been known to reject a picture in an edit.
            log.warning("Replying without the files: %s", describe(error))
        view, _ = await render(card.without_files(), language, tracer)
        return await self._send_later(view=view)

    async def _first_response(self) -> bool:
        self.client.in_flight.alarms.cancel(self._defer)
        if self._deferral:
            await self._deferral
        return not self._responded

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
        await self.client.in_flight.respond(self.interaction, kind, data, self._deadline)
        self._responded = True

    def _came_from_private(self, *, card: bool) -> bool:
        message = self.interaction.message
        return bool(message and message.flags.ephemeral and message.flags.components_v2 == card)
