"""Forms as plain data, and as Discord takes them."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import discord
import orjson
from discord import ui

from bot.chat.ui.escape import plain
from bot.chat.ui.rendering import MAX_TEXT
from bot.chat.ui.submits import Kept, kept_value, noted
from bot.domain.parsing.text import first_units, length
from bot.wording import Language, Text, word

MAX_COMPONENTS = 5
_FINGERPRINT_KEY = secrets.token_bytes(16)  # Or trying every answer would reverse a fingerprint.


@dataclass(frozen=True, slots=True, repr=False)
class Field:
    name: str
    label: Text
    hint: Text | None = None
    value: Text = ""
    example: Text | None = None
    required: bool = True
    paragraph: bool = False
    limit: int = 100

    def component(self, language: Language) -> ui.Item[ui.Modal]:
        value = word(self.value, language)
        return ui.TextInput(
            custom_id=self.name,
            style=discord.TextStyle.paragraph if self.paragraph else discord.TextStyle.short,
            default=value or None,
            placeholder=word(self.example, language) if self.example else None,
            required=self.required,
            max_length=max(self.limit, length(value)),
        )


@dataclass(frozen=True, slots=True, repr=False)
class Choice:
    """Radio buttons. Keep the name and the values short: a refusal's custom id carries them."""

    name: str
    label: Text
    options: Mapping[str, Text]
    hint: Text | None = None
    value: str = ""
    required: bool = True

    def component(self, language: Language) -> ui.Item[ui.Modal]:
        radio: ui.RadioGroup[ui.Modal] = ui.RadioGroup(custom_id=self.name, required=self.required)
        for value, text in self.options.items():
            label = plain(word(text, language), 100)
            radio.add_option(label=label, value=value, default=value == self.value)
        return radio


@dataclass(frozen=True, slots=True, repr=False)
class ChannelChoice(Choice):
    """A menu of the server's text channels. Its value is an id."""

    options: Mapping[str, Text] = field(default_factory=dict)

    def component(self, language: Language) -> ui.Item[ui.Modal]:
        return ui.ChannelSelect(
            custom_id=self.name,
            channel_types=[discord.ChannelType.text, discord.ChannelType.news],
            default_values=[discord.Object(self.value)] if self.value else [],
            required=self.required,
        )


Fields = list[Field | Choice]


@dataclass(frozen=True, repr=False)
class Form:
    custom_id: str
    title: Text
    intro: Text
    fields: Sequence[Field | Choice]
    _payloads: dict[Language, dict[str, Any]] = field(default_factory=dict, init=False)

    def refilled(self, kept: Kept) -> "Form":
        return self.changed(**{each.name: kept_value(kept, each.name) for each in self.fields})

    def changed(self, **values: str) -> "Form":
        fields = [replace(f, value=values[f.name]) if f.name in values else f for f in self.fields]
        return replace(self, fields=fields)

    def payload(self, language: Language) -> dict[str, Any]:
        """The form as Discord takes it. Submits are routed by custom id, so no modal is kept."""
        if language not in self._payloads:
            self._payloads[language] = _fingerprinted(self._modal(language).to_dict())
        return self._payloads[language]

    def _modal(self, language: Language) -> ui.Modal:
        modal = ui.Modal(title=plain(word(self.title, language), 45), custom_id=self.custom_id)
        if self.intro:
            modal.add_item(ui.TextDisplay(first_units(word(self.intro, language), MAX_TEXT)))
        for each in self.fields:
            label = plain(word(each.label, language), 45)
            hint = plain(word(each.hint or "", language), 100) or None
            modal.add_item(
                ui.Label(text=label, description=hint, component=each.component(language))
            )
        return modal


def _fingerprinted(modal: dict[str, Any]) -> dict[str, Any]:
    """Phones cache a form by its custom id, so the id must change whenever the contents do."""
    digest = hashlib.blake2s(orjson.dumps(modal), key=_FINGERPRINT_KEY, digest_size=5)
    return modal | {"custom_id": noted(modal["custom_id"], f"~{digest.hexdigest()}")}
