"""What each kind of question does, one module a kind. The other services ask `rules_of`."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol, assert_never

from bot.domain.actors import Actor
from bot.domain.answers import Answer
from bot.domain.parsing.shares import Shares
from bot.domain.questions import Kind, Question, Ruling
from bot.services.context import Context
from bot.services.kinds import forecast, poll


class Rules(Protocol):
    """What such a module provides. The caller holds the server's scoring turn."""

    def read_answer(
        self, question: Question, values: Mapping[str, str]
    ) -> tuple[Answer, Shares]: ...

    async def finish(self, ctx: Context, *asked: Question) -> None:
        """From closing to closed. A quiz's questions come together."""

    async def resolve(
        self,
        ctx: Context,
        actor: Actor,
        question_id: int,
        outcome: int | Ruling,
        known_at: datetime | None,
        /,
    ) -> Question: ...


def rules_of(kind: Kind) -> Rules:
    match kind:
        case Kind.POLL | Kind.OPINION:  # Its traits say that an opinion has no truth or points.
            return poll
        case Kind.FORECAST:
            return forecast
        case _:
            assert_never(kind)
