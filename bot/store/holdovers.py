"""What an erasure must not lift, kept for a while under a fingerprint in place of the id."""

from datetime import datetime
from hashlib import sha256

from sqlalchemy import ColumnElement, case, delete, func, insert, literal, select, union, update

from bot.domain import limits
from bot.domain.decks import OVER
from bot.domain.deliveries import Shards
from bot.domain.questions import UNFINISHED, Question
from bot.store import members
from bot.store.columns import Instant
from bot.store.database import Tx
from bot.store.rows import on_shards, put
from bot.store.schema import answers, deck_entries, decks, holdovers, insiders, questions

_BARRED, _ASKED, _KNEW = "barred", "asked", "knew"


def fingerprint(guild_id: int, user_id: int) -> int:
    """Too short to give the id back, and different in every server."""
    return int.from_bytes(sha256(f"{guild_id}:{user_id}".encode()).digest()[:5])


def _theirs(guild_id: int, user_id: int) -> ColumnElement[bool]:
    mark = fingerprint(guild_id, user_id)
    return (holdovers.c.guild_id == guild_id) & (holdovers.c.fingerprint == mark)


async def keep(tx: Tx, guild_id: int, user_id: int, now: datetime) -> None:
    """Before an erasure: a bar, unfinished questions, and true answers known in advance."""
    limit = now + limits.HOLDOVER
    running = (questions.c.guild_id == guild_id) & questions.c.state.in_(UNFINISHED)
    unfinished = select(questions.c.id, questions.c.closes_at).where(running)
    knowing = (insiders.c.guild_id == guild_id) & (insiders.c.user_id == user_id)
    asked = await tx.execute(unfinished.where(questions.c.author_id == user_id))
    known = await tx.execute(unfinished.join(insiders).where(knowing))
    rows: list[tuple[str, int | None, int | None, datetime]] = [
        (reason, question_id, None, min(closes_at, limit))
        for reason, found in ((_ASKED, asked), (_KNEW, known))
        for question_id, closes_at in found
    ]
    active = select(decks.c.id).where(decks.c.guild_id == guild_id, decks.c.state.not_in(OVER))
    in_use = union(
        active,
        select(deck_entries.c.source_id).where(deck_entries.c.deck_id.in_(active)),
        select(questions.c.deck_id).where(running),
    )
    seen = await tx.scalars(
        select(insiders.c.deck_id).where(knowing, insiders.c.deck_id.in_(in_use))
    )
    rows += [(_KNEW, None, deck_id, limit) for deck_id in seen]
    if (await members.get(tx, guild_id, user_id)).barred:
        rows.append((_BARRED, None, None, limit))
    mark = fingerprint(guild_id, user_id)
    await put(tx, holdovers, [(guild_id, mark, *row, limit) for row in rows])


async def follow_deadline(tx: Tx, question: Question) -> None:
    deadline, at_most = literal(question.closes_at, Instant), holdovers.c.at_most
    until = case((at_most < deadline, at_most), else_=deadline)
    await tx.execute(
        update(holdovers).where(holdovers.c.question_id == question.id).values(until=until)
    )


async def restore(tx: Tx, question: Question) -> None:
    """Before a question is scored, give erased members who answered it back what was kept."""
    guild_id = question.guild_id
    query = select(holdovers).where(holdovers.c.guild_id == guild_id, holdovers.c.reason != _ASKED)
    if not (kept := (await tx.execute(query)).all()):
        return
    present = await tx.scalars(select(answers.c.user_id).filter_by(question_id=question.id))
    user_ids = {fingerprint(guild_id, user_id): user_id for user_id in present}
    for row in kept:
        if (user_id := user_ids.get(row.fingerprint)) is None:
            continue
        if row.reason == _BARRED:
            await members.set_flags(tx, guild_id, user_id, barred=True)
        else:
            subject = {"question_id": row.question_id, "deck_id": row.deck_id}
            await tx.execute(insert(insiders).values(guild_id=guild_id, user_id=user_id, **subject))
        await tx.execute(delete(holdovers).where(holdovers.c.id == row.id))


async def count_unfinished(tx: Tx, guild_id: int, user_id: int) -> int:
    """The questions that the member asked before an erasure, and that have yet to end."""
    query = select(func.count()).join_from(holdovers, questions)
    theirs = _theirs(guild_id, user_id) & (holdovers.c.reason == _ASKED)
    return (await tx.execute(query.where(theirs, questions.c.state.in_(UNFINISHED)))).scalar_one()


async def lift_bar(tx: Tx, guild_id: int, user_id: int) -> bool:
    """Whether there was one."""
    bar = _theirs(guild_id, user_id) & (holdovers.c.reason == _BARRED)
    return (await tx.execute(delete(holdovers).where(bar))).rowcount > 0


async def kept_until(tx: Tx, guild_id: int, user_id: int) -> datetime | None:
    query = select(func.max(holdovers.c.until)).where(_theirs(guild_id, user_id))
    return (await tx.execute(query)).scalar()


async def remove_expired(tx: Tx, shards: Shards, now: datetime) -> None:
    mine = on_shards(holdovers.c.guild_id, shards)
    await tx.execute(delete(holdovers).where(holdovers.c.until <= now, mine))
