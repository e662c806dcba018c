"""The text in a deck's cells, and the options that they list."""

import html
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from html.entities import html5

from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS
from bot.domain.parsing.lists import split_list
from bot.domain.parsing.yes_no import is_yes_no
from bot.files.formulas import restore
from bot.files.numbers import MISSING

# Only whole entities: `html.unescape` would also find one in "?a=1&copy=2".
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,32}));")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ITEM = re.compile(rf"""(?:(?:{_QUOTED})\s*:\s*)?({_QUOTED}|[-+.\w]+)\s*,?\s*""")
_LABEL = re.compile(r"\(?([A-Ja-j])(?:\)\s*|[.:]\s+|\s?->\s*)(?=\S)")
_INLINE_LABEL = re.compile(r"(?<![\s,;|])[\s,;|]+(?=\(?[B-Jb-j][.)]\s)")
_SEPARATOR = re.compile(r"[|;\n]")
_STAR = re.compile(r"^[*✓✔✅]+|(?:[*✓✔✅]{1,2}\ufe0f?|\(correct\))$", re.IGNORECASE)
_LONGEST_LIST = 4_000


def cell(row: Sequence[str], place: int) -> str:
    """The text as its writer meant it, or "" if the row is too short."""
    text = row[place] if place < len(row) else ""
    if "&" in text:
        text = _ENTITY.sub(_decode, text).strip()
    return restore(text)


def options_in(row: Sequence[str], places: Sequence[int]) -> list[str]:
    """The options by position. An empty one keeps its place, so that a key still counts right."""
    found = [cell(row, place) for place in places]
    if found and not any(found[1:]):
        found = listed(row[places[0]]) if found[0] else []
    # One "N/A" may be an option. Several only fill the columns that a question does not need.
    if len(found) > 3 and len(set(found[2:])) == 1 and found[2].lower() in MISSING:
        del found[2:]
    while found and not found[-1]:
        found.pop()
    return found


def listed(text: str) -> list[str]:
    if (items := literal(text)) is not None:
        return [cell(items, place) for place in range(len(items))]
    text = cell([text], 0)[:_LONGEST_LIST]
    lettered = _INLINE_LABEL.split(text) if _LABEL.match(text) else []
    if without_labels(lettered) != lettered and not any(map(_SEPARATOR.search, lettered)):
        return lettered
    if len(options := _split(text)) > 1:
        return options
    return halves if is_yes_no(halves := re.split(" ?/ ?", text)) else text.split(" / ")


def literal(text: str) -> list[str] | None:
    """The items of a list as JSON, Python or numpy writes it, or the values of a dictionary."""
    if text[:1] + text[-1:] not in ("[]", "{}") or len(text) > _LONGEST_LIST:
        return None
    items, at, inside = [], 0, text[1:-1].strip()
    while match := _ITEM.match(inside, at):
        item, at = match[1], match.end()
        if item[0] in "'\"":
            escaped, item = item, re.sub(r"\\(.)", r"\1", item[1:-1])
            with suppress(ValueError):
                item = json.loads(escaped)
        elif at < len(inside) and "," not in match[0]:
            return _split(inside)  # [New York, Paris]
        items.append(item.strip())
    return items if at == len(inside) else None


def _split(text: str) -> list[str]:
    try:
        return [part.strip() for part in split_list(text, ask=False)]
    except Refusal:
        return [text]  # The row is then left out, for having one option.


def without_labels(options: list[str]) -> list[str]:
    """Serum letters the options itself, and may shuffle them."""
    if len(options) < 2 or not _LABEL.match(options[0]):
        return options
    labels = [*filter(None, map(_LABEL.match, options))]
    in_order = "".join(label[1] for label in labels).upper() == LETTERS[: len(options)]
    return [label.string[label.end() :] for label in labels] if in_order else options


def starred(options: Sequence[str]) -> tuple[list[str], str]:
    """The options and the true one, where it is marked: "*Saturn" or "Saturn (correct)"."""
    plain = [_STAR.sub("", option).strip() or option for option in options]
    marked = [text for text, option in zip(plain, options, strict=True) if text != option]
    return (plain, marked[0]) if len(marked) == 1 < len(options) else (list(options), "")


def _decode(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if not entity[1] or f"{entity[1]};" in html5 else entity[0]
