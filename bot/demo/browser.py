"""The demo in a browser: simcord's preview, kept live and given a guide."""

import asyncio
from collections.abc import Callable

from simcord import MemberActor

from bot.demo import journeys
from bot.demo.guide import Guide
from bot.demo.internals import Json, OpenPreview
from bot.demo.server import DemoServer
from bot.demo.typed import read_command
from bot.domain.errors import Refusal
from bot.wording import Text, tr

TICK_SECONDS = 0.5
_DEEDS = ("click", "select", "modal_submit", "run_command", "send_message")


class LivePreview:
    """Makes the visitor's actions and the passing of time take turns."""

    def __init__(self, server: DemoServer, port: int) -> None:
        self._server = server
        self._preview = server.env.preview(
            server.channel,
            viewers=[server.visitor, server.friend],
            layout="channel",
            locale=server.locale,
            timezone=server.zone_name,
            port=port,
        )
        self._pages = OpenPreview(self._preview, self._act, self._describe_guide)
        self._guide = Guide(server)
        self._notice: Text = ""
        self._turn = asyncio.Lock()
        self._last_receipt: Json = {}

    async def serve(self, on_ready: Callable[[str], None]) -> None:
        """Serve on loopback until cancelled."""
        async with self._preview:
            self._pages.drop_script_page()
            await self._guide.start(journeys.FIRST_STEPS)
            on_ready(self._preview.url)
            while True:
                await asyncio.sleep(TICK_SECONDS)
                async with self._turn:
                    if await self._catch_up():
                        await self._preview.refresh()

    async def _act(self, page_id: str, action: Json) -> Json:
        async with self._turn:
            # A page that lost its connection sends its action again.
            if action["request_id"] != self._last_receipt.get("requestId"):
                self._last_receipt = await self._act_once(page_id, action)
            return self._last_receipt

    async def _act_once(self, page_id: str, action: Json) -> Json:
        key = action.get("guide", "")
        if not (key or action["kind"] in _DEEDS):
            return await self._pages.carry_out(page_id, action)
        self._notice = ""
        viewer = self._pages.viewer(page_id)
        before = self._messages(viewer)
        line = action["content"].strip() if action["kind"] == "send_message" else key
        if line.startswith("/"):
            action = action | self._as_command(page_id, line)
        elif key:
            await self._guide.choose(key)
        receipt = await self._pages.carry_out(page_id, action)
        if receipt["rejected"]:
            self._notice = self._notice or tr("That did not go through. Check it and try again.")
            return receipt
        await self._catch_up(f"/{action['path'][0]}" if "path" in action else None)
        if new := [each for each in self._messages(viewer) if each not in before]:
            # A public post matters more than the private word that comes with it. A command's
            # own comes first, and the one that a scene leads up to comes last.
            public = sorted(set(new) & set(self._messages(None))) or new[-1:]
            self._pages.scroll(page_id, public[0 if "path" in action else -1])
        await self._preview.refresh()
        return receipt

    def _as_command(self, page_id: str, line: str) -> Json:
        try:
            command, options = read_command(line, self._pages.commands(page_id))
        except Refusal as refusal:
            self._notice = refusal.message
            return {"kind": None}  # The preview rejects this, and so keeps what was typed.
        return {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }

    async def _catch_up(self, command_name: str | None = None) -> bool:
        """Returns whether the bot has done anything that might show."""
        server = self._server
        requests = len(server.env.http_requests)
        await self._guide.follow(command_name)
        await server.catch_up()
        if await server.guesswork_ended():
            self._notice = journeys.CANNOT_READ
        self._preview.capture_time = server.env.now()  # What "in 5 minutes" is counted from.
        self._pages.scroll(None, max(self._messages(server.visitor), default=None))
        return len(server.env.http_requests) > requests

    def _describe_guide(self) -> Json:
        word = self._server.word
        heading, text, buttons = self._guide.view()
        labelled = [(key, word(label), is_main) for key, label, is_main in buttons]
        guide = {"heading": word(heading), "text": word(text), "buttons": labelled}
        return {"guide": guide, "notice": word(self._notice)}

    def _messages(self, viewer: MemberActor | None) -> list[int]:
        """The ids of those that the viewer, or else everyone, can see. The oldest is first."""
        messages = self._server.env.backend.messages[self._server.channel.id].values()
        return sorted(each.id for each in messages if each.visible_to(viewer.id if viewer else 0))
