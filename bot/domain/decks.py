"""Prepared questions, asked on a schedule or all at once as a quiz."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DeckEntry:
    text: str
    options: tuple[str, ...]
    truth: int | None = None
    explanation: str = ""
    topic: str = ""
