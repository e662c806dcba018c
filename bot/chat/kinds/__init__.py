"""How each kind of question reads in Discord, one module a kind."""

from functools import cache
from typing import Any, assert_never

from bot.chat.kinds.base import KindCards
from bot.chat.kinds.forecast import ForecastCards
from bot.chat.kinds.opinion import OpinionCards
from bot.chat.kinds.poll import PollCards
from bot.domain.questions import Kind


@cache
def cards_of(kind: Kind) -> KindCards[Any, Any]:
    match kind:
        case Kind.POLL:
            return PollCards()
        case Kind.OPINION:
            return OpinionCards()
        case Kind.FORECAST:
            return ForecastCards()
        case _:
            assert_never(kind)
