"""A deck's questions in full, as its preview lists them."""

from collections.abc import Sequence

from bot.chat.ui.escape import escape, escape_lines
from bot.chat.ui.layout import small
from bot.chat.ui.phrases import in_bold, option_list, when
from bot.domain.decks import DeckEntry
from bot.domain.parsing.yes_no import is_yes_no
from bot.wording import Text, facts, lines, tr

_MOST_A_PAGE = 5
_PAGE_LENGTH = 800  # About a phone's screen.


def pages_of(entries: Sequence[DeckEntry]) -> list[list[int]]:
    pages: list[list[int]] = [[]]
    used = 0
    for at, entry in enumerate(entries):
        size = sum(len(text) + 20 for text in (entry.text, entry.explanation, *entry.options))
        if len(pages[-1]) == _MOST_A_PAGE or (pages[-1] and used + size > _PAGE_LENGTH):
            pages.append([])
            used = 0
        pages[-1].append(at)
        used += size
    return pages


def entry_text(number: int, entry: DeckEntry, *, covered: bool = False) -> Text:
    """With `covered`, the answer is left out, so that a moderator can still play."""
    truth = "" if entry.truth is None else f"✅ {escape(entry.options[entry.truth])}"
    told = " · ".join(filter(None, [truth, escape_lines(entry.explanation)]))
    closes = None
    if entry.closes_at:
        closes = tr("Forecast, closing {date}", date=when(entry.closes_at, "f"))
    options = entry.options
    return lines(
        in_bold(entry.text, f"{number}. "),
        " / ".join(map(escape, options)) if is_yes_no(options) else option_list(options),
        None if covered else told,
        small(facts(closes, escape(entry.topic))) if closes or entry.topic else None,
    )
