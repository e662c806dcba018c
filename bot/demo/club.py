"""A forecast's week in a club, with the waiting left out."""

from datetime import timedelta

from bot.demo import history
from bot.demo.internals import as_bot
from bot.demo.server import DemoServer
from bot.domain.answers import Forecast, Submission
from bot.domain.deliveries import Purpose
from bot.domain.questions import State
from bot.store import answers, outbox, questions
from bot.wording import tr

_GONE_BY = timedelta(hours=2)


async def open_forecast(server: DemoServer) -> None:
    await server.feature("forecast", tr("Will it rain here this weekend? (model-written)"))


async def hours_pass(server: DemoServer) -> None:
    """The clock is the real one, so the question and its forecasts move back instead."""
    await server.catch_up()
    if await server.featured_is_over():
        return
    question = await server.featured()
    opened = question.opens_at - _GONE_BY
    async with server.ctx.write() as tx:
        given = await answers.updates(tx, question.id)
        await answers.discard(tx, question.id)
        question = await questions.change(tx, question, opens_at=opened)
    earlier = [
        Submission(question, who, server.names[who], Forecast(shares), opened)
        for who, shares, *_ in given
    ]
    await as_bot(server.env, history.store(server.ctx, earlier))


async def deadline_passes(server: DemoServer) -> None:
    question = await server.featured()
    if question.state is State.OPEN:
        await server.close(question)
    await server.write(outbox.reschedule, Purpose.OUTCOME_DUE, question, server.ctx.now())


async def is_resolved(server: DemoServer) -> bool:
    return (await server.featured()).is_resolved
