"""A member's own data: downloading, hiding and erasing it."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import datetime

from bot.domain.actors import Actor
from bot.domain.answers import Forecast, PastAnswer, Vote
from bot.domain.decks import DeckEntry
from bot.domain.errors import StorageUnavailable
from bot.domain.moderation_log import LoggedAction
from bot.domain.questions import Question
from bot.domain.standings import Board, Member, Standing
from bot.services.context import Context
from bot.services.decks import suggestions
from bot.store import (
    decks,
    erasures,
    guilds,
    holdovers,
    members,
    outbox,
    personal,
    standings,
    upkeep,
)
from bot.store.database import Tx
from bot.store.erasures import EVERYWHERE, Entry, Wish

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, repr=False)
class OwnData:
    member: Member
    answers: list[PastAnswer[Vote]]
    forecasts: list[PastAnswer[Forecast]]
    asked: list[Question]
    suggested: list[DeckEntry]
    standings: dict[Board, Standing]
    logged: list[LoggedAction]


@dataclass(frozen=True, slots=True, repr=False)
class Held:
    member: Member | None  # None if nothing is stored under their id.
    fingerprint_until: datetime | None


async def held(ctx: Context, actor: Actor) -> Held:
    who = (actor.guild_id, actor.user_id)
    async with ctx.read() as tx:
        is_known = actor.guild_id in await personal.guilds_with(tx, actor.user_id)
        member = await members.get(tx, *who) if is_known else None
        return Held(member, await holdovers.kept_until(tx, *who))


async def own_data(ctx: Context, actor: Actor) -> OwnData:
    who = (actor.guild_id, actor.user_id)
    async with ctx.read() as tx:
        boards = await standings.on_every_board(tx, actor.guild_id, [actor.user_id])
        member = await members.get(tx, *who)
        return OwnData(
            # Until a first poll is scored, the name is stored only beside the answers.
            member=member._replace(name=member.name or actor.name),
            answers=await personal.past_answers(tx, *who),
            forecasts=await personal.past_forecasts(tx, *who),
            asked=await personal.asked(tx, *who),
            suggested=await decks.entries_by(tx, *who),
            standings={board: standing for (board, _), standing in boards.items()},
            logged=await guilds.logged_about(tx, *who),
        )


async def hide(ctx: Context, actor: Actor, *, hidden: bool) -> None:
    await _grant(ctx, Wish.HIDE if hidden else Wish.SHOW, actor.guild_id, actor.user_id)


async def erase(ctx: Context, actor: Actor, *, everywhere: bool) -> datetime | None:
    """Returns None if the id and name are gone from the files too, or else when they will go."""
    await ctx.intake.writer.flush()
    try:
        await _grant(ctx, Wish.ERASE, EVERYWHERE if everywhere else actor.guild_id, actor.user_id)
    finally:
        put_off = await ctx.scrubber.run()
        ctx.on_change()  # If it was put off, the scheduler comes back to it.
    return put_off


async def catch_up(ctx: Context) -> int:
    """Erase and hide again those whom a restore has brought back. Returns how many it erased."""
    if ctx.erasures_file is None:
        return 0
    async with ctx.read() as tx:
        lost = erasures.unexpired(await erasures.complete(tx, ctx.erasures_file), ctx.now())
        people = await personal.everyone(tx) if lost else []
    marks = {entry.who for entry in lost}
    whose = {
        mark: (reach, user_id)
        for guild_id, user_id in people
        for reach in (guild_id, EVERYWHERE)
        if (mark := erasures.who(reach, user_id)) in marks
    }
    erased = 0
    for entry in lost:
        async with ctx.write() as tx:
            # Another process that is starting may have come first.
            if await erasures.add(tx, entry) and entry.who in whose:
                await _carry_out(tx, entry, *whose[entry.who], ctx.now())
                erased += entry.wish is Wish.ERASE
    return erased


async def _grant(ctx: Context, wish: Wish, reach: int, user_id: int) -> None:
    entry = Entry(ctx.now(), wish, erasures.who(reach, user_id))
    async with ctx.write() as tx:
        await erasures.add(tx, entry)
        await _carry_out(tx, entry, reach, user_id, entry.at)
    try:
        if ctx.erasures_file:
            await asyncio.to_thread(erasures.append, ctx.erasures_file, [str(entry)])
    except StorageUnavailable as error:  # It has gone through, and the next start lists it.
        log.error("%s", error.cause)


async def _carry_out(tx: Tx, entry: Entry, reach: int, user_id: int, now: datetime) -> None:
    if entry.wish is not Wish.ERASE:
        await outbox.redraw_board(tx, await guilds.lock(tx, reach), now)
        await members.set_flags(tx, reach, user_id, hidden=entry.wish is Wish.HIDE)
        return
    for guild_id in await personal.guilds_with(tx, user_id):
        if reach in (guild_id, EVERYWHERE):
            await outbox.redraw_board(tx, await guilds.lock(tx, guild_id), now)
            await holdovers.keep(tx, guild_id, user_id, entry.at)
            await suggestions.erase(tx, guild_id, user_id)
            for question in await personal.erase(tx, guild_id, user_id):
                await outbox.redraw(tx, question, now, urgent=False)
            await upkeep.request_scrub(tx)
