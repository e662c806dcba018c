"""One action of a member, and what the bot made of it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

import orjson

from testbed.standin.basics import BOT_ID, PATIENCE, Json, snowflake

if TYPE_CHECKING:
    from testbed.standin.channels import Channel
    from testbed.standin.forms import Form
    from testbed.standin.members import Member
    from testbed.standin.messages import Message

DEADLINE = 3.0


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    SUBMIT = 5


class Unanswered(AssertionError):
    """The bot answered late, never, or with something other than what was awaited."""


class Interaction:
    """Await `reply`, `form` or `choices` to send it and get the outcome, or just `send` it.

    Times are `time.monotonic()`, and None until they happen:

    - `sent_at`: the member acted, and the deadline began to run.
    - `acknowledged_at`: the first callback was accepted, perhaps only a deferral.
    - `finished_at`: the member saw a message, a form or choices, or the callback came `late`.

    `replies` holds the response and the follow-ups, without a "thinking" placeholder.
    """

    def __init__(
        self, kind: Kind, member: Member, channel: Channel, data: Json, on: Message | None = None
    ) -> None:
        self.kind, self.member, self.channel, self.on = kind, member, channel, on
        self.id = 0
        self.sent_at = 0.0
        self.acknowledged_at: float | None = None
        self.finished_at: float | None = None
        self.late = False
        self.original: Message | None = None
        self.replies: list[Message] = []
        self.opened: Form | None = None
        self.suggested: list[Json] | None = None
        self._finished = asyncio.Event()
        # Encoded ahead, so that a burst costs the stand-in little while the bot is being timed.
        self._fields = orjson.dumps(self._payload(data))[1:]

    @property
    def token(self) -> str:
        return f"interaction-{self.id}"

    @property
    def in_time(self) -> bool:
        """Whether it was acknowledged within Discord's 3 s, even if the deadline was lifted."""
        return self.acknowledged_at is not None and self.acknowledged_at - self.sent_at <= DEADLINE

    def send(self) -> None:
        """Send it, once. As on Discord, it is lost if no session serves the server's shard."""
        if self.id:
            return
        self.id, self.sent_at = snowflake(), time.monotonic()
        guild = self.channel.guild
        guild.stand_in.interactions[self.token] = self
        event = b'{"id":"%d","token":"%b",%b' % (self.id, self.token.encode(), self._fields)
        guild.dispatch("INTERACTION_CREATE", event)
        self._fields = b""

    async def reply(self, timeout: float = PATIENCE) -> Message:
        """The first message that the bot showed or updated, waiting past a deferral."""
        await self._outcome(timeout)
        if not self.replies:
            raise Unanswered("The bot answered without a message.")
        return self.replies[0]

    async def form(self, timeout: float = PATIENCE) -> Form:
        await self._outcome(timeout)
        if self.opened is None:
            raise Unanswered(f"The bot opened no form: {[reply.text for reply in self.replies]}")
        return self.opened

    async def choices(self, timeout: float = PATIENCE) -> list[Json]:
        """The suggestions of an autocomplete, each with a `name` and a `value`."""
        await self._outcome(timeout)
        if self.suggested is None:
            raise Unanswered("The bot suggested nothing.")
        return self.suggested

    def show(self, message: Message) -> None:
        if message not in self.replies:
            self.replies.append(message)
        self.finish()

    def finish(self) -> None:
        self.finished_at = self.finished_at or time.monotonic()
        self._finished.set()

    async def _outcome(self, timeout: float) -> None:
        self.send()
        try:
            async with asyncio.timeout(timeout):
                await self._finished.wait()
        except TimeoutError:
            raise Unanswered(f"The bot showed nothing within {timeout} s.") from None
        if self.late:
            raise Unanswered("The bot answered after the deadline.")

    def _payload(self, data: Json) -> Json:
        channel, guild = self.channel, self.channel.guild
        permissions = {"permissions": str(channel.permissions_of(self.member))}
        return {
            "type": self.kind,
            "data": data,
            "version": 1,
            "application_id": str(BOT_ID),
            "app_permissions": str(channel.permissions_of(guild.bot)),
            "member": self.member.payload() | permissions,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "channel_id": str(channel.id),
            "channel": channel.payload() | permissions,
            "locale": self.member.locale,
            "guild_locale": "en-US",
            "context": 0,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "entitlements": [],
            "attachment_size_limit": 10 * 2**20,
        } | ({"message": self.on.payload()} if self.on else {})


async def burst(interactions: Sequence[Interaction], patience: float = PATIENCE) -> None:
    """Send all at once. Return when all have finished, or none has for `patience` seconds."""
    for interaction in interactions:
        interaction.send()
    waiting, progress_at = interactions, time.monotonic()
    while waiting and time.monotonic() - progress_at < patience:
        await asyncio.sleep(0.05)
        still_waiting = [each for each in waiting if each.finished_at is None]
        if len(still_waiting) < len(waiting):
            waiting, progress_at = still_waiting, time.monotonic()
