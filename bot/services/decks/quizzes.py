"""A whole deck asked at once: starting, extending and closing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.decks import Deck, DeckState
from bot.domain.deliveries import Purpose
from bot.domain.errors import NotAllowed
from bot.domain.moderation_log import Deed
from bot.domain.questions import Kind, Question, State
from bot.services.context import Context
from bot.services.decks import changing, inspect, posting, visible_deck
from bot.services.lifecycle import stop_answers
from bot.services.questions import asking
from bot.services.questions.managing import move_deadline, read_extension
from bot.store import answers, decks, outbox, questions
from bot.store.database import Tx
from bot.wording import tr, trn


@dataclass(frozen=True, slots=True)
class Progress:
    deck: Deck
    started: int
    finished: int


async def start(
    ctx: Context, actor: Actor, deck_id: int, length: str, *, marked: bool = False
) -> tuple[Deck, str | None]:
    """Returns the quiz, and the time zone if its deadline was read in it.

    Only here is a quiz marked, before anyone can have answered it.
    """
    now = ctx.now()
    async with changing(ctx, actor, deck_id, Deed.STARTED_QUIZ, DeckState.DRAFT) as (tx, deck):
        deadline = asking.read_deadline(length, Kind.POLL, actor, now, now)
        if deck.size > limits.MAX_QUIZ_QUESTIONS:
            raise NotAllowed(
                trn(
                    "A quiz can have {count} question, and this deck has {size}. "
                    "Split the file, or put it on a schedule.",
                    "A quiz can have {count} questions, and this deck has {size}. "
                    "Split the file, or put it on a schedule.",
                    limits.MAX_QUIZ_QUESTIONS,
                    size=deck.size,
                )
            )
        await asking.require_room(tx, actor, deck.size)
        entries = await decks.entries(tx, deck)
        if any(entry.closes_at for entry in entries):
            raise NotAllowed(tr("A quiz cannot hold forecasts."))
        deck = await decks.change(
            tx,
            deck,
            state=DeckState.QUIZ,
            due_at=deadline.at,
            duration=deadline.at - now,
            asked=deck.size,
            marked=marked,
            teacher_id=actor.user_id if marked else None,
        )
        for position, entry in enumerate(entries, 1):
            question = posting.question_from(entry, deck, actor.settings, now)
            question = replace(question, quiz_position=position, quiz_size=deck.size, marked=marked)
            question = await questions.add(tx, question)
            if position == 1:  # Its reminder speaks for the whole quiz.
                await asking.plan_reminder(tx, question, actor.settings)
        await outbox.owe(tx, Purpose.QUIZ, deck, now)
    return deck, deadline.assumed_zone


async def names(ctx: Context, asked: Sequence[Question]) -> dict[int, str]:
    """The names of these questions' quizzes, by id."""
    found = await ctx.fetch(decks.among, {each.quiz_id for each in asked if each.quiz_id})
    return {deck.id: deck.name for deck in found}


async def has_closed(ctx: Context, actor: Actor, deck_id: int) -> bool:
    deck = await ctx.fetch(visible_deck, actor, deck_id)
    return deck.due_at is None or deck.due_at <= ctx.now()


async def still_open(ctx: Context, actor: Actor, deck_id: int) -> tuple[Deck, datetime]:
    """A quiz that a moderator is about to change, and its deadline."""
    deck = await inspect(ctx, actor, deck_id)
    if deck.state is not DeckState.QUIZ or deck.due_at is None:
        raise NotAllowed(tr("That quiz has already closed."))
    return deck, deck.due_at


async def extend(ctx: Context, actor: Actor, deck_id: int, typed: str) -> tuple[Deck, str | None]:
    """Move the deadline later. Also returns the time zone, if a date was read in it."""
    now = ctx.now()
    async with changing(ctx, actor, deck_id, Deed.EXTENDED_QUIZ, DeckState.QUIZ) as (tx, deck):
        asked = await questions.of_deck(tx, deck.id)
        deadline = read_extension(typed, asked[0], actor, now)
        for question in asked:
            await move_deadline(tx, question, deadline.at, actor.settings, now)
        return await decks.change(tx, deck, due_at=deadline.at), deadline.assumed_zone


async def close(ctx: Context, actor: Actor, deck_id: int) -> None:
    await ctx.intake.writer.flush()
    async with changing(ctx, actor, deck_id, Deed.CLOSED_QUIZ, DeckState.QUIZ) as (tx, deck):
        await stop(tx, deck, ctx.now())


async def stop(tx: Tx, deck: Deck, now: datetime) -> None:
    for question in await questions.of_deck(tx, deck.id):
        if question.state is State.OPEN:
            await stop_answers(tx, question, now)
    await decks.change(tx, deck, state=DeckState.SCORING, due_at=None)


async def progress(ctx: Context, deck: Deck) -> Progress:
    counts = await ctx.fetch(answers.quiz_progress, deck.id)
    return Progress(deck, len(counts), sum(count == deck.size for count in counts))
