"""Lists of options as members type them, and which option a word means."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS, MAX_OPTIONS, MIN_OPTIONS
from bot.domain.parsing.fields import clean_option
from bot.domain.parsing.lists import split_list
from bot.domain.parsing.text import folded, name_emoji, one_line, quoted
from bot.domain.parsing.yes_no import default_options, is_yes_no, meaning
from bot.wording import ENGLISH, Language, tr

_LETTER = re.compile(r"\(?([a-z])[.):]?")


def parse_options(text: str | None, language: Language = ENGLISH) -> tuple[str, ...]:
    """The options that a member typed, or the language's yes and no for none."""
    if text is None or not one_line(text):
        return default_options(language)
    options = check_options(split_list(text, ask=True))
    # A phone capitalises the first word, so `Tea; Coffee; tea` is a slip. `Co; CO` is not.
    if "\n" not in text and len(set(map(str.casefold, options))) > 1:
        _refuse_twins(options, lambda option: option[0].lower() + option[1:])
    return options


def check_options(options: Sequence[str]) -> tuple[str, ...]:
    """The options, cleaned, if there are two to ten and no two look alike."""
    if not MIN_OPTIONS <= len(options) <= MAX_OPTIONS:
        told = {"fewest": MIN_OPTIONS, "most": MAX_OPTIONS, "found": len(options)}
        cause = tr("A question takes {fewest} to {most} options, and I found {found}.", **told)
        if len(options) == 1:
            cause = tr(
                "A question takes {fewest} to {most} options, and I found only {typed}.",
                typed=quoted(options[0]),
                **told,
            )
        raise Refusal(cause, tr("Separate them with semicolons, like this: Red; Green; Blue"))
    cleaned = tuple(map(clean_option, options))
    _refuse_twins(cleaned, _shown)
    return cleaned


def match_option(text: str, options: Sequence[str]) -> int:
    """The index of the option meant: by its text, else its letter, else a word for yes or no."""
    letter = _LETTER.fullmatch(folded(text))
    named = spelt_alike(text, options, _shown, lambda option: _shown(option.casefold()))
    if not named and not letter:
        named = spelt_alike(text, options, lambda option: folded(name_emoji(option)))
    if len(named) == 1:
        return named[0]
    letters = LETTERS[: len(options)]
    if named:
        raise Refusal(
            tr(
                "{typed} fits more than one option. Give its letter, such as {letter}.",
                typed=quoted(text),
                letter=letters[named[0]],
            )
        )
    if letter and letter[1].upper() in letters:
        return letters.index(letter[1].upper())
    if is_yes_no(options) and meaning(text):
        return list(map(meaning, options)).index(meaning(text))
    raise Refusal(
        tr(
            "{typed} is not one of the options. Give an option's text, such as {example}, "
            "or a letter from A to {last}.",
            typed=quoted(text),
            example=quoted(options[0]),
            last=letters[-1],
        )
    )


def spelt_alike(text: str, options: Sequence[str], *spellings: Callable[[str], str]) -> list[int]:
    """Which options equal the text, under the first of these spellings that finds any."""
    for spelling in spellings:
        typed = spelling(text)
        if same := [at for at, option in enumerate(options) if spelling(option) == typed]:
            return same
    return []


def _refuse_twins(options: Sequence[str], key: Callable[[str], str]) -> None:
    keys = list(map(key, options))
    for index, option in enumerate(options):
        if keys[index] in keys[:index]:
            raise Refusal(
                tr("The option {typed} is there twice. Remove or reword one.", typed=quoted(option))
            )


def _shown(text: str) -> str:
    """The text without the differences that a reader would not notice."""
    return unicodedata.normalize("NFC", name_emoji(one_line(text)).replace("\ufe0f", ""))
