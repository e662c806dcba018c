"""Nobody waits for another server's scoring."""

import asyncio
from types import SimpleNamespace

from discord.utils import utcnow

from bot.chat import scheduler
from bot.chat.delivery.aftermath import Aftermath
from bot.services import deadlines


async def test_a_server_is_scored_while_those_before_it_are_still_at_work(monkeypatch):
    slow, done = range(scheduler.SERVERS_SCORED_AT_ONCE), asyncio.Event()
    workloads = [deadlines.Workload([*slow, len(slow)], set(), set(), False, None)]

    async def advance(*_):
        return workloads.pop() if workloads else deadlines.Workload([], set(), set(), False, None)

    async def settle(_, guild_id, unchecked):
        await done.wait() if guild_id in slow else done.set()

    monkeypatch.setattr(deadlines, "advance", advance)
    monkeypatch.setattr(deadlines, "settle", settle)
    monkeypatch.setattr(scheduler, "SCORING_TURN", 0.01)
    running = scheduler.Scheduler(
        SimpleNamespace(now=utcnow),
        SimpleNamespace(serve=None, stopping=False, aftermath=Aftermath(None, None)),
    )
    running.start()
    await asyncio.wait_for(done.wait(), 10)
    await running.stop()
