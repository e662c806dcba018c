"""Shuffling options, so that their order does not give the answer away."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.domain.decks import DeckEntry
from bot.domain.parsing.yes_no import is_yes_no

_SUMS_UP = re.compile(r"\b(?:above|all of these|none of these)\b|^(?:both|neither)$", re.IGNORECASE)
_NAMES_LETTERS = re.compile(r"\b[A-E]\)? ?(?:and|or|nor|&) \(?[B-E]\b", re.IGNORECASE)
_CITES_A_LETTER = re.compile(r"\b(?i:option|answer|choice)(?: is|:)? \(?[A-J1-9]\b|^\(?[A-J][.)]")


def can_shuffle(entry: DeckEntry) -> bool:
    return entry.truth is not None and not is_yes_no(entry.options)


def order_tells(entries: Sequence[DeckEntry]) -> bool:
    """Whether the true answers favour one place enough for a member to notice."""
    known = list(filter(can_shuffle, entries))
    if len(known) < 3:
        return False
    most = max(Counter(entry.truth for entry in known).values())
    chance = sum(1 / len(entry.options) for entry in known)
    return most == len(known) or most > chance + 3 * math.sqrt(chance * (1 - chance / len(known)))


def shuffled(entry: DeckEntry, rng: Random) -> DeckEntry:
    """The options in a new order, unless some text depends on the old one."""
    options = entry.options
    if not can_shuffle(entry):
        return entry
    if any(map(_NAMES_LETTERS.search, options)) or _CITES_A_LETTER.search(entry.explanation):
        return entry
    order = rng.sample(range(len(options)), len(options))
    order.sort(key=lambda at: bool(_SUMS_UP.search(options[at])))
    return replace(
        entry, options=tuple(options[at] for at in order), truth=order.index(entry.truth or 0)
    )
