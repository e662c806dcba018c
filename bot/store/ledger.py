"""The ledger: a row for each member with what a question gave them. Totals are its sums."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, delete, false, func, null, select, update

from bot.domain.questions import Kind, Question, State, kinds_in
from bot.domain.records import Record
from bot.domain.standings import Board, Contest, Credit, Member
from bot.store.database import Tx
from bot.store.questions import in_guild
from bot.store.results import counts_for
from bot.store.rows import paged, put_many
from bot.store.schema import answers, ledger, members, questions, results, standings
from bot.store.standings import on_board

_CREDITS = select(*(ledger.c[name] for name in Credit._fields))


class Entry(NamedTuple):
    """A ledger row that counts, with what decides its boards."""

    user_id: int
    lead: float | None
    weight: float
    split: bool
    evidence: list[float]
    kind: Kind
    topic: str
    live: bool
    season: int
    turnout: int


class Rated(NamedTuple):
    """A question behind a member's rating."""

    at: datetime
    lead: float
    weight: float
    split: bool


class Past(NamedTuple):
    """What a member brings to a poll."""

    user_id: int
    record: Record | None
    barred: bool
    lead: float
    weight: float


_COUNTED = (
    select(ledger.c.user_id, ledger.c.lead, ledger.c.weight, ledger.c.split, ledger.c.evidence)
    .add_columns(questions.c.kind, questions.c.topic, questions.c.live)
    .add_columns(results.c.season, results.c.turnout)
    .select_from(ledger.join(questions).join(results))
    .where(ledger.c.ranked, questions.c.state != State.VOID)
    .order_by(results.c.id)
)


async def pasts(tx: Tx, board: Board, user_ids: Collection[int]) -> list[Past]:
    query = (
        select(members.c.user_id, members.c.record, members.c.barred)
        .add_columns(func.coalesce(standings.c.lead, 0), func.coalesce(standings.c.weight, 0))
        .outerjoin(standings, on_board(board) & (standings.c.user_id == members.c.user_id))
        .where(members.c.guild_id == board.guild_id, members.c.user_id.in_(user_ids))
    )
    return [Past(*row) for row in await tx.execute(query)]


async def shown_among(
    tx: Tx, guild_id: int, user_ids: Collection[int]
) -> list[tuple[int, list[float]]]:
    """These members' evidence from the polls that all of them answered, and nobody else."""
    theirs = ledger.c.user_id.in_(user_ids)
    query = (
        select(ledger.c.question_id)
        .select_from(ledger.join(questions).join(results))
        .where(theirs, in_guild(guild_id), questions.c.kind.in_(kinds_in(Contest.POLLS)))
        .where(results.c.turnout == len(user_ids))
        .group_by(ledger.c.question_id)
        .having(func.count() == len(user_ids))
    )
    found = _COUNTED.with_only_columns(ledger.c.user_id, ledger.c.evidence)
    return await paged(tx, found.where(theirs, ledger.c.question_id.in_(query.correlate(None))))


async def answerers(tx: Tx, question: Question, first: int, last: int) -> dict[int, Member]:
    """Those with ids in this range who still have an answer to the question.

    A forecast adds nothing to records, so its members come without theirs.
    """
    # A question may be scored years after it was answered, and must not bring back an old name.
    renamed = members.c.named_at > answers.c.at
    their_row = (members.c.guild_id == question.guild_id) & (members.c.user_id == answers.c.user_id)
    query = (
        select(answers.c.user_id)
        .add_columns(
            case((renamed, members.c.name), else_=answers.c.name),
            case((renamed, members.c.named_at), else_=answers.c.at),
            null() if question.kind.traits.scored_by_outcome else members.c.record,
            *(func.coalesce(flag, false()) for flag in (members.c.hidden, members.c.barred)),
        )
        .select_from(answers.outerjoin(members, their_row))
        .where(answers.c.question_id == question.id, answers.c.user_id.between(first, last))
    )
    return {row[0]: Member(*row) for row in await tx.execute(query)}


async def add(tx: Tx, credits: Mapping[int, Sequence[Credit]]) -> None:
    """The credits are by question."""
    rows = [(number, *row) for number, own in credits.items() for row in own]
    await put_many(tx, ledger, rows)


def _rows(question_id: int, user_ids: Collection[int]) -> ColumnElement[bool]:
    return (ledger.c.question_id == question_id) & ledger.c.user_id.in_(user_ids)


async def remove(tx: Tx, question_id: int, user_ids: Collection[int]) -> None:
    await tx.execute(delete(ledger).where(_rows(question_id, user_ids)))


async def strike(tx: Tx, question_id: int, user_ids: Collection[int]) -> None:
    """Leave these rows with nothing that adds to a rating or a record."""
    await tx.execute(
        update(ledger).where(_rows(question_id, user_ids)).values(lead=None, evidence=[])
    )


async def credited(tx: Tx, question_id: int) -> Sequence[int]:
    query = select(ledger.c.user_id).where(ledger.c.question_id == question_id)
    return (await tx.scalars(query.order_by(ledger.c.user_id))).all()


async def credits_in(
    tx: Tx, question_ids: Collection[int], user_ids: Collection[int]
) -> dict[int, dict[int, Credit]]:
    """By question, then by member."""
    query = _CREDITS.add_columns(ledger.c.question_id)
    query = query.where(ledger.c.question_id.in_(question_ids), ledger.c.user_id.in_(user_ids))
    found: dict[int, dict[int, Credit]] = defaultdict(dict)
    for *row, question_id in await tx.execute(query):
        found[question_id][row[0]] = Credit(*row)
    return found


async def credit_of(tx: Tx, question_id: int, user_id: int) -> Credit | None:
    return (await credits_in(tx, [question_id], [user_id]))[question_id].get(user_id)


async def simulated_credits(tx: Tx, question_id: int) -> list[Credit]:
    query = _CREDITS.where(ledger.c.question_id == question_id, ledger.c.user_id < 0)
    return [Credit(*row) for row in await tx.execute(query)]


async def entries(tx: Tx, guild_id: int, user_ids: Collection[int]) -> list[Entry]:
    """In the order in which they were scored."""
    query = _COUNTED.where(in_guild(guild_id), ledger.c.user_id.in_(user_ids))
    return [Entry(*row) for row in await paged(tx, query)]


async def rated(tx: Tx, board: Board, user_id: int) -> list[Rated]:
    query = _COUNTED.with_only_columns(results.c.at, ledger.c.lead, ledger.c.weight, ledger.c.split)
    theirs = (ledger.c.user_id == user_id) & ledger.c.lead.is_not(None)
    return await paged(tx, query.where(theirs, counts_for(board)))


async def unrate_below(tx: Tx, board: Board, quorum: int) -> list[Entry]:
    """Stop rating provisional questions with fewer answers. Returns their rows as they were."""
    short = select(questions.c.id).join_from(questions, results).correlate(None)
    short = short.where(counts_for(board), results.c.provisional, results.c.turnout < quorum)
    voters = select(answers.c.user_id).where(answers.c.question_id.in_(short))
    rows = ledger.c.user_id.in_(voters) & ledger.c.question_id.in_(short)
    found = await paged(tx, _COUNTED.where(rows, ledger.c.lead.is_not(None)))
    await tx.execute(update(ledger).where(rows).values(lead=None))
    done = update(results).where(results.c.question_id.in_(short))
    await tx.execute(done.values(provisional=False))
    return found


async def replace_evidence(tx: Tx, question_id: int, evidence: dict[int, list[float]]) -> None:
    """Give a poll's rows their evidence in today's version, by member."""
    row = (ledger.c.question_id == question_id) & (ledger.c.user_id == bindparam("member"))
    rows = [{"member": user_id, "evidence": parts} for user_id, parts in evidence.items()]
    await tx.execute(update(ledger).where(row), rows)


async def forecast_rows(tx: Tx, guild_id: int, user_id: int) -> Sequence[list[float | None]]:
    query = (
        select(ledger.c.detail)
        .join_from(ledger, questions)
        .where(
            ledger.c.user_id == user_id,
            in_guild(guild_id),
            questions.c.kind.in_(kinds_in(Contest.FORECASTS)),
        )
        .order_by(ledger.c.question_id)
    )
    return (await tx.scalars(query)).all()
