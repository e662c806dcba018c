"""What happens between a journey's steps: hours, days and weeks, with the waiting left out."""

from datetime import timedelta

from bot.demo import history
from bot.demo.internals import as_bot
from bot.demo.server import DemoServer
from bot.domain.answers import Forecast, Submission
from bot.domain.daily import monday_after
from bot.domain.decks import Deck, DeckState
from bot.domain.deliveries import Purpose, Subject
from bot.domain.questions import State
from bot.files.decks.shipped import MIXED, SHIPPED_DECKS, shipped_deck
from bot.services.servers import welcoming
from bot.store import answers, decks, outbox, questions

_GONE_BY = timedelta(hours=2)


async def welcome(server: DemoServer) -> None:
    await server.write(outbox.owe, Purpose.WELCOME, _here(server, 0), server.ctx.now())


async def next_day(server: DemoServer) -> None:
    await _end_day(server)
    if not (deck := await running_deck(server)):  # The visitor skipped that step.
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


async def running_deck(server: DemoServer) -> Deck | None:
    running = await server.ctx.fetch(decks.of_guild, server.host.guild_id, DeckState.RUNNING)
    return next(iter(running), None)


def _here(server: DemoServer, subject_id: int) -> Subject:
    return Subject(subject_id, server.host.guild_id, server.channel.id)


async def hours_pass(server: DemoServer) -> None:
    """The clock is the real one, so the question and its forecasts move back instead."""
    await server.catch_up()
    if await server.featured_is_over():
        return
    question = await server.featured()
    opened = question.opens_at - _GONE_BY
    # Not `ctx.write`, which would wake the bot from outside it, and so on the real clock.
    async with server.ctx.database.write() as tx:
        given = await answers.updates(tx, question.id)
        await answers.discard(tx, question.id)
        question = await questions.change(tx, question, opens_at=opened)
    names = server.names
    earlier = [Submission(question, who, names[who], Forecast(s), opened) for who, s, *_ in given]
    await as_bot(server.env, history.store(server.ctx, earlier))


async def deadline_passes(server: DemoServer) -> None:
    question = await server.featured()
    if question.state is State.OPEN:
        await server.close(question)
    await server.write(outbox.reschedule, Purpose.OUTCOME_DUE, question, server.ctx.now())


async def is_resolved(server: DemoServer) -> bool:
    return (await server.featured()).is_resolved
