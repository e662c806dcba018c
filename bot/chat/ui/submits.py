"""What was entered in a form, and how it survives a refusal.

The refusal itself carries the text, in code blocks, and its button carries the picks and reopens
the form from both. So nothing waits in memory or in the database, and a restart loses nothing.
"""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import discord

from bot.chat.ui.layout import AMBER, PRIMARY, Button, Card, Tagged, small
from bot.chat.ui.rendering import tagged_text
from bot.domain.parsing.text import first_units, length
from bot.wording import Text, tr, trc

MAX_KEPT = 3_200  # What a message has room for beside the refusal.
_LONGEST_VALUE = 4_000  # A slash command's option can be longer than a form's field.
_FENCE = "```"
_TICKS, _SPACED_TICKS = "``", "``\u200b"  # So that what was typed cannot close its fence.
_SEAL = re.compile(r"[^:]*?(~(\d+)\.(\w+))")
_TEXT_INPUT = discord.ComponentType.text_input.value

Kept = Mapping[int, str]
"""Values to reopen a form with, by the tag of each field's name."""


@dataclass(slots=True, repr=False)
class Typed:
    """A form's contents, by the name of each field."""

    custom_id: str
    values: dict[str, str]
    picked: list[str] = field(default_factory=list)  # The fields that are choices, not text.

    @classmethod
    def from_submit(cls, data: Any) -> "Typed":
        typed = cls(data["custom_id"], {})
        for row in data["components"]:
            if component := row.get("component"):
                value = component.get("value") or "".join(component.get("values", ()))
                typed.values[component["custom_id"]] = value
                if component["type"] != _TEXT_INPUT:
                    typed.picked.append(component["custom_id"])
        return typed

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def kept(self) -> Kept:
        return {_tag(name): value for name, value in self.values.items()}

    def refusal(self, reason: Text) -> Card:
        safe = {
            name: text.replace(_TICKS, _SPACED_TICKS)
            for name, text in self.values.items()
            if name not in self.picked
        }
        fitted = _share_room(safe)
        kept = [
            Tagged(_tag(name), f"{_FENCE}\n{text}\n{_FENCE}")
            for name, text in fitted.items()
            if text.strip()
        ]
        picks = ",".join(f"{name}.{self[name]}" for name in self.picked if self[name])
        again = Button(
            trc("button: reopen the form", "Fix it"), noted(self.custom_id, f"={picks}"), PRIMARY
        )
        lead = tr("Nothing was saved. You typed:")
        if fitted != safe:
            lead = tr("Nothing was saved. Here is as much of it as fits:")
        return Card([reason, small(lead) if kept else None, *kept, [again]], AMBER)


@lru_cache(maxsize=1_024)
def read_id(custom_id: str) -> tuple[str, str | None, str]:
    """The action, the picks if it is a refusal's button, and the arguments."""
    head, _, arguments = custom_id.partition(":")
    action, is_retry, picks = head.partition("~")[0].partition("=")
    return action, picks if is_retry else None, arguments


@lru_cache(maxsize=1_024)
def seal_in(custom_id: str) -> tuple[int, str] | None:
    """The number and the seal that it was sent with."""
    found = _SEAL.match(custom_id)
    return (int(found[2]), found[3]) if found else None


def kept_value(kept: Kept, name: str) -> str:
    return first_units(kept.get(_tag(name), ""), _LONGEST_VALUE)


def kept_in(refusal: discord.Message | None, picks: str) -> Kept:
    kept = {
        tag: text[len(_FENCE) + 1 : -len(_FENCE) - 1].replace(_SPACED_TICKS, _TICKS)
        for tag, text in tagged_text(refusal).items()
    }
    pairs = (pick.partition(".") for pick in picks.split(","))
    return kept | {_tag(name): value for name, _, value in pairs}


def noted(custom_id: str, note: str) -> str:
    """The custom id with this note on its action, in the place of any other but its seal."""
    action, _, arguments = read_id(custom_id)
    if sealed := _SEAL.match(custom_id):
        note += sealed[1]
    return f"{action}{note}:{arguments}" if arguments else action + note


def _tag(name: str) -> int:
    """A component's id is a number, and Discord gives out the low ones itself."""
    return 1_000 + zlib.crc32(name.encode()) % 2**30


def _share_room(texts: dict[str, str]) -> dict[str, str]:
    """Shortest first, so that one overlong field cannot push out the others."""
    fitted, room = dict(texts), MAX_KEPT
    for done, name in enumerate(sorted(texts, key=lambda name: length(texts[name]))):
        fitted[name] = first_units(texts[name], room // (len(texts) - done))
        room -= length(fitted[name])
    return fitted
