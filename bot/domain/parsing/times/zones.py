"""Time zones, by their name, a place, an abbreviation or an offset."""

import difflib
import re
import tomllib
from collections.abc import Container, Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from bot.domain.errors import Refusal
from bot.domain.parsing.text import folded, quoted
from bot.wording import ENGLISH, Language, either, tr

_REGION = re.compile("(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d??)(?:[:.]?(00|30|45)|([.,]5))?")
# The database has fixed zones for whole hours only. These places keep the other offsets.
_ODD_OFFSETS = {
    "-9:30": "Pacific/Marquesas",
    "-3:30": "America/St_Johns",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
    "+12:45": "Pacific/Chatham",
}
# People say EST all year, so each of these means the clocks of a place, or of one of several.
_ABBREVIATIONS = {
    short: zones.split()
    for shorts, zones in {
        "et est edt": "America/New_York",
        "ct cdt": "America/Chicago",
        "cst": "America/Chicago Asia/Shanghai",
        "mt mdt": "America/Denver",
        "mst": "America/Denver America/Phoenix",
        "pt pst pdt": "America/Los_Angeles",
        "akst akdt": "America/Anchorage",
        "hst": "Pacific/Honolulu",
        "brt": "America/Sao_Paulo",
        "bst": "Europe/London",
        "wet west": "Europe/Lisbon",
        "cet cest mez mesz": "Europe/Berlin",
        "eet eest": "Europe/Athens",
        "msk мск": "Europe/Moscow",
        "sast": "Africa/Johannesburg",
        "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
        "pkt": "Asia/Karachi",
        "sgt": "Asia/Singapore",
        "hkt": "Asia/Hong_Kong",
        "pht": "Asia/Manila",
        "jst": "Asia/Tokyo",
        "kst": "Asia/Seoul",
        "awst": "Australia/Perth",
        "acst": "Australia/Adelaide Australia/Darwin",
        "acdt": "Australia/Adelaide",
        "aest": "Australia/Sydney Australia/Brisbane",
        "aedt": "Australia/Sydney",
        "nzst nzdt": "Pacific/Auckland",
        "georgia": "America/New_York Asia/Tbilisi",
    }.items()
    for short in shorts.split()
}
_AFTER_A_TIME = re.compile(
    rf"""
    (?: \ (?P<name>[a-z]+/[a-z_/-]+)
      | \ (?P<region>eastern|central|mountain|pacific)(?:(?:\ standard|\ daylight)?\ time)?
      | \ (?P<place>[a-z]+(?:\ [a-z]+){{0,2}})(?<!standard)(?<!daylight)\ time
      | (?: \ ?(?:utc|gmt)\ ? | \ ?(?=\+) | (?<=:\d\d:\d\d) )    # 10:00-12:00 is no offset
        (?P<sign>[+-]) (?P<hours>0?\d|1[0-4]) (?::?(?P<minutes>00|30|45))?
      | \ ?(?:utc|gmt) | (?<=\d)z
      | (?:(?<=[^a-zа-я])|(?<=\d[ap]m)) (?P<short>{"|".join(_ABBREVIATIONS)})(?!\ time)
    ) (?![\w:/'-]|\.\d)
    """,
    re.VERBOSE,
)


def parse_zone(text: str, language: Language = ENGLISH) -> ZoneInfo:
    """The zone meant by `Europe/Paris`, `mumbai`, `Japan`, `UTC` or `UTC+5:30`, in any case."""
    key, names = _key(text), _names(language.locale)
    if offset := _OFFSET.fullmatch(key):
        hours, minutes = int(offset[1] + offset[2]), "30" if offset[4] else offset[3] or "00"
        # The database counts hours westwards: two hours ahead of UTC is Etc/GMT-2.
        whole = f"Etc/GMT{-hours:+d}" if minutes == "00" else ""
        key = _key(_ODD_OFFSETS.get(f"{hours:+d}:{minutes}", whole))
    # The database's own EST and MST would not follow the clocks into summer.
    if key in names and key not in ("est", "mst", "georgia"):
        return ZoneInfo(names[key])
    near = difflib.get_close_matches(key, names, cutoff=0.75)
    guesses = _ABBREVIATIONS.get(key) or dict.fromkeys(names[name] for name in near)
    if guesses and not offset:
        raise unsure_of_zone(text, guesses)
    raise Refusal(
        tr(
            "I do not know the time zone {typed}. Name a large city that keeps your time, "
            "in English, such as {cities}, or type UTC.",
            cities=either("New York", "Berlin", "Kolkata"),
            typed=quoted(text),
        )
    )


def unsure_of_zone(typed: str, zones: Iterable[str]) -> Refusal:
    told = {"typed": quoted(typed), "zones": either(*zones)}
    return Refusal(tr("I am not sure which time zone {typed} is. Did you mean {zones}?", **told))


def split_zone(
    text: str, words: Container[str], server_zone: ZoneInfo, language: Language, now: datetime
) -> tuple[str, list[tzinfo], str]:
    """The name of a zone after a time in folded text, the zones it may mean, and the other text.

    The language's own `words` are no zones: `pt` is a Polish Friday.
    """
    found = next((m for m in _AFTER_A_TIME.finditer(text) if m["short"] not in words), None)
    if not found:
        return "", [], text
    before, after = text[: found.start()], text[found.end() :]
    name = found["name"] or found["region"] or found["place"] or found["short"] or ""
    while " " in name and name not in _names(ENGLISH.locale):  # `6 pm new york time`
        first, name = name.split(" ", 1)
        before += f" {first}"
    zones: list[tzinfo]
    if name in _ABBREVIATIONS:
        zones = list(map(ZoneInfo, _abbreviated(name, server_zone, language, now)))
    elif name:
        zones = [parse_zone(name)]
    else:
        offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
        zones = [timezone(-offset if found["sign"] == "-" else offset)]
    return name.upper(), zones, f"{before} {after}"


def _abbreviated(short: str, server_zone: ZoneInfo, language: Language, now: datetime) -> list[str]:
    """The zones that the server's zone and the member's language point to, or else all."""
    zones = _ABBREVIATIONS[short]
    seasons = (now, now + timedelta(days=182))
    if short.upper() in (moment.astimezone(server_zone).tzname() for moment in seasons):
        likely = [server_zone.key]
    else:
        is_american = server_zone.key.startswith(("America/", "US/", "Canada/"))
        likely = [zone for zone in zones if is_american and zone.startswith("America/")]
    if short == "cst" and language.locale.startswith("zh"):
        likely.append("Asia/Shanghai")
    return likely or zones


@cache
def _names(locale: str) -> dict[str, str]:
    """Each zone's name, under the keys for that name and for the places that keep it."""
    from babel import Locale  # Late, so that the command line starts quickly.
    from babel.core import get_global

    zones = sorted(available_timezones() - {"Factory", "localtime"})
    places: dict[str, str] = {}
    for known in map(Locale.parse, (ENGLISH.locale, locale)):
        for country, kept in get_global("territory_zones").items():
            if len(kept) == 1 and country in known.territories:
                places[known.territories[country]] = kept[0]
        places |= {data["city"]: zone for zone, data in known.time_zones.items() if "city" in data}
    listed = tomllib.loads(Path(__file__).with_name("places.toml").read_text("utf-8"))
    places |= {place: zone for zone, kept in listed.items() for place in kept.split(", ")}
    places |= {zone: zone for zone in zones}
    places |= {zone.rpartition("/")[2]: zone for zone in zones if _REGION.match(zone)}
    return {_key(place): zone for place, zone in places.items() if zone in zones}


def _key(name: str) -> str:
    return folded(name.replace("_", " "))
