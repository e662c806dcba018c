"""Mentions and timestamps in a question, turned into the names and dates that its author saw.

Forms, menus, charts and exports cannot draw Discord's markup, so a question is stored without it.
"""

import asyncio
import re
from contextlib import suppress
from datetime import datetime

import discord

from bot.chat.interactions.visit import Visit
from bot.domain.parsing.lists import split_list
from bot.domain.parsing.times import spell_date, spell_moment
from bot.wording import language_for

_MARKUP = re.compile(
    r"<(?:(?P<sign>@&|@!?|#)(?P<id>\d{1,20})"
    r"|t:(?P<seconds>\d{1,10})(?::(?P<style>[a-zA-Z]))?"
    r"|(?P<command>/[\w -]{1,100}):\d{1,20})>"
)
_MOST = 20  # In one text: each member's name may take a request.


async def as_seen(visit: Visit, text: str) -> str:
    """What the author cannot see, or the server does not have, stays as it was typed."""
    marks = list({found[0]: found for found in _MARKUP.finditer(text)}.values())[:_MOST]
    if not marks:
        return text
    names = await asyncio.gather(*(_name(visit, found) for found in marks))
    seen = {found[0]: name for found, name in zip(marks, names, strict=True)}
    return _MARKUP.sub(lambda found: seen.get(found[0]) or found[0], text)


async def options_as_seen(visit: Visit, text: str) -> str:
    """Split first, as a name or a date may hold a comma."""
    if not _MARKUP.search(text):
        return text
    return await as_seen(visit, "\n".join(split_list(text, ask=True)))


async def _name(visit: Visit, found: re.Match[str]) -> str | None:
    guild, settings = visit.interaction.guild, visit.actor.settings
    if found["seconds"]:
        moment = datetime.fromtimestamp(int(found["seconds"]), settings.zone)
        date = spell_date(moment.date()) if found["style"] in ("d", "D") else spell_moment(moment)
        return date.word(language_for(settings.language))
    if found["command"] or guild is None:
        return found["command"]
    number = int(found["id"])
    if found["sign"] == "@&":
        role = guild.get_role(number)
        return f"@{role.name.removeprefix('@')}" if role else None
    if found["sign"] == "#":
        channel = guild.get_channel_or_thread(number)
        audience = number
        if isinstance(channel, discord.Thread) and not channel.is_private():
            audience = channel.parent_id
        return f"#{channel.name}" if channel and audience in visit.actor.audiences() else None
    with suppress(discord.HTTPException):
        return f"@{(await guild.fetch_member(number)).display_name}"
    return None
