"""Messages as plain data, in no language yet."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import discord
from discord import ButtonStyle

from bot.charts.theme import Chart
from bot.wording import Language, Text, phrase, trc, word

BLUE, GREEN, AMBER, GREY = 0x5865F2, 0x2D9D62, 0xE8A13A, 0x80848E
MENU_SIZE, BUTTONS_IN_ROW = 25, 5
PRIMARY, DANGER = ButtonStyle.primary, ButtonStyle.danger
PREVIOUS_NEXT = (trc("page", "Previous"), trc("page", "Next"))
NEWER_OLDER = (trc("page", "Newer"), trc("page", "Older"))


@dataclass(frozen=True, slots=True, eq=False)  # Quick to hash: each receipt looks its own up.
class Button:
    label: Text
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary


@dataclass(frozen=True, slots=True)
class Menu:
    """A choice among `options`, given as value and label, or among the server's own things."""

    custom_id: str
    prompt: Text
    options: Mapping[str, Text] | Literal["roles", "channels", "members"]
    chosen: Sequence[int | str] = ()
    fewest: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Picture:
    """Drawn when its card is sent, because a chart has words in it."""

    draw: Callable[[Language], Awaitable[Chart]]


@dataclass(frozen=True, slots=True)
class Tagged:
    """Text that a later press can read back from the message, with `tagged_text`."""

    tag: int
    text: Text


Block = Text | Tagged | Picture | Document | Menu | list[Button] | None


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """A message's blocks from top to bottom. Empty ones are left out.

    One that pings is delivered as plain text, which is all that a notification can show.
    """

    blocks: Sequence[Block]
    colour: int = BLUE
    ping_role_id: int | None = None

    @property
    def ping(self) -> str | None:
        return f"<@&{self.ping_role_id}>" if self.ping_role_id else None

    @property
    def has_files(self) -> bool:
        return any(isinstance(block, Picture | Document) for block in self.blocks)

    def without_files(self) -> "Card":
        words = [block for block in self.blocks if not isinstance(block, Picture | Document)]
        return replace(self, blocks=words)

    def then(self, *blocks: Block) -> "Card":
        return replace(self, blocks=[*self.blocks, *blocks])

    @property
    def mentions(self) -> discord.AllowedMentions:
        roles = [discord.Object(self.ping_role_id)] if self.ping_role_id else []
        return discord.AllowedMentions(everyone=False, users=False, roles=roles, replied_user=False)


@phrase
def title(language: Language, text: Text) -> str:
    return f"### {word(text, language)}"


@phrase
def bold(language: Language, text: Text) -> str:
    return f"**{word(text, language)}**"


@phrase
def small(language: Language, text: Text) -> str:
    return f"-# {word(text, language)}"


def pager(
    page: int,
    has_more: bool,
    id_of: Callable[[int], str],
    labels: tuple[Text, Text] = PREVIOUS_NEXT,
) -> list[Button]:
    """Buttons to those of the neighbouring pages that exist."""
    turns = zip(labels, (page - 1, page + 1), (page > 0, has_more), strict=True)
    return [Button(label, id_of(number)) for label, number, exists in turns if exists]
