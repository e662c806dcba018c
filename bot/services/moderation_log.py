"""Noting what moderators do, and reading it back."""

from typing import Any

from bot.domain.actors import Actor
from bot.domain.moderation_log import Deed, LoggedAction
from bot.domain.questions import Question
from bot.services.context import Context
from bot.store import decks, guilds, questions
from bot.store.database import Tx

LOG_PAGE = 15


async def log_action(
    ctx: Context, tx: Tx, actor: Actor, deed: Deed, *, target_id: int | None = None, **details: Any
) -> None:
    action = LoggedAction(actor.guild_id, ctx.now(), actor.user_id, deed, details, target_id)
    await guilds.log(tx, action)


async def log_about(ctx: Context, tx: Tx, actor: Actor, deed: Deed, question: Question) -> None:
    await log_action(ctx, tx, actor, deed, id=question.id, kind=question.kind)


async def read(
    ctx: Context, actor: Actor, page: int
) -> tuple[list[tuple[LoggedAction, str]], bool]:
    """A page of moderators' actions, newest first, and whether there are older ones.

    With each comes the name of its question or deck, if this moderator may see that.
    """
    actor.require_moderator()
    async with ctx.read() as tx:
        found = await guilds.logged(tx, actor.guild_id, offset=page * LOG_PAGE, limit=LOG_PAGE + 1)
        named = [(action, await _name(tx, actor, action)) for action in found[:LOG_PAGE]]
    return named, len(found) > LOG_PAGE


async def _name(tx: Tx, actor: Actor, action: LoggedAction) -> str:
    details = action.details
    if "id" not in details or action.deed is Deed.STARTED_SEASON:
        return ""
    if "kind" in details:
        question = await questions.get(tx, details["id"])
        return question.text if question and actor.can_see(question) else ""
    deck = await decks.get(tx, details["id"])
    return deck.name if deck and actor.can_view(deck) else ""
