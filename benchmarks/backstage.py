"""The benchmark's own way into the database of a running Serum."""

import asyncio
from contextlib import AbstractAsyncContextManager

from bot.domain.questions import Question
from bot.services.context import Context
from bot.store import agenda, questions
from testbed.history import connected
from testbed.standin.messages import Message
from testbed.standin.process import BotProcess


def backstage(bot: BotProcess) -> AbstractAsyncContextManager[Context]:
    return connected(bot.env["DATABASE_URL"])


async def question_on(ctx: Context, poll: Message) -> Question:
    _, number = poll.buttons["Answer"]["custom_id"].split(":")
    async with ctx.read() as tx:
        question = await questions.get(tx, int(number))
    assert question is not None
    return question


async def settled(ctx: Context) -> None:
    """Wait until every close is scored and every total is up to date."""
    while True:
        async with ctx.read() as tx:
            if not await agenda.unsettled(tx, ctx.shards):
                return
        await asyncio.sleep(0.02)
