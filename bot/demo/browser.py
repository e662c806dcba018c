"""The demo in a browser: simcord's preview, kept live.

The preview is made to show a frozen scene, and refuses a click that overlaps a change or follows
one that the page has not fetched yet. Getting past that takes its internals, so simcord is pinned.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from simcord.preview import Preview

from bot.demo.server import DemoServer

TICK_SECONDS = 0.5


async def serve(server: DemoServer, port: int, on_ready: Callable[[str], None]) -> None:
    """Serve on loopback until cancelled, or until the page ends the session."""
    async with server.env.preview(
        server.channel,
        viewers=[server.visitor, server.friend],
        layout="channel",
        timezone=server.zone_name,
        port=port,
    ) as preview:
        live = LivePreview(server, preview)
        on_ready(preview.url)
        while await _stays_open(preview, TICK_SECONDS):
            await live.tick()


async def _stays_open(preview: Preview, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(preview.wait_closed(), seconds)
        return False
    return True


class LivePreview:
    """Makes the visitor's actions and the passing of time take turns."""

    def __init__(self, server: DemoServer, preview: Preview) -> None:
        self._server = server
        self._preview = preview
        self._turn = asyncio.Lock()
        self._carry_out = preview._action
        preview._action = self._act  # type: ignore[method-assign]

    async def tick(self) -> None:
        async with self._turn:
            await self._catch_up()

    async def _act(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page = self._preview._get_page(context_id)
            before = self._newest_message(page.viewer)
            # Safe, since the preview still checks that the button or form is there.
            receipt = await self._carry_out(
                context_id, {**body, "published_revision": page.revision}
            )
            if (newest := self._newest_message(page.viewer)) > before:
                page.target_id, page.window_end_id = newest, None  # Scroll to the reply.
                await self._catch_up(redraw=True)
            return receipt

    async def _catch_up(self, *, redraw: bool = False) -> None:
        env = self._server.env
        requests = len(env.http_requests)
        await self._server.catch_up()
        self._preview.capture_time = env.now()  # What "in 5 minutes" is counted from.
        if (redraw or len(env.http_requests) > requests) and self._preview._active:
            await self._preview.refresh()

    def _newest_message(self, viewer: Any) -> int:
        messages = self._server.env.backend.messages[self._server.channel.id].values()
        return max((message.id for message in messages if message.visible_to(viewer.id)), default=0)
