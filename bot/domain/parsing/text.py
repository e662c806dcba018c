"""Members' text, tidied and measured without changing what it says."""

import re
import unicodedata
from dataclasses import dataclass

from bot.domain.errors import Refusal
from bot.wording import Language, Phrase, Text, joined, tr

# Control codes, lone surrogates, zero-width spaces and the marks that override text direction.
# Joiners, variation selectors and tags stay: emoji, flags and several scripts are spelt with them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\ud800-\udfff\ufeff]"
)
_CUSTOM_EMOJI = re.compile(r"<a?(:\w{1,32}:)\d{1,20}>", re.ASCII)
_QUOTED_LENGTH = 40
_ACCENTS = re.compile(r"[\u0300-\u036f\ufe0f]")
_KEYBOARD = str.maketrans("‘’ʼ`“”„«»‐–—−ıł", '\'\'\'\'"""""----il')


def one_line(text: str) -> str:
    """The text with single spaces between its words, and no control characters."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def tidy_lines(text: str) -> str:
    """Like `one_line`, but with its line breaks and indentation, and single blank lines."""
    lines = (line.rstrip() for line in _UNPRINTABLE.sub("", text).expandtabs(4).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def folded(text: str) -> str:
    """One line without what keyboards differ in: case, accents, width, quotes and dashes."""
    text = one_line(text).casefold()
    if text.isascii():
        return text.replace("`", "'")
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("´", "'")))
    return unicodedata.normalize("NFC", bare).translate(_KEYBOARD)


def question_number(text: str) -> int | None:
    """The number in `53`, `#53` or a suggestion's label, which starts with one."""
    found = re.fullmatch(r"(\d{1,18})|#(\d{1,18})(?: .*)?", folded(text))
    return int(found[1] or found[2]) if found else None


def name_emoji(text: str) -> str:
    """The text with each custom emoji reduced to its name, such as `:party:`."""
    return _CUSTOM_EMOJI.sub(r"\1", text)


def length(text: str) -> int:
    """The length in UTF-16 units, Discord's strictest count: most emoji take two."""
    return len(text.encode("utf-16-le")) // 2


def first_units(text: str, limit: int) -> str:
    """The start of the text: at most `limit` units, and no half of an emoji."""
    if 2 * len(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", errors="ignore")


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` units, ending in an ellipsis if it was cut."""
    text = one_line(text)
    if length(text) <= limit:
        return text
    return first_units(text, limit - 1).rstrip(" \u200d") + "…"


@dataclass(frozen=True, slots=True, repr=False)
class _Quotation(Phrase):
    text: str

    def word(self, language: Language) -> str:
        return tr("“{text}”", text=self.text).word(language)

    def __format__(self, _: str) -> str:  # type: ignore[override]
        """It has no words to translate, and refusals that only the host reads are f-strings."""
        return str(self)


def quoted(text: str) -> Phrase:
    """What was typed, in the reader's quotation marks and short enough to repeat in a refusal."""
    return _Quotation(shorten(text, _QUOTED_LENGTH))


class Ambiguous(Refusal):
    """What has several readings is asked about, never guessed. Each can be typed as shown."""

    def __init__(self, typed: str, *readings: Text) -> None:
        told = {"typed": quoted(typed), "one": joined(", ", *readings[:-1]), "other": readings[-1]}
        super().__init__(tr("Does {typed} mean {one} or {other}? Type one of those.", **told))
        self.readings = readings
