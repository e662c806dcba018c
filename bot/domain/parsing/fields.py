"""The free text that members give, each kind tidied and within its limit."""

import unicodedata

from bot.domain import limits
from bot.domain.errors import Refusal
from bot.domain.parsing.text import length, one_line, quoted, tidy_lines
from bot.wording import Phrase, tr, trn

# Joiners, variation selectors and fillers draw nothing by themselves.
_BLANKS = " \n\u200c\u200d\u2800\u3164\ufe0e\ufe0f"


def clean_question(text: str, *, lines: bool = False) -> str:
    causes = tr("The question is too long."), tr("The question is empty.")
    text = tidy_lines(text) if lines else one_line(text)
    return _within(text, limits.MAX_QUESTION_LENGTH, *causes)


def clean_option(text: str) -> str:
    causes = tr("The option is too long."), tr("The option is empty.")
    return _within(one_line(text), limits.MAX_OPTION_LENGTH, *causes)


def clean_season_name(text: str) -> str:
    causes = tr("The season's name is too long."), tr("The season's name is empty.")
    return _within(one_line(text), limits.MAX_NAME_LENGTH, *causes)


def clean_explanation(text: str, *, lines: bool = False) -> str:
    text = tidy_lines(text) if lines else one_line(text)
    return _within(text, limits.MAX_EXPLANATION_LENGTH, tr("The explanation is too long."))


def clean_details(text: str) -> str:
    return _within(tidy_lines(text), limits.MAX_DETAILS_LENGTH, tr("The details are too long."))


def clean_topic(text: str) -> str:
    """The topic in the one spelling under which it is stored."""
    topic = unicodedata.normalize("NFC", one_line(text).casefold())
    return _within(topic, limits.MAX_TOPIC_LENGTH, tr("The topic is too long."))


def _within(text: str, limit: int, too_long: Phrase, empty: Phrase | None = None) -> str:
    """Unless it is refused as `empty`, the text is optional, and "" stands for none."""
    is_blank = not text.strip(_BLANKS)
    if is_blank and empty:
        advice = trn("Write 1 to {count} character.", "Write 1 to {count} characters.", limit)
        raise Refusal(empty, advice)
    if (size := length(text)) <= limit:
        return "" if is_blank else text
    sizes = trn(
        "{typed} has {count} character, and the limit is {limit}.",
        "{typed} has {count} characters, and the limit is {limit}.",
        size,
        typed=quoted(text),
        limit=limit,
    )
    note = tr("An emoji counts as two or more.") if size > len(text) else None
    raise Refusal(too_long, sizes, note)
