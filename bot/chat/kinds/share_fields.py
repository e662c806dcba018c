"""The fields in which a share is typed for each option."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.chat.ui.escape import plain
from bot.chat.ui.forms import Field
from bot.chat.ui.phrases import option_label
from bot.domain.parsing.shares import format_fields
from bot.domain.parsing.text import length
from bot.wording import Language, Text, phrase, sentences, tr, word

_OPTION_IN_LABEL = 21
_LABEL_ROOM = 45 - len("A · ")
_BLANKS = tr("Options left blank share the rest.")


@dataclass(frozen=True, kw_only=True)
class ShareFields:
    ask_for_one: Callable[[Text], Text]
    ask_for_all: Text
    reminder: Text | None = None  # What the shares are of, if that is easy to mistake.

    def __call__(self, options: tuple[str, ...], earlier: Sequence[float] | None) -> list[Field]:
        values = format_fields(earlier, options)
        if len(options) > 3:
            hint = sentences(self.reminder, _BLANKS)
            return [Field("share0", self.ask_for_all, hint, values[0], paragraph=True, limit=1_500)]
        if len(options) == 3:
            hints = (self.reminder or _BLANKS, _BLANKS, _BLANKS)
            return [self.field(options, n, values[n], hints[n]) for n in range(3)]
        rest = tr("“{option}” gets the rest.", option=option_label(options, 1, 40))
        field = self.field(options, 0, values[0], rest)
        example = tr("Like {one}, or {other}.", one="70", other="1/200")
        return [replace(field, required=True, example=example)]

    def field(self, options: tuple[str, ...], number: int, value: str, hint: Text) -> Field:
        name = _fitted(self.ask_for_one(""), options, number)
        label, hint = self.ask_for_one(name), _unless_cut(hint, name, plain(options[number], 100))
        return Field(f"share{number}", label, hint, value, required=False, limit=40)


@phrase
def _fitted(language: Language, around: Text, options: tuple[str, ...], number: int) -> str:
    """The option in the room that its label leaves, so that the question itself is never cut."""
    room = _LABEL_ROOM - length(word(around, language))
    return option_label(options, number, min(room, _OPTION_IN_LABEL))


@phrase
def _unless_cut(language: Language, hint: Text, name: Text, whole: str) -> str:
    """An option that the label has to cut is spelt out in the place of the hint."""
    return word(hint, language) if word(name, language) == whole else whole
