"""The typed fields of the moderators' panel."""

from collections.abc import Mapping
from datetime import timedelta

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_OPEN_QUESTIONS
from bot.domain.parsing.text import quoted
from bot.domain.parsing.times import parse_duration, parse_zone
from bot.domain.parsing.yes_no import meaning
from bot.domain.questions import check_duration
from bot.wording import Language, tr


def read_limits(typed: Mapping[str, str], language: Language) -> dict[str, object]:
    """The values of the matching fields of `Settings`."""
    return {
        "zone_name": parse_zone(typed.get("zone", ""), language).key,
        "default_duration": check_duration(parse_duration(typed.get("duration", ""), language)),
        "open_limit": _open_limit(typed.get("limit", "").strip()),
        "min_tenure": _length_or_none(typed.get("tenure", ""), language),
        "reminder_lead": _length_or_none(typed.get("reminder", ""), language),
    }


def _open_limit(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_OPEN_QUESTIONS):
        raise Refusal(
            tr(
                "The limit of open questions must be a whole number from 1 to {most}, "
                "not {typed}. Try 10.",
                most=str(MAX_OPEN_QUESTIONS),
                typed=quoted(text),
            )
        )
    return int(text)


def _length_or_none(text: str, language: Language) -> timedelta:
    if text.strip().casefold() in ("", "0", "none", "off") or meaning(text) == "no":
        return timedelta(0)
    return parse_duration(text, language)
