from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.files.decks.draft import make_draft
from bot.files.decks.guess import guess
from bot.files.decks.sheet import Sheet, read_sheet

UPLOADED = datetime(2030, 1, 1, tzinfo=UTC)


def draft(data, zone="UTC", **choices):
    """As the preview does it, with the sheet stored in between."""
    sheet = read_sheet(data.encode() if isinstance(data, str) else data, "deck")
    reading = replace(guess(sheet), uploaded_at=UPLOADED.timestamp(), **choices)
    return make_draft(Sheet.unpack(sheet.pack()), reading, ZoneInfo(zone))


def read(data, **choices):
    """The questions of a file that raises no doubt and loses no row."""
    found = draft(data, **choices)
    assert not found.doubt
    assert [(row.line, str(row.reason)) for row in found.left_out] == []
    return tuple(found.entries)


def offered(found):
    """The question that a doubt shows first, and its true answer under each choice."""
    choices = found.doubt.choices
    assert not found.entries
    return choices[0].examples[0][0], {
        choice.value: choice.examples[0][1] if choice.examples else "" for choice in choices
    }


def accepted(data):
    """The questions of a file whose columns are a guess, after the one press that accepts it."""
    found = draft(data)
    assert found.doubt.shown
    assert not found.entries
    return read(data, key=found.doubt.choices[0].value)


def answers(entries):
    return [None if entry.truth is None else entry.options[entry.truth] for entry in entries]
