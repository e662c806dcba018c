"""What each close found."""

from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, and_, case, delete, func, insert, select, update

from bot.domain.actors import Actor
from bot.domain.questions import Question, State, kinds_in
from bot.domain.results import PollResult, Result, Scoreboard, tally_methods
from bot.domain.reviews import Scored
from bot.domain.standings import Board, Contest
from bot.store.database import Tx
from bot.store.finding import visible_to
from bot.store.questions import COLUMNS, fetch, from_row
from bot.store.rows import paged, put
from bot.store.schema import ledger, questions, results, rulings
from scoring.boards import ENOUGH
from scoring.records import RECORD_VERSION

Shape = TypeVar("Shape", bound=Result)


class Turnout(NamedTuple):
    """The questions that had so many answers."""

    answers: int
    questions: int
    latest: datetime
    provisional: int


def counts_for(board: Board) -> ColumnElement[bool]:
    """Whether a question and its result belong to this board."""
    return and_(
        questions.c.guild_id == board.guild_id,
        results.c.season == board.season,
        questions.c.kind.in_(kinds_in(board.contest)),
        ~questions.c.practice,
        *([questions.c.topic == board.topic] if board.topic else []),
    )


def _from_body(shape: type[Shape], body: dict[str, Any]) -> Shape:
    """A body keeps all that was ever announced, which may be more than is shown."""
    return shape(**{name: body[name] for name in body.keys() & shape.__dataclass_fields__})


async def save(tx: Tx, question: Question, result: Result, season: int, now: datetime) -> None:
    """Store a result as the server's latest. Only a forecast's ever replaces another."""
    if question.kind.traits.scored_by_outcome:
        await tx.execute(delete(results).where(results.c.question_id == question.id))
    judged = question.kind.traits.has_truth and not question.practice
    picks = result.picks if judged and isinstance(result, PollResult) and result.votes else None
    await tx.execute(
        insert(results),
        {
            "question_id": question.id,
            "record_version": RECORD_VERSION,
            "season": season,
            "at": now,
            "picks": picks,
            "body": result,
            "turnout": result.turnout,
            "provisional": question.deck_id is None and result.turnout < ENOUGH,
        },
    )


async def outdated(tx: Tx, guild_id: int) -> list[int]:
    """The polls whose ledger rows hold evidence of another version."""
    polls = (questions.c.guild_id == guild_id) & questions.c.kind.in_(kinds_in(Contest.POLLS))
    query = select(questions.c.id).join_from(questions, results).where(polls)
    return list(await tx.scalars(query.where(results.c.record_version != RECORD_VERSION)))


async def note_evidence_renewed(tx: Tx, question_id: int) -> None:
    result = update(results).where(results.c.question_id == question_id)
    await tx.execute(result.values(record_version=RECORD_VERSION))


async def get(tx: Tx, question: Question) -> Result | None:
    body = await tx.scalar(select(results.c.body).where(results.c.question_id == question.id))
    return None if body is None else _from_body(question.kind.traits.result, body)


async def season_and_turnout(tx: Tx, question_id: int) -> tuple[int, int] | None:
    query = select(results.c.season, results.c.turnout).where(results.c.question_id == question_id)
    return (await tx.execute(query)).first()


async def season_of(tx: Tx, question_id: int) -> int | None:
    scored = await season_and_turnout(tx, question_id)
    return scored[0] if scored else None


async def turnouts(tx: Tx, board: Board) -> list[Turnout]:
    provisional = func.count(case((results.c.provisional, 1)))
    query = select(results.c.turnout, func.count(), func.max(results.c.at), provisional)
    query = query.join_from(questions, results).where(counts_for(board))
    return [Turnout(*row) for row in await tx.execute(query.group_by(results.c.turnout))]


async def closed(tx: Tx, *conditions: ColumnElement[bool]) -> list[tuple[Question, Result]]:
    query = (
        select(*COLUMNS, results.c.body)
        .join_from(questions, results)
        .where(questions.c.state == State.CLOSED, ~questions.c.practice, *conditions)
        .order_by(results.c.id)
    )
    found = ((from_row(row), row.body) for row in await paged(tx, query))
    return [(question, _from_body(question.kind.traits.result, body)) for question, body in found]


async def of_guild(tx: Tx, guild_id: int, deck_id: int | None) -> list[tuple[Question, Result]]:
    of_deck = [] if deck_id is None else [questions.c.deck_id == deck_id]
    return await closed(tx, questions.c.guild_id == guild_id, *of_deck)


async def polls(tx: Tx, *conditions: ColumnElement[bool]) -> list[Scored]:
    """In the order of asking, with any that are void or are having their points settled again."""
    query = select(*COLUMNS, results.c.body).join_from(questions, results)
    rows = await paged(tx, query.where(*conditions).order_by(questions.c.id))
    return [Scored(from_row(row), _from_body(PollResult, row.body)) for row in rows]


async def of_quiz(tx: Tx, deck_id: int) -> list[Scored]:
    return await polls(tx, questions.c.deck_id == deck_id)


async def seen_by(tx: Tx, actor: Actor) -> list[tuple[Question, Result]]:
    return await closed(tx, visible_to(actor))


async def latest_split(tx: Tx, board: Board, count: int) -> list[Question]:
    """The last few questions that counted towards a board's steps."""
    counted = select(ledger.c.user_id).where(
        ledger.c.question_id == questions.c.id, ledger.c.split, ledger.c.lead.is_not(None)
    )
    query = (
        select(*COLUMNS)
        .join_from(questions, results)
        .where(counts_for(board), questions.c.state != State.VOID)
        .where(~questions.c.live, counted.exists())
    )
    return await fetch(tx, query.order_by(results.c.id.desc()).limit(count))


async def scoreboard(tx: Tx, guild_id: int) -> Scoreboard:
    query = (
        select(results.c.picks, questions.c.outcome, func.count())
        .join_from(questions, results)
        .where(
            questions.c.guild_id == guild_id,
            questions.c.state == State.CLOSED,
            questions.c.outcome.is_not(None),
            results.c.picks.is_not(None),
        )
        .group_by(results.c.picks, questions.c.outcome)
    )
    return tally_methods([(picks, outcome, n) for picks, outcome, n in await tx.execute(query)])


async def begin_ruling(tx: Tx, question: Question) -> None:
    """It is recorded, and has yet to reach all its members' totals."""
    await put(tx, rulings, [(question.id, question.guild_id)])


async def end_ruling(tx: Tx, question: Question) -> None:
    await tx.execute(delete(rulings).where(rulings.c.question_id == question.id))


async def unfinished_rulings(tx: Tx, guild_id: int) -> list[Question]:
    query = select(*COLUMNS).join_from(rulings, questions).where(rulings.c.guild_id == guild_id)
    return await fetch(tx, query)
