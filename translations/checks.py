"""What must hold for every translation."""

import gettext
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural

from bot.domain.errors import Refusal
from bot.domain.parsing.text import length
from bot.domain.parsing.times import parse_duration, parse_moment, parse_schedule
from bot.wording import ENGLISH, Language
from bot.wording.languages import tags_of
from translations.english import Entry, Key, entries, placeholders

# Code, bold, headings, breaks, a question's number and emoji.
_MARKUP = re.compile(r"`[^`]*`|`|\*\*|^#+ |\n|#(?=\{id})|[⏰-➿🌀-🫿]")
# What is typed or named as it stands: commands, columns in quotation marks, files and separators.
_LITERAL = re.compile(r"(?<![\w/])/[a-z]+|(?<=“)[a-z]+(?=”)|\w+_[\w.]+\w|A: 40|\|", re.ASCII)
_COUNTS = range(200)
_NOW, _ZONE = datetime(2031, 3, 4, 12, tzinfo=UTC), ZoneInfo("UTC")
_PARSERS: dict[str, Callable[[str, Language], object]] = {
    "typed length": parse_duration,
    "typed schedule": parse_schedule,
    "typed time": lambda text, said: parse_moment(text, now=_NOW, zone=_ZONE, language=said).at,
    "typed past time": lambda text, said: (
        parse_moment(text, now=_NOW, zone=_ZONE, past=True, language=said).at
    ),
}


def key_of(message: Message) -> Key:
    return message.context or "", _all(message.id)[0]


def problems(name: str, catalogue: Catalog) -> Iterator[tuple[Key, str]]:
    messages = {key_of(message): message for message in catalogue if message.id}
    forms = {key: _all(message.string or "") for key, message in messages.items()}
    form_of, rule = gettext.c2py(catalogue.plural_expr), get_plural(name)
    if _grouped(form_of) != _grouped(gettext.c2py(rule.plural_expr)):
        yield ("", "Plural-Forms"), f"the header must agree with {rule.plural_forms}"
    numbers = Counter(map(form_of, _COUNTS))
    for key in [*(messages.keys() - entries().keys()), *map(key_of, catalogue.obsolete.values())]:
        yield key, "stale: the code no longer has it"
    for key, entry in entries().items():
        wanted = catalogue.num_plurals if entry.plural else 1
        if not any(forms.get(key, ())):
            yield key, "missing"
        elif messages[key].fuzzy:
            yield key, "fuzzy: check it against the English, then remove the mark"
        elif _all(messages[key].id)[1:] != ([entry.plural] if entry.plural else []):
            yield key, "stale: its English plural has changed"
        elif len(forms[key]) != wanted or not all(forms[key]):
            yield key, f"needs {wanted} form(s)"
        else:
            for index, text in enumerate(forms[key]):
                # The Russian form for 1 is also the form for 21, so it must show the number.
                is_one = numbers[index] == 1 and form_of(1) == index
                yield from ((key, each) for each in _faults(name, entry, text, is_one, forms))


def _faults(
    name: str, entry: Entry, text: str, is_one: bool, forms: dict[Key, list[str]]
) -> Iterator[str]:
    context, singular = entry.key
    english = singular if is_one else entry.plural or singular
    try:
        used = set(placeholders(text))
    except ValueError:
        yield "has a stray brace"
        return
    spare = {"count"} if entry.plural else set()
    expected = set(placeholders(english))
    if used - expected - spare or expected - used - (spare if is_one else set()):
        yield f"must have the placeholders {sorted(expected)}, not {sorted(used)}"
        return
    ours, theirs = (Counter(_MARKUP.findall(each)) for each in (english, text))
    lost = [each for each in _LITERAL.findall(english) if each not in text]
    if differing := [*(ours - theirs), *(theirs - ours), *lost]:
        yield f"must keep the English's markup and commands: {differing}"
    if entry.limit:
        longest = {each: "x" * entry.width(each) for each in used} | {
            each: max((forms.get(key, [""])[0] for key in keys), key=length)
            for each, keys in entry.examples.items()
        }
        if (size := length(text.format_map(longest))) > entry.limit:
            yield f"takes {size} characters, and the limit is {entry.limit}"
    if parse := _PARSERS.get(context):
        for tag in tags_of(name):
            try:
                meant = parse(text, Language(tag.replace("-", "_"), ENGLISH.catalogue))
            except Refusal as refusal:
                yield f"cannot be typed in {tag}: {refusal}"
            else:
                if meant != parse(english, ENGLISH):
                    yield f"is read in {tag} as {meant}"


def _grouped(form_of: Callable[[int], int]) -> set[tuple[int, ...]]:
    """The counts that share each plural form."""
    return {tuple(n for n in _COUNTS if form_of(n) == form) for form in map(form_of, _COUNTS)}


def _all(forms: str | tuple[str, ...] | list[str]) -> list[str]:
    return [forms] if isinstance(forms, str) else list(forms)
