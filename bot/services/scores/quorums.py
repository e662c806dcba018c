"""Which questions too few answered to count for ratings, so that friends cannot farm a board."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import timedelta

from bot.domain.standings import Board, Contest
from bot.store import ledger, members, results, standings
from bot.store.database import Tx
from scoring.boards import ENOUGH, quorum

# A crowd that has stayed away for so long no longer holds back those who still play.
_GONE_AFTER = {Contest.POLLS: timedelta(days=14), Contest.FORECASTS: timedelta(days=60)}
_PLENTY = 3 * ENOUGH  # More players than this raise no quorum.


async def settle(tx: Tx, board: Board, joining: Collection[int]) -> int:
    """The season's quorum with these members in it. Earlier questions below it stop counting."""
    board = board._replace(topic="")
    seen = await results.turnouts(tx, board)
    if not seen:
        return quorum(0, [])
    since = max(each.latest for each in seen) - _GONE_AFTER[board.contest]
    needed = quorum(
        len({*joining, *await standings.players(tx, board, _PLENTY)}),
        (each.answers for each in seen for _ in range(each.questions)),
        lately=max(each.answers for each in seen if each.latest >= since),
    )
    if any(each.provisional and each.answers < needed for each in seen):
        await _drop(tx, board, await ledger.unrate_below(tx, board, needed))
    return needed


async def _drop(tx: Tx, board: Board, dropped: Sequence[ledger.Entry]) -> None:
    """Ratings change at once. A place won mostly among friends lasts until the next step."""
    user_ids = {row.user_id for row in dropped}
    stored = await standings.on_every_board(tx, board.guild_id, user_ids)
    lost: Counter[tuple[Board, int]] = Counter()
    for row in dropped:
        for each in board._replace(topic=row.topic).with_overall():
            if standing := stored.get((each, row.user_id)):
                standing.add(each, row, -1, live=row.live, for_good=True)
                lost[each, row.user_id] += not row.live
    for (each, user_id), count in (+lost).items():
        standing = stored[each, user_id]
        if count >= standing.played:
            standing.shown_lead = standing.shown_weight = 0.0
            standing.fresh = sum(row.split for row in await ledger.rated(tx, each, user_id))
    known = {each.user_id: each for each in await members.by_id(tx, board.guild_id, user_ids)}
    await standings.save(tx, ((b, known[user_id], s) for (b, user_id), s in stored.items()))
