"""Checks that the running totals are the sums of the ledger, while the bot goes on working."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.domain.answers import is_member
from bot.domain.records import Record
from bot.domain.standings import Member, Standing
from bot.services.context import Context
from bot.services.scores import rebuilding
from bot.store import audit, guilds, ledger, members, standings
from scoring import RECORD_WIDTH

# Sums that were added up in another order differ in their last digits.
TOLERANCE = 1e-9


@dataclass(slots=True)
class Audit:
    checked: int = 0
    wrong: dict[int, list[int]] = field(default_factory=dict)  # Members' ids, by server.

    def count_wrong(self) -> int:
        return sum(map(len, self.wrong.values()))


async def check_totals(ctx: Context) -> Audit:
    found = Audit()
    async with ctx.read() as tx:
        guild_ids = sorted(await guilds.purge_times(tx, ctx.shards))
    for guild_id in guild_ids:
        async with ctx.read() as tx:
            everyone = list(filter(is_member, await audit.everyone(tx, guild_id)))
        for user_ids in rebuilding.portions(everyone):
            checked, wrong = await _check(ctx, guild_id, user_ids)
            found.checked += checked
            if wrong:
                found.wrong.setdefault(guild_id, []).extend(sorted(wrong))
    return found


async def repair(ctx: Context, found: Audit) -> None:
    """Rebuild the wrong totals from the ledger. No bot may be running."""
    for guild_id, wrong in found.wrong.items():
        for user_ids in rebuilding.portions(wrong):
            async with ctx.write() as tx:
                await guilds.lock(tx, guild_id)
                marked = [await members.get(tx, guild_id, user_id) for user_id in user_ids]
                await members.save(tx, guild_id, marked, stale=True)
        await rebuilding.rebuild(ctx, guild_id)


async def _check(ctx: Context, guild_id: int, user_ids: list[int]) -> tuple[int, set[int]]:
    # One snapshot, or a close between two of these reads would look like a fault.
    async with ctx.database.snapshot() as tx:
        in_flux = await audit.in_flux(tx, guild_id, user_ids, ctx.now())
        settled = [user_id for user_id in user_ids if user_id not in in_flux]
        entries = await ledger.entries(tx, guild_id, settled)
        awaits_renewal = await ledger.with_outdated_evidence(tx, guild_id, settled)
        stored = await standings.on_every_board(tx, guild_id, settled)
        listed = await audit.listed(tx, guild_id, settled)
        known = {member.user_id: member for member in await members.by_id(tx, guild_id, settled)}
    if awaits_renewal:  # Evidence of another version cannot be added up, so records go unchecked.
        entries = [ledger.Entry(*entry)._replace(evidence=[]) for entry in entries]
    sums, records = rebuilding.replay(guild_id, entries)

    wrong = {user_id for _, user_id in sums.keys() - stored.keys()}
    for (board, user_id), standing in stored.items():
        # One whose questions were all taken back keeps a row, for the place that it shows.
        member, right = known.get(user_id), sums.get((board, user_id), Standing())
        if member is None or not _agree(
            (*_totals(standing), listed[board, user_id]), (*_totals(right), member.listed)
        ):
            wrong.add(user_id)
    for user_id in () if awaits_renewal else settled:
        record = known.get(user_id, Member(user_id)).record
        if record and record.is_outdated:  # It is rebuilt before its next use.
            continue
        if not _agree(_row(record), _row(records.get(user_id))):
            wrong.add(user_id)
    return len(settled), wrong


def _row(record: Record | None) -> list[float]:
    return record.row if record else [0.0] * RECORD_WIDTH


def _totals(standing: Standing) -> tuple[float, ...]:
    """Not the snapshot, which is a matter of history: the ledger has changed since."""
    return standing.lead, standing.weight, standing.played, standing.rating


def _agree(stored: Sequence[float], right: Sequence[float]) -> bool:
    return len(stored) == len(right) and all(
        math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        for a, b in zip(stored, right, strict=True)
    )
