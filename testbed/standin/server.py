"""The server, and the way of a request through it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import formatdate
from functools import partial
from typing import Self

import orjson
from aiohttp import web

from testbed.standin.basics import ApiError, Json, now, run_ahead
from testbed.standin.channels import Channel
from testbed.standin.faults import Faults
from testbed.standin.gateway import Gateway
from testbed.standin.guilds import Guild
from testbed.standin.interaction import DEADLINE, Interaction
from testbed.standin.messages import Message
from testbed.standin.rate_limits import RateLimits
from testbed.standin.routes import ROUTES
from testbed.standin.routes.call import Call

_API = "/api/v10"
# discord.py parses only this exact content type, and retries a 429 only if it has a Via header.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
# Divisible by every shard count up to 16, so that the nth server is on shard n % count.
_FIRST_GUILD_TIME = 720_720 * 300_000


@dataclass(slots=True)
class Request:
    """A request that the bot made, at a `time.monotonic()`. No `status` means no response yet."""

    route: str
    channel_id: int | None
    at: float
    status: int | None = None
    code: int = 0
    uploaded: int = 0  # Bytes of files.


class StandIn:
    """Discord on a free loopback port, for the length of an `async with`.

    `latency` is the round trip in seconds: each REST request is held that long before it counts.
    One with files is held for `upload_time` more.
    `deadline` is the time for acknowledging an interaction; `math.inf` lifts it. Both can be
    changed at any time. Leaving the block fails if the bot used a route that is not modelled.

    It runs on the caller's event loop, so a test must never block while the bot is working.
    """

    token = "stand-in.bot.token"

    def __init__(self, *, latency: float = 0.0, deadline: float = DEADLINE) -> None:
        self.latency, self.deadline = latency, deadline
        self.upload_time = 0.0
        self.on_request: Callable[[str, str, object], None] | None = None  # Method, path and body.
        self.gateway = Gateway(self)
        self.faults = Faults(ROUTES)
        self.rate_limits = RateLimits()
        self.guilds: list[Guild] = []
        self.channels: dict[int, Channel] = {}
        self.commands: dict[str, Json] = {}
        self.interactions: dict[str, Interaction] = {}
        self.nonces: dict[str, Message] = {}
        self._requests: list[Request] = []
        self._failures: list[Exception] = []

    def add_guild(self, *, id: int | None = None) -> Guild:
        """Add a server that has the bot. Without ids, servers take the shards in turn from 0."""
        guild = Guild(self, id or (_FIRST_GUILD_TIME + len(self.guilds)) << 22)
        self.guilds.append(guild)
        guild.restore()
        return guild

    def forget_nonces(self) -> None:
        """Act as after a long outage: a repeated nonce now posts a second message."""
        self.nonces.clear()

    def requests(
        self, route: str | None = None, *, channel: Channel | None = None, status: int | None = None
    ) -> list[Request]:
        """The bot's requests so far: `requests(status=429)`, `requests("edit", channel=...)`."""
        if route is not None and route not in ROUTES:
            raise LookupError(f"The routes are {list(ROUTES)}, not {route!r}.")
        return [
            request
            for request in self._requests
            if route in (None, request.route)
            and status in (None, request.status)
            and (channel is None or channel.id == request.channel_id)
        ]

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 * 2**20)
        for route, (method, path, handler) in ROUTES.items():
            app.router.add_route(method, _API + path, partial(self._serve, route, handler))
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/{path:.*}", self._not_modelled)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=8192).start()
        host, port = self._runner.addresses[0]
        self.url = f"http://{host}:{port}"
        self.api_url, self.gateway_url = self.url + _API, f"ws://{host}:{port}/gateway"
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.faults.lift_all()
        self.gateway.drop()
        run_ahead(0)
        await self._runner.cleanup()
        if self._failures:
            raise ExceptionGroup("The stand-in could not handle some requests", self._failures)

    async def _not_modelled(self, request: web.Request) -> web.Response:
        self._failures.append(NotImplementedError(f"{request.method} {request.path}"))
        return web.Response(status=501)

    async def _serve(
        self, route: str, handler: Callable[[Self, Call], object], request: web.Request
    ) -> web.Response:
        record = Request(route, self._channel_id(request), time.monotonic())
        self._requests.append(record)
        headers = _HEADERS.copy()
        try:
            call = await Call.read(request)
            if self.on_request:
                self.on_request(request.method, request.path.removeprefix(_API), call.body)
            if call.uploads:
                record.uploaded = sum(map(len, call.uploads.values()))
                await asyncio.sleep(self.upload_time)
            if self.latency:
                await asyncio.sleep(self.latency)
            if route == "time":  # It needs no token, and only its date is read.
                headers["Date"] = formatdate(now(), usegmt=True)
            elif "token" not in call.path:
                if request.headers.get("Authorization") != f"Bot {self.token}":
                    raise ApiError(401)
                headers |= self.rate_limits.spend(route, record.channel_id)
            fault = self.faults.claim(route, record.channel_id)
            if fault and not fault.stored:
                await fault.strike(request)
            body = handler(self, call)
            if fault and fault.stored:
                await fault.strike(request)
            record.status = 204 if body is None else 200
        except ApiError as error:
            record.status, record.code, body = error.status, error.code, error.body
            headers |= error.headers
        except ConnectionError:
            return web.Response()  # Nobody is left to read it.
        except Exception as failure:
            self._failures.append(failure)
            raise
        if body is None:
            del headers["Content-Type"]
            return web.Response(status=record.status, headers=headers)
        return web.Response(status=record.status, headers=headers, body=orjson.dumps(body))

    def _channel_id(self, request: web.Request) -> int | None:
        if interaction := self.interactions.get(request.match_info.get("token", "")):
            return interaction.channel.id
        return int(request.match_info.get("channel", 0)) or None
