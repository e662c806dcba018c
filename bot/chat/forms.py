"""Forms, and how what was typed into one survives a refusal.

The refusal itself carries the text, in code blocks, and its button reopens the form from them.
So nothing waits in memory or in the database, and a restart loses nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import discord
from discord import ui

from bot.chat.escape import plain
from bot.chat.layout import AMBER, PRIMARY, Button, Card, Tagged, small, tagged_text
from bot.domain.parsing.text import first_units, length

MAX_KEPT = 3_200  # What a message has room for beside the refusal.
_LONGEST_VALUE = 4_000  # A slash command's option can be longer than a form's field.
_FIRST_TAG = 100
_FENCE = "```"
_TICKS, _SPACED_TICKS = "``", "``\u200b"  # So that what was typed cannot close its fence.


@dataclass(frozen=True, slots=True, repr=False)
class Field:
    name: str
    label: str
    hint: str | None = None
    value: str = ""
    example: str | None = None
    required: bool = True
    paragraph: bool = False
    limit: int = 100


@dataclass(frozen=True, repr=False)
class Form:
    custom_id: str
    title: str
    intro: str
    fields: Sequence[Field]
    options: Sequence[str] = ()  # If there are any, one must be picked.
    chosen: str = ""

    def refilled(self, typed: "Typed") -> "Form":
        texts = [*typed.texts, *[""] * len(self.fields)]
        fields = [
            replace(f, value=first_units(text, _LONGEST_VALUE))
            for f, text in zip(self.fields, texts, strict=False)
        ]
        return replace(self, fields=fields, chosen=typed.choice)

    @cached_property
    def payload(self) -> dict[str, Any]:
        """The form as Discord takes it. Submits are routed by custom id, so no modal is kept."""
        modal = ui.Modal(title=plain(self.title, 45), custom_id=self.custom_id)
        if self.intro:
            modal.add_item(ui.TextDisplay(self.intro))
        if self.options:
            radio: ui.RadioGroup[ui.Modal] = ui.RadioGroup(custom_id="choice")
            for number, label in enumerate(self.options):
                radio.add_option(label=label, value=str(number), default=str(number) == self.chosen)
            modal.add_item(ui.Label(text="Your answer", component=radio))
        for field in self.fields:
            box: ui.TextInput[ui.Modal] = ui.TextInput(
                custom_id=field.name,
                style=discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short,
                default=field.value or None,
                placeholder=field.example,
                required=field.required,
                max_length=max(field.limit, length(field.value)),
            )
            modal.add_item(ui.Label(text=field.label, description=field.hint, component=box))
        return modal.to_dict()


@dataclass(slots=True, repr=False)
class Typed:
    """A form's contents: its text fields in order, and the option picked."""

    custom_id: str
    texts: list[str]
    choice: str = ""

    @classmethod
    def from_submit(cls, data: Any) -> "Typed":
        typed = cls(data["custom_id"], [])
        for row in data["components"]:
            if component := row.get("component"):
                if component["custom_id"] == "choice":
                    typed.choice = component.get("value") or ""
                else:
                    typed.texts.append(component.get("value") or "")
        return typed

    @classmethod
    def from_refusal(cls, message: discord.Message | None, choice: str) -> "Typed":
        blocks = tagged_text(message)
        fenced = (blocks.get(_FIRST_TAG + position, "") for position in range(5))
        texts = [text[len(_FENCE) + 1 : -len(_FENCE) - 1] for text in fenced]
        return cls("", [text.replace(_SPACED_TICKS, _TICKS) for text in texts], choice)

    def refusal(self, reason: str) -> Card:
        safe = [text.replace(_TICKS, _SPACED_TICKS) for text in self.texts]
        fitted = _share_room(safe)
        kept = [
            Tagged(_FIRST_TAG + position, f"{_FENCE}\n{text}\n{_FENCE}")
            for position, text in enumerate(fitted)
            if text.strip()
        ]
        action, colon, arguments = self.custom_id.partition(":")
        again = Button("Fix it", f"{action}={self.choice}{colon}{arguments}", PRIMARY)
        lead = "You typed:" if fitted == safe else "Here is as much of it as fits:"
        heading = small(f"Nothing was saved. {lead}") if kept else None
        return Card([f"⚠️ {reason}", heading, *kept, [again]], AMBER)


def _share_room(texts: list[str]) -> list[str]:
    """Shortest first, so that one overlong field cannot push out the others."""
    fitted, room = list(texts), MAX_KEPT
    order = sorted(range(len(texts)), key=lambda position: length(texts[position]))
    for done, position in enumerate(order):
        fitted[position] = first_units(texts[position], room // (len(texts) - done))
        room -= length(fitted[position])
    return fitted
