"""Pieces of wording that several messages share."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from bot.chat.escape import escape, plain
from bot.chat.layout import small
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import percent
from bot.domain.parsing.text import length, listed
from bot.domain.questions import Question
from bot.domain.standings import shown_points

SHORT_OPTION = 40
_MOST_NAMED = 3
SIMULATED = "simulated members, who cannot read the question"


@lru_cache(maxsize=4_096)
def brief(text: str, limit: int = SHORT_OPTION) -> str:
    """A member's text, escaped, and cut to fit inside a sentence."""
    return escape(plain(text, limit))


def heading(question: Question) -> str:
    text = escape(question.text)
    return f"### {text}" if len(question.text) <= 150 else f"**{text}**"


def label(question: Question) -> str:
    """How a question appears in a menu or a suggestion."""
    return plain(f"#{question.id} {question.text}", 100)


def option_list(options: Sequence[str], notes: Sequence[str] = ()) -> str:
    notes = notes or [""] * len(options)
    rows = zip(LETTERS, options, notes, strict=False)
    return "\n".join(f"**{letter}** · {escape(option)}{note}" for letter, option, note in rows)


def short_option(question: Question, option: int) -> str:
    """Options that are cut may look alike, so those keep their letter."""
    text = question.options[option]
    return f"({LETTERS[option]}) {brief(text)}" if length(text) > SHORT_OPTION else brief(text)


def named(question: Question, picks: Sequence[int]) -> str:
    """Options inside a sentence: by letter if many, and quoted unless each is one word."""
    if len(picks) > _MOST_NAMED:
        names = [LETTERS[pick] for pick in picks]
    else:
        form = "{}" if all(option.isalpha() for option in question.options) else "“{}”"
        names = [form.format(short_option(question, pick)) for pick in picks]
    return listed(names)


def shares_of(question: Question, shares: Sequence[float]) -> str:
    return " · ".join(
        [f"{short_option(question, n)} {percent(share)}" for n, share in enumerate(shares)]
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: float, places: int = 0) -> str:
    return f"{round(number, places) + 0.0:+,.{places}f}".replace("-", "−")


def points(amount: float) -> str:
    return signed(shown_points(amount))


def when(moment: datetime, style: str = "R") -> str:
    return f"<t:{int(moment.timestamp())}:{style}>"


def deadline(moment: datetime) -> str:
    return f"{when(moment)} ({when(moment, 'f')})"


def zone_note(zone: str | None) -> str | None:
    if zone is None:
        return None
    return small(f"Read in the server's time zone, {escape(zone)}. Moderators set it in /settings.")


def footer(question: Question, *notes: str) -> str:
    topic = [escape(question.topic)] if question.topic else []
    return small(" · ".join([*notes, *topic, f"{question.noun.capitalize()} #{question.id}"]))
