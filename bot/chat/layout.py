"""Messages as plain data, and the one place that turns them into discord.py's views."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

import discord
from discord import ButtonStyle, ui

from bot.charts.theme import Chart
from bot.domain.parsing.text import first_units, length

MAX_TEXT = 4_000
MAX_ALT = 1_024

BLUE, GREEN, AMBER, GREY = 0x5865F2, 0x2D9D62, 0xE8A13A, 0x80848E
PRIMARY, DANGER = ButtonStyle.primary, ButtonStyle.danger
PREVIOUS_NEXT, NEWER_OLDER = ("Previous", "Next"), ("Newer", "Older")


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary


@dataclass(frozen=True, slots=True)
class Menu:
    """A choice among `options`, given as value and label, or among the server's own things."""

    custom_id: str
    prompt: str
    options: dict[str, str] | Literal["roles", "channels", "members"]
    chosen: Sequence[int | str] = ()
    fewest: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Tagged:
    """Text that a later press can read back from the message, with `tagged_text`."""

    tag: int
    text: str


Block = str | Tagged | Chart | Document | Menu | list[Button] | None


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """A message's blocks from top to bottom. Empty ones are left out."""

    blocks: Sequence[Block]
    colour: int = BLUE
    ping_role_id: int | None = None

    def without_files(self) -> "Card":
        return replace(self, blocks=[b for b in self.blocks if not isinstance(b, Chart | Document)])

    def then(self, *blocks: Block) -> "Card":
        return replace(self, blocks=[*self.blocks, *blocks])

    @property
    def mentions(self) -> discord.AllowedMentions:
        roles = [discord.Object(self.ping_role_id)] if self.ping_role_id else []
        return discord.AllowedMentions(everyone=False, users=False, roles=roles, replied_user=False)

    def render(self, mark: int | None = None) -> tuple[ui.LayoutView, list[discord.File]]:
        """A fresh view and files: each can be sent only once."""
        container: ui.Container[ui.LayoutView] = ui.Container(accent_colour=self.colour, id=mark)
        files: list[discord.File] = []
        ping = f"<@&{self.ping_role_id}>" if self.ping_role_id else None
        for block in _fitted([block for block in (ping, *self.blocks) if block]):
            container.add_item(_item(block, files))
        view = ui.LayoutView(timeout=None).add_item(container)
        view.stop()  # Presses are routed by custom id, so discord.py need not keep the view.
        return view, files


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def small(text: str) -> str:
    return f"-# {text}"


def pager(
    page: int, has_more: bool, id_of: Callable[[int], str], labels: tuple[str, str] = PREVIOUS_NEXT
) -> list[Button]:
    """Buttons to those of the neighbouring pages that exist."""
    turns = zip(labels, (page - 1, page + 1), (page > 0, has_more), strict=True)
    return [Button(label, id_of(number)) for label, number, exists in turns if exists]


def private_text(text: str, buttons: tuple[Button, ...]) -> dict[str, Any]:
    """A plain message that pings nobody, as Discord takes it."""
    return {"content": text, "components": _row_payload(buttons), "allowed_mentions": {"parse": []}}


@lru_cache(maxsize=1_024)
def _row_payload(buttons: tuple[Button, ...]) -> list[dict[str, Any]]:
    """Every receipt for a question has the same buttons."""
    return button_row(buttons).to_components()


def button_row(buttons: tuple[Button, ...]) -> ui.View:
    view = ui.View(timeout=None)
    for button in buttons:
        view.add_item(_button(button))
    view.stop()
    return view


def tagged_text(message: discord.Message | None) -> dict[int, str]:
    return {
        child.id: child.content
        for container in _containers(message)
        for child in container.children
        if isinstance(child, discord.components.TextDisplay) and child.id
    }


def has_mark(message: discord.Message, mark: int) -> bool:
    return any(container.id == mark for container in _containers(message))


def _containers(message: discord.Message | None) -> Iterator[discord.components.Container]:
    for component in message.components if message else ():
        if isinstance(component, discord.components.Container):
            yield component


def _fitted(blocks: list[Block]) -> list[Block]:
    """Cut the longest text if, after escaping, all of it would be more than Discord takes."""
    texts = [b.text if isinstance(b, Tagged) else b for b in blocks if isinstance(b, str | Tagged)]
    excess = sum(map(length, texts)) - MAX_TEXT
    if excess <= 0:
        return blocks
    longest = max((block for block in blocks if isinstance(block, str)), key=length)
    kept = first_units(longest, max(0, length(longest) - excess - 2)).rstrip("\\")
    return [f"{kept} …" if block is longest else block for block in blocks]


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(label=button.label, custom_id=button.custom_id, style=button.style)


def _item(block: Block, files: list[discord.File]) -> ui.Item[Any]:
    match block:
        case Tagged(tag, text):
            return ui.TextDisplay(text, id=tag)
        case Chart(data, alt, extension):
            name = f"picture{len(files)}.{extension}"
            files.append(discord.File(io.BytesIO(data), name, description=alt[:MAX_ALT]))
            picture = discord.MediaGalleryItem(f"attachment://{name}", description=alt[:MAX_ALT])
            return ui.MediaGallery(picture)
        case Document(name, data):
            files.append(discord.File(io.BytesIO(data), name))
            return ui.File(f"attachment://{name}")
        case Menu():
            return ui.ActionRow(_menu(block))
        case list():
            return ui.ActionRow(*map(_button, block))
        case _:
            return ui.TextDisplay(str(block))


def _menu(menu: Menu) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": menu.custom_id,
        "placeholder": menu.prompt,
        "min_values": menu.fewest,
        "max_values": menu.most,
    }
    if isinstance(menu.options, dict):
        options = [
            discord.SelectOption(label=label, value=value, default=value in menu.chosen)
            for value, label in menu.options.items()
        ]
        return ui.Select(options=options, **common)
    chosen = [discord.Object(id_) for id_ in menu.chosen]
    if menu.options == "channels":
        kinds = discord.ChannelType
        types = [kinds.text, kinds.news, kinds.forum, kinds.voice]
        return ui.ChannelSelect(channel_types=types, default_values=chosen, **common)
    select = ui.RoleSelect if menu.options == "roles" else ui.UserSelect
    return select(default_values=chosen, **common)
