"""What the bot needs in a channel, and the link that asks for it."""

import discord

from bot.chat.interactions.visit import Visit
from bot.domain.errors import Refusal
from bot.domain.settings import ROLE_SETTINGS, Settings
from bot.wording import Text, joined, sentences, tr, trc

_NAMES = {
    "view_channel": trc("Discord permission", "View Channel"),
    "send_messages": trc("Discord permission", "Send Messages"),
    "send_messages_in_threads": trc("Discord permission", "Send Messages in Threads"),
    "embed_links": trc("Discord permission", "Embed Links"),
    "attach_files": trc("Discord permission", "Attach Files"),
    "read_message_history": trc("Discord permission", "Read Message History"),
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def missing(granted: discord.Permissions, *, in_thread: bool) -> list[Text]:
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    if granted.administrator:
        return []
    return [name for key, name in _NAMES.items() if key != unneeded and not getattr(granted, key)]


def missing_here(visit: Visit) -> list[Text]:
    in_thread = isinstance(visit.interaction.channel, discord.Thread)
    return missing(visit.interaction.app_permissions, in_thread=in_thread)


def require_posting(visit: Visit, elsewhere: discord.TextChannel | None = None) -> None:
    """A result is posted under the bot's own permissions, so check before promising one."""
    if absent := _absent_from_server(visit):
        raise Refusal(absent)
    lacking = missing_here(visit)
    if elsewhere:
        lacking = missing(elsewhere.permissions_for(elsewhere.guild.me), in_thread=False)
    if lacking:
        raise Refusal(
            tr(
                "Serum cannot post in this channel: it lacks {permissions}. "
                "A moderator can grant that in the channel's permissions.",
                permissions=joined(", ", *lacking),
            )
        )
    if outside := _outside_thread(visit):
        visit.afterword = sentences("⚠️", outside)


def _absent_from_server(visit: Visit) -> Text | None:
    """An install without the `bot` scope brings the commands, and no member to post as."""
    if not visit.client.is_ready() or visit.client.get_guild(visit.actor.guild_id):
        return None
    return tr(
        "This server has Serum's commands, but not Serum. A server manager can add it: {link}",
        link=invite_link(visit.interaction.application_id),
    )


def _outside_thread(visit: Visit) -> Text | None:
    """Discord tells a bot only of those private threads that it may post in."""
    thread = visit.interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return None
    if visit.interaction.app_permissions.manage_threads or thread.guild.get_thread(thread.id):
        return None
    return tr(
        "Serum cannot post results in this private thread yet. Mention {serum} here to add it.",
        serum=thread.guild.me.mention,
    )


def problems(visit: Visit, settings: Settings) -> list[Text]:
    """What the bot lacks here, in the chosen channels, and for the chosen extras."""
    if absent := _absent_from_server(visit):
        return [sentences("⚠️", absent)]
    guild, granted = visit.interaction.guild, visit.interaction.app_permissions
    lacking = {visit.actor.channel_id: missing_here(visit)}
    for channel_id in filter(None, (*settings.channel_ids, settings.board_channel_id)):
        if guild and (channel := guild.get_channel(channel_id)):
            in_thread = isinstance(channel, discord.ForumChannel)
            there = missing(channel.permissions_for(guild.me), in_thread=in_thread)
            lacking.setdefault(channel_id, there)
    found: list[Text] = [
        tr(
            "In {channel} Serum lacks {permissions}.",
            channel=f"<#{id_}>",
            permissions=joined(", ", *names),
        )
        for id_, names in lacking.items()
        if names
    ]
    if outside := _outside_thread(visit):
        found.append(outside)
    if guild and not _all_exist(guild, settings):
        found.append(tr("A role or channel chosen below has been deleted. Pick again."))
    role = guild.get_role(settings.ping_role_id) if guild and settings.ping_role_id else None
    if role and not (role.mentionable or granted.mention_everyone):
        found.append(
            tr(
                "To ping {role}, allow anyone to mention it in the role's settings.",
                role=role.mention,
            )
        )
    if settings.board_channel_id == visit.actor.channel_id and not granted.pin_messages:
        found.append(tr("Serum lacks Pin Messages here, so pin its leaderboard by hand."))
    return [sentences("⚠️", problem) for problem in found]


def _all_exist(guild: discord.Guild, settings: Settings) -> bool:
    role_ids = filter(None, (getattr(settings, name) for name in ROLE_SETTINGS))
    return all([*map(guild.get_role, role_ids), *map(guild.get_channel, settings.channel_ids)])
