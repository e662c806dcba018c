"""Keeps members' running totals equal to the sums of the ledger."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import add

from bot.domain.answers import is_member
from bot.domain.questions import Kind, Question
from bot.domain.standings import Board, Contest, Credit, Standing
from bot.services.context import Context
from bot.store import guilds, ledger, members, outbox, standings
from bot.store.database import Tx

REBUILD_PORTION = 200

Totals = dict[tuple[Board, int], Standing]
Records = dict[int, list[float] | None]


async def credit(tx: Tx, question: Question, board: Board, credits: Sequence[Credit]) -> None:
    """Add a poll's credits to the ledger and the totals, passing over any already added."""
    waiting = await ledger.uncredited(tx, question, credits)
    due = [credit for credit in credits if credit.user_id in waiting]
    await ledger.add(tx, question.id, due)

    ranked = [(c, waiting[c.user_id]) for c in due if c.ranked and is_member(c.user_id)]
    await members.save(
        tx, board.guild_id, (m._replace(record=_sum(m.record, c.evidence)) for c, m in ranked)
    )
    for each in board.with_overall():
        before = await standings.of_members(tx, each, [c.user_id for c, _ in ranked])
        changed = []
        for c, member in ranked:
            standing = before.get(c.user_id) or Standing()
            standing.add(c.points, c.weight, live=question.live)
            changed.append((each, member, standing))
        await standings.save(tx, changed)


async def replace_credits(tx: Tx, question: Question, credits: Sequence[Credit]) -> None:
    """Change what a forecast gave its members, and mark their totals for a rebuild."""
    await members.mark_stale(tx, question.guild_id, question.id)
    await ledger.remove(tx, question.id)
    if credits:
        present = await ledger.uncredited(tx, question, credits)
        due = [c for c in credits if is_member(c.user_id) and c.user_id in present]
        await ledger.add(tx, question.id, due)
        await members.save(tx, question.guild_id, (present[c.user_id] for c in due), stale=True)


def replay(guild_id: int, entries: Iterable[ledger.Entry]) -> tuple[Totals, Records]:
    """The totals and records that these ledger rows add up to."""

    @cache
    def boards(season: int, kind: Kind, topic: str) -> tuple[Board, ...]:
        contest = Contest.FORECASTS if kind is Kind.FORECAST else Contest.POLLS
        return Board(guild_id, season, contest, topic).with_overall()

    totals: Totals = defaultdict(Standing)
    records: Records = {}
    for user_id, points, weight, evidence, kind, topic, live, season, corrected in entries:
        for board in boards(season, kind, topic):
            totals[board, user_id].add(points, weight, live=live, corrected=corrected)
        if evidence:
            records[user_id] = _sum(records.get(user_id), evidence)
    return totals, records


async def rebuild(ctx: Context, guild_id: int) -> None:
    """Recompute every stale member's totals. The caller holds the server's scoring turn."""
    while True:
        async with ctx.read() as tx:
            user_ids = await members.stale(tx, guild_id, REBUILD_PORTION)
            if not user_ids:
                return
            entries = await ledger.entries(tx, guild_id, user_ids)
        totals, records = await asyncio.to_thread(replay, guild_id, entries)
        async with ctx.write() as tx:
            settings = await guilds.lock(tx, guild_id)
            # Read again: someone may have hidden or erased themselves meanwhile.
            present = {m.user_id: m for m in await members.by_id(tx, guild_id, user_ids)}
            await standings.remove(tx, guild_id, user_ids)
            await standings.save(
                tx, ((b, present[user], s) for (b, user), s in totals.items() if user in present)
            )
            await members.save(
                tx, guild_id, (m._replace(record=records.get(user)) for user, m in present.items())
            )
            await outbox.redraw_board(tx, settings, ctx.now())


def _sum(record: list[float] | None, evidence: list[float]) -> list[float]:
    return list(map(add, record, evidence)) if record else evidence
