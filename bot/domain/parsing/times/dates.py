"""Days on the calendar: `2031-03-05`, `5 March`, `tomorrow`, `friday`, `end of year`."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.parsing.times.cldr import MONTHS, WEEKDAYS
from bot.domain.parsing.times.lengths import WAYS
from bot.domain.parsing.times.vocabulary import MONTH, take
from bot.wording import Language, Phrase, joined, phrase, tr

_DAYS_FROM_TODAY = {"ereyesterday": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "overmorrow": 2}
_STEPS = {"last": -1, "this": 0, "next": 1}
_SPANS = ("day", "week", "month", "year")
_LONGEST_WAIT_FOR_LEAP_DAY = 8

_YEAR = r"([12]\d{3})"
_YEAR_FIRST = re.compile(rf"{_YEAR}[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}")
_SHORT = re.compile(r"(\d\d?)(?:/(\d\d?)(?:/(\d\d))?|\.(\d\d?)\.(\d\d))")  # 31-03-05 is unclear
_NAMED = re.compile(
    rf"(?:{_YEAR} )?(?:(\d\d?) )?(?:({MONTH}) )?(?:(\d\d?) (?:day )?)?(?:{_YEAR} )?"
)
_FILLER = re.compile(r"\bat\b|(?<=\S) -(?= \S)|(?<=\d) nth\b|(?<=\d{4}) year\b")


def possible_days(
    tokens: str, typed: str, today: date, *, anchor: date, past: bool
) -> tuple[list[list[date]], int | None]:
    """For each reading of the tokens, the days that fit it, nearest first; and any weekday named.

    Those that fit many days, such as `friday` or none at all, count on from `anchor`, or back
    from it if `past`. A refusal quotes `typed`.
    """
    words = _FILLER.sub("", tokens).split()
    way, step, ends = take(words, WAYS), take(words, _STEPS), take(words, ["end"])
    weekday = WEEKDAYS.index(name) if (name := take(words, WEEKDAYS)) else None
    rest, onward = " ".join(words), -1 if past else 1
    if way and not (step or ends) and (away := re.fullmatch(r"(\d{1,3} )?(day|week)", rest)):
        count = WAYS[way] * int(away[1] or 1) * (7 if away[2] == "week" else 1)
        return [[today + timedelta(days=count)]], weekday
    if way not in ("", "in") or ((way or ends) and not (rest or name)):  # `in` may stand for `on`.
        return [], weekday
    if step and weekday is not None and rest in ("", "week"):
        day = today + timedelta(weeks=_STEPS[step], days=weekday - today.weekday())
        # On a Wednesday, `next friday` is in two days to some people, and in nine to others.
        is_clear = rest or abs((day - today).days) <= 7
        readings = [[day]] if is_clear else [[day - timedelta(weeks=_STEPS[step])], [day]]
    elif step or (ends and rest in _SPANS):
        steps = _STEPS.get(step, 0)
        to_end = bool(ends or not steps)
        readings = [[_span(rest, steps, today, to_end=to_end)]] if rest in _SPANS else []
    elif rest in _DAYS_FROM_TODAY:
        readings = [[today + timedelta(days=_DAYS_FROM_TODAY[rest])]]
    elif rest:
        years = [anchor.year + onward * n for n in range(_LONGEST_WAIT_FOR_LEAP_DAY + 1)]
        dated = _numeric_dates(rest, typed, years) or [_named_dates(rest, typed, years, bool(ends))]
        # Today's date never means another year's.
        readings = [[today] if today in days else days for days in dated if days]
    else:
        nearby = (anchor + timedelta(days=onward * n) for n in range(-1, 8))
        readings = [[day for day in nearby if weekday in (None, day.weekday())]]
    return readings, weekday


@phrase
def spell_date(language: Language, day: date, fields: str = "long") -> str:
    """The date as nobody can misread it, such as 5 March 2031, or only some of its fields."""
    from babel import Locale  # Late, so that the command line starts quickly.
    from babel.dates import format_date

    pattern = Locale.parse(language.locale).datetime_skeletons.get(fields, fields)
    return format_date(day, pattern, language.locale)


def spell_moment(moment: datetime) -> Phrase:
    """A moment on its own zone's clocks, such as Wed, 5 Mar 2031 18:00 CET."""
    zone = moment.tzname() or ""
    clock = f"{moment:%H:%M} {zone if zone.isalpha() else 'UTC' + zone}"
    return joined(" ", spell_date(moment.date(), "yMMMEd"), clock)


def _span(unit: str, steps: int, today: date, *, to_end: bool) -> date:
    """The day that is some weeks, months or years from today, or the last of its own."""
    if unit == "day":
        return today + timedelta(days=steps)
    if unit == "week":
        return today + timedelta(weeks=steps, days=6 - today.weekday() if to_end else 0)
    months = today.month - 1 + steps * (12 if unit == "year" else 1)
    year, month = divmod(12 * today.year + months, 12)
    last = _last_day(year, 12 if to_end and unit == "year" else month + 1)
    return last if to_end else last.replace(day=min(today.day, last.day))


def _last_day(year: int, month: int) -> date:
    return date(year, month, calendar.monthrange(year, month)[1])


def _numeric_dates(text: str, typed: str, years: list[int]) -> list[list[date]]:
    if found := _YEAR_FIRST.fullmatch(text):
        return [_existing(typed, [(int(found[1]), int(found[2]), int(found[3]))])]
    if found := _YEAR_LAST.fullmatch(text) or _SHORT.fullmatch(text):
        one, other, *given = map(int, filter(None, found.groups()))
        years = [given[0] + 2000 * (given[0] < 100)] if given else years
        is_clear = one == other or max(one, other) > 12
        pairs = [(min(one, other), max(one, other))] if is_clear else [(other, one), (one, other)]
        return [_existing(typed, [(year, *pair) for year in years]) for pair in pairs]
    return []


def _named_dates(text: str, typed: str, years: list[int], ends: bool) -> list[date]:
    """A day and a month's name in either order, or with `ends` only a month or a year."""
    found = _NAMED.fullmatch(f"{text} ")
    if not found or (found[1] and found[5]) or (found[2] and found[4]):
        return []
    year, day = found[1] or found[5], found[2] or found[4]
    years, month = [int(year)] if year else years, MONTHS.index(found[3] or "december") + 1
    if ends and not day:
        return [_last_day(each, month) for each in years]
    if day and found[3] and not ends:
        return _existing(typed, [(each, month, int(day)) for each in years])
    return []


def _existing(typed: str, readings: list[tuple[int, int, int]]) -> list[date]:
    days = []
    for year, month, day in readings:
        with suppress(ValueError):
            days.append(date(year, month, day))
    if not days:
        raise Refusal(
            tr("There is no such day as {typed}. Check the day and the month.", typed=quoted(typed))
        )
    return days
