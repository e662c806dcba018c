"""The deliveries owed to Discord. Each is stored with the change that it reports."""

import secrets
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    bindparam,
    case,
    delete,
    func,
    select,
    update,
)

from bot.domain.decks import Deck
from bot.domain.deliveries import Delivery, Purpose, Shards, Subject
from bot.domain.questions import Question
from bot.domain.settings import Settings
from bot.store.database import Tx
from bot.store.rows import columns_for, insert_into, on_shards
from bot.store.schema import decks, deliveries, questions

_COLUMNS = columns_for(Delivery, deliveries)

About = Question | Deck | Subject

# Where a message's id is kept for its edits, by the purpose that posts it.
_MESSAGE_IDS: dict[str, Column[int]] = {
    Purpose.QUESTION: questions.c.message_id,
    Purpose.RESULT: questions.c.result_message_id,
    Purpose.PING: questions.c.ping_message_id,
    Purpose.REMINDER: questions.c.reminder_message_id,
    Purpose.QUIZ: decks.c.message_id,
    Purpose.QUIZ_SUMMARY: decks.c.summary_message_id,
}


@cache
def _owe_statement(dialect: str) -> Executable:
    first = insert_into(dialect, deliveries)
    again = {
        "requests": deliveries.c.requests + 1,
        "channel_id": first.excluded.channel_id,
        "due_at": case((bindparam("urgent"), first.excluded.due_at), else_=deliveries.c.due_at),
    }
    return first.on_conflict_do_update(index_elements=["edit_key"], set_=again).returning(*_COLUMNS)


async def owe(
    tx: Tx, purpose: Purpose, subject: About, due_at: datetime, *, urgent: bool = True
) -> Delivery:
    """Queue a delivery. An edit joins the one already waiting, and hurries it if urgent."""
    if purpose is Purpose.RESULT:  # One that is still waiting would now say the same.
        await cancel(tx, purpose, subject)
    values = {
        "guild_id": subject.guild_id,
        "channel_id": subject.channel_id,
        "purpose": purpose,
        "subject_id": subject.id,
        "edit_key": f"{purpose}:{subject.id}" if purpose.is_edit else None,
        "due_at": due_at,
        # Above the ids that Discord gives to a message's components.
        "tracer": 1_000 + secrets.randbelow(2**30),
        "requests": 1,
        "failures": 0,
        "urgent": urgent,
    }
    return Delivery(**(await tx.execute(_owe_statement(tx.dialect.name), values)).one()._mapping)


async def redraw(tx: Tx, question: Question, now: datetime, *, urgent: bool = True) -> Delivery:
    """Owe an edit of the message that shows a question: its own, or its quiz's."""
    if question.quiz_id:
        quiz = Subject(question.quiz_id, question.guild_id, question.channel_id)
        return await owe(tx, Purpose.EDIT_QUIZ, quiz, now, urgent=urgent)
    return await owe(tx, Purpose.EDIT_QUESTION, question, now, urgent=urgent)


async def redraw_board(tx: Tx, settings: Settings, now: datetime) -> None:
    if settings.board_channel_id is not None:
        board = Subject(settings.guild_id, settings.guild_id, settings.board_channel_id)
        await owe(tx, Purpose.EDIT_BOARD, board, now, urgent=False)


async def next_for(tx: Tx, channel_id: int, now: datetime) -> Delivery | None:
    """New messages go before edits: they matter more, and they reopen an archived thread."""
    query = (
        select(*_COLUMNS)
        .where(deliveries.c.channel_id == channel_id, deliveries.c.due_at <= now)
        .order_by(deliveries.c.edit_key.is_not(None), deliveries.c.id)
        .limit(1)
    )
    row = (await tx.execute(query)).first()
    return Delivery(**row._mapping) if row else None


async def change(tx: Tx, delivery: Delivery, **values: Any) -> bool:
    """False if it is no longer owed."""
    changing = update(deliveries).where(deliveries.c.id == delivery.id).values(values)
    return (await tx.execute(changing)).rowcount > 0


async def note_message(tx: Tx, delivery: Delivery, message_id: int | None) -> None:
    if (column := _MESSAGE_IDS.get(delivery.purpose.removeprefix("edit_"))) is not None:
        subject = column.table.c.id == delivery.subject_id
        await tx.execute(update(column.table).where(subject).values({column: message_id}))


async def rest(tx: Tx, delivery: Delivery, until: datetime) -> None:
    """Keep a finished edit's row for a while, so that requests until then become one edit."""
    requests = deliveries.c.requests - delivery.requests
    await change(tx, delivery, requests=requests, failures=0, due_at=until)


async def remove(tx: Tx, delivery: Delivery) -> bool:
    """Delete a delivery, unless it has been asked for again since it was read, or is gone."""
    unchanged = (deliveries.c.id == delivery.id) & (deliveries.c.requests == delivery.requests)
    return (await tx.execute(delete(deliveries).where(unchanged))).rowcount > 0


async def remove_alike(tx: Tx, delivery: Delivery) -> None:
    """Delete a delivery, and the others of its purpose in its channel."""
    here = deliveries.c.channel_id == delivery.channel_id
    await tx.execute(delete(deliveries).where(here, deliveries.c.purpose == delivery.purpose))


async def postpone_channel(tx: Tx, failed: Delivery, until: datetime) -> None:
    """What one delivery ran into, others there would too. But no new message waits for an edit."""
    waiting = (deliveries.c.channel_id == failed.channel_id) & (deliveries.c.due_at < until)
    if failed.purpose.is_edit:
        waiting &= deliveries.c.edit_key.is_not(None)
    await tx.execute(update(deliveries).where(waiting).values(due_at=until))


def _waiting(purpose: str, subject: About) -> ColumnElement[bool]:
    here = deliveries.c.channel_id == subject.channel_id
    return here & (deliveries.c.purpose == purpose) & (deliveries.c.subject_id == subject.id)


async def due_time(tx: Tx, purpose: str, subject: About) -> datetime | None:
    """None if it is not owed."""
    query = select(func.min(deliveries.c.due_at)).where(_waiting(purpose, subject))
    return (await tx.execute(query)).scalar()


async def post_due_time(tx: Tx, edit: Delivery) -> datetime | None:
    """Of the message that this would edit. None if it is not owed."""
    if edit.purpose is not Purpose.EDIT_RECAP:
        return await due_time(tx, edit.purpose.removeprefix("edit_"), edit.subject)
    # A poll does not name its week, so it waits for any recap that may have arrived.
    recap = (deliveries.c.channel_id == edit.channel_id) & (deliveries.c.purpose == Purpose.RECAP)
    query = select(func.min(deliveries.c.due_at)).where(recap, deliveries.c.tried_at.is_not(None))
    return (await tx.execute(query)).scalar()


async def reschedule(tx: Tx, purpose: Purpose, subject: About, due_at: datetime) -> None:
    await tx.execute(update(deliveries).where(_waiting(purpose, subject)).values(due_at=due_at))


async def cancel(tx: Tx, purpose: Purpose, subject: About) -> None:
    await tx.execute(delete(deliveries).where(_waiting(purpose, subject)))


async def failing_channels(tx: Tx, guild_id: int) -> set[int]:
    failing = (deliveries.c.guild_id == guild_id) & (deliveries.c.failures > 0)
    return set(await tx.scalars(select(deliveries.c.channel_id).where(failing)))


async def hurry_failed(tx: Tx, channel_ids: set[int], now: datetime) -> None:
    """Try these channels' failed deliveries again, with those that waited behind them."""
    # A reminder waits for its hour, and a question for the reply that may be posting it.
    timed = (Purpose.REMINDER, Purpose.RECAP, Purpose.OUTCOME_DUE)
    held_up = deliveries.c.purpose.not_in(timed) & deliveries.c.tried_at.is_(None)
    waiting = deliveries.c.channel_id.in_(channel_ids) & ((deliveries.c.failures > 0) | held_up)
    await tx.execute(update(deliveries).where(waiting).values(due_at=now))


async def doubt_overdue(tx: Tx, shards: Shards, now: datetime) -> None:
    """What is overdue may have been posted since a backup, so it is looked for first."""
    untried = deliveries.c.edit_key.is_(None) & deliveries.c.tried_at.is_(None)
    overdue = (deliveries.c.due_at <= now) & on_shards(deliveries.c.guild_id, shards)
    await tx.execute(
        update(deliveries).where(untried, overdue).values(tried_at=deliveries.c.due_at)
    )
