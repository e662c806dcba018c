"""Checks that the running totals are the sums of the ledger, while the bot goes on working."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.domain.answers import is_member
from bot.domain.records import Record
from bot.services.context import Context
from bot.services.scores import rebuilding
from bot.store import audit, guilds, ledger, members, results, standings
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
    guild_ids = sorted(await ctx.fetch(guilds.purge_times, ctx.shards))
    for guild_id in guild_ids:
        everyone = list(filter(is_member, await ctx.fetch(audit.everyone, guild_id)))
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
        stored = await standings.on_every_board(tx, guild_id, settled)
        wrong = await audit.mislisted(tx, guild_id, settled)
        records = {m.user_id: m.record for m in await members.by_id(tx, guild_id, settled)}
        awaits_renewal = await results.outdated(tx, guild_id)

    right = rebuilding.right_totals(guild_id, entries, stored)
    wrong |= {user_id for _, user_id in right.keys() ^ stored.keys()}
    for board, user_id in right.keys() & stored.keys():
        own, sums = stored[board, user_id], right[board, user_id]
        if not _agree(
            (own.lead, own.weight, own.played, own.rating),
            (sums.lead, sums.weight, sums.played, board.rate(sums.lead, sums.weight)),
        ):
            wrong.add(user_id)
    if not awaits_renewal:  # Evidence of another version cannot be added up.
        summed = rebuilding.right_records(entries)
        wrong |= {u for u in settled if not _agree(_row(records.get(u)), _row(summed.get(u)))}
    return len(settled), wrong


def _row(record: Record | None) -> list[float]:
    if record is None:
        return [0.0] * RECORD_WIDTH
    return [] if record.is_outdated else record.row


def _agree(stored: Sequence[float], right: Sequence[float]) -> bool:
    return len(stored) == len(right) and all(
        math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        for a, b in zip(stored, right, strict=True)
    )
