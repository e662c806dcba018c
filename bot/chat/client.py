"""The Discord client, and what happens as it starts and stops."""

import asyncio
import logging
from datetime import timedelta
from pathlib import Path

import aiohttp
import discord
from discord import app_commands
from discord.abc import GuildChannel

from bot.chat.clock import Clock
from bot.chat.commands import COMMANDS
from bot.chat.daily.welcome import welcome_channel
from bot.chat.delivery.courier import Courier
from bot.chat.interactions import internals, routing
from bot.chat.interactions.base_client import BaseClient, Interaction
from bot.chat.interactions.in_flight import REPLY_SLOTS
from bot.chat.interactions.localising import sync_commands
from bot.chat.interactions.permissions import invite_link
from bot.chat.scheduler import Scheduler
from bot.domain import limits
from bot.domain.deliveries import RATE_LIMIT, Shards
from bot.services import delivering
from bot.services.context import Context
from bot.services.servers import presence, privacy, welcoming
from bot.store.database import Database
from bot.store.migrate import migrate

log = logging.getLogger(__name__)

SPARE_CONNECTIONS = 50
LISTEN_SECONDS = 5
DRAIN_SECONDS = 15
LATE_WELCOME = timedelta(days=7)


class Serum(BaseClient):
    def __init__(
        self,
        database_url: str,
        shards: Shards | None = None,
        rate_limit: int = RATE_LIMIT,
        clock: Clock | None = None,
        erasures_file: Path | None = None,
    ) -> None:
        """Without a clock it keeps discord.py's time, which a simulated Discord controls."""
        now = clock.now if clock else discord.utils.utcnow
        super().__init__(Context(Database(database_url), now, shards, erasures_file))
        self._clock = clock
        self._courier = Courier(self, rate_limit)
        self.scheduler = Scheduler(self.ctx, self._courier)
        self._stopping: asyncio.Task[None] | None = None
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        internals.skip_public_messages(self)

    async def login(self, token: str) -> None:
        limit = REPLY_SLOTS + SPARE_CONNECTIONS + len(self.ctx.shards.ids)
        self.http.connector = aiohttp.TCPConnector(limit=limit)
        await super().login(token)

    async def setup_hook(self) -> None:
        """Runs before the gateway connects, so a bad database costs none of the day's logins."""
        if self._clock:
            await self._clock.set()
        database = self.ctx.database
        await migrate(database)
        if erased := await privacy.catch_up(self.ctx):
            log.warning("A restore had undone %d erasure(s), which now hold again", erased)
        await self.ctx.scrubber.run()
        await self._courier.aftermath.load(restored=bool(erased))
        log.info("Database: %s", database)
        if 0 in self.ctx.shards.ids:
            await sync_commands(self.tree)
        if self.application_id:
            log.info("Invite Serum to a server: %s", invite_link(self.application_id))

    async def on_ready(self) -> None:
        try:
            # Servers in an outage are still listed, so only real removals are missing.
            removed = await presence.reconcile_presence(self.ctx, {g.id for g in self.guilds})
        finally:
            self.scheduler.start()
        # Discord does not tell of a join that came while the bot was offline.
        lately = self.ctx.now() - LATE_WELCOME
        for guild in self.guilds:
            if guild.me and guild.me.joined_at and guild.me.joined_at > lately:
                await self._welcome(guild)
        for guild_id in removed:
            _log_removal(guild_id)
        log.info("Ready as %s in %d server(s)", self.user, len(self.guilds))

    async def on_interaction(self, interaction: Interaction) -> None:
        if self._clock:
            self._clock.witness(interaction.id)
        await routing.dispatch(interaction)

    async def _welcome(self, guild: discord.Guild) -> None:
        locale = guild.preferred_locale.value
        await welcoming.arrive(self.ctx, guild.id, welcome_channel(guild), locale)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._welcome(guild)
        await presence.note_presence(self.ctx, guild.id, present=True)
        await delivering.retry_failed(self.ctx, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # A server that invites the bot back can arrive as the end of an outage, and not as a join.
        if self.is_ready() and await presence.is_in_grace(self.ctx, guild.id):
            await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await presence.note_presence(self.ctx, guild.id, present=False)
        _log_removal(guild.id)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await presence.note_channel_gone(self.ctx, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await presence.note_channel_gone(self.ctx, event.guild_id, event.thread_id)

    # What was refused for want of a permission goes out as soon as that may have changed.

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            await delivering.retry_failed(self.ctx, after.guild.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await delivering.retry_failed(self.ctx, after.guild.id)

    async def on_member_update(self, _: discord.Member, after: discord.Member) -> None:
        """Without the members intent, Discord sends this only for the bot itself."""
        await delivering.retry_failed(self.ctx, after.guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await delivering.retry_failed(self.ctx, thread.guild.id, thread.id)

    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        """A thread that was archived is not in the cache, and comes back as a join instead."""
        if before.locked and not after.locked:
            await self.on_thread_join(after)

    async def close(self) -> None:
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    async def _stop(self) -> None:
        """Finish what has been accepted. Whatever is left over resumes at the next start."""
        # The rest of a burst may still be on its way, but a steady stream would never end.
        await asyncio.gather(self.in_flight.drain(LISTEN_SECONDS), self.scheduler.stop())
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.in_flight.drain(DRAIN_SECONDS)
        if self.in_flight.count:
            log.warning("Stopped with %d interaction(s) unanswered", self.in_flight.count)
        await super().close()
        await self.ctx.intake.writer.flush()
        await self.ctx.database.close()


def _log_removal(guild_id: int) -> None:
    log.warning(
        "Serum is no longer in server %d. Its data goes in %d days unless Serum is invited back.",
        guild_id,
        limits.REMOVAL_GRACE.days,
    )
