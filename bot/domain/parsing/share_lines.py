"""The multi-line prediction field: a line an option, such as `A (Paris): 40`."""

import re
from collections.abc import Sequence

from bot.domain.abridging import abridged
from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS
from bot.domain.parsing.options import match_option
from bot.domain.parsing.text import Ambiguous, quoted
from bot.wording import tr

_LABEL_LENGTH = 24
# A label holds no round brackets of its own, so nothing in it can be mistaken for the number.
_SQUARE_BRACKETS = str.maketrans("()", "[]")
_LETTER = re.compile(r"(?<![^ ,;])([A-Ja-j])(?: ?(\([^()]*\)))?(?: ?[:=)]|\. |-| - )?")
_BEFORE_NEXT_NAME = re.compile(r"(?<=[\d%]) ?[,;] ?(?=[^\d ])")
_FIGURES = re.compile(r"[\d .,;/|%-]*")


def option_lines(options: Sequence[str]) -> list[str]:
    """The start of each option's line, ready for its number."""
    labels = (name.translate(_SQUARE_BRACKETS) for name in abridged(tuple(options), _LABEL_LENGTH))
    return [f"{LETTERS[index]} ({label}): " for index, label in enumerate(labels)]


def read_lines(text: str, options: Sequence[str]) -> list[str]:
    """What was typed for each option, with "" for those left out.

    Text that names no option comes back as the only item, since it may be a bare list.
    """
    entries: list[list[str]] = []  # each holds a name, its bracketed label and its number
    unnamed = ""
    for line in text.splitlines():
        line = " ".join(line.split())
        if not _FIGURES.fullmatch(line) and (found := _entries(line, options)):
            entries += found
        elif entries:
            entries[-1][2] += f" {line}"
        else:
            unnamed += f" {line}"

    filled = [entry for entry in entries if entry[2].strip(" ,;")]
    if not filled:
        return [unnamed]
    if unnamed.strip():
        raise Refusal(
            tr(
                "I cannot tell which option {typed} is for. Give it a letter, as in A: 40.",
                typed=quoted(unnamed),
            )
        )
    return _by_option(filled, options)


def _entries(line: str, options: Sequence[str]) -> list[list[str]]:
    """The options that a line names, by letter or by their text, each with what follows it."""
    before, *parts = _LETTER.split(line)
    if not before and all(map(_FIGURES.fullmatch, parts[2::3])):
        return [parts[start : start + 3] for start in range(0, len(parts), 3)]
    known = set(map(str.casefold, options))
    listed = list(map(_name_and_number, _BEFORE_NEXT_NAME.split(line)))
    if len(listed) > 1 and all(name.casefold() in known for name, _ in listed):
        return [[name, "", number] for name, number in listed]
    name, number = _name_and_number(line)
    if lettered := _LETTER.fullmatch(name):
        return [[lettered[1], lettered[2], number]]
    return [[name, "", number]] if ":" in line or name.casefold() in known else []


def _name_and_number(text: str) -> tuple[str, str]:
    name, _, number = text.rpartition(":" if ":" in text else " ")
    return name, number


def _by_option(entries: list[list[str]], options: Sequence[str]) -> list[str]:
    letters = LETTERS[: len(options)]
    named = list(map(str.casefold, options))
    # With an option called "C", the other lines show whether `C: 40` means that or the third.
    by_letter = all(len(name) == 1 and name.upper() in letters for name, _, _ in entries)
    by_name = all(name.casefold() in named for name, _, _ in entries)
    numbers = [""] * len(options)
    for name, label, number in entries:
        if (by_letter or label) and name.upper() in letters:
            index = letters.index(name.upper())
            if by_name and not label and (other := named.index(name.casefold())) != index:
                starts = option_lines(options)
                one, another = (starts[each] + number.strip(" ,;") for each in (index, other))
                raise Ambiguous(name, one, another)
        else:
            index = match_option(name, options)
        if numbers[index]:
            raise Refusal(
                tr("Option {letter} has two numbers. Keep one, as in A: 40.", letter=letters[index])
            )
        numbers[index] = number.strip()
    return numbers
