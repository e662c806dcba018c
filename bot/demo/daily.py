"""A daily question's first week, with the waiting left out."""

from bot.demo.internals import as_bot
from bot.demo.server import DemoServer
from bot.domain.daily import monday_after
from bot.domain.decks import Deck, DeckState
from bot.domain.deliveries import Purpose, Subject
from bot.files.decks.shipped import MIXED, SHIPPED_DECKS, shipped_deck
from bot.services.servers import welcoming
from bot.store import decks, outbox


async def welcome(server: DemoServer) -> None:
    await server.write(outbox.owe, Purpose.WELCOME, _here(server, 0), server.ctx.now())


async def has_started(server: DemoServer) -> bool:
    return await _running(server) is not None


async def next_day(server: DemoServer) -> None:
    await _end_day(server)
    if not (deck := await _running(server)):  # The visitor skipped that step.
        name, entries = server.word(SHIPPED_DECKS[MIXED]), shipped_deck(MIXED)
        start = welcoming.start_daily(
            server.ctx, server.host, name, entries, "daily 09:00", server.zone_name
        )
        deck = await as_bot(server.env, start)
    await server.write(decks.change, deck, due_at=server.ctx.now())
    await server.feature_newest()
    await server.catch_up()


async def next_monday(server: DemoServer) -> None:
    await _end_day(server)
    now, settings = server.ctx.now(), await server.ctx.settings(server.host.guild_id)
    week = _here(server, monday_after(now, settings.zone).toordinal())
    await server.write(outbox.reschedule, Purpose.RECAP, week, now)


async def _end_day(server: DemoServer) -> None:
    for question in await server.open_questions():
        if question.is_daily:
            await server.close(question)


async def _running(server: DemoServer) -> Deck | None:
    async with server.ctx.read() as tx:
        return next(iter(await decks.of_guild(tx, server.host.guild_id, DeckState.RUNNING)), None)


def _here(server: DemoServer, subject_id: int) -> Subject:
    return Subject(subject_id, server.host.guild_id, server.channel.id)
