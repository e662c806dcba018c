"""The deck that a sheet gives under a reading, and all that its preview says about it."""

import time
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.domain.decks import DeckEntry
from bot.domain.errors import Refusal
from bot.domain.limits import MAX_DECK_QUESTIONS
from bot.files.decks import doubts
from bot.files.decks.guess import guess
from bot.files.decks.layout import Layout, MaybeOpen
from bot.files.decks.order import order_tells, shuffled
from bot.files.decks.reading import Key, Reading, Role
from bot.files.decks.sheet import UNKNOWN_LAYOUT, Sheet, read_sheet
from bot.files.decks.unread import is_unknown_layout
from bot.wording import Text, tr

_MOST_LEFT_OUT = 2_000  # A sample of a bank stops looking after so many.


class LeftOut(NamedTuple):
    line: int
    question: str
    reason: Text


@dataclass(repr=False)
class Draft:
    sheet: Sheet
    reading: Reading
    entries: list[DeckEntry] = field(default_factory=list)  # None while there is a doubt.
    doubt: doubts.Doubt | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    key: Key | None = None
    shuffled: bool = False
    topics: Counter[str] = field(default_factory=Counter)
    rows: int = 0  # In the chosen topic.


def read_deck(data: bytes, filename: str) -> Draft:
    """The first reading of a file, with nothing corrected."""
    sheet = read_sheet(data, filename)
    return make_draft(sheet, replace(guess(sheet), uploaded_at=time.time()), ZoneInfo("UTC"))


def make_draft(sheet: Sheet, reading: Reading, zone: ZoneInfo) -> Draft:
    layout = Layout(sheet, reading, zone)
    draft = Draft(sheet, reading, left_out=_lost_rows(sheet, reading))
    body = _in_topic(layout, draft) if Role.TOPIC in layout.places else layout.body
    draft.rows = len(body)
    if Role.QUESTION not in layout.places:
        return draft
    if not reading.key and is_unknown_layout(layout):
        draft.left_out = [_left_out(layout, at, UNKNOWN_LAYOUT) for at in body[:_MOST_LEFT_OUT]]
        return draft
    key, *rivals = [reading.key] if reading.key else doubts.possible_keys(layout)
    if rivals:
        draft.doubt = doubts.about_keys(layout, [key, *rivals])
        return draft

    draft.key, rng = key, Random(reading.seed)
    taken, maybe_open = _take(layout, key, body, rng, draft.left_out)
    if not reading.key:
        draft.doubt = doubts.about_columns(layout, key, taken)
    if not draft.doubt and maybe_open and reading.all_yes_no is None:
        draft.doubt = doubts.about_open_questions(maybe_open, layout.yes_no)
    if not draft.doubt:
        entries = [each.entry for each in taken]
        tells = key in (Key.APART, Key.FIRST) or order_tells(entries)
        draft.shuffled = tells if reading.shuffle is None else reading.shuffle
        draft.entries = [shuffled(entry, rng) for entry in entries] if draft.shuffled else entries
    return draft


def _take(
    layout: Layout, key: Key, body: list[int], rng: Random, left_out: list[LeftOut]
) -> tuple[list[doubts.Taken], list[str]]:
    """As many questions as are wanted, and those passed over only for looking open."""
    size = min(layout.reading.size or len(body), MAX_DECK_QUESTIONS)
    taken, maybe_open = [], []
    for at in rng.sample(body, min(len(body), size + _MOST_LEFT_OUT)) if size < len(body) else body:
        try:
            row = layout.row(at)
            taken.append(doubts.Taken(layout.sheet.lines[at], row, layout.entry(row, key)))
        except Refusal as refusal:
            left_out.append(_left_out(layout, at, refusal.message))
            if isinstance(refusal, MaybeOpen):
                maybe_open.append(left_out[-1].question)
        if len(taken) == size:
            break
    left_out.sort(key=lambda row: row.line)
    return taken, maybe_open


def _left_out(layout: Layout, at: int, reason: Text) -> LeftOut:
    sheet = layout.sheet
    return LeftOut(sheet.lines[at], layout.text(sheet.rows[at], Role.QUESTION), reason)


def _lost_rows(sheet: Sheet, reading: Reading) -> list[LeftOut]:
    """Broken lines, and rows that sorting has moved above the header, as opposed to titles."""
    found, is_a_list = [], len(sheet.names(reading.header)) == 1
    for first, last in sheet.broken[:_MOST_LEFT_OUT]:
        reason = tr("A stray quotation mark spoils the text up to line {line}.", line=str(last))
        found.append(LeftOut(first, "", reason))
    for line, row in zip(sheet.lines, sheet.rows[: reading.header or 0], strict=False):
        if is_a_list or sum(map(bool, row)) > 1 or row[-1].endswith("?"):
            found.append(LeftOut(line, max(row, key=len), tr("It is above the header.")))
    return found


def _in_topic(layout: Layout, draft: Draft) -> list[int]:
    """The rows of the chosen topic. All are counted, for the menu."""
    place, topics, chosen = layout.places[Role.TOPIC], {}, []
    for at in layout.body:
        row = layout.sheet.rows[at]
        if (text := row[place] if place < len(row) else "") not in topics:
            topics[text] = layout.topic(row)
        draft.topics[topics[text]] += 1
        if layout.reading.topic in ("", topics[text]):
            chosen.append(at)
    del draft.topics[""]
    return chosen
