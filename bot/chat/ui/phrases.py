"""Members' text and figures, as several cards show them."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from bot.chat.ui.escape import escape, escape_lines, plain
from bot.chat.ui.layout import small
from bot.domain.abridging import abridged
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import whole_percents
from bot.domain.parsing.text import length
from bot.domain.questions import Question
from bot.domain.standings import shown_points
from bot.wording import (
    ENGLISH,
    Language,
    Phrase,
    Text,
    facts,
    joined,
    lines,
    listed,
    percent,
    phrase,
    sentences,
    tr,
    trn,
)

SHORT_OPTION = 40
_MOST_NAMED = 3
ALL_VOIDED = tr("The questions were voided, so they count for nothing.")
MARKED = tr("📝 **Marked quiz:** the teacher sees each pupil's answers.")


@lru_cache(maxsize=4_096)
def brief(text: str, limit: int = SHORT_OPTION) -> str:
    """A member's text, escaped, and cut to fit inside a sentence."""
    return escape(plain(text, limit))


def heading(question: Question) -> str:
    text = question.text
    return f"### {escape_lines(text)}" if len(text) <= 150 else in_bold(text)


def in_bold(question: str, number: str = "") -> str:
    """Only its first line stands out: the rest is a passage, a verse or code."""
    first, newline, rest = escape_lines(question).partition("\n")
    return f"**{number}{first}**{newline}{rest}"


def explanation(question: Question) -> str | None:
    quote = "> " + escape_lines(question.explanation).replace("\n", "\n> ")
    return quote if question.explanation and not question.overruled else None


def label(question: Question) -> str:
    """How a question appears in a menu or a suggestion."""
    words = "" if question.is_taken_down else question.text
    return plain(f"#{question.id} {words}", 100)


def option_list(options: Sequence[str], shares: Sequence[float] = ()) -> Phrase:
    rows = (f"**{LETTERS[number]}** · {escape(option)}" for number, option in enumerate(options))
    if not shares:
        return lines(*rows)
    return lines(*(joined(": ", row, percent(x)) for row, x in zip(rows, shares, strict=True)))


def full_option(question: Question, option: int) -> str:
    return brief(question.options[option], 100)


def short_option(question: Question, option: int) -> str:
    """Options that are cut may still look alike, so those keep their letter."""
    name = brief(abridged(question.options, SHORT_OPTION)[option])
    return (
        f"({LETTERS[option]}) {name}" if length(question.options[option]) > SHORT_OPTION else name
    )


def option_label(options: tuple[str, ...], option: int, limit: int) -> str:
    """`short_option` for a button or a form, where Discord draws no markdown."""
    name = abridged(options, limit)[option]
    return name if name == options[option] else f"{LETTERS[option]} · {name}"


@phrase
def named(language: Language, question: Question, picks: Sequence[int]) -> str:
    """Options inside a sentence: by letter if many, and quoted unless each is one English word.

    In another language a bare "No" could read as the sentence's own negation.
    """
    names: list[Text] = [short_option(question, pick) for pick in picks]
    if len(picks) > _MOST_NAMED:
        names = [LETTERS[pick] for pick in picks]
    elif language is not ENGLISH or not all(option.isalpha() for option in question.options):
        names = [tr("“{text}”", text=name) for name in names]
    return listed(*names).word(language)


def shares_of(question: Question, shares: Sequence[float]) -> Phrase:
    return facts(*[sentences(short_option(question, n), percent(x)) for n, x in enumerate(shares)])


def points(amount: float) -> Phrase:
    return trn("{count} point", "{count} points", shown_points(amount))


def share_of(shares: Sequence[float], option: int) -> Phrase:
    """Rounded so that all the options' add up to 100%."""
    return percent(whole_percents(shares)[option] / 100)


def and_more(total: int, named: int) -> Text | None:
    more = trn("And {count} more.", "And {count} more.", total - named)
    return small(more) if total > named else None


def when(moment: datetime, style: str = "R") -> str:
    return f"<t:{int(moment.timestamp())}:{style}>"


def deadline(moment: datetime) -> str:
    return f"{when(moment)} ({when(moment, 'f')})"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def zone_note(zone: str | None) -> Text | None:
    if zone is None:
        return None
    note = tr(
        "Read in the server's time zone, {zone}. Moderators set it in /settings.", zone=escape(zone)
    )
    return small(note)
