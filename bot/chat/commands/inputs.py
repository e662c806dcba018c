"""Options that several commands take: a question, a topic, a file."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import discord

from bot.chat.actions import Action
from bot.chat.cards.phrases import label
from bot.chat.layout import DANGER, Button, Card, Menu
from bot.chat.routing import suggester
from bot.chat.visit import Visit
from bot.domain.actors import Actor
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.questions import Search, State
from bot.files.source import check_size
from bot.services import reading


def manageable(search: Search, actor: Actor) -> Search:
    return search if actor.is_moderator else replace(search, author_id=actor.user_id)


def question_suggester(search: Search, *, managed: bool = False) -> Any:
    """Autocomplete for a question; with `managed`, only those that the member may manage."""

    async def suggest(visit: Visit, typed: str) -> dict[str, str]:
        actor = visit.actor
        wanted = manageable(search, actor) if managed else search
        if typed.strip():
            found = await reading.matching(visit.ctx, actor, typed, wanted)
        else:
            found = await reading.find(visit.ctx, actor, wanted)
        return {f"#{question.id}": label(question) for question in found}

    return suggester(suggest)


@suggester
async def suggest_topics(visit: Visit, typed: str) -> dict[str, str]:
    return {topic: topic for topic in await reading.topics(visit.ctx, visit.actor, typed)}


async def with_question(
    visit: Visit,
    typed: str | None,
    search: Search,
    action: Action,
    act: Callable[[Visit, int], Awaitable[None]],
) -> None:
    """Act on the question meant, or offer a menu of `action` if it could be one of several."""
    found = await reading.matching(visit.ctx, visit.actor, typed or "", search)
    if not found:
        none = "is open" if State.OPEN in search.states else "has closed yet"
        nothing = "Nothing that you asked" if search.author_id else "Nothing"
        raise NotAllowed(
            f"{nothing} {none} in this channel. Look in /polls, or start one with /ask."
        )
    if len(found) == 1:
        await act(visit, found[0].id)
    else:
        options = {str(question.id): label(question) for question in found}
        await visit.show(Card(["Which one?", Menu(action.id(), "Pick a question", options)]))


async def confirm(visit: Visit, warning: str, verb: str, custom_id: str) -> None:
    await visit.show(Card([warning, [Button(verb, custom_id, DANGER)]]), replace=True)


async def download(attachment: discord.Attachment, limit: int) -> bytes:
    check_size(attachment.size, attachment.filename, limit)
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
