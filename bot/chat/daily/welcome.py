"""Where the welcome goes, and what its buttons do."""

from dataclasses import replace
from datetime import time

import discord

from bot.chat.daily.cards import welcome
from bot.chat.decks.commands import show
from bot.chat.interactions.permissions import missing, require_posting
from bot.chat.interactions.routing import on_press, on_submit
from bot.chat.interactions.visit import Visit
from bot.chat.moderation.commands import show_panel
from bot.chat.questions.answering import open_form as open_answer_form
from bot.chat.questions.asking import post
from bot.chat.ui.actions import Action
from bot.chat.ui.forms import ChannelChoice, Choice, Field, Fields, Form
from bot.chat.ui.prompts import SCHEDULES, zone_field
from bot.chat.ui.submits import Typed
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.parsing.times import Schedule
from bot.domain.questions import Kind, Search, State
from bot.files.decks.shipped import MIXED, SHIPPED_DECKS, shipped_deck
from bot.services.questions import viewing
from bot.services.questions.asking import Request
from bot.services.servers import moderation, welcoming
from bot.wording import language_for, tr
from bot.wording.languages import shipped

_EVERY_MORNING = Schedule(frozenset(range(7)), time(9))
_NO = 1


def welcome_channel(guild: discord.Guild) -> int | None:
    """Where Serum may post: in members' view, and if possible in the system channel."""

    def order(channel: discord.TextChannel) -> tuple[bool, ...]:
        members = channel.permissions_for(guild.default_role)
        return not members.view_channel, channel != guild.system_channel, not members.send_messages

    usable = (
        channel
        for channel in guild.text_channels
        if not missing(channel.permissions_for(guild.me), in_thread=False)
    )
    best = min(usable, key=order, default=None)
    return best.id if best else None


@on_press(Action.DAILY)
async def open_form(visit: Visit) -> None:
    visit.actor.require_moderator()
    zone = visit.actor.settings.zone_name
    fields: Fields = [
        # Left empty until it is chosen, or nine o'clock would quietly mean UTC.
        zone_field("" if zone == "UTC" else zone),
        Field("when", tr("When to ask a question"), SCHEDULES, _EVERY_MORNING.describe()),
        ChannelChoice("channel", tr("Channel"), value=str(visit.actor.parent_id)),
        Choice("deck", tr("Deck"), SHIPPED_DECKS, tr("These are in English."), MIXED),
    ]
    await visit.open(Form(Action.DAILY.id(), tr("Start a daily question"), "", fields))


@on_submit(Action.DAILY)
async def start(visit: Visit, typed: Typed) -> None:
    actor, guild = visit.actor, visit.interaction.guild
    actor.require_moderator()
    channel = guild.get_channel(int(typed["channel"])) if guild else None
    if not isinstance(channel, discord.TextChannel) or channel.id not in actor.audiences():
        raise Refusal(tr("Pick a text channel that you can see."))
    require_posting(visit, channel)
    there = replace(actor, channel_id=channel.id, audience_id=channel.id, parent_id=channel.id)
    entries, name = shipped_deck(typed["deck"]), SHIPPED_DECKS[typed["deck"]].word(visit.language)
    deck = await welcoming.start_daily(
        visit.ctx, there, name, entries, typed["when"], typed["zone"]
    )
    await show(visit, deck)


@on_press(Action.PRACTICE)
async def try_practice(visit: Visit) -> None:
    """A second press leads back to the member's first poll, and posts no other."""
    actor = visit.actor
    own = Search(states=(State.OPEN,), channel_id=actor.channel_id, author_id=actor.user_id)
    found = await viewing.find(visit.ctx, actor, own, limit=actor.settings.open_limit)
    if earlier := next((question for question in found if question.practice), None):
        await open_answer_form(visit, earlier.id)
        return
    text = tr("Is Sydney the capital of Australia?").word(language_for(actor.settings.language))
    await post(visit, Request(kind=Kind.POLL, text=text, practice=True, truth=_NO))


@on_press(Action.SET_LANGUAGE)
async def set_language(visit: Visit, tag: str) -> None:
    if tag not in shipped():
        raise NotAllowed(tr("That menu no longer works. Run /settings again."))
    await moderation.configure(visit.ctx, visit.actor, language=tag)
    message = visit.interaction.message
    if message and message.flags.ephemeral:
        await show_panel(visit)
    else:
        await visit.publish(welcome(await visit.ctx.settings(visit.actor.guild_id)), replace=True)
