"""An uploaded deck while its moderator corrects the way that it is read."""

from collections.abc import Sequence
from typing import Any

from bot.domain.actors import Actor
from bot.domain.decks import Deck, DeckEntry, DeckState, Upload
from bot.domain.errors import NotAllowed
from bot.services.context import Context
from bot.services.decks import ALREADY_DONE, visible_deck
from bot.store import decks


async def upload_of(ctx: Context, deck: Deck) -> Upload | None:
    """None for a ready-made deck, and for one that has started."""
    async with ctx.read() as tx:
        return await decks.upload_of(tx, deck.id)


async def revise(
    ctx: Context, actor: Actor, deck_id: int, reading: dict[str, Any], entries: Sequence[DeckEntry]
) -> Deck:
    actor.require_moderator()
    async with ctx.write() as tx:
        deck = await visible_deck(tx, actor, deck_id)
        if deck.state is not DeckState.DRAFT:
            raise NotAllowed(ALREADY_DONE)
        await decks.set_reading(tx, deck_id, reading)
        return await decks.replace_entries(tx, deck, entries)
