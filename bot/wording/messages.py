"""Sentences from the catalogue, and the ways of putting whole ones together.

The English in the code is the catalogue's key, so it must be a literal: translators' tools find
it by the names `tr`, `trn` and `trc`.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Concatenate, NoReturn, ParamSpec

from bot.wording.languages import ENGLISH, Language

P = ParamSpec("P")

# What some languages write for the English marks between parts.
_WIDE_MARKS = {": ": "：", "; ": "；", ", ": "、"}
_MARKS = {"fr": {": ": "\xa0: ", "; ": "\xa0; "}, "ja": _WIDE_MARKS, "zh_CN": _WIDE_MARKS}


class Phrase:
    """Words that wait for their reader. It has no repr, because it may hold an answer."""

    __slots__ = ()

    def word(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        """In English, for the host."""
        return self.word(ENGLISH)

    def __format__(self, _: str) -> NoReturn:
        raise TypeError("An f-string would word this in English. Pass it to tr() or joined().")


Text = Phrase | str
"""A plain string is the same in every language: a member's own text, a mention or markup."""

Value = Text | int
"""An int is a quantity, with its digits grouped. Pass an id or a year as a string."""


def word(value: Value, language: Language) -> str:
    if isinstance(value, str):
        return value
    return _grouped(value, language) if isinstance(value, int) else value.word(language)


@dataclass(slots=True, repr=False, unsafe_hash=True)
class Message(Phrase):
    english: str
    values: tuple[tuple[str, Value], ...]
    plural: str = ""
    count: int = 0
    context: str = ""

    def word(self, language: Language) -> str:
        catalogue = language.catalogue
        if self.plural:
            template = catalogue.ngettext(self.english, self.plural, self.count)
        elif self.context:
            template = catalogue.pgettext(self.context, self.english)
        else:
            template = catalogue.gettext(self.english)
        return template.format_map({name: word(value, language) for name, value in self.values})


def tr(english: str, /, **values: Value) -> Phrase:
    """A whole sentence or label.

    >>> str(tr("Only {name} can do that.", name="Ada"))
    'Only Ada can do that.'
    """
    return Message(english, tuple(values.items()))


def trn(singular: str, plural: str, count: int, /, **values: Value) -> Phrase:
    """A sentence whose form depends on a number, which it calls `{count}`.

    >>> str(trn("{count} vote", "{count} votes", 1200))
    '1,200 votes'
    """
    return Message(singular, (("count", count), *values.items()), plural, count)


def trc(context: str, english: str, /, **values: Value) -> Phrase:
    """A label that a translator could misread, such as a verb that is also a noun."""
    return Message(english, tuple(values.items()), context=context)


@dataclass(slots=True, repr=False, unsafe_hash=True)
class _Composed(Phrase):
    compose: Callable[..., str]
    parts: tuple[Hashable, ...]
    options: tuple[tuple[str, Hashable], ...]

    def word(self, language: Language) -> str:
        return self.compose(language, *self.parts, **dict(self.options))


def phrase(compose: Callable[Concatenate[Language, P], str]) -> Callable[P, Phrase]:
    """Let a function that needs the reader's language be called before that is known."""

    @wraps(compose)
    def deferred(*parts: P.args, **options: P.kwargs) -> Phrase:
        return _Composed(compose, parts, tuple(options.items()))

    return deferred


@phrase
def joined(language: Language, separator: str, *parts: Text | None) -> str:
    """Parts that each stand alone, such as sentences or the facts in a footer."""
    worded = list(filter(None, [word(part, language) for part in parts if part]))
    if separator == " " and language.locale.startswith(("ja", "zh")):  # No space follows 。
        return "".join(each + " " * (each[-1] not in "。！？") for each in worded).removesuffix(" ")
    return _MARKS.get(language.locale, {}).get(separator, separator).join(worded)


def lines(*parts: Text | None) -> Phrase:
    return joined("\n", *parts)


def sentences(*parts: Text | None) -> Phrase:
    return joined(" ", *parts)


def facts(*parts: Text | None) -> Phrase:
    return joined(" · ", *parts)


@lru_cache(maxsize=1_024)
def _grouped(amount: int, language: Language) -> str:
    if abs(amount) < 1_000:
        return str(amount)
    from babel.numbers import format_decimal  # Late, so that the command line starts quickly.

    return format_decimal(amount, locale=language.locale)
