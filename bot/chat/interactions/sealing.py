"""Ties each button, menu and form to the very thing that it names. See `bot.store.seals`.

`withdraw:17` goes out as `withdraw~17.ab12cd:17`. A menu of several is sealed by the newest:
a database that has that one has not given the older numbers to anything else.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.chat.ui.layout import Block, Button, Card, Menu
from bot.chat.ui.submits import read_id, seal_in
from bot.services.context import Context
from bot.store.seals import Sort

# What a handler's parameter is the number of, by its name.
SORTS: dict[str, Sort] = {
    "question_id": "question",
    **dict.fromkeys(("deck_id", "quiz_id", "draft_id", "source_id", "suggestion_id"), "deck"),
    "following_season": "season",
}
_NAMED: dict[str, list[Sort]] = {}  # By action: what its leading arguments are the numbers of.


def note_parameters(action: str, names: Iterable[str]) -> None:
    _NAMED[action] = [SORTS[name] for name in names if name in SORTS]


async def is_stale(ctx: Context, guild_id: int, custom_id: str, picked: Sequence[str]) -> bool:
    if not (named := _newest_named(custom_id, tuple(picked))):
        return False
    number, seal = seal_in(custom_id) or (named[1], "")
    return await ctx.seals.of(named[0], guild_id, number) != seal


async def sealed_card(ctx: Context, guild_id: int, card: Card) -> Card:
    blocks: list[Block] = []
    for block in card.blocks:
        if isinstance(block, Menu) and not isinstance(block.options, str):
            custom_id = await _sealed(ctx, guild_id, block.custom_id, tuple(block.options))
            blocks.append(replace(block, custom_id=custom_id))
        elif isinstance(block, list):
            blocks.append(await sealed_row(ctx, guild_id, block))
        else:
            blocks.append(block)
    return replace(card, blocks=blocks)


async def sealed_row(ctx: Context, guild_id: int, buttons: Iterable[Button]) -> list[Button]:
    return [replace(b, custom_id=await _sealed(ctx, guild_id, b.custom_id)) for b in buttons]


async def sealed_form(ctx: Context, guild_id: int, modal: dict[str, Any]) -> dict[str, Any]:
    return modal | {"custom_id": await _sealed(ctx, guild_id, modal["custom_id"])}


async def _sealed(ctx: Context, guild_id: int, custom_id: str, values: tuple[str, ...] = ()) -> str:
    named = _newest_named(custom_id, values)
    # A refusal's button has its form's seal, and must go out while the database is down.
    if named is None or "=" in custom_id or seal_in(custom_id):
        return custom_id
    seal = await ctx.seals.of(named[0], guild_id, named[1])
    head, colon, arguments = custom_id.partition(":")
    return f"{head}~{named[1]}.{seal}{colon}{arguments}" if seal else custom_id


@lru_cache(maxsize=1_024)
def _newest_named(custom_id: str, values: tuple[str, ...]) -> tuple[Sort, int] | None:
    action, _, arguments = read_id(custom_id)
    sorts = _NAMED.get(action, [])
    texts = arguments.split(":")[: len(sorts)] if arguments else []
    number = max(map(int, (*texts, *values) if len(texts) < len(sorts) else texts), default=0)
    return (sorts[0], number) if number else None
