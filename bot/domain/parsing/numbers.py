"""The numbers in a prediction: one, a list of them, or odds such as `1 in 200`."""

import re

from bot.domain.errors import Refusal
from bot.domain.parsing.text import Ambiguous, quoted
from bot.wording import percent, tr
from scoring.answers import ROUNDING

_WIDE_MARKS = str.maketrans("％٪，．٫／", "%%,../")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?|[.,]\d+")
_SEPARATOR = re.compile(r"[ /;|]+|, |(?<=\d)-(?=\d)")
_COMMA = re.compile(r" ?, ?")
_ODDS = re.compile(r"(\d{1,9}) ?(/|in|out of) ?(\d{1,3}(?:[,.]\d{3}){1,2}|\d{1,9})", re.I)
_RATIO = re.compile(r"(\d{1,9}(?:\.\d+)?) ?(?::|to) ?(\d{1,9}(?:\.\d+)?)(?: on| against)?", re.I)
# Of several options, 30/50 may be the first two's shares. 1/3 and 15/1000 are not.
_FRACTION = re.compile(
    r"(?<![\d/.])(?<!\d,)(?:\d ?/ ?\d+|\d+ ?/ ?\d+00|\d+ (?:in|out of) \d+)(?![\d/%]|[.,]\d)"
)


def standard_marks(text: str) -> str:
    """The text with each way of writing a percent sign or a decimal mark made the usual one."""
    if not text.isascii():
        text = text.translate(_WIDE_MARKS)
    return text.replace("percent", "%").replace(" %", "%").strip()


def read_number(text: str) -> float:
    """A number from 0 to 100, with a decimal point or comma and perhaps a percent sign."""
    digits = text if text.isdecimal() else _bare(text)
    if not _NUMBER.fullmatch(digits) or (number := float(digits.replace(",", "."))) > 100:
        raise Refusal(
            tr("{typed} is not a percentage from 0 to 100. Try 60 or 12.5%.", typed=quoted(text))
        )
    return number


def split_numbers(text: str, expected: int) -> list[str]:
    """The items of a list. `expected` helps to tell a decimal comma from a separating one."""
    text = _bare(text)
    by_comma = _COMMA.split(text)
    if len(by_comma) == expected and all(map(_NUMBER.fullmatch, by_comma)):
        # Two items and one comma: 60,5 is a decimal, but 60,40 is a pair.
        is_pair = len(by_comma[-1]) > 1 and sum(map(float, by_comma)) == 100
        if expected > 2 or is_pair:
            return by_comma
    if expected == 2 and "-" in text:  # 40-60 is as likely a range as a pair
        return [text]
    return [item for item in _SEPARATOR.split(text) if item]


def read_odds(text: str) -> float | None:
    """The probability in `1 in 200` or `1/200`, or None if the text is not written as odds."""
    if not (odds := _ODDS.fullmatch(" ".join(text.split()))):
        return None
    chances, out_of = int(odds[1]), int(re.sub(r"\D", "", odds[3]))
    if odds[2] == "/" and out_of < 100 and abs(chances + out_of - 100) <= 100 * ROUNDING:
        if chances >= out_of:  # 50/50 and 70/30 are splits
            return None
        raise Ambiguous(text, percent(chances / 100), percent(chances / out_of))
    if out_of == 0 or chances > out_of:
        raise Refusal(
            tr("{typed} is not a possible chance. Try 1/200, or 0.5%.", typed=quoted(text))
        )
    return chances / out_of


def read_ratio(text: str) -> float | None:
    """The first share of a split such as `60:40`. Betting odds are written both ways round."""
    if not (ratio := _RATIO.fullmatch(text)) or not (total := float(ratio[1]) + float(ratio[2])):
        return None
    share = float(ratio[1]) / total
    is_split = total == 100 and ratio.end(2) == len(text) and "1" not in ratio.groups()
    if share == 0.5 or (is_split and (share > 0.5 or ":" in text)):  # `40 to 60` may be a range.
        return share
    raise Ambiguous(text, percent(share), percent(1 - share))


def spell_fractions(text: str) -> str:
    """The text with each fraction, such as `1/3` or `1 in 4`, as a percentage."""
    return _FRACTION.sub(lambda found: f"{100 * (read_odds(found[0]) or 0):.12f}%", text)


def _bare(text: str) -> str:
    """The text on one line, without percent signs or the punctuation that may end it."""
    return " ".join(text.replace("%", " ").split()).rstrip(" .,;")
