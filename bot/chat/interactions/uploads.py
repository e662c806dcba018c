"""Files that members attach to a command, and files that they ask for."""

from collections.abc import Callable, Mapping

import discord

from bot.chat.interactions.visit import Visit
from bot.chat.ui.background import in_background
from bot.chat.ui.layout import Card, Document
from bot.domain.errors import Refusal
from bot.files.source import check_size
from bot.wording import Text, tr


async def download(attachment: discord.Attachment, limit: int) -> bytes:
    check_size(attachment.size, attachment.filename, limit)
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal(tr("Discord would not hand over that file. Attach it again.")) from None


async def send_files(visit: Visit, text: Text, write: Callable[[], Mapping[str, bytes]]) -> None:
    """`write` gives each file's contents by its name, and may take its time."""
    files = await in_background(write)
    await visit.show(Card([text, *(Document(name, data) for name, data in files.items())]))
