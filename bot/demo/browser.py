"""The demo in a browser: simcord's preview, kept live.

The preview is made to show a frozen scene, and refuses a click that overlaps a change or follows
one that the page has not fetched yet. Getting past that takes its internals, so simcord is pinned.
"""

import asyncio
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord import MemberActor
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.server import DemoServer

TICK_SECONDS = 0.5
_ADDITIONS = {
    "/preview.css": files(__package__) / "page.css",
    "/app.js": files(__package__) / "page.js",
    "/commands.js": files(__package__) / "composer.js",
}


async def serve(server: DemoServer, port: int, on_ready: Callable[[str], None]) -> None:
    """Serve on loopback until cancelled."""
    preview = server.env.preview(
        server.channel,
        viewers=[server.visitor, server.friend],
        layout="channel",
        timezone=server.zone_name,
        port=port,
    )
    _extend_page(preview)
    live = LivePreview(server, preview)
    async with preview:
        del preview._pages["python"]  # The page for scripts: redrawing it would double each wait.
        on_ready(preview.url)
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await live.tick()


def _extend_page(preview: Preview) -> None:
    serve_file = preview._server._static

    async def serve_extended(request: web.Request) -> web.Response:
        response: web.Response = await serve_file(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}{addition.read_text('utf-8')}"
        return response

    preview._server._static = serve_extended  # type: ignore[method-assign]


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
            if self._newest_message(page.viewer) > before:
                await self._server.warn_of_guesses()
                self._scroll_to_newest(page)
                await self._catch_up(redraw=True)
            return receipt

    async def _catch_up(self, *, redraw: bool = False) -> None:
        env = self._server.env
        requests = len(env.http_requests)
        await self._server.catch_up()
        self._preview.capture_time = env.now()  # What "in 5 minutes" is counted from.
        if template := self._preview._python:  # What a page copies as it opens.
            self._scroll_to_newest(template)
        if redraw or len(env.http_requests) > requests:
            await self._preview.refresh()

    def _scroll_to_newest(self, page: _Page) -> None:
        page.target_id, page.window_end_id = self._newest_message(page.viewer), None

    def _newest_message(self, viewer: MemberActor) -> int:
        messages = self._server.env.backend.messages[self._server.channel.id].values()
        return max((message.id for message in messages if message.visible_to(viewer.id)), default=0)
