"""A language's words for times, from Babel's CLDR data, each with its English token."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel import Locale

Entries = Iterator[tuple[str, str]]  # What is typed, and its token.

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
UNITS = ("year", "month", "week", "day", "hour", "minute", "second")

_DAYS = {-2: "ereyesterday", -1: "yesterday", 0: "today", 1: "tomorrow", 2: "overmorrow"}
_WAYS = {-1: "last", 0: "this", 1: "next"}
_PARTS = {"night": "~night", "evening": "~evening", "afternoon": "~day", "morning": "~am"}


def units(locale: "Locale") -> Entries:
    for unit in UNITS:
        for way, marker in (("future", "later"), ("past", "ago")):
            for pattern in _fields(locale)[unit][way].values():
                before, _, after = pattern.partition("{0}")
                yield after, unit if before else f"{unit} {marker}"
        for width in ("short", "long"):
            for form, pattern in locale._data["unit_patterns"][f"duration-{unit}"][width].items():
                # `m` stays minutes, as it is to everyone who has used a bot.
                if form != "per" and (text := pattern.replace("{0}", "").strip()) != "m.":
                    yield text, unit


def markers(locale: "Locale") -> Entries:
    for way, marker in (("future", "in"), ("past", "ago")):
        if before := _fields(locale)["day"][way]["other"].partition("{0}")[0]:
            yield before, marker
    yield locale.list_patterns["standard"]["2"].format("", ""), "and"


def months(locale: "Locale") -> Entries:
    for context in ("format", "stand-alone"):
        for width in ("abbreviated", "wide"):
            for month, text in locale.months[context][width].items():
                # 3月 is a number and a mark.
                yield (text[-1], "nth-month") if text[0].isdecimal() else (text, MONTHS[month - 1])


def weekdays(locale: "Locale", width: str) -> Entries:
    return ((text, WEEKDAYS[day]) for day, text in locale.days["format"][width].items())


def relative_days(locale: "Locale") -> Entries:
    fields = _fields(locale)
    yield fields["second"]["relative"][0], "now"
    yield from ((text, _DAYS[days]) for days, text in fields["day"]["relative"].items())
    for way, word in _WAYS.items():
        for unit in ("week", "month", "year"):
            yield fields[unit]["relative"][way], f"{word} {unit}"
        for day in WEEKDAYS:
            text = fields[day[:3]]["relative"][way]
            # 下周五 is the Friday of next week, which may not be the next Friday.
            by_week = text.startswith(fields["week"]["relative"][way])
            yield text, f"{word} week {day}" if by_week else f"{word} {day}"


def parts_of_day(locale: "Locale", context: str) -> Entries:
    for width in ("abbreviated", "wide"):
        names = locale.day_periods[context][width]
        yield from ((names[name], name) for name in ("noon", "midnight") if name in names)
        for period, token in _PARTS.items():
            yield from ((text, token) for name, text in names.items() if name.startswith(period))
    for half in ("am", "pm"):
        text = locale.day_periods["format"]["abbreviated"][half]
        yield text, half if text[0].lower() == half[0] else f"~{half}"


def _fields(locale: "Locale") -> Any:
    return locale._data["date_fields"]  # Babel has no public name for these.
