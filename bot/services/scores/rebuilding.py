"""Adding members' totals and records up again from the ledger, after a repair or an upgrade."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.domain.records import Record
from bot.domain.standings import Board, Standing
from bot.services.context import Context
from bot.services.scores import rulings
from bot.services.scores.tallying import BallotBox
from bot.store import guilds, ledger, members, questions, results, standings
from scoring import MIN_ANSWERS
from scoring.records import is_circle

PORTION = 100  # Members, whose whole histories are in memory at once.

Totals = dict[tuple[Board, int], Standing]


def portions(user_ids: list[int]) -> Iterator[list[int]]:
    return (user_ids[start : start + PORTION] for start in range(0, len(user_ids), PORTION))


def right_totals(guild_id: int, entries: Iterable[ledger.Entry], stored: Totals) -> Totals:
    """The sums of these ledger rows. What the boards have shown stays as it is stored."""
    sums: Totals = defaultdict(Standing)
    for row in entries:
        if contest := row.kind.traits.contest:
            for board in Board(guild_id, row.season, contest, row.topic).with_overall():
                sums[board, row.user_id].add(board, row)
    # One whose questions were all taken back keeps a row, for the place that it shows.
    emptied = {key: Standing() for key, standing in stored.items() if not standing.played}
    return {
        key: replace(stored.get(key, Standing()), lead=s.lead, weight=s.weight, played=s.played)
        for key, s in (emptied | sums).items()
    }


def right_records(entries: Iterable[ledger.Entry]) -> dict[int, Record]:
    evidence = defaultdict(list)
    for row in entries:
        if row.evidence and not is_circle(row.turnout):
            evidence[row.user_id].append(row.evidence)
    return {user_id: Record.sum_of(rows) for user_id, rows in evidence.items()}


@asynccontextmanager
async def turn(ctx: Context, guild_id: int) -> AsyncIterator[None]:
    """The server's scoring turn, with totals that can be built on."""
    async with ctx.scoring_turn(guild_id):
        await rebuild(ctx, guild_id)
        yield


async def rebuild(ctx: Context, guild_id: int) -> None:
    """Bring every total and record up to date. The caller holds the server's scoring turn."""
    await rulings.resume(ctx, guild_id)
    await _renew_evidence(ctx, guild_id)
    while True:
        async with ctx.read() as tx:
            user_ids = await members.stale(tx, guild_id, PORTION)
            if not user_ids:
                return
            entries = await ledger.entries(tx, guild_id, user_ids)
            stored = await standings.on_every_board(tx, guild_id, user_ids)
        totals = await asyncio.to_thread(right_totals, guild_id, entries, stored)
        records = await asyncio.to_thread(right_records, entries)
        async with ctx.write() as tx:
            await guilds.lock(tx, guild_id)
            # Read now: someone may have hidden or erased themselves meanwhile.
            present = {m.user_id: m for m in await members.by_id(tx, guild_id, user_ids)}
            await standings.remove(tx, guild_id, user_ids)
            await standings.save(
                tx, ((b, present[user], s) for (b, user), s in totals.items() if user in present)
            )
            await members.save(
                tx, guild_id, (m._replace(record=records.get(user)) for user, m in present.items())
            )


async def _renew_evidence(ctx: Context, guild_id: int) -> None:
    """Work out again from the answers what another version stored. Points and results stay."""
    outdated = await ctx.fetch(results.outdated, guild_id)
    if outdated:
        async with ctx.write() as tx:
            await guilds.lock(tx, guild_id)
            await members.mark_stale(tx, guild_id)
    for question_id in outdated:
        async with ctx.read() as tx:
            question = await questions.get(tx, question_id)
            box = await BallotBox.read(tx, question) if question else None
        if box and box.turnout >= MIN_ANSWERS:
            found = (await asyncio.to_thread(box.score)).findings.tolist()
            evidence = dict(zip(box.user_ids.tolist(), found, strict=True))
            for portion in portions(list(evidence)):
                rows = {user_id: evidence[user_id] for user_id in portion}
                async with ctx.write_quietly() as tx:
                    await ledger.replace_evidence(tx, question_id, rows)
        async with ctx.write_quietly() as tx:
            await results.note_evidence_renewed(tx, question_id)
