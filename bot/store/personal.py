"""One member's rows: reading them back, and erasing them."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Column, Select, Table, case, delete, func, select, union, update

from bot.domain.answers import Forecast, PastAnswer, Vote
from bot.domain.questions import VOTED_KINDS, Question, State
from bot.store.answers import VOTE_COLUMNS, vote_from
from bot.store.database import Tx
from bot.store.questions import COLUMNS, from_row, in_guild
from bot.store.rows import pack, paged, unpacked
from bot.store.schema import (
    answers,
    decks,
    forecast_updates,
    insiders,
    ledger,
    members,
    moderation_log,
    questions,
    standings,
)

# Where a member is named in a row that outlives their erasure.
_MENTIONS = (
    questions.c.author_id,
    decks.c.teacher_id,
    moderation_log.c.actor_id,
    moderation_log.c.target_id,
)


def _own(table: Table, guild_id: int, user_id: int, *columns: Any) -> Select[*tuple[Any, ...]]:
    return (
        select(*columns)
        .join_from(table, questions)
        .where(table.c.user_id == user_id, in_guild(guild_id))
    )


async def past_answers(
    tx: Tx, guild_id: int, user_id: int, *, deck_id: int | None = None, limit: int | None = None
) -> list[PastAnswer[Vote]]:
    """Their answers to polls, newest first."""
    columns = (*VOTE_COLUMNS, answers.c.at, ledger.c.points)
    query = (
        _own(answers, guild_id, user_id, *COLUMNS, *columns)
        .outerjoin(ledger, (ledger.c.question_id == questions.c.id) & (ledger.c.user_id == user_id))
        .where(questions.c.kind.in_(VOTED_KINDS))
    )
    if deck_id is not None:
        query = query.where(questions.c.deck_id == deck_id)
    rows = await paged(tx, query.order_by(answers.c.question_id.desc()).limit(limit))
    return [
        PastAnswer(from_row(r), vote_from(r.choice, r.shares, r.confidence), r.at, r.points)
        for r in rows
    ]


async def past_forecasts(tx: Tx, guild_id: int, user_id: int) -> list[PastAnswer[Forecast]]:
    """Every update that they made, oldest first within a question."""
    table = forecast_updates
    query = _own(table, guild_id, user_id, *COLUMNS, table.c.shares, table.c.at)
    rows = await paged(tx, query.order_by(table.c.question_id, table.c.id))
    return [PastAnswer(from_row(r), Forecast(r.shares), r.at) for r in rows]


async def asked(tx: Tx, guild_id: int, user_id: int) -> list[Question]:
    query = select(*COLUMNS).where(questions.c.author_id == user_id, in_guild(guild_id))
    return [from_row(row) for row in await paged(tx, query.order_by(questions.c.id))]


async def accuracy(tx: Tx, guild_id: int, user_id: int) -> tuple[int, int]:
    """How many closed polls with a known answer they got right, out of how many."""
    right = func.count(case((answers.c.choice == questions.c.outcome, 1)))
    query = _own(answers, guild_id, user_id, right, func.count()).where(
        questions.c.kind.in_(VOTED_KINDS),
        questions.c.state.concat("") == State.CLOSED,  # Keeps the planner on the member's rows.
        questions.c.outcome.is_not(None),
        ~questions.c.practice,
    )
    correct, total = (await tx.execute(query)).one()
    return correct, total


async def guilds_with(tx: Tx, user_id: int) -> list[int]:
    """Every server that holds something about this user."""
    traces = (query.where(person == user_id) for query, person in _traces())
    return sorted(await tx.scalars(union(*traces)))


async def everyone(tx: Tx) -> Sequence[tuple[int, int]]:
    """Each server's id with that of each user whom it holds something about."""
    traces = (query.add_columns(person).where(person > 0) for query, person in _traces())
    return (await tx.execute(union(*traces))).all()


def _traces() -> Iterator[tuple[Select[int], Column[int]]]:
    yield select(questions.c.guild_id).join(answers), answers.c.user_id
    for person in (members.c.user_id, insiders.c.user_id, decks.c.author_id, *_MENTIONS):
        yield select(person.table.c.guild_id), person


async def erase(tx: Tx, guild_id: int, user_id: int) -> list[Question]:
    """Remove a member from a server. Returns the open questions that lost an answer.

    Answers to closed questions stay, because others' scores rest on them. Each question's
    gets its own random id and loses its time, so that they cannot be linked to the member or to
    each other. A forecast's updates keep their times, which the scores need.
    """
    is_open = questions.c.state.concat("") == State.OPEN  # Keeps the planner on the member's rows.
    whole = _own(answers, guild_id, user_id, *COLUMNS).where(is_open)
    still_open = [from_row(row) for row in await tx.execute(whole)]
    closed = await tx.scalars(_own(answers, guild_id, user_id, questions.c.id).where(~is_open))
    unlinked = pack([(number, -(2**32) - secrets.randbelow(2**52)) for number in closed])
    new_keys = unpacked(tx.dialect.name, [answers.c.question_id, answers.c.user_id])
    nobody = new_keys.cte().prefix_with("MATERIALIZED")  # Or it is parsed again for every row.

    opened = select(questions.c.opens_at).where(questions.c.id == answers.c.question_id)
    anonymous = {"name": "", "at": opened.scalar_subquery()}
    for table, blanks in ((answers, anonymous), (forecast_updates, {})):
        row = (table.c.user_id == user_id) & (table.c.question_id == nobody.c.question_id)
        await tx.execute(
            update(table).where(row).values(user_id=nobody.c.user_id, **blanks), unlinked
        )
    here = select(questions.c.id).where(questions.c.guild_id == guild_id)
    for table in (answers, forecast_updates, ledger):
        await tx.execute(
            delete(table).filter_by(user_id=user_id).where(table.c.question_id.in_(here))
        )
    for table in (standings, members, insiders):
        await tx.execute(delete(table).filter_by(guild_id=guild_id, user_id=user_id))
    for person in _MENTIONS:
        named = (person.table.c.guild_id == guild_id) & (person == user_id)
        await tx.execute(update(person.table).where(named).values({person: None}))
    return still_open
