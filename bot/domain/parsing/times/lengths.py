"""Lengths of time, such as `1h30m` or `3 days`."""

import re
from datetime import timedelta

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_FORECAST_DURATION
from bot.domain.parsing.text import folded, quoted
from bot.domain.parsing.times.cldr import UNITS
from bot.domain.parsing.times.vocabulary import UNIT, Unreadable, Vocabulary, read_in, take
from bot.wording import ENGLISH, Language, either, examples, length_of_time, tr

WAYS = {"in": 1, "later": 1, "ago": -1}

_DAY = 86_400
_SECONDS = dict(zip(UNITS, (365 * _DAY, 30 * _DAY, 7 * _DAY, _DAY, 3_600, 60, 1), strict=True))
_PART = re.compile(
    rf"""(?![1-9]\d*\.\d{{3}}\ |\d+[.,](?:15|30|45)\ hour)    # 1.000 days and 1.30h are no decimals
    (?=[\d.]|half) (?:(?P<amount>\d{{1,12}}(?:[.,]\d+)?|\.\d+)\ )?
    (?P<half>half\ )? (?P<unit>{UNIT}) (?P<and_half>\ half)? (?:$|\ (?:and\ )?)""",
    re.VERBOSE,
)
_ADVICE = tr(
    "Try {examples}.",
    examples=either(examples.MINUTES, examples.HOURS, examples.HOUR_AND_A_HALF, examples.DAYS),
)


def parse_duration(text: str, language: Language = ENGLISH) -> timedelta:
    """A positive length in whole seconds. `m` is minutes; a month is 30 days and a year 365."""

    def read(known: Vocabulary) -> timedelta:
        length, way = read_length(known.tokens(folded(text)).removeprefix("by "), text)
        if length and way >= 0:
            return length
        cause = tr("I cannot read {typed} as a length of time.", typed=quoted(text))
        raise Unreadable(cause, _ADVICE)

    return read_in(language, read)


def read_length(tokens: str, typed: str) -> tuple[timedelta | None, int]:
    """The length that tokens make, if any, and 1 if it is ahead, -1 if ago, or else 0."""
    words = tokens.removeprefix("+").split()
    way = WAYS.get(take(words, WAYS.keys() & {*words[:1], *words[-1:]}), 0)
    text = " ".join(words)
    if text in UNITS or (way and text.startswith(UNITS)):  # через час
        text = f"1 {text}"
    if way and re.fullmatch(r"\d+ hour \d\d", text):  # `in 1h30` cannot be a time of day.
        text += " minute"
    amounts: dict[str, float] = {}
    while (part := _PART.match(text)) and part["unit"] not in amounts:
        half = 0.5 if part["half"] or part["and_half"] else 0
        amounts[part["unit"]] = float((part["amount"] or "0").replace(",", ".")) + half
        text = text[part.end() :]
    if text or not amounts:
        return None, way

    seconds = round(sum(_SECONDS[unit] * amount for unit, amount in amounts.items()))
    if not seconds:
        cause = tr(
            "A length of time has to be more than zero, unlike {typed}.", typed=quoted(typed)
        )
    elif seconds > MAX_FORECAST_DURATION.total_seconds():
        cause = tr(
            "{typed} is too long: nothing can last over {longest}.",
            typed=quoted(typed),
            longest=length_of_time(MAX_FORECAST_DURATION),
        )
    else:
        return timedelta(seconds=seconds), way
    raise Refusal(cause, _ADVICE)
