"""Weekly schedules, such as `weekdays at 09:00`."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.domain.parsing.text import Ambiguous, folded, quoted
from bot.domain.parsing.times.cldr import WEEKDAYS
from bot.domain.parsing.times.clock import split_clock
from bot.domain.parsing.times.vocabulary import Unreadable, Vocabulary, read_in, vocabulary
from bot.wording import ENGLISH, Language, Phrase, either, joined, phrase, tr

_GROUPS = {
    "daily": frozenset(range(7)),
    "weekdays": frozenset(range(5)),
    "weekends": frozenset({5, 6}),
}
_FILLERS = {"and", "at", "each", "every", "from", "in", "weekly", ";", "/", "&", "+"}


@dataclass(frozen=True)
class Schedule:
    """A local time of day on some days of the week, where Monday is 0."""

    days: frozenset[int]
    at: time

    def __str__(self) -> str:
        return str(self.describe())

    def describe(self) -> Phrase:
        """In words that `parse_schedule` reads back in the same language."""
        return _described(self)

    def next_after(self, moment: datetime, zone: ZoneInfo) -> datetime:
        """The first run after `moment`, in UTC.

        A time that the clocks skip runs as much later, and one that they repeat runs only once.
        """
        today = moment.astimezone(zone).date()
        # From yesterday, whose run a clock change can push past midnight.
        days = (today + timedelta(days=ahead) for ahead in range(-1, 8))
        runs = (
            datetime.combine(day, self.at, zone).astimezone(UTC)
            for day in days
            if day.weekday() in self.days
        )
        return next(run for run in runs if run > moment)


USUAL_SCHEDULE = Schedule(_GROUPS["weekdays"], time(9))


def parse_schedule(text: str, language: Language = ENGLISH) -> Schedule:
    """Days and one time of day, in either order. Friday's midnight is the one that ends it."""

    def read(known: Vocabulary) -> Schedule:
        clock, rest = split_clock(known.tokens(folded(text)), text, known)
        if clock is None:
            raise _unreadable(tr("{typed} needs a time of day.", typed=quoted(text)))
        names = [name for name in rest.replace(" - ", "-").split() if name not in _FILLERS]
        if not names:
            raise _unreadable(tr("{typed} needs to say on which days.", typed=quoted(text)))
        groups = list(map(_days, names))
        if not all(groups):
            cause = tr(
                "I cannot read {typed} as a schedule. A schedule is the same days every week "
                "and one time of day, in the server's time zone.",
                typed=quoted(text),
            )
            raise _unreadable(cause)
        if clock.may_be_pm:
            raise Ambiguous(text, *(f"{each.at:%H:%M}" for each in clock.readings))
        days = frozenset((day + clock.next_day) % 7 for group in groups for day in group)
        return Schedule(days, clock.at.replace(second=0))

    return read_in(language, read)


@phrase
def _described(language: Language, schedule: Schedule) -> str:
    written = vocabulary(language.locale).written
    # A language with no word for a group has its days listed.
    named = [name for name, group in _GROUPS.items() if group == schedule.days and name in written]
    named = named or [WEEKDAYS[day] for day in sorted(schedule.days)]
    days = joined(", ", *(written[name] for name in named)).word(language)
    return f"{days} {'at ' if language.locale.startswith('en') else ''}{schedule.at:%H:%M}"


def _unreadable(cause: Phrase) -> Unreadable:
    examples = (USUAL_SCHEDULE, Schedule(frozenset({0, 2, 4}), time(18, 30)))
    advice = tr("Try {examples}.", examples=either(*map(Schedule.describe, examples)))
    return Unreadable(cause, advice)


def _days(word: str) -> frozenset[int]:
    """The days that a word or a range names, or none if it is something else."""
    if group := _GROUPS.get("daily" if word == "day" else word):
        return group
    ends = word.split("-", 1)
    if not set(ends) <= set(WEEKDAYS):
        return frozenset()
    first, last = WEEKDAYS.index(ends[0]), WEEKDAYS.index(ends[-1])
    return frozenset((first + ahead) % 7 for ahead in range((last - first) % 7 + 1))
