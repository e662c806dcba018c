"""The one place where a card is worded for its reader and becomes discord.py's views."""

import io
from collections.abc import Iterable, Iterator
from typing import Any, assert_never

import discord
from discord import ui

from bot.charts.theme import Chart
from bot.chat.ui.escape import escape, plain
from bot.chat.ui.layout import Block, Button, Card, Document, Menu, Picture, Tagged
from bot.domain.parsing.text import first_units, length
from bot.wording import Language, Phrase, word

MAX_TEXT = 4_000
MAX_CONTENT = 2_000
MAX_ALT = 1_024


async def render(
    card: Card, language: Language, tracer: int | None = None
) -> tuple[ui.LayoutView, list[discord.File]]:
    """A fresh view and files: each can be sent only once."""
    files: list[discord.File] = []
    items: list[ui.Item[Any]] = []
    for block in card.blocks:
        if isinstance(block, Picture):
            items += _picture(await block.draw(language), files)
        elif item := _item(block, language, files):
            items.append(item)
    _fit([item for item in items if isinstance(item, ui.TextDisplay)])
    container: ui.Container[ui.LayoutView] = ui.Container(
        *items, accent_colour=card.colour, id=tracer
    )
    view = ui.LayoutView(timeout=None).add_item(container)
    view.stop()  # Presses are routed by custom id, so discord.py need not keep the view.
    return view, files


def render_plain(card: Card, language: Language, tracer: int) -> tuple[str, ui.View]:
    """A card's words and buttons as an ordinary message. Its first button carries the tracer."""
    texts = (word(block, language) for block in card.blocks if isinstance(block, str | Phrase))
    content = " ".join(filter(None, (card.ping, "\n".join(filter(None, texts)))))
    rows = (block for block in card.blocks if isinstance(block, list))
    view = button_row((button for row in rows for button in row), language)
    if view.children:
        view.children[0].id = tracer
    return first_units(content, MAX_CONTENT), view


def button_row(buttons: Iterable[Button], language: Language) -> ui.View:
    view = ui.View(timeout=None)
    for button in buttons:
        view.add_item(_button(button, language))
    view.stop()
    return view


def tagged_text(message: discord.Message | None) -> dict[int, str]:
    return {
        child.id: child.content
        for container in _containers(message)
        for child in container.children
        if isinstance(child, discord.components.TextDisplay) and child.id
    }


def has_tracer(message: discord.Message, tracer: int) -> bool:
    ids = [each.id for each in _containers(message)] + [each.id for each in buttons_of(message)]
    return tracer in ids


def buttons_of(message: discord.Message) -> list[discord.Button]:
    inner = (child for container in _containers(message) for child in container.children)
    rows = (each for each in (*message.components, *inner) if isinstance(each, discord.ActionRow))
    return [each for row in rows for each in row.children if isinstance(each, discord.Button)]


def _containers(message: discord.Message | None) -> Iterator[discord.components.Container]:
    for component in message.components if message else ():
        if isinstance(component, discord.components.Container):
            yield component


def _fit(texts: list[ui.TextDisplay[Any]]) -> None:
    """Cut the longest texts while, after escaping, all of them are more than Discord takes."""
    untagged = (text for text in texts if text.id is None)
    for longest in sorted(untagged, key=lambda text: -length(text.content)):
        excess = sum(length(text.content) for text in texts) - MAX_TEXT
        if excess <= 0:
            return
        kept = first_units(longest.content, max(0, length(longest.content) - excess - 2))
        longest.content = kept.rstrip("\\") + " …"


def _button(button: Button, language: Language) -> ui.Button[Any]:
    label = word(button.label, language)
    return ui.Button(label=label, custom_id=button.custom_id, style=button.style)


def _picture(chart: Chart, files: list[discord.File]) -> Iterator[ui.Item[Any]]:
    name, alt = f"picture{len(files)}.{chart.extension}", first_units(chart.alt, MAX_ALT)
    files.append(discord.File(io.BytesIO(chart.data), name, description=alt))
    yield ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=alt))
    if chart.caption:
        yield ui.TextDisplay("\n".join(f"-# {escape(line)}" for line in chart.caption.split("\n")))


def _item(block: Block, language: Language, files: list[discord.File]) -> ui.Item[Any] | None:
    match block:
        case None | Picture():
            return None
        case str() | Phrase():
            return ui.TextDisplay(text) if (text := word(block, language)) else None
        case Tagged():
            return ui.TextDisplay(word(block.text, language), id=block.tag)
        case Document(name, data):
            files.append(discord.File(io.BytesIO(data), name))
            return ui.File(f"attachment://{name}")
        case Menu():
            return ui.ActionRow(_menu(block, language))
        case list():
            return ui.ActionRow(*(_button(each, language) for each in block)) if block else None
        case _:
            assert_never(block)


def _menu(menu: Menu, language: Language) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": menu.custom_id,
        "placeholder": word(menu.prompt, language),
        "min_values": menu.fewest,
        "max_values": menu.most,
    }
    if not isinstance(menu.options, str):
        options = [
            discord.SelectOption(
                label=plain(word(label, language), 100), value=value, default=value in menu.chosen
            )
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
