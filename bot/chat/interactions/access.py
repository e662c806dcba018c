"""The member behind an interaction, and what Discord lets them see and be."""

from collections.abc import Collection

import discord

from bot.chat.interactions.base_client import Interaction
from bot.domain.actors import Actor
from bot.domain.errors import NotAllowed
from bot.domain.questions import NO_AUDIENCE
from bot.domain.settings import Settings
from bot.wording import Language, tr

_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value


def actor_behind(interaction: Interaction, language: Language, settings: Settings) -> Actor:
    member, channel, permissions = interaction.user, interaction.channel, interaction.permissions
    if channel is None or isinstance(member, discord.User):
        raise NotAllowed(tr("Serum works in servers, not in direct messages."))
    audience_id = parent_id = channel.id
    if isinstance(channel, discord.Thread):
        parent_id = channel.parent_id
        audience_id = channel.id if channel.is_private() else parent_id
    access = _Access(member, permissions, audience_id)
    return Actor(
        guild_id=member.guild.id,
        user_id=member.id,
        name=member.display_name,
        language=language,
        channel_id=channel.id,
        audience_id=audience_id,
        parent_id=parent_id,
        joined_at=member.joined_at,
        manages_server=bool(permissions.value & _MANAGES_SERVER),
        has_role=access.has_role,
        audiences=access.audiences,
        settings=settings,
    )


class _Access:
    """What is costly to work out, and which most visits never ask for."""

    __slots__ = ("_audiences", "_here", "_member", "_permissions")

    def __init__(self, member: discord.Member, permissions: discord.Permissions, here: int) -> None:
        self._member, self._permissions, self._here = member, permissions, here
        self._audiences: set[int] | None = None

    def has_role(self, role_id: int) -> bool:
        return role_id == self._member.guild.id or self._member.get_role(role_id) is not None

    def audiences(self) -> Collection[int]:
        if self._audiences is None:
            member = self._member
            seen = {c.id for c in member.guild.channels if c.permissions_for(member).view_channel}
            self._audiences = seen | {self._here}
            if self._permissions.administrator:
                self._audiences.add(NO_AUDIENCE)
        return self._audiences
