"""Prometheus metrics and a health check. They count work, and name no server, member or answer."""

import math
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from bot.chat.client import Serum
from bot.domain.errors import Refusal, StorageUnavailable
from bot.store.audit import Backlog, backlog_of

HOST = "127.0.0.1"

# The keys of `Serum.counts`. The bot only adds to those; the rest is done when someone asks.
COUNTERS = {
    "answers_stored": "Answers and forecasts stored.",
    "lost_replies": "Replies that did not reach Discord in time.",
    "messages_delivered": "Results and other messages posted.",
    "delivery_failures": "Attempts to post or edit that will be repeated.",
}


@dataclass(frozen=True, slots=True)
class Reading:
    """The bot at one moment, as a Prometheus collector."""

    client: Serum
    backlog: Backlog | None
    trouble: str | None

    def collect(self) -> Iterator[Metric]:
        client = self.client
        for name, meaning in COUNTERS.items():
            yield CounterMetricFamily(f"serum_{name}", meaning, client.counts[name])
        gauges = [
            ("healthy", "1 when /health says ok.", self.trouble is None),
            ("servers", "Servers of this process.", len(client.guilds)),
            ("interactions_in_flight", "Commands and forms in hand.", client.in_flight.count),
        ]
        if self.backlog:
            gauges += [
                ("deliveries_due", "Messages and edits waiting to go out.", self.backlog.due),
                ("deliveries_failing", "Those whose last attempt failed.", self.backlog.failing),
            ]
        for name, meaning, value in gauges:
            yield GaugeMetricFamily(f"serum_{name}", meaning, value)
        latency = GaugeMetricFamily(
            "serum_gateway_latency_seconds", "The last heartbeat's round trip.", labels=["shard"]
        )
        for shard_id, seconds in client.latencies:
            if math.isfinite(seconds):
                latency.add_metric([str(shard_id)], seconds)
        yield latency
        yield from PROCESS_COLLECTOR.collect()


@asynccontextmanager
async def serving(client: Serum, port: int) -> AsyncIterator[None]:
    """Serves from the bot's own event loop, so a bot that is stuck fails the check."""

    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest(await _read(client))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def health(_: web.Request) -> web.Response:
        trouble = (await _read(client)).trouble
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    app = web.Application()
    app.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, port)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, HOST, port).start()
    except OSError as error:
        raise Refusal(
            f"Could not serve metrics on {HOST}:{port}: {os.strerror(error.errno or 0)}. "
            "Give each process a free METRICS_PORT, or leave it out."
        ) from None


async def _read(client: Serum) -> Reading:
    if not client.is_ready():
        return Reading(client, None, "starting")
    ctx, backlog = client.ctx, None
    with suppress(StorageUnavailable):
        async with ctx.read() as tx:
            backlog = await backlog_of(tx, ctx.shards, ctx.now())
    if backlog is None:
        return Reading(client, None, "the database is unavailable")
    if any(shard.is_closed() for shard in client.shards.values()):
        return Reading(client, backlog, "not connected to Discord")
    return Reading(client, backlog, None)
