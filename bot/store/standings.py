"""Running totals, indexed so that a leaderboard never has to add anything up."""

from collections.abc import Collection, Iterable
from dataclasses import fields
from operator import attrgetter

from sqlalchemy import ColumnElement, and_, delete, func, select, true

from bot.domain.standings import Board, Member, Place, Standing
from bot.store.database import Tx
from bot.store.rows import columns_for, paged, put
from bot.store.schema import members, standings

_TOTALS = columns_for(Standing, standings)
_totals_of = attrgetter(*(field.name for field in fields(Standing)))


def on_board(board: Board) -> ColumnElement[bool]:
    return and_(*(standings.c[name] == value for name, value in board._asdict().items()))


def _public(board: Board) -> ColumnElement[bool]:
    return on_board(board) & (standings.c.listed == true())


async def of_members(tx: Tx, board: Board, user_ids: Collection[int]) -> dict[int, Standing]:
    query = select(standings.c.user_id, *_TOTALS)
    rows = await tx.execute(query.where(on_board(board), standings.c.user_id.in_(user_ids)))
    return {row[0]: Standing(*row[1:]) for row in rows}


async def on_every_board(
    tx: Tx, guild_id: int, user_ids: Collection[int]
) -> dict[tuple[Board, int], Standing]:
    query = select(standings.c.user_id, *(standings.c[name] for name in Board._fields), *_TOTALS)
    query = query.where(standings.c.guild_id == guild_id, standings.c.user_id.in_(user_ids))
    return {(Board(*row[1:5]), row[0]): Standing(*row[5:]) for row in await tx.execute(query)}


async def save(tx: Tx, totals: Iterable[tuple[Board, Member, Standing]]) -> None:
    rows = [
        (
            board.guild_id,
            member.user_id,
            *board[1:],
            *_totals_of(standing),
            standing.shown_rating(board),
            member.listed,
        )
        for board, member, standing in totals
    ]
    await put(tx, standings, rows)


async def remove(tx: Tx, guild_id: int, user_ids: Collection[int]) -> None:
    await tx.execute(
        delete(standings).where(standings.c.guild_id == guild_id, standings.c.user_id.in_(user_ids))
    )


async def places(tx: Tx, board: Board, *, offset: int = 0, limit: int | None = None) -> list[Place]:
    """Best first. Equal ratings share a rank."""
    rating = standings.c.shown_rating
    name = select(members.c.name).where(
        members.c.guild_id == standings.c.guild_id, members.c.user_id == standings.c.user_id
    )
    query = (
        select(name.scalar_subquery(), rating, standings.c.played - standings.c.held)
        .where(_public(board), rating.is_not(None))
        .order_by(rating.desc(), standings.c.user_id.desc())
    )
    found: list[Place] = []
    for position, row in enumerate(await paged(tx, query.offset(offset).limit(limit)), offset + 1):
        if found:
            place = found[-1].rank if found[-1].rating == row.shown_rating else position
        else:
            place = await rank(tx, board, row.shown_rating) if offset else 1
        found.append(Place(place, *row))
    return found


async def _count(tx: Tx, board: Board, condition: ColumnElement[bool]) -> int:
    return (await tx.execute(select(func.count()).where(_public(board), condition))).scalar_one()


async def rank(tx: Tx, board: Board, shown_rating: float) -> int:
    return 1 + await _count(tx, board, standings.c.shown_rating > shown_rating)


async def count_placing(tx: Tx, board: Board) -> int:
    return await _count(tx, board, standings.c.shown_rating.is_(None))
