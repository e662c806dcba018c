"""Keeping a scheduled deck stocked, so that a channel gets one question at a time.

What is added starts as a deck of its own, a draft or a suggestion. Its entries move to the
scheduled deck and name it as their source, which keeps track of who has seen their answers.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.decks import SCHEDULED, Deck, DeckEntry, DeckState
from bot.domain.errors import Refusal
from bot.domain.moderation_log import Deed
from bot.services.context import Context
from bot.services.decks import changing, visible_deck
from bot.services.decks.posting import require_time
from bot.store import decks
from bot.store.database import Tx
from bot.wording import tr, trn


@dataclass(frozen=True, slots=True)
class Part:
    """The questions still to be asked that came from one deck."""

    deck_id: int
    name: str
    left: int


async def parts(ctx: Context, deck: Deck) -> list[Part]:
    """In the order of their next questions."""
    if deck.state not in SCHEDULED:
        return []
    async with ctx.read() as tx:
        counts = Counter(entry.source_id or deck.id for entry in await decks.entries(tx, deck))
        names = {source.id: source.name for source in await decks.among(tx, counts)}
    return [Part(deck_id, names[deck_id], left) for deck_id, left in counts.items()]


async def line_up(ctx: Context, actor: Actor, deck_id: int, draft_id: int) -> tuple[Deck, int]:
    """Put a previewed deck after a scheduled one. Also returns how many questions were new."""
    async with changing(ctx, actor, deck_id, Deed.ADDED_TO_DECK, *SCHEDULED) as (tx, deck):
        draft = await visible_deck(tx, actor, draft_id, DeckState.DRAFT)
        await decks.remove_upload(tx, draft.id)
        stocked = await absorb(ctx, tx, actor, deck, draft)
    return stocked, stocked.size - deck.size


async def take_out(ctx: Context, actor: Actor, deck_id: int, source_id: int) -> Deck:
    async with changing(ctx, actor, deck_id, Deed.TOOK_FROM_DECK, *SCHEDULED) as (tx, deck):
        emptier = await drop_sources(tx, deck, [source_id])
        source = await decks.get(tx, source_id)
        if source and source.state is DeckState.ACCEPTED and emptier.size < deck.size:
            await decks.change(tx, source, state=DeckState.DECLINED)
        return emptier


async def absorb(ctx: Context, tx: Tx, actor: Actor, deck: Deck, source: Deck) -> Deck:
    """A deck goes last. A single question goes first, behind others that were added singly."""
    every = await decks.entries(tx, replace(deck, asked=0))
    had = {(entry.text, frozenset(entry.options)) for entry in every}
    new = [
        replace(entry, source_id=source.id)
        for entry in await decks.entries(tx, source)
        if (entry.text, frozenset(entry.options)) not in had
    ]
    if not new:
        raise Refusal(tr("The deck already has every question that this would add."))
    waiting = every[len(every) - deck.left :]  # An erasure leaves gaps among those asked.
    if len(waiting) + len(new) > limits.MAX_DECK_QUESTIONS:
        raise Refusal(
            trn(
                "A deck can have {count} question waiting, and this one has {left}.",
                "A deck can have {count} questions waiting, and this one has {left}.",
                limits.MAX_DECK_QUESTIONS,
                left=len(waiting),
            )
        )
    is_single = source.state is DeckState.SUGGESTED
    place = await _singles_in_front(tx, waiting) if is_single else len(waiting)
    waiting[place:place] = new
    require_time(waiting, deck, actor.settings, ctx.now())
    source = await decks.replace_entries(tx, source, [])
    await decks.finish(tx, source, size=len(new))
    return await decks.replace_entries(tx, deck, waiting)


async def drop_sources(tx: Tx, deck: Deck, source_ids: Collection[int]) -> Deck:
    waiting = await decks.entries(tx, deck)
    kept = [entry for entry in waiting if (entry.source_id or deck.id) not in source_ids]
    deck = await decks.replace_entries(tx, deck, kept)
    return deck if kept else await decks.finish(tx, deck)


async def _singles_in_front(tx: Tx, waiting: Sequence[DeckEntry]) -> int:
    sources = await decks.among(tx, {entry.source_id for entry in waiting if entry.source_id})
    singles = {source.id for source in sources if source.author_id}
    return len(list(takewhile(lambda entry: entry.source_id in singles, waiting)))
