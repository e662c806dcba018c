"""Asks the database what is due, starts that work, and sleeps until the next deadline."""

import asyncio
from datetime import datetime
from itertools import islice
from typing import Any

from discord.ext import tasks

from bot.chat.delivery.courier import Courier
from bot.chat.lanes import Lanes
from bot.services import deadlines
from bot.services.context import Context

# Servers are scored two at a time, so that a thousand deadlines at 09:00 crowd nobody out.
# One whose work outlasts its turn, in seconds, carries on beside the next two.
SERVERS_SCORED_AT_ONCE = 2
SCORING_TURN = 0.25
IDLE_LOOKS = 4  # Channels with nothing due that are read at once, so one that hangs stops none.
STOP_GRACE = 5.0


class Scheduler:
    def __init__(self, ctx: Context, courier: Courier) -> None:
        self._ctx = ctx
        self._courier = courier
        self._planner = Lanes(self._plan, self._wake_if_asked)
        self._scoring = Lanes(self._settle, self.wake)
        self._sending = Lanes(self._courier.serve, self.wake)
        self._scrubbing = Lanes[int](lambda _: ctx.scrubber.run(), self.wake)
        self._looking = Lanes(courier.aftermath.look, self.wake)
        self._unchecked = courier.aftermath.unchecked
        self._scoring_slots = asyncio.Semaphore(SERVERS_SCORED_AT_ONCE)
        self._alarm: tasks.Loop[Any] | None = None
        self._asked = False
        self._running = False

    def start(self) -> None:
        self._running = not self._courier.stopping  # A shard can become ready during a shutdown.
        self._ctx.on_change = self.wake
        self.wake()

    def wake(self) -> None:
        self._asked = True
        self._wake_if_asked()

    async def stop(self) -> None:
        self._running = False
        self._courier.stopping = True
        lanes = (self._planner, self._scoring, self._sending, self._scrubbing)
        await asyncio.gather(*(each.stop(STOP_GRACE) for each in lanes), self._looking.stop(0))
        self._set_alarm(None)

    def _wake_if_asked(self) -> None:
        if self._running and self._asked:
            self._planner.start(0)

    async def _plan(self, _: int) -> None:
        self._asked = False
        workload = await deadlines.advance(self._ctx, self._unchecked)
        if not self._running:
            return
        for channel_id in (*workload.channels_to_check, *islice(self._unchecked, IDLE_LOOKS)):
            self._looking.start(channel_id)
        for guild_id in workload.guilds_to_settle:
            self._scoring.start(guild_id)
        for queue in workload.channels_to_serve:
            self._sending.start(queue)
        if workload.must_scrub:
            self._scrubbing.start(0)
        self._set_alarm(workload.next_due)

    async def _settle(self, guild_id: int) -> None:
        await self._scoring_slots.acquire()
        turn_over: asyncio.Future[None] = asyncio.Future()
        turn_over.add_done_callback(lambda _: self._scoring_slots.release())
        timer = asyncio.get_running_loop().call_later(SCORING_TURN, turn_over.cancel)
        try:
            if self._running:
                await deadlines.settle(self._ctx, guild_id, self._unchecked)
        finally:
            timer.cancel()
            turn_over.cancel()

    def _set_alarm(self, due: datetime | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if due is None:
            return
        left = (due - self._ctx.now()).total_seconds()
        if left <= 0:
            self.wake()
            return

        # A tasks.loop, because a simulated clock knows that its sleep is idleness.
        @tasks.loop(seconds=left, count=2)
        async def nap() -> None:
            if nap.current_loop:
                self.wake()

        self._alarm = nap
        nap.start()
