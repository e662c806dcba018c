"""What handlers and deliveries need of the client, apart from the one that imports them all."""

import logging
from collections import Counter
from typing import Any

import discord

from bot.chat.interactions.in_flight import InFlight
from bot.chat.ui.layout import Button
from bot.services.context import Context
from bot.wording import Language

log = logging.getLogger(__name__)


class BaseClient(discord.AutoShardedClient):
    def __init__(self, ctx: Context) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=ctx.shards.count,
            shard_ids=list(ctx.shards.ids),
            guild_ready_timeout=0.5,
        )
        self.ctx = ctx
        self.in_flight = InFlight()
        self.rows: dict[tuple[tuple[Button, ...], Language], list[dict[str, Any]]] = {}
        self.counts: Counter[str] = Counter()

    def note_lost_reply(self, error: Exception) -> None:
        self.counts["lost_replies"] += 1
        if self.counts["lost_replies"] % 1_000 == 1:
            log.warning(
                "A reply did not reach Discord in time (%s; %d so far). Any answer counts.",
                getattr(error, "code", type(error).__name__),
                self.counts["lost_replies"],
            )


Interaction = discord.Interaction[BaseClient]
