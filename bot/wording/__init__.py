"""What members read, kept as data until the reader's language is known."""

from bot.wording.figures import either, length_of_time, listed, number, percent, signed
from bot.wording.languages import ENGLISH, Language, language_for
from bot.wording.messages import (
    Phrase,
    Text,
    facts,
    joined,
    lines,
    phrase,
    sentences,
    tr,
    trc,
    trn,
    word,
)

__all__ = [
    "ENGLISH",
    "Language",
    "Phrase",
    "Text",
    "either",
    "facts",
    "joined",
    "language_for",
    "length_of_time",
    "lines",
    "listed",
    "number",
    "percent",
    "phrase",
    "sentences",
    "signed",
    "tr",
    "trc",
    "trn",
    "word",
]
