"""Questions, topics and option lists, as members type them."""

import re
import unicodedata
from collections.abc import Sequence

from bot.domain.errors import Refusal
from bot.domain.limits import (
    LETTERS,
    MAX_OPTION_LENGTH,
    MAX_OPTIONS,
    MAX_TOPIC_LENGTH,
    MIN_OPTIONS,
)
from bot.domain.parsing.text import length, name_emoji, one_line, quoted

YES_NO = ("Yes", "No")
_SYNONYMS = {"true": "yes", "y": "yes", "false": "no", "n": "no"}
# As answers these mean yes or no too, though options of these names do not make a yes/no question.
_ANSWERS = _SYNONYMS | dict.fromkeys(["yes", "t", "1"], "yes")
_ANSWERS |= dict.fromkeys(["no", "f", "0"], "no")
_DECIMAL_ZEROS = re.compile(r"(?<=^[01])[.,]0+$")  # pandas writes 1.0 in a column with blanks.

# Tried in order. The wide forms are what Chinese, Japanese and Arabic keyboards type.
_SEPARATORS = tuple(map(re.compile, (r"[\r\n]", r"[|｜]", r"[;；؛]", r",\s|[，、،]")))
_LETTER = re.compile(r"\(?([a-z])[.):]?")
# Joiners, variation selectors and fillers draw nothing by themselves.
_BLANKS = " \u200c\u200d\u2800\u3164\ufe0e\ufe0f"
_EXAMPLE = "Separate them with semicolons, like this: Red; Green; Blue"


def clean_text(text: str, *, field: str, limit: int) -> str:
    """The text on one line. `field` names it in a refusal, as in "question"."""
    cleaned = one_line(text)
    if not cleaned.strip(_BLANKS):
        raise Refusal(f"The {field} is empty. Write 1 to {limit:,} characters.")
    if (size := length(cleaned)) > limit:
        note = " (an emoji counts as two or more)" if size > len(cleaned) else ""
        raise Refusal(
            f"The {field} {quoted(cleaned)} has {size:,} characters{note}, "
            f"and the limit is {limit:,}."
        )
    return cleaned


def clean_topic(text: str) -> str:
    """The topic in the one spelling under which it is stored, or "" for none."""
    topic = unicodedata.normalize("NFC", one_line(text).casefold())
    return topic and clean_text(topic, field="topic", limit=MAX_TOPIC_LENGTH)


def parse_options(text: str | None) -> tuple[str, ...]:
    """Split at line breaks, failing that at `|`, then at `;`, then at a comma and space."""
    if text is None or not one_line(text):
        return YES_NO
    text = text.strip()
    separator = next((mark for mark in _SEPARATORS if mark.search(text)), None)
    parts = separator.split(text) if separator else [text]
    return check_options([part for part in parts if one_line(part)])


def check_options(options: Sequence[str]) -> tuple[str, ...]:
    """The options, cleaned, if there are two to ten and no two look alike."""
    if not MIN_OPTIONS <= len(options) <= MAX_OPTIONS:
        found = f"only {quoted(options[0])}" if len(options) == 1 else f"{len(options):,}"
        raise Refusal(
            f"A question takes {MIN_OPTIONS} to {MAX_OPTIONS} options, and I found {found}. "
            + _EXAMPLE
        )
    cleaned = tuple(clean_text(text, field="option", limit=MAX_OPTION_LENGTH) for text in options)
    seen = set()
    for option in cleaned:
        if (key := _comparable(option)) in seen:
            raise Refusal(f"The option {quoted(option)} is there twice. Remove or reword one.")
        seen.add(key)
    return cleaned


def yes_or_no(cell: str) -> str | None:
    """The one of those two words that a file's cell stands for, if either."""
    return _ANSWERS.get(_DECIMAL_ZEROS.sub("", cell.casefold()))


def is_yes_no(options: Sequence[str]) -> bool:
    """Whether the options are Yes and No, or True and False, in either order."""
    return len(options) == 2 and {_meaning(option) for option in options} == {"yes", "no"}


def match_option(text: str, options: Sequence[str]) -> int:
    """The index of the option meant: by its text, else its letter, else a word for yes or no."""
    typed = _comparable(text)
    named = [index for index, option in enumerate(options) if _comparable(option) == typed]
    if len(named) == 1:
        return named[0]
    letters = LETTERS[: len(options)]
    if named:
        raise Refusal(
            f"{quoted(text)} fits more than one option. Give its letter, such as "
            f"{letters[named[0]]}."
        )
    if (letter := _LETTER.fullmatch(typed)) and letter[1].upper() in letters:
        return letters.index(letter[1].upper())
    if is_yes_no(options) and _meaning(text) in ("yes", "no"):
        return [_meaning(option) for option in options].index(_meaning(text))
    raise Refusal(
        f"{quoted(text)} is not one of the options. Give an option's text, such as "
        f"{quoted(options[0])}, or a letter from A to {letters[-1]}."
    )


def _comparable(text: str) -> str:
    """The text without the differences that a reader would not notice, and without its case."""
    shown = name_emoji(one_line(text)).replace("\ufe0f", "")
    return unicodedata.normalize("NFC", shown.casefold())


def _meaning(text: str) -> str:
    word = _comparable(text)
    return _SYNONYMS.get(word, word)
