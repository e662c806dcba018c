"""The server's simulated past, played through the services on a clock of its own."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import cycle

import numpy as np

from bot.demo import crowd
from bot.demo.crowd import Player
from bot.domain.actors import Actor
from bot.domain.answers import Submission
from bot.domain.decks import DeckEntry
from bot.domain.questions import Kind, Question
from bot.services import closing
from bot.services.context import Context
from bot.services.questions import asking, managing, resolving
from bot.store import outbox
from bot.store.database import Database

POLLS = 10
VISITOR_POLLS = POLLS - 1  # So that their first real answer moves the leaderboard.
FORECASTS = 40
FORECASTERS = 8
LENGTH = timedelta(days=FORECASTS + 1)

TOPIC = "simulated"
_FORECAST_TEXTS = (
    "Will ten or more people come to game night?",
    "Will it rain on the picnic?",
    "Will our team win the pub quiz?",
    "Will the book club finish its book on time?",
    "Will the film start within five minutes of eight?",
)
_OPEN_FOR = timedelta(hours=20)
_STAGES = (0.0, 0.25, 0.5, 0.75)


async def store(ctx: Context, submissions: Iterable[Submission]) -> None:
    await asyncio.gather(*map(ctx.intake.writer.submit, submissions))


class History:
    def __init__(
        self, database: Database, host: Actor, end: datetime, rng: np.random.Generator
    ) -> None:
        self._host = host
        self._end = self._now = end
        self._rng = rng
        self._ctx = Context(database, lambda: self._now)

    async def play(
        self, visitor: Player, members: Sequence[Player], polls: Sequence[DeckEntry]
    ) -> Question:
        """A forecast a day, and lately a poll a day too. Returns the last forecast."""
        for days_ago, text in zip(range(FORECASTS, 0, -1), cycle(_FORECAST_TEXTS)):
            if days_ago <= POLLS:
                players = [*members, visitor] if days_ago <= VISITOR_POLLS else members
                await self._poll(days_ago, polls[days_ago - 1], players)
            wording = f"{text} (model-written, no. {FORECASTS + 1 - days_ago})"
            forecast = await self._forecast(days_ago, wording, [visitor, *members[:FORECASTERS]])
        async with self._ctx.write() as tx:  # The bot would otherwise post all of this now.
            while owed := await outbox.next_for(tx, self._host.channel_id, self._end):
                await outbox.remove(tx, owed)
        return forecast

    async def _ask(self, days_ago: int, kind: Kind, text: str) -> Question:
        self._now = self._end - timedelta(days=days_ago)
        duration = f"{_OPEN_FOR.total_seconds():.0f}s"
        request = asking.Request(kind=kind, text=text, duration=duration, topic=TOPIC)
        return (await asking.ask(self._ctx, self._host, request)).question

    async def _poll(self, days_ago: int, entry: DeckEntry, players: Sequence[Player]) -> None:
        question = await self._ask(days_ago, Kind.POLL, entry.text)
        answers = crowd.poll_answers(players, len(entry.options), entry.truth, self._rng)
        given = zip(players, answers, strict=True)
        await store(self._ctx, (p.submission(question, a, self._now) for p, a in given))
        self._now = question.closes_at
        await managing.close(self._ctx, self._host, question.id)
        await closing.finish(self._ctx, question.id)
        await self._resolve(question, entry.truth or 0)

    async def _forecast(self, days_ago: int, text: str, players: Sequence[Player]) -> Question:
        question = await self._ask(days_ago, Kind.FORECAST, text)
        outcome = int(self._rng.integers(2))
        stages = crowd.forecasts(players, 2, outcome, _STAGES, self._rng)
        updates = []
        for stage, answers in zip(_STAGES, stages, strict=True):
            for player, answer in zip(players, answers, strict=True):
                at = self._now + (stage + self._rng.random() / len(_STAGES)) * _OPEN_FOR
                updates.append(player.submission(question, answer, at))
        await store(self._ctx, updates)
        self._now = question.closes_at
        await self._resolve(question, outcome)
        return question

    async def _resolve(self, question: Question, outcome: int) -> None:
        await resolving.resolve(self._ctx, self._host, question.id, question.options[outcome])
