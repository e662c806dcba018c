"""Dates and times as exports and spreadsheets spell them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import lru_cache
from itertools import product

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.parsing.times.clock import CLOCK, read_clock
from bot.wording import tr

_LONGEST = 64
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d(?:$|[T ]\d\d(?!\.))")
_UNIX_SECONDS = re.compile(r"\d{9,10}(?:\.\d+)?")
_UNIX_MILLISECONDS = re.compile(r"\d{13}")
_SPREADSHEET_DAYS = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_DAYS_TO_1970 = 25_569
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)(?:[-/.]\d{4}|[/.]\d\d)\b")  # 24-03-05 is unclear
_DATE_AND_CLOCK = re.compile(
    rf"""(?P<date>.+?)
    (?:(?:,?\s+(?:at\s+)?|T){CLOCK} \s*(?:Z|UTC|GMT)?\s*(?P<offset>[+-]\d\d(?::?\d\d)?)?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_WITH_A_NAME = product(("", "%a ", "%A "), ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"))
_DATE_FORMATS = ("%Y %m %d", *map("".join, _WITH_A_NAME), "%d %b %y")


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What dates such as 25/03/2024 show about a column's order, if they all show the same."""
    pairs = [(int(m[1]), int(m[2])) for m in map(_DAY_AND_MONTH.match, cells) if m]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def is_date(text: str) -> bool:
    """Whether it is written as one. A bare number could be anything."""
    with suppress(Refusal):
        parse_time(text, day_first=day_comes_first([text]) or False)
        return not re.fullmatch(r"\d+[.,]?\d*", text)
    return False


def parse_time(text: str, day_first: bool | None) -> float:
    """Seconds since 1970. `day_first` says how to read 03/04/2024; None refuses it."""
    if _ISO.match(text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    if _UNIX_SECONDS.fullmatch(text):
        return float(text)
    if _UNIX_MILLISECONDS.fullmatch(text):
        return float(text) / 1000
    if _SPREADSHEET_DAYS.fullmatch(text):
        return round((float(text.replace(",", ".")) - _SPREADSHEET_DAYS_TO_1970) * 86_400, 3)
    if len(text) <= _LONGEST and (parts := _DATE_AND_CLOCK.fullmatch(text)):
        with suppress(ValueError):
            at = read_clock(parts) if parts["hour"] else time(0)
            zone = time.fromisoformat(f"00:00{parts['offset']}").tzinfo if parts["offset"] else UTC
            return datetime.combine(_date(parts["date"], day_first), at, zone).timestamp()
    cause = tr("I cannot read {typed} as a time.", typed=quoted(text))
    raise Refusal(cause, tr("Try {examples}.", examples="2024-03-25 18:00"))


@lru_cache(maxsize=1024)
def _date(text: str, day_first: bool | None) -> date:
    formats = _DATE_FORMATS
    if numbers := _DAY_AND_MONTH.fullmatch(text):
        if day_first is None and int(numbers[1]) != int(numbers[2]):
            raise Refusal(
                tr(
                    "{typed} may have the day or the month first, and the other rows do not "
                    "settle it. Put the year first, like 2024-03-25.",
                    typed=quoted(text),
                )
            )
        order = "%d %m" if day_first else "%m %d"
        formats = (f"{order} %Y", f"{order} %y")
    words = " ".join(re.split(r"[-/.,\s]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text)))
    for form in formats:
        with suppress(ValueError):
            return datetime.strptime(words, form).replace(tzinfo=UTC).date()
    raise ValueError(text)
