"""Single questions for a scheduled deck: a moderator's own, and those that members suggest."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.decks import SCHEDULED, SUGGESTIONS, Deck, DeckEntry, DeckState
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.moderation_log import Deed
from bot.domain.parsing.fields import clean_explanation, clean_question
from bot.domain.parsing.options import match_option, parse_options
from bot.services.context import Context
from bot.services.decks import ALREADY_DONE, changing, in_view, lineup
from bot.store import decks, insiders
from bot.store.database import Tx
from bot.wording import language_for, tr, trn


@dataclass(frozen=True, slots=True, repr=False)
class Suggestion:
    deck: Deck
    entry: DeckEntry
    waiting: int  # Including this one.


async def target(ctx: Context, actor: Actor, deck_id: int) -> Deck:
    """The deck that a question would be for: this one, or with 0 the channel's."""
    async with ctx.read() as tx:
        if not actor.is_moderator:
            await _require_room(tx, actor)
        return await _goal(tx, actor, actor.channel_id, deck_id)


async def submit(ctx: Context, actor: Actor, deck_id: int, typed: Mapping[str, str]) -> Deck | None:
    """A moderator's question needs nobody's approval, and its deck is returned."""
    entry, goal = _read(typed, actor), await target(ctx, actor, deck_id)
    if not actor.is_moderator:
        async with ctx.write() as tx:
            await _require_room(tx, actor)
            await _keep(ctx, tx, actor, goal, entry)
        return None
    async with changing(ctx, actor, goal.id, Deed.ADDED_TO_DECK, *SCHEDULED) as (tx, deck):
        return await lineup.absorb(ctx, tx, actor, deck, await _keep(ctx, tx, actor, deck, entry))


async def own(ctx: Context, actor: Actor) -> list[Deck]:
    """The member's latest suggestions that wait, or were lately accepted or declined."""
    written = await ctx.fetch(decks.written_by, actor.guild_id, actor.user_id)
    return [deck for deck in written if deck.state in SUGGESTIONS][-limits.MAX_OWN_SUGGESTIONS :]


async def review(ctx: Context, actor: Actor) -> Suggestion | None:
    """The oldest that waits. The moderator is shown its answer, so earns nothing by it."""
    actor.require_moderator()
    async with ctx.write() as tx:
        waiting = await in_view(tx, actor, DeckState.SUGGESTED)
        if not waiting:
            return None
        (entry,) = await decks.entries(tx, waiting[0])
        if entry.truth is not None:
            await insiders.add(tx, waiting[0], actor.user_id)
    return Suggestion(waiting[0], entry, len(waiting))


async def accept(ctx: Context, actor: Actor, suggestion_id: int) -> None:
    async with ctx.read() as tx:
        goal = await _goal(tx, actor, (await _waiting(tx, actor, suggestion_id)).channel_id)
    async with changing(ctx, actor, goal.id, Deed.ADDED_TO_DECK, *SCHEDULED) as (tx, deck):
        suggestion = await _waiting(tx, actor, suggestion_id)
        await lineup.absorb(ctx, tx, actor, deck, suggestion)
        await _settle(tx, suggestion, DeckState.ACCEPTED, ctx.now())


async def decline(ctx: Context, actor: Actor, suggestion_id: int) -> None:
    async with ctx.write() as tx:
        await _settle(tx, await _waiting(tx, actor, suggestion_id), DeckState.DECLINED, ctx.now())


async def expire(tx: Tx, suggestion: Deck, now: datetime) -> None:
    if suggestion.state is DeckState.SUGGESTED:
        await _settle(tx, suggestion, DeckState.DECLINED, now)
    elif suggestion.state is DeckState.ACCEPTED:
        await decks.finish(tx, suggestion)  # It still says who saw its answer.
    else:
        await decks.remove(tx, suggestion.id)


async def erase(tx: Tx, guild_id: int, user_id: int) -> None:
    """Delete a member's questions, accepted or not. Those already asked stay, as polls."""
    if theirs := {deck.id for deck in await decks.written_by(tx, guild_id, user_id)}:
        for deck in await decks.of_guild(tx, guild_id, *SCHEDULED):
            await lineup.drop_sources(tx, deck, theirs)
        await decks.remove_written(tx, guild_id, theirs)


def _read(typed: Mapping[str, str], actor: Actor) -> DeckEntry:
    options = parse_options(typed.get("options"), language_for(actor.settings.language))
    answer, why = typed.get("answer", "").strip(), typed.get("explanation", "").strip()
    return DeckEntry(
        clean_question(typed["question"], lines=True),
        options,
        match_option(answer, options) if answer else None,
        why and clean_explanation(why, lines=True),
    )


async def _keep(ctx: Context, tx: Tx, actor: Actor, goal: Deck, entry: DeckEntry) -> Deck:
    single = Deck(
        guild_id=goal.guild_id,
        channel_id=goal.channel_id,
        audience_id=goal.audience_id,
        author_id=actor.user_id,
        name=entry.text,
        size=1,
        state=DeckState.SUGGESTED,
        due_at=ctx.now() + limits.SUGGESTION_LIFE,
    )
    single = await decks.add(tx, single, [entry])
    if entry.truth is not None:
        await insiders.add(tx, single, actor.user_id)
    return single


async def _settle(tx: Tx, suggestion: Deck, state: DeckState, now: datetime) -> None:
    await decks.change(tx, suggestion, state=state, due_at=now + limits.SUGGESTION_LIFE)


async def _goal(tx: Tx, actor: Actor, channel_id: int, deck_id: int = 0) -> Deck:
    for deck in await in_view(tx, actor, *SCHEDULED):
        if deck.id == deck_id or (not deck_id and deck.channel_id == channel_id):
            return deck
    raise Refusal(
        tr("No deck is running in that channel, so there is nothing to add a question to.")
    )


async def _waiting(tx: Tx, actor: Actor, suggestion_id: int) -> Deck:
    actor.require_moderator()
    for deck in await in_view(tx, actor, DeckState.SUGGESTED):
        if deck.id == suggestion_id:
            return deck
    raise NotAllowed(ALREADY_DONE)


async def _require_room(tx: Tx, actor: Actor) -> None:
    waiting = await decks.of_guild(tx, actor.guild_id, DeckState.SUGGESTED)
    theirs = sum(deck.author_id == actor.user_id for deck in waiting)
    if theirs >= limits.MAX_OWN_SUGGESTIONS:
        raise Refusal(
            trn(
                "You have {count} suggestion waiting. Send more once a moderator has looked.",
                "You have {count} suggestions waiting. Send more once a moderator has looked.",
                theirs,
            )
        )
    if len(waiting) >= limits.MAX_SUGGESTIONS:
        raise Refusal(tr("Too many suggestions are waiting for a moderator. Try again later."))
