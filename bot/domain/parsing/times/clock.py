"""Times of day, as deadlines, schedules and files all write them."""

import re
from dataclasses import dataclass
from datetime import time

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.parsing.times.vocabulary import MONTH, UNIT, Vocabulary
from bot.wording import tr

_DIGITS = r"""
    (?P<hour>\d\d?) (?:(?::|\.(?=\d\d))(?P<minute>\d\d?))?
    (?::(?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?)?
"""
CLOCK = rf"(?=\d+:|[\d.]+\s*[ap]\.?m) {_DIGITS} (?:\s*(?P<half>[ap])\.?m\.?)?"
"""A verbose pattern for a file's cell, whose match `read_clock` reads. A number alone is none."""

_NOT_A_DAY = rf"(?!\S|\ (?:nth|(?:-\ )?{MONTH}|{UNIT}(?!\ next|\ last))\b)"
_TYPED = re.compile(
    rf"""(?<!\S) (?P<at>(?:at|by)\ )? (?:
        (?:12\ )?(?P<word>noon|midnight)
      | (?!\d+:\d\b)    # 18:3 is more likely a slip than 18:03
        (?![\d.]+\ (?!hour){UNIT}\b) {_DIGITS}
        (?:\ (?P<unit>oclock|hour)
            (?(minute)|(?:(?:\ and)?\ (?P<after>\d\d?)(?:\ minute|{_NOT_A_DAY}))?) )?
        (?P<thirty>\ half)? (?:\ (?P<half>[ap])m)?
        (?(minute)|(?(unit)|(?(half)|{_NOT_A_DAY})))
    ) (?!\S)""",
    re.VERBOSE,
)
_NEEDLESS_HALF = re.compile(r"(?<!\S)(?:((?:1[3-9]|2\d)(?:[:.]\d\d)?) pm|(00?(?:[:.]\d\d)?) am)")
_PART_OF_DAY = re.compile(r"(?<=~)\w+")
# In each part of the day, the hours of a 12-hour clock that come after noon, and those before it.
_AFTER_NOON = {"pm": range(13), "day": (*range(1, 8), 12), "evening": range(3, 12)}
_AFTER_NOON["night"] = range(6, 12)
_BEFORE_NOON = {"am": range(12), "day": (10, 11)}
_NAMES_A_DAY = re.compile(rf"(?<!to)day\b|morrow|{MONTH}|\d[-/]\d")


@dataclass(frozen=True, slots=True)
class Clock:
    at: time
    next_day: bool = False  # Friday's midnight is the one that ends it.
    may_be_pm: bool = False  # Few mean the small hours by `5:30`, and they can write 05:30.

    @property
    def readings(self) -> list["Clock"]:
        return [self, Clock(self.at.replace(hour=self.at.hour + 12))] if self.may_be_pm else [self]


def read_clock(found: re.Match[str]) -> time:
    """Raises ValueError for a time that no clock shows."""
    hour = int(found["hour"])
    if half := found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + 12 * (half in "pP")
    microsecond = int(found["fraction"][:6].ljust(6, "0")) if found["fraction"] else 0
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0), microsecond)


def split_clock(words: str, typed: str, known: Vocabulary) -> tuple[Clock | None, str]:
    """The time of day among tokens, if they have one, and the others. A refusal quotes `typed`."""
    if ":" in words or not known.is_english:  # An English `13pm` is more likely a slip.
        words = _NEEDLESS_HALF.sub(r"\1\2 oclock", words)
    part = found[0] if (found := _PART_OF_DAY.search(words)) else ""
    for found in _TYPED.finditer(words):
        if _is_clock(found, part, known) and (clock := _clock(found, part, typed)):
            return clock, (words[: found.start()] + words[found.end() :]).replace(f"~{part}", "", 1)
    return None, words


def _is_clock(found: re.Match[str], part: str, known: Vocabulary) -> bool:
    """Whether the number cannot be a date's or a length's."""
    if found["unit"] == "hour":  # `demain 18h` is a time of day, but `tomorrow 2h` need not be.
        return bool(found["at"] or not known.is_english)
    if any(found.group("word", "half", "unit")) or ":" in found[0]:
        return True
    if found["at"] or found["minute"]:
        return bool(part or (found["at"] and (found["minute"] or int(found["hour"]) > 12)))
    # The 5 of `march 5` is no hour, but the 8 of `5 march 8 ~evening` is.
    month = re.search(rf"(\d |nth )?{MONTH} $", found.string[: found.start()])
    return bool(part and (not month or (month[1] and found.string.startswith(" ~", found.end()))))


def _clock(found: re.Match[str], part: str, typed: str) -> Clock | None:
    """None for an hour that its part of the day does not have."""
    if found["word"] == "noon":
        return Clock(time(12))
    minute = 30 if found["thirty"] else int(found["minute"] or found["after"] or 0)
    if found["word"] or (found["hour"], minute, found["half"]) == ("24", 0, None):
        return Clock(time(0), next_day=True)
    try:
        at = read_clock(found).replace(minute=minute, microsecond=0)
    except ValueError:
        refusal = tr("{typed} is not a time of day. Try 18:30.", typed=quoted(typed))
        raise Refusal(refusal) from None
    if part and not found["half"] and at.hour in _AFTER_NOON.get(part, ()):
        return Clock(at.replace(hour=at.hour % 12 + 12))
    if part in ("evening", "night") and (at.hour < 6 or (at.hour == 12 and not found["half"])):
        # The small hours of tonight are tomorrow's, but people differ over those of other nights.
        is_clear = found["hour"] == "12" or not _NAMES_A_DAY.search(found.string)
        return Clock(at.replace(hour=at.hour % 12), next_day=True) if is_clear else None
    if part and not found["half"]:
        fits = at.hour in _BEFORE_NOON.get(part, ()) or (at.hour > 12 and part != "am")
        return Clock(at) if fits else None
    is_plain = len(found["hour"]) == 1 and not (found["half"] or found["second"])
    return Clock(at, may_be_pm=is_plain and 1 <= at.hour <= 6)
