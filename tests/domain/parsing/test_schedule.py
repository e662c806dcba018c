import random
from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.domain.errors import Refusal
from bot.domain.parsing.times import Schedule, parse_moment, parse_schedule

BERLIN = ZoneInfo("Europe/Berlin")


def runs(schedule, zone, after, count):
    found = []
    for _ in range(count):
        after = schedule.next_after(after, zone)
        found.append(after)
    return found


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("weekdays at 09:00", "weekdays at 09:00"),
        ("daily 9am", "daily at 09:00"),
        ("mon, wed, fri 18:30", "Mon, Wed, Fri at 18:30"),
        ("weekends 10:00", "weekends at 10:00"),
        ("mon-thu 9:00", "Mon, Tue, Wed, Thu at 09:00"),
        ("every monday at noon", "Mon at 12:00"),
        ("Every day at 12am", "daily at 00:00"),
        ("6.30pm on Tuesdays and Thurs", "Tue, Thu at 18:30"),
        ("Monday to Friday @ 8 a.m.", "weekdays at 08:00"),
        ("fri – mon midnight", "Mon, Tue, Sat, Sun at 00:00"),
        ("every weekday morning at 8", "weekdays at 08:00"),
    ],
)
def test_schedules(text, shown):
    assert str(parse_schedule(text)) == shown


def test_midnight_is_the_same_moment_as_in_a_deadline():
    now = datetime(2031, 1, 15, 11, tzinfo=UTC)
    deadline = parse_moment("friday midnight", now=now, zone=BERLIN)
    assert parse_schedule("friday midnight").next_after(now, BERLIN) == deadline.at


def test_monday_is_zero():
    assert parse_schedule("mon, sun 7:05") == Schedule(frozenset({0, 6}), time(7, 5))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a time"),
        ("weekdays at 9", "needs a time"),
        ("9am", "which days"),
        ("daily 5:30", "05:30 or 17:30"),
        ("daily 25:00", "not a time of day"),
        ("funday 9am", "cannot read “funday 9am”"),
        ("every other monday 9am", "same days every week"),
        ("monthly 9am", "same days every week"),
        ("daily 9am and 5pm", "one time of day"),
        ("daily 9am EST", "server's time zone"),
    ],
)
def test_refused_schedules(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_schedule(text)


def test_every_schedule_reads_back_and_finds_its_next_run():
    rng = random.Random(1)
    for _ in range(1_000):
        days = frozenset(rng.sample(range(7), rng.randint(1, 7)))
        schedule = Schedule(days, time(rng.randrange(3, 24), rng.randrange(60)))
        assert parse_schedule(str(schedule)) == schedule

        after = datetime(2031, 1, 1, tzinfo=UTC) + timedelta(minutes=rng.randrange(600_000))
        run = schedule.next_after(after, BERLIN)
        local = run.astimezone(BERLIN)
        assert timedelta(0) < run - after <= timedelta(days=7, hours=1)
        assert (local.time(), local.weekday() in days) == (schedule.at, True)


def test_weekdays_skip_the_weekend_and_keep_local_time():
    friday = datetime(2031, 3, 28, 8, tzinfo=UTC)
    monday = parse_schedule("weekdays at 09:00").next_after(friday, BERLIN)
    assert monday.isoformat() == "2031-03-31T07:00:00+00:00"


@pytest.mark.parametrize(
    ("zone", "at"),
    [
        ("Europe/Berlin", "02:30"),
        ("America/New_York", "01:30"),
        ("America/Havana", "00:00"),
        ("America/Nuuk", "23:30"),
        ("Australia/Lord_Howe", "02:15"),
    ],
)
def test_once_a_day_through_a_year_of_clock_changes(zone, at):
    schedule, zone = parse_schedule(f"daily {at}"), ZoneInfo(zone)
    year = runs(schedule, zone, datetime(2031, 1, 1, tzinfo=zone), 366)
    assert year[-1] - year[0] == timedelta(days=365)
    for run, following in pairwise(year):
        assert timedelta(hours=23) <= following - run <= timedelta(hours=25)
        assert schedule.next_after(following - timedelta(seconds=1), zone) == following
