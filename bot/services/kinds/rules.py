"""What a kind of question must provide."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Concatenate

from bot.domain.actors import Actor
from bot.domain.answers import Answer
from bot.domain.parsing.shares import Shares
from bot.domain.questions import Question, Ruling
from bot.services.context import Context

# Takes the outcome and when it became known, and returns the question as it then stands.
Resolver = Callable[[Context, Actor, int, int | Ruling, datetime | None], Awaitable[Question]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The facts that lower layers need too, such as its boards, are in `Kind.traits`."""

    read_answer: Callable[[Question, Mapping[str, str]], tuple[Answer, Shares]]
    default_duration: timedelta | None  # None leaves it to the server's settings.
    withdrawable: bool
    # From closing to closed. A kind that a quiz can hold is given several questions at once.
    finish: Callable[Concatenate[Context, Question, ...], Awaitable[None]]
    resolve: Resolver | None
