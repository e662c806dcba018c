"""Moments in time, typed as a duration, a date or a Discord timestamp."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from bot.domain.errors import Refusal
from bot.domain.parsing.text import Ambiguous, folded, quoted
from bot.domain.parsing.times.clock import Clock, split_clock
from bot.domain.parsing.times.dates import possible_days, spell_date
from bot.domain.parsing.times.lengths import read_length
from bot.domain.parsing.times.vocabulary import Unreadable, Vocabulary, read_in, say
from bot.domain.parsing.times.zones import split_zone, unsure_of_zone
from bot.wording import ENGLISH, Language, Phrase, either, examples, joined, length_of_time, tr

UNDERSTOOD_AS = " → "  # In a suggestion's label, which Discord may send in place of its value.

_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::[a-z])?>")
_ISO_SEPARATOR = re.compile(r"(?<=\d)t(?=\d\d:)")
_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Moment:
    """A time in UTC, and the name of the server's zone if the text had to be read in it."""

    at: datetime
    assumed_zone: str | None = None


@dataclass(frozen=True)
class _Wanted:
    """What a text is being read for."""

    typed: str
    now: datetime
    origin: datetime  # What `6pm` and `friday` count from.
    past: bool
    day_start: bool


def parse_moment(
    text: str,
    *,
    now: datetime,
    zone: ZoneInfo,
    start: datetime | None = None,
    past: bool = False,
    day_start: bool = False,
    language: Language = ENGLISH,
) -> Moment:
    """A moment in the future, or with `past` one that has already come.

    A duration counts from `start` or now, and so do `6pm` and `friday`. A date with no time
    means the end of that day, or its start with `past` or `day_start`.
    """
    text, now = text.partition(UNDERSTOOD_AS)[0], now.astimezone(UTC)
    origin = now if past or start is None else start.astimezone(UTC)
    plain = _ISO_SEPARATOR.sub(" ", folded(text))
    wanted = _Wanted(text, now, max(origin, now), past, past or day_start)

    def read(known: Vocabulary) -> Moment:
        name, zones, rest = split_zone(plain, known, zone, language, now)
        words = known.tokens(rest)
        if not zones:
            if words == "now" and wanted.day_start:
                return Moment(now)
            _check_not_both(words, known, wanted)
            length, way = read_length(words, text)
            if length:
                return Moment(now - length if way < 0 or (past and not way) else origin + length)
        moments, *elsewhere = {_on_calendar(words, known, each, wanted) for each in zones or [zone]}
        if elsewhere:
            raise unsure_of_zone(name, map(str, zones))
        if moments[1:]:
            raise Ambiguous(text, *(_as_typed(at, zone, wanted.day_start) for at in moments))
        if moments:
            return Moment(moments[0], None if zones else zone.key)
        cause = tr("I cannot read {typed} as a time.", typed=quoted(text))
        raise Unreadable(cause, _examples(now, past))

    if stamp := _TIMESTAMP.fullmatch(plain):
        moment = Moment(datetime.fromtimestamp(int(stamp[1]), UTC))
    else:
        moment = read_in(language, read)
    if (moment.at <= now) != past and not (day_start and moment.at == now):
        cause = _wrong_side(quoted(text), moment.assumed_zone, past)
        raise Refusal(cause, _examples(now, past))
    return moment


def _check_not_both(words: str, known: Vocabulary, wanted: _Wanted) -> None:
    """Ask about `1:30` and `until 8 hours`, and about `1h30` and `18h` outside English."""
    found = re.fullmatch(r"by (\d|1[0-2]) hour(?: ([0-5]\d)(?: minute)?)?", words)
    if not (found or wanted.past):
        mark = ":" if known.is_english else "(?::| hour )"
        found = re.fullmatch(rf"(\d){mark}([0-5]\d)", words)
    if not (found or known.is_english):
        found = re.fullmatch(r"(1[3-9]|2[0-3]) ?h()", folded(wanted.typed))
    if found:
        hour, minute = int(found[1]), int(found[2] or 0)
        length = length_of_time(timedelta(hours=hour, minutes=minute))
        times = [f"{each:02}:{minute:02}" for each in range(hour, 24, 12)]
        raise Ambiguous(wanted.typed, length, *times)


def _on_calendar(
    words: str, known: Vocabulary, zone: tzinfo, wanted: _Wanted
) -> tuple[datetime, ...]:
    """For each reading, its nearest moment on the wanted side of the origin, or else any."""
    origin, past = wanted.origin, wanted.past
    clock, rest = split_clock(words, wanted.typed, known)
    if not clock and rest in ("", "at"):
        return ()
    if clock or not wanted.day_start:  # `tonight` ends with its day, but starts at no set time.
        rest = re.sub("eod" if clock else "eod|~evening|~night", "", rest)
    rest = rest.replace("weekends", "saturday" if wanted.day_start else "sunday")
    today, anchor = wanted.now.astimezone(zone).date(), origin.astimezone(zone).date()
    readings, weekday = possible_days(rest, wanted.typed, today, anchor=anchor, past=past)

    def nearest(days: list[date], clock: Clock | None) -> tuple[date, datetime]:
        fits = [(day, at) for day in days for at in _instants(day, clock, zone, wanted.day_start)]
        return next(((day, at) for day, at in fits if (at <= origin) == past), fits[0])

    clocks = clock.readings if clock else [None]
    found = [nearest(days, each) for days in readings for each in clocks]
    if len(found) != 1:
        return tuple(at for _, at in found)
    [(day, at)] = found
    if weekday not in (None, day.weekday()):
        raise Refusal(
            tr(
                "{date} is a {weekday}. Correct the weekday, or leave it out.",
                date=spell_date(day),
                weekday=spell_date(day, "cccc"),
            )
        )
    if clock and not clock.next_day and at.astimezone(zone).time() != clock.at:
        raise Refusal(
            tr(
                "The clocks skip {time} on {date} in {zone}. Try {example}.",
                time=f"{clock.at:%H:%M}",
                date=spell_date(day),
                zone=str(zone),
                example=f"{at.astimezone(zone):%H:%M}",
            )
        )
    return (at,)


def _as_typed(at: datetime, zone: tzinfo, day_start: bool) -> Phrase:
    local = at.astimezone(zone)
    day = spell_date(local.date())
    is_whole_day = at in _instants(local.date(), None, zone, day_start)
    return day if is_whole_day else joined(" ", day, f"{local:%H:%M}")


def _instants(day: date, clock: Clock | None, zone: tzinfo, day_start: bool) -> list[datetime]:
    """When that day's clocks show the time: twice, in the hour that they are put back."""
    if clock is None and not day_start:
        midnight = datetime.combine(day + _ONE_DAY, time(0), zone).astimezone(UTC)
        # A date alone stops a second early, so that Discord still shows the day that was typed.
        return [midnight - timedelta(seconds=1)]
    clock = clock or Clock(time(0))
    local = datetime.combine(day + clock.next_day * _ONE_DAY, clock.at, zone)
    first, second = (local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    return [first, second] if second > first else [first]


def _wrong_side(typed: Phrase, zone: str | None, past: bool) -> Phrase:
    if past and zone:
        return tr("{typed} is still in the future in the time zone {zone}.", typed=typed, zone=zone)
    if past:
        return tr("{typed} is still in the future.", typed=typed)
    if zone:
        return tr("{typed} has already passed in the time zone {zone}.", typed=typed, zone=zone)
    return tr("{typed} has already passed.", typed=typed)


def _examples(now: datetime, past: bool) -> Phrase:
    week = 7 * _ONE_DAY
    dated = f"{now - week if past else now + week:%Y-%m-%d} 18:00"
    lengths = () if past else (examples.MINUTES, examples.HOURS, examples.DAYS)
    evening = say("yesterday" if past else "tomorrow", "18:00")
    return tr("Try {examples}.", examples=either(*lengths, evening, dated))
