"""Autocomplete for times: common ones, and the moment that each is understood as."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from bot.chat.interactions.routing import suggester
from bot.chat.interactions.visit import Visit
from bot.domain.errors import Refusal
from bot.domain.parsing.text import Ambiguous, folded, length, one_line, shorten
from bot.domain.parsing.times import UNDERSTOOD_AS, say, spell_moment
from bot.domain.questions import Kind
from bot.services.questions import asking
from bot.wording import Phrase, Text, joined, length_of_time, word

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_LONGEST_VALUE = 100  # Discord's limit.
DEADLINES = (
    *map(length_of_time, (timedelta(minutes=10), _HOUR, _DAY, 3 * _DAY)),
    *(say("today"), say("tomorrow", "18:00"), say("end week"), say("end month"), say("end year")),
)
OPENINGS = (length_of_time(_HOUR), say("tomorrow", "09:00"), say("monday", "09:00"))


@suggester
async def suggest_deadlines(visit: Visit, typed: str) -> dict[str, Text]:
    actor, now, command = visit.actor, visit.ctx.now(), visit.interaction.command
    kind = Kind.FORECAST if command and command.name == "forecast" else Kind.POLL
    start = now
    with suppress(Refusal):
        start = asking.read_opening(visit.interaction.namespace.opens or "", actor, now).at
    return _offers(
        visit, typed, DEADLINES, lambda text: asking.read_deadline(text, kind, actor, now, start).at
    )


@suggester
async def suggest_openings(visit: Visit, typed: str) -> dict[str, Text]:
    actor, now = visit.actor, visit.ctx.now()
    return _offers(visit, typed, OPENINGS, lambda text: asking.read_opening(text, actor, now).at)


@suggester
async def suggest_past(visit: Visit, typed: str) -> dict[str, Text]:
    def read(text: str) -> datetime:
        return visit.actor.read_time(text, visit.ctx.now(), past=True).at

    return _offers(visit, typed, (say("now"), say("yesterday", "18:00")), read)


def _offers(
    visit: Visit, typed: str, common: Sequence[Phrase], read: Callable[[str], datetime]
) -> dict[str, Text]:
    """Each meaning of what was typed and the common times that go on from it, or its refusal."""
    typed = one_line(typed.partition(UNDERSTOOD_AS)[0])
    if length(typed) > _LONGEST_VALUE:
        return {}
    usual = [text for each in common if folded(typed) in folded(text := each.word(visit.language))]
    texts = [typed, *usual] if typed else usual
    offers: dict[str, Text] = {}
    refused: dict[str, Text] = {}
    for text in texts:
        try:
            moment = read(text).astimezone(visit.actor.settings.zone)
        except Refusal as refusal:
            if isinstance(refusal, Ambiguous) and not refused:
                texts += [word(each, visit.language) for each in refusal.readings]
            refused = refused or {text: refusal.message}
        else:
            offers[text] = joined(UNDERSTOOD_AS, shorten(text, 50), spell_moment(moment))
    return offers or refused
