import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.domain.errors import Refusal
from bot.domain.parsing.times import Moment, parse_duration, parse_moment, parse_zone
from bot.wording import language_for, length_of_time

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2031, 1, 15, 11, tzinfo=UTC)  # noon on a Wednesday in Berlin


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def moment(text, now=NOW, zone=BERLIN, **switches):
    return parse_moment(text, now=now, zone=zone, **switches)


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("240s", timedelta(minutes=4)),
        ("10m", timedelta(minutes=10)),
        ("10M", timedelta(minutes=10)),
        ("2h", timedelta(hours=2)),
        ("1h30m", timedelta(minutes=90)),
        ("1d 2h", timedelta(hours=26)),
        ("3 days", timedelta(days=3)),
        ("1w", timedelta(days=7)),
        ("1,5 hours", timedelta(minutes=90)),
        ("1 hour, and 5 mins", timedelta(minutes=65)),
        ("in half an hour", timedelta(minutes=30)),
        ("a week", timedelta(days=7)),
        ("five days", timedelta(days=5)),
        ("forty-five minutes", timedelta(minutes=45)),
        ("an hour and a half", timedelta(minutes=90)),
        ("two and a half hours", timedelta(minutes=150)),
        ("a couple of days", timedelta(days=2)),
        ("a fortnight", timedelta(days=14)),
        ("6mo", timedelta(days=180)),
        ("2 months", timedelta(days=60)),
        ("30y", timedelta(days=30 * 365)),
    ],
)
def test_durations(text, length):
    assert parse_duration(text) == length
    assert moment(text) == Moment(NOW + length, None)


@pytest.mark.parametrize(
    "text",
    ["h", "0m", "-5m", "", "10", "1h30", "1m 2m", "1,000s", "5 parsecs", "99y", "9" * 400 + "d"],
)
def test_refused_durations(text):
    with pytest.raises(Refusal, match="Try 10m"):
        parse_duration(text)
    with pytest.raises(Refusal, match="Try 10m"):
        moment(text)


def test_described_durations_read_back():
    assert str(length_of_time(timedelta(hours=26))) == "1 day 2 hours"
    rng = random.Random(1)
    for _ in range(1_000):
        length = timedelta(seconds=int(10 ** rng.uniform(0, 8.9)))
        assert parse_duration(str(length_of_time(length))) == length


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("2031-03-05 18:00", "2031-03-05 17:00"),
        ("2031-03-05T18:00:30", "2031-03-05 17:00:30"),
        ("5 March 2031", "2031-03-05 22:59:59"),
        ("March 5th, 2031 at 6:30 P.M.", "2031-03-05 17:30"),
        ("Wed, 5 Mar 2031", "2031-03-05 22:59:59"),
        ("6pm on the 5th of July", "2031-07-05 16:00"),
        ("5 jan", "2032-01-05 22:59:59"),
        ("29 feb", "2032-02-29 22:59:59"),
        ("25/03/2031", "2031-03-25 22:59:59"),
        ("03/25/2031 9am", "2031-03-25 08:00"),
        ("4.4.2031", "2031-04-04 21:59:59"),
        ("tomorrow 6pm", "2031-01-16 17:00"),
        ("tomorrow 12am", "2031-01-15 23:00"),
        ("noon tomorrow", "2031-01-16 11:00"),
        ("today", "2031-01-15 22:59:59"),
        ("18:00", "2031-01-15 17:00"),
        ("9am", "2031-01-16 08:00"),
        ("midnight", "2031-01-15 23:00"),
        ("friday at midnight", "2031-01-17 23:00"),
        ("wednesday 1pm", "2031-01-15 12:00"),
        ("wednesday 9am", "2031-01-22 08:00"),
        ("next wednesday 1pm", "2031-01-22 12:00"),
        ("tonight", "2031-01-15 22:59:59"),
        ("tonight at 8", "2031-01-15 19:00"),
        ("9:30pm tonight", "2031-01-15 20:30"),
        ("tonight 2am", "2031-01-16 01:00"),
        ("midnight tonight", "2031-01-15 23:00"),
        ("tomorrow night", "2031-01-16 22:59:59"),
        ("tomorrow at 7 in the morning", "2031-01-16 06:00"),
        ("friday at 18", "2031-01-17 17:00"),
        ("friday 24:00", "2031-01-17 23:00"),
        ("the day after tomorrow", "2031-01-17 22:59:59"),
        ("in 3 days at 6pm", "2031-01-18 17:00"),
        ("friday EOD", "2031-01-17 22:59:59"),
        ("EOD", "2031-01-15 22:59:59"),
        ("end of the week", "2031-01-19 22:59:59"),
        ("this weekend", "2031-01-19 22:59:59"),
        ("next week", "2031-01-22 22:59:59"),
        ("friday next week 6pm", "2031-01-24 17:00"),
        ("next month", "2031-02-15 22:59:59"),
        ("end of next month", "2031-02-28 22:59:59"),
        ("end of June", "2031-06-30 21:59:59"),
        ("end of year", "2031-12-31 22:59:59"),
        ("year-end", "2031-12-31 22:59:59"),
        ("by the end of 2035", "2035-12-31 22:59:59"),
        ("12/31/31", "2031-12-31 22:59:59"),
        ("31/12/31 6pm", "2031-12-31 17:00"),
        ("12/25", "2031-12-25 22:59:59"),
        ("next monday", "2031-01-20 22:59:59"),
        ("friday 05:30", "2031-01-17 04:30"),
        ("in 3 days in the evening", "2031-01-18 22:59:59"),
        ("March 16 8 in the morning", "2031-03-16 07:00"),
        ("until tues", "2031-01-21 22:59:59"),
    ],
)
def test_dates_are_read_in_the_servers_zone(text, at):
    assert moment(text) == Moment(utc(at), "Europe/Berlin")
    assert moment(text).at.tzinfo is UTC


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("<t:1930500000:F>", "2031-03-05 18:00"),
        ("<t:1930500000>", "2031-03-05 18:00"),
        ("2031-03-05T18:00:00.000Z", "2031-03-05 18:00"),
        ("2031-03-05 18:00 UTC", "2031-03-05 18:00"),
        ("2031-03-05 18:00+05:30", "2031-03-05 12:30"),
        ("6pm EST", "2031-01-15 23:00"),
        ("6pm ET tomorrow", "2031-01-16 23:00"),
        ("4 July 6pm EST", "2031-07-04 22:00"),
        ("tonight at 8 PST", "2031-01-16 04:00"),
        ("09:45 CET", "2031-01-16 08:45"),
        ("6pm Pacific time", "2031-01-16 02:00"),
        ("tomorrow 6pm new york time", "2031-01-16 23:00"),
        ("tomorrow 6pm utc-5", "2031-01-16 23:00"),
        ("tomorrow 6pm America/New_York", "2031-01-16 23:00"),
    ],
)
def test_no_zone_is_assumed_when_the_text_settles_it(text, at):
    assert moment(text) == Moment(utc(at), None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2031", "3 April 2031 or 4 March 2031"),
        ("2020-01-01", "already passed"),
        ("today 9am", "already passed in the time zone Europe/Berlin"),
        ("15 Jan 11:00", "already passed"),
        ("2h ago", "already passed"),
        ("last friday", "already passed"),
        ("<t:1000>", "already passed"),
        ("31 April 2031", "no such day"),
        ("friday 5 March 2031", "is a Wednesday"),
        ("tomorrow 25:00", "not a time of day"),
        ("13pm", "not a time of day"),
        ("1:30", "1 hour 30 minutes, 01:30 or 13:30"),
        ("tomorrow at 6", "cannot read"),
        ("tomorrow morning", "cannot read"),
        ("tomorrow night 2am", "cannot read"),
        ("march 5 in the morning", "cannot read"),
        ("tomorrow 2h", "cannot read"),
        ("tomorrow 18:3", "cannot read"),
        ("tomorrow 6pm Narnia time", "time zone “narnia”"),
        ("3/5", "3 May 2031 or 5 March 2031"),
        ("tomorrow 10:00-12:00", "cannot read"),
        ("tomorrow 6pm-8", "cannot read"),
        ("5/3/31", "5 March 2031 or 3 May 2031"),
        ("31-03-05", "cannot read"),
        ("March 2031", "cannot read"),
        ("9999-12-31", "cannot read"),
        ("<t:1930500000000>", "cannot read"),
        ("now", "cannot read"),
        ("next friday", "17 January 2031 or 24 January 2031"),
        ("next friday 6pm EST", "18 January 2031 00:00 or 25 January 2031 00:00"),
        ("next friday 6pm IST", "IST"),
        ("next weekend", "19 January 2031 or 26 January 2031"),
        ("friday 5:30", "17 January 2031 05:30 or 17 January 2031 17:30"),
        ("until 8 hours", "8 hours, 08:00 or 20:00"),
        ("1.30h", "cannot read"),
        ("1.000 days", "cannot read"),
        ("tomorrow 18:00 in the morning", "cannot read"),
    ],
)
def test_refused_deadlines(text, cause):
    with pytest.raises(Refusal, match=cause):
        moment(text)


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("now", "2031-01-15 11:00"),
        ("2h ago", "2031-01-15 09:00"),
        ("2h", "2031-01-15 09:00"),
        ("yesterday 6pm", "2031-01-14 17:00"),
        ("6pm", "2031-01-14 17:00"),
        ("9:30", "2031-01-15 08:30"),
        ("midnight", "2031-01-14 23:00"),
        ("today", "2031-01-14 23:00"),
        ("2031-01-10", "2031-01-09 23:00"),
        ("5 March", "2030-03-04 23:00"),
        ("friday noon", "2031-01-10 11:00"),
        ("last wednesday noon", "2031-01-08 11:00"),
    ],
)
def test_moments_in_the_past(text, at):
    assert moment(text, past=True).at == utc(at)


@pytest.mark.parametrize("text", ["tomorrow", "in 2h", "today 6pm", "<t:1930500000:F>"])
def test_an_outcome_cannot_become_known_in_the_future(text):
    with pytest.raises(Refusal, match="still in the future"):
        moment(text, past=True)


def test_an_opening_day_starts_at_its_start():
    assert moment("tomorrow", day_start=True).at == utc("2031-01-15 23:00")
    assert moment("wednesday", day_start=True).at == utc("2031-01-21 23:00")
    assert moment("this weekend", day_start=True).at == utc("2031-01-17 23:00")


def test_an_evening_does_not_start_with_its_day():
    with pytest.raises(Refusal, match="cannot read"):
        moment("tomorrow evening", day_start=True)
    with pytest.raises(Refusal, match="cannot read"):
        moment("last night", past=True)


def test_a_deadline_counts_from_the_opening():
    opens = utc("2031-01-20 08:00")
    assert moment("2h", start=opens).at == utc("2031-01-20 10:00")
    assert moment("6pm", start=opens).at == utc("2031-01-20 17:00")
    assert moment("tomorrow 6pm", start=opens).at == utc("2031-01-16 17:00")


def test_tomorrow_follows_the_servers_calendar():
    auckland = ZoneInfo("Pacific/Auckland")  # where it has just turned Thursday
    assert moment("tomorrow noon", zone=auckland).at == utc("2031-01-16 23:00")


def test_an_abbreviation_that_the_server_keeps_is_the_servers():
    assert moment("tomorrow 8pm CST", zone=ZoneInfo("Asia/Shanghai")).at == utc("2031-01-16 12:00")
    assert moment("tomorrow 8pm IST", zone=ZoneInfo("Europe/Dublin")).at == utc("2031-01-16 20:00")


@pytest.mark.parametrize(
    ("text", "zone", "tag", "meant"),
    [
        ("8pm CST", "America/New_York", "en", "America/Chicago"),
        ("8pm CST", "UTC", "zh-CN", "Asia/Shanghai"),
        ("8pm CST", "UTC", "en", "America/Chicago or Asia/Shanghai"),
        ("8pm CST", "America/Chicago", "zh-CN", "America/Chicago or Asia/Shanghai"),
        ("8pm IST", "Europe/London", "en", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("8pm MST", "UTC", "en", "America/Denver"),  # In winter, Phoenix agrees.
        ("4 July 8pm MST", "UTC", "en", "America/Denver or America/Phoenix"),
        ("8pm AEST", "UTC", "en", "Australia/Sydney or Australia/Brisbane"),
        ("8pm Georgia time", "UTC", "en", "America/New_York or Asia/Tbilisi"),
    ],
)
def test_a_name_that_zones_share_is_settled_or_asked_about(text, zone, tag, meant):
    def read(typed):
        return moment(typed, zone=ZoneInfo(zone), language=language_for(tag))

    if " or " in meant:
        with pytest.raises(Refusal, match=f"Did you mean {meant}"):
            read(text)
    else:
        assert read(text) == read(f"8pm {meant}")


def test_clocks_going_forward():
    eve = datetime(2031, 3, 29, 12, tzinfo=BERLIN)
    assert moment("1d", eve).at == utc("2031-03-30 11:00")
    assert moment("tomorrow noon", eve).at == utc("2031-03-30 10:00")
    with pytest.raises(Refusal, match=r"skip 02:30 .* Try 03:30"):
        moment("tomorrow 02:30", eve)


def test_clocks_going_back():
    assert moment("2031-10-26 02:30").at == utc("2031-10-26 00:30")
    assert moment("02:30", utc("2031-10-26 00:45")).at == utc("2031-10-26 01:30")


def test_a_day_whose_midnight_is_skipped():
    havana = ZoneInfo("America/Havana")
    assert moment("2031-03-09", zone=havana, day_start=True).at == utc("2031-03-09 05:00")
    assert moment("2031-03-08", zone=havana).at == utc("2031-03-09 04:59:59")


def test_written_dates_read_back():
    rng = random.Random(2)
    forms = ["%Y-%m-%d %H:%M", "%d %B %Y %I:%M%p", "%a, %b %d, %Y at %H:%M", "%H:%M %d-%b-%Y"]
    for _ in range(1_000):
        zone = ZoneInfo(rng.choice(["Europe/Berlin", "America/Santiago", "Asia/Kathmandu", "UTC"]))
        local = (NOW + timedelta(minutes=rng.randint(1, 5_000_000))).astimezone(zone)
        read = moment(local.strftime(rng.choice(forms)), zone=zone).at
        assert read.astimezone(zone) == local


def test_any_text_is_refused_or_on_the_right_side_of_now():
    rng = random.Random(3)
    pieces = [*"05-+/:.hmyzt٣²   ", "31", "2031", "1000", "2999", "18:00", "pm", "utc", "a/b"]
    pieces += [
        "feb",
        "fri",
        "next",
        "ago",
        "today",
        "noon",
        "midnight",
        "at",
        "end of ",
        "week",
        "night",
    ]
    accepted = 0
    for _ in range(10_000):
        past = rng.random() < 0.5
        try:
            read = moment("".join(rng.choices(pieces, k=rng.randint(1, 5))), past=past)
        except Refusal:
            continue
        accepted += 1
        assert (read.at <= NOW) == past
    assert accepted > 200


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("europe/PARIS", "Europe/Paris"),
        (" new york ", "America/New_York"),
        ("America/New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("singapore", "Asia/Singapore"),
        ("utc", "UTC"),
        ("Mumbai", "Asia/Kolkata"),
        ("san francisco", "America/Los_Angeles"),
        ("France", "Europe/Paris"),
    ],
)
def test_zones(text, name):
    assert parse_zone(text).key == name


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("UTC+2", 2),
        ("gmt-05:00", -5),
        ("+0", 0),
        ("UTC+5:30", 5.5),
        ("+0545", 5.75),
        ("GMT+9.5", 9.5),
        ("+10", 10),
    ],
)
def test_an_offset_has_its_everyday_sign(text, hours):
    assert parse_zone(text).utcoffset(NOW) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("new yrok", "America/New_York"),
        ("Europe/Berln", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("Georgia", "America/New_York or Asia/Tbilisi"),
        ("UTC+10:30", "large city"),  # Adelaide has it in summer, and Lord Howe in winter.
        ("UTC+99", "large city"),
        ("Middle Earth", "large city"),
        ("localtime", "large city"),
        ("", "large city"),
    ],
)
def test_refused_zones(text, hint):
    with pytest.raises(Refusal, match=hint):
        parse_zone(text)
