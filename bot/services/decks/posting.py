"""Turns a deck's entries into questions, each at its time."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.domain import limits
from bot.domain.decks import RUNNING_LOW, Deck, DeckEntry, DeckState
from bot.domain.deliveries import Purpose
from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.questions import Kind, Question
from bot.domain.settings import Settings
from bot.services.decks import recaps
from bot.services.questions import asking
from bot.store import decks, guilds, outbox, questions
from bot.store.database import Tx
from bot.wording import tr

BLOCKED_WAIT = timedelta(minutes=10)


async def ask_next(tx: Tx, deck: Deck, now: datetime) -> None:
    """Ask one question, however many times were missed while the bot was down."""
    settings = await guilds.lock(tx, deck.guild_id)
    if await decks.is_blocked(tx, deck):
        # Questions that nobody sees would be wasted, and their results would arrive in a heap.
        await decks.change(tx, deck, due_at=now + BLOCKED_WAIT)
        return
    while deck.left:
        (entry,) = await decks.entries(tx, deck, 1)
        source = await decks.get(tx, entry.source_id) if entry.source_id else None
        name = source.name if source and source.author_id is None else deck.name
        deck = await decks.change(tx, deck, asked=deck.asked + 1, name=name)
        if in_time(entry, now):  # A pause can outlast a forecast's deadline.
            await ask_entry(tx, entry, deck, settings, now)
            break
    if deck.left in (RUNNING_LOW, 0):
        await outbox.owe(tx, Purpose.DECK_LOW, deck, now)
    if deck.left:
        await run(tx, deck, settings, now)
    else:
        await decks.finish(tx, deck)


def question_from(entry: DeckEntry, deck: Deck, settings: Settings, now: datetime) -> Question:
    return Question(
        guild_id=deck.guild_id,
        channel_id=deck.channel_id,
        audience_id=deck.audience_id,
        author_id=None,
        kind=Kind.FORECAST if entry.closes_at else Kind.POLL,
        text=entry.text,
        options=entry.options,
        opens_at=now,
        closes_at=entry.closes_at or now + deck.duration,
        topic=entry.topic,
        live=settings.live,
        deck_id=entry.source_id or deck.id,
        outcome=entry.truth,
        explanation=entry.explanation,
    )


async def ask_entry(
    tx: Tx, entry: DeckEntry, deck: Deck, settings: Settings, now: datetime
) -> None:
    question = await questions.add(tx, question_from(entry, deck, settings, now))
    await asking.launch(tx, question, settings, now)
    if question.is_daily and deck.schedule:
        await recaps.plan(tx, question, deck.schedule.at, settings)


def in_time(entry: DeckEntry, asked_at: datetime) -> bool:
    return entry.closes_at is None or entry.closes_at >= asked_at + limits.MIN_DURATION


def require_time(
    entries: Sequence[DeckEntry], deck: Deck, settings: Settings, now: datetime
) -> None:
    """Refuse a schedule under which a forecast would close before its turn."""
    turn = now
    for entry in entries if any(entry.closes_at for entry in entries) else ():
        if in_time(entry, now):
            turn = deck.next_due(turn, settings.zone) or turn
            if not in_time(entry, turn):
                raise Refusal(
                    tr(
                        "{question} would close before its turn. Ask more often, or move it up "
                        "in the file.",
                        question=quoted(entry.text),
                    )
                )


async def run(tx: Tx, deck: Deck, settings: Settings, now: datetime) -> Deck:
    due_at = deck.next_due(now, settings.zone)
    return await decks.change(tx, deck, state=DeckState.RUNNING, due_at=due_at)
