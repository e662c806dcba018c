"""Running totals and their snapshots, indexed so that a leaderboard never adds anything up."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter

from sqlalchemy import ColumnElement, and_, delete, select, true, tuple_, update

from bot.domain.standings import Board, Member, Place, Standing
from bot.store.database import Tx
from bot.store.rows import columns_for, count_where, paged, put_many
from bot.store.schema import members, standings
from scoring.boards import leaders_shown

_TOTALS = columns_for(Standing, standings)
_RUNNING = ("lead", "weight", "played", "rating", "fresh")
_THEIR_ROW = and_(
    members.c.guild_id == standings.c.guild_id, members.c.user_id == standings.c.user_id
)
_snapshot_of = attrgetter("shown_lead", "shown_weight", "shown_rating", "among_leaders")


def on_board(board: Board) -> ColumnElement[bool]:
    return and_(*(standings.c[name] == value for name, value in board._asdict().items()))


def _ranked(board: Board) -> ColumnElement[bool]:
    """Those who are placed, hidden and barred or not. Naming both values keeps to the index."""
    either = standings.c.listed.in_([False, True])
    return on_board(board) & either & standings.c.shown_rating.is_not(None)


def _placed(board: Board) -> ColumnElement[bool]:
    listed = standings.c.listed == true()
    return on_board(board) & listed & standings.c.shown_rating.is_not(None)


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


async def save(
    tx: Tx, totals: Iterable[tuple[Board, Member, Standing]], *, snapshots: bool = True
) -> None:
    """Without `snapshots`, those stored stay, and the index of places is not rewritten."""
    rows = [
        (
            *(board.guild_id, member.user_id, *board[1:]),
            *(own.lead, own.weight, own.played, board.rate(own.lead, own.weight), own.fresh),
            *(*_snapshot_of(own), member.listed),
        )
        for board, member, own in totals
    ]
    await put_many(tx, standings, rows, () if snapshots else _RUNNING)


async def remove(tx: Tx, guild_id: int, user_ids: Collection[int]) -> None:
    await tx.execute(
        delete(standings).where(standings.c.guild_id == guild_id, standings.c.user_id.in_(user_ids))
    )


async def places(tx: Tx, board: Board, *, offset: int = 0, limit: int | None = None) -> list[Place]:
    """The leaders, best first. No rank is shared: a tie would say that two answered alike."""
    name = select(members.c.name).where(_THEIR_ROW)
    query = (
        select(name.scalar_subquery())
        .where(_placed(board), standings.c.among_leaders)
        .order_by(standings.c.shown_rating.desc(), standings.c.user_id.desc())
    )
    rows = await paged(tx, query.offset(offset).limit(limit))
    return [Place(rank, name) for rank, (name,) in enumerate(rows, offset + 1)]


async def rank(tx: Tx, board: Board, user_id: int, standing: Standing) -> tuple[int, int]:
    """A member's rank, and how many have one.

    Below the leaders it counts those who are barred, or a moderator could bar each member in turn
    and see who is ahead. One who hides counts nowhere, or the gap would show their place.
    """
    leading = standings.c.among_leaders
    hidden = select(members.c.hidden).where(_THEIR_ROW).scalar_subquery()
    ranked = _ranked(board) & (standings.c.listed | (~leading & ~hidden))
    order = tuple_(standings.c.shown_rating, standings.c.user_id)
    better = order > (standing.shown_rating, user_id)
    ahead = leading & better if standing.among_leaders else leading | better
    return 1 + await count_where(tx, ranked, ahead), await count_where(tx, ranked)


async def count_players(tx: Tx, board: Board) -> int:
    return await count_where(tx, on_board(board))


async def players(tx: Tx, board: Board, limit: int) -> Sequence[int]:
    return (await tx.scalars(select(standings.c.user_id).where(on_board(board)).limit(limit))).all()


async def has_placed(tx: Tx, board: Board, count: int) -> bool:
    """Whether so many have a place that still rests on something, hidden and barred or not."""
    placed = select(standings.c.user_id).where(_ranked(board), standings.c.shown_weight > 0)
    placed = placed.order_by(standings.c.listed, standings.c.shown_rating)  # As the index is.
    return await tx.scalar(placed.offset(count - 1).limit(1)) is not None


async def freshest(tx: Tx, board: Board, count: int) -> list[int]:
    """The highest counts of fresh questions, with zeros where members are lacking."""
    query = select(standings.c.fresh).where(on_board(board)).order_by(standings.c.fresh.desc())
    return [*await tx.scalars(query.limit(count)), *[0] * count][:count]


async def take_snapshot(tx: Tx, board: Board, least_fresh: int, *, final: bool = False) -> None:
    """Of those with so many fresh questions. A final one takes in everyone who is placed, too."""
    lapsed = _ranked(board) & (standings.c.shown_weight == 0)
    await tx.execute(update(standings).where(lapsed).values(shown_rating=None, among_leaders=False))
    due: ColumnElement[bool] = standings.c.fresh >= least_fresh
    if final:
        due |= standings.c.shown_rating.is_not(None)
    shown = {f"shown_{name}": standings.c[name] for name in ("lead", "weight", "rating")}
    await tx.execute(update(standings).where(on_board(board), due).values(fresh=0, **shown))


async def mark_leaders(tx: Tx, board: Board) -> None:
    """Fix who is listed until the next step, so that no bar, nor lifting one, uncovers others."""
    rating, user_id = standings.c.shown_rating, standings.c.user_id
    count = leaders_shown(await count_where(tx, _placed(board)))

    async def among_best(of: ColumnElement[bool]) -> ColumnElement[bool]:
        best = select(rating, user_id).where(of).order_by(rating.desc(), user_id.desc())
        last = (await tx.execute(best.offset(count - 1).limit(1))).first()
        return of & (tuple_(rating, user_id) >= tuple(last)) if last else of

    leading = await among_best(_placed(board))
    leading |= await among_best(_ranked(board))
    changed = on_board(board) & (standings.c.among_leaders != leading)
    await tx.execute(update(standings).where(changed).values(among_leaders=leading))
