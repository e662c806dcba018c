"""A channel's daily questions, whichever decks they came from, and who answered them."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    ColumnElement,
    Executable,
    FromClause,
    and_,
    bindparam,
    exists,
    func,
    select,
    update,
)

from bot.domain.daily import LastTime, Run
from bot.domain.deliveries import Subject
from bot.domain.questions import Kind, Question, State
from bot.domain.reviews import Scored
from bot.store import results, schema
from bot.store.database import Tx
from bot.store.rows import pack, unpacked
from bot.store.schema import answers, ledger, questions
from scoring import MIN_ANSWERS

_ASKED = (State.OPEN, State.CLOSING, State.CLOSED)
_LOOKED_BACK = 30  # Questions. After a longer absence, the last answer is no news.


def _is_daily(table: FromClause, guild_id: Any, channel_id: Any) -> ColumnElement[bool]:
    """`Question.is_daily`, for a query."""
    return and_(
        table.c.guild_id == guild_id,
        table.c.channel_id == channel_id,
        table.c.deck_id.is_not(None),
        table.c.quiz_size == 0,
        table.c.kind == Kind.POLL,
    )


@cache
def _runs_statement(dialect: str) -> Executable:
    """Walks back from today for each member, and only as far as their streak goes."""
    member = unpacked(dialect, [answers.c.user_id]).subquery()

    def earlier(table: FromClause, *states: State) -> ColumnElement[bool]:
        here = _is_daily(table, bindparam("guild"), bindparam("channel"))
        # The concatenation keeps the planner on the index that is in the order of asking.
        return here & (table.c.id < bindparam("today")) & table.c.state.concat("").in_(states)

    def theirs(table: FromClause, question_id: Any) -> ColumnElement[bool]:
        return and_(table.c.question_id == question_id, table.c.user_id == member.c.user_id)

    gap, kept, recent, given = (table.alias() for table in (*[questions] * 3, answers))
    answered = exists().where(theirs(given, gap.c.id)).correlate(gap, member)
    missed = select(gap.c.id).where(earlier(gap, *_ASKED), ~answered)
    since = missed.order_by(gap.c.id.desc()).limit(1).correlate(member).scalar_subquery()
    streak = select(func.count()).where(earlier(kept, *_ASKED), kept.c.id > func.coalesce(since, 0))
    closed = select(recent.c.id).where(earlier(recent, State.CLOSED))
    among = given.c.question_id.in_(closed.order_by(recent.c.id.desc()).limit(_LOOKED_BACK))
    last = select(func.max(given.c.question_id)).where(among, given.c.user_id == member.c.user_id)
    return select(
        member.c.user_id,
        streak.correlate(member).scalar_subquery(),
        answers.c.question_id,
        answers.c.choice,
        ledger.c.ranked,
    ).select_from(
        member.outerjoin(
            answers, theirs(answers, last.correlate(member).scalar_subquery())
        ).outerjoin(ledger, theirs(ledger, answers.c.question_id))
    )


async def runs(tx: Tx, today: Question, user_ids: Collection[int]) -> dict[int, Run]:
    """Two statements, however many members are answering."""
    where = {"guild": today.guild_id, "channel": today.channel_id, "today": today.id}
    members = pack([(user_id,) for user_id in user_ids])
    rows = (await tx.execute(_runs_statement(tx.dialect.name), where | members)).all()
    lasts = {row.question_id for row in rows if row.question_id}
    found = await results.polls(tx, questions.c.id.in_(lasts)) if lasts else []
    polls = {each.question.id: each for each in found}

    @cache  # Members with the same past share one, which is then worded once.
    def run(streak: int, last: int | None, choice: int, ranked: bool | None) -> Run:
        time = LastTime(*polls[last], choice, ranked is False) if last in polls else None
        return Run(streak + 1, time)

    return {user_id: run(*past) for user_id, *past in rows}


def _scored_in(week: Subject, zone: ZoneInfo) -> ColumnElement[bool]:
    end = datetime.combine(date.fromordinal(week.id), time(), zone)
    within = (questions.c.opens_at >= end - timedelta(weeks=1)) & (questions.c.opens_at < end)
    result = schema.results.alias()
    scored = exists().where(result.c.question_id == questions.c.id, result.c.turnout >= MIN_ANSWERS)
    return _is_daily(questions, week.guild_id, week.channel_id) & within & scored


async def of_week(tx: Tx, week: Subject, zone: ZoneInfo) -> list[Scored]:
    return await results.polls(tx, _scored_in(week, zone), questions.c.state != State.VOID)


async def note_recap(tx: Tx, week: Subject, zone: ZoneInfo, message_id: int) -> None:
    told = update(questions).where(_scored_in(week, zone))
    await tx.execute(told.values(recap_message_id=message_id))


async def recapped_with(tx: Tx, question: Question) -> list[Scored]:
    """The polls of its recap that still stand."""
    return await results.polls(
        tx,
        _is_daily(questions, question.guild_id, question.channel_id),
        questions.c.recap_message_id == question.recap_message_id,
        questions.c.state != State.VOID,
    )
