"""Members' answers, and every update of their forecasts."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, Table, delete, func, select, tuple_

from bot.domain.answers import Answer, Forecast, Submission, Vote
from bot.store.database import Tx
from bot.store.rows import count_where, pack, paged, put, unpacked
from bot.store.schema import answers, forecast_updates, questions
from scoring.forecasts.blur import blurred
from scoring.taps import Confidence

Key = tuple[int, int]  # A question and a user.
VOTE_COLUMNS = (answers.c.choice, answers.c.shares, answers.c.confidence)


class Ballot(NamedTuple):
    user_id: int
    choice: int
    shares: tuple[float, ...]
    confidence: int | None


class Update(NamedTuple):
    user_id: int
    shares: tuple[float, ...]
    at: datetime
    blurred: tuple[float, ...]  # All that others' figures and scores are made from.


def _among_keys(dialect: str, table: Table = answers) -> ColumnElement[bool]:
    key = [table.c.question_id, table.c.user_id]
    return tuple_(*key).in_(unpacked(dialect, key))


@cache
def _lookup(dialect: str) -> Executable:
    columns = (answers.c.question_id, answers.c.user_id, *VOTE_COLUMNS)
    return select(*columns).where(_among_keys(dialect))


def vote_from(choice: int, shares: tuple[float, ...], confidence: int | None) -> Vote:
    return Vote(choice, shares, Confidence(confidence) if confidence else None)


async def current(tx: Tx, keys: Collection[Key]) -> dict[Key, Answer]:
    rows = await tx.execute(_lookup(tx.dialect.name), pack(list(keys)))
    return {
        (question, user): Forecast(shares) if choice is None else vote_from(choice, shares, sure)
        for question, user, choice, shares, sure in rows
    }


def _cells(answer: Answer, at: datetime) -> tuple[object, ...]:
    if isinstance(answer, Vote):
        return answer.choice, answer.shares, at, answer.confidence
    return None, answer.shares, at, None


async def save(tx: Tx, submissions: Collection[Submission]) -> None:
    """Store or withdraw answers, at most one for each member and question."""
    rows = [
        (s.question.id, s.user_id, s.name, *_cells(s.answer, s.at)) for s in submissions if s.answer
    ]
    await put(tx, answers, rows)
    if withdrawn := [(s.question.id, s.user_id) for s in submissions if not s.answer]:
        await tx.execute(delete(answers).where(_among_keys(tx.dialect.name)), pack(withdrawn))


async def keep_updates(tx: Tx, submissions: Sequence[Submission]) -> None:
    """A forecast that is made again keeps its blurred copy: fresh ones could be averaged."""
    made = [
        (s.question.id, s.user_id, s.answer.shares, s.at)
        for s in submissions
        if isinstance(s.answer, Forecast)
    ]
    if not made:
        return
    table = forecast_updates
    query = select(table.c.question_id, table.c.user_id, table.c.shares, table.c.blurred)
    theirs = query.where(_among_keys(tx.dialect.name, table))
    copies = {row[:3]: row[3] for row in await tx.execute(theirs, pack([m[:2] for m in made]))}
    await put(tx, table, [(*m, copies.setdefault(m[:3], blurred(m[2]))) for m in made])


async def discard(tx: Tx, question_id: int, *, only_erased: bool = False) -> None:
    for table in (answers, forecast_updates):
        whose = [table.c.user_id < 0] if only_erased else []
        await tx.execute(delete(table).where(table.c.question_id == question_id, *whose))


async def count(tx: Tx, question_id: int, *, members_only: bool = False) -> int:
    whose = [answers.c.user_id > 0] if members_only else []
    return await count_where(tx, answers.c.question_id == question_id, *whose)


async def quiz_progress(tx: Tx, deck_id: int) -> Sequence[int]:
    """How many of a quiz's questions each player has answered."""
    query = select(func.count()).select_from(answers.join(questions))
    query = query.where(questions.c.deck_id == deck_id, answers.c.user_id > 0)
    return (await tx.scalars(query.group_by(answers.c.user_id))).all()


async def ballots(tx: Tx, question_id: int) -> list[Ballot]:
    query = select(answers.c.user_id, *VOTE_COLUMNS)
    return await paged(tx, query.where(answers.c.question_id == question_id).order_by("user_id"))


async def updates(tx: Tx, question_id: int, user_id: int | None = None) -> list[Update]:
    """A forecast's updates, or one member's, oldest first."""
    table = forecast_updates
    query = select(table.c.user_id, table.c.shares, table.c.at, table.c.blurred)
    query = query.where(table.c.question_id == question_id)
    if user_id is not None:
        query = query.where(table.c.user_id == user_id)
    return await paged(tx, query.order_by(table.c.at, table.c.id))
