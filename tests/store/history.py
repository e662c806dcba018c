"""A database with something in every table, written by the bot's own services."""

import random
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from sqlalchemy import select

from bot.domain.actors import Actor
from bot.domain.decks import DeckEntry, Upload
from bot.domain.questions import Kind
from bot.services import deadlines, decks
from bot.services.context import Context
from bot.services.questions import answering, asking, managing, resolving
from bot.services.questions.resolving import void_poll
from bot.services.servers import moderation, privacy
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.schema import metadata

GUILD, CHANNEL, MODERATOR = 2**60, 2**60 + 1, 2**60 + 2
MEMBERS = [2**61 + number for number in range(6)]


@asynccontextmanager
async def context(url):
    async with Database(url) as database:
        await migrate(database)
        yield Context(database, lambda: datetime.now(UTC))


async def actor(ctx, user_id=MODERATOR):
    return Actor(
        guild_id=GUILD,
        user_id=user_id,
        name=f"Zoë 🎲 {user_id % 100}",
        channel_id=CHANNEL,
        audience_id=CHANNEL,
        parent_id=CHANNEL,
        joined_at=None,
        manages_server=user_id == MODERATOR,
        has_role=lambda _: False,
        audiences=lambda: [CHANNEL],
        settings=await ctx.settings(GUILD),
    )


async def ask(ctx, kind=Kind.POLL, **request):
    request = asking.Request(kind=kind, text="Is it so?", **request)
    return (await asking.ask(ctx, await actor(ctx), request)).question


async def answer(ctx, question):
    rng = random.Random(question.id)
    for user_id in MEMBERS:
        values = {"choice": str(rng.randrange(2)), "share0": f"{rng.randrange(5, 95)}%"}
        member = await actor(ctx, user_id)
        await answering.submit(ctx, member, question.id, question.revision, values)


async def play(ctx, kind=Kind.POLL, **request):
    """Ask, have everyone answer, and close or resolve."""
    question = await ask(ctx, kind, **request)
    await answer(ctx, question)
    if kind is Kind.FORECAST:
        await resolving.resolve(ctx, await actor(ctx), question.id, "yes")
    else:
        await managing.close(ctx, await actor(ctx), question.id)
        await deadlines.settle(ctx, GUILD)
    return question


async def fill(url):
    async with context(url) as ctx:
        await play(ctx, practice=True)
        await play(ctx, Kind.FORECAST)
        await moderation.start_season(ctx, await actor(ctx), 1, "Spring")
        # Topics that a language's rules and a comparison of bytes put in different orders.
        for topic in ("", "", "Zebras", "apes", "Émus"):
            await play(ctx, topic=topic)
        await void_poll(ctx, await actor(ctx), (await play(ctx)).id)
        entries = [DeckEntry("Why?", ("Yes", "No"), 0)]
        await decks.draft(ctx, await actor(ctx), "Deck", entries, Upload(b"\0cells", {"size": 1}))
        await resolving.resolve(ctx, await actor(ctx), (await ask(ctx)).id, "yes")
        await moderation.bar(ctx, await actor(ctx), MODERATOR + 999, barred=True)
        await privacy.erase(ctx, await actor(ctx, MODERATOR + 999), everywhere=False)
        await ask(ctx, image=bytes(range(256)))


async def sql(url, *statements):
    """Run statements in one transaction, and return the rows of the last."""
    async with Database(url) as database, database.write() as tx:
        for statement in statements:
            result = await tx.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


async def contents(url):
    """Every row, by table, but for rulings under way."""
    async with Database(url) as database, database.snapshot() as tx:
        return {
            name: sorted(map(repr, await tx.execute(select(table))))
            for name, table in metadata.tables.items()
            if name != "rulings"
        }
