"""Fills a database with a server's past, far quicker than members could through Discord."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np

from bot.domain.answers import Answer, Submission
from bot.domain.questions import Kind, Question, State
from bot.services import closing, forecasting, totals
from bot.services.context import Context
from bot.store import answers, guilds, questions, results
from bot.store.database import Database, Tx
from bot.store.migrate import migrate
from scoring import simulate_poll

REGULAR = 10**17  # The member who has answered everything. The others' ids follow this one.
TOPICS = ("", "geography", "history", "science")
_FORECASTERS = 5

# What a member can look up in such a history, as commands with their options, and as what is
# typed into an option that makes suggestions.
LOOKUPS = (
    ("leaderboard", {}),
    ("leaderboard", {"topic": "history"}),
    ("leaderboard", {"board": "forecasts"}),
    ("leaderboard", {"board": "methods"}),
    ("me", {}),
    ("record", {}),
    ("polls", {}),
    ("polls", {"open": True}),
    ("polls", {"search": "no such words"}),
    ("result", {"poll": "#1"}),
)
SUGGESTIONS = (
    ("answer", "poll", ""),
    ("result", "poll", ""),
    ("result", "poll", "statement 12"),
    ("resolve", "question", "no such words"),
    ("leaderboard", "topic", "o"),
)


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Context]:
    async with Database(url) as database:
        await migrate(database)
        yield Context(database, lambda: datetime.now(UTC))


async def add_answers(tx: Tx, question: Question, user_ids: Sequence[int]) -> None:
    """Simulated answers, spread over the time for which the question has been open."""
    poll = simulate_poll(len(question.options), len(user_ids), np.random.default_rng(question.id))
    step = (min(datetime.now(UTC), question.closes_at) - question.opens_at) / len(user_ids)
    choices = [None] * len(user_ids) if question.is_forecast else poll.choices.tolist()
    given = map(Answer, choices, poll.predictions.round(2).tolist())
    submissions = [
        Submission(
            question, user_id, f"Member{user_id % 10**6}", answer, question.opens_at + n * step
        )
        for n, (user_id, answer) in enumerate(zip(user_ids, given, strict=True))
    ]
    await answers.save(tx, submissions)
    await answers.keep_updates(tx, submissions)


@dataclass
class History:
    """Adds yes/no questions to one channel, each answered by a regular and a random few."""

    ctx: Context
    guild_id: int
    channel_id: int
    members: int
    regular: int = REGULAR

    def __post_init__(self) -> None:
        self._rng = np.random.default_rng(0)

    def sample(self, count: int) -> list[int]:
        others = 1 + self._rng.choice(self.members - 1, count - 1, replace=False)
        return [self.regular, *(REGULAR + others).tolist()]

    async def add_open(self, kind: Kind, turnout: int) -> Question:
        async with self.ctx.write() as tx:
            return await self._add(tx, kind, turnout, State.OPEN)

    async def add_polls(self, count: int, turnout: int) -> list[Question]:
        """Closed by the code that closes every poll, and all with a known answer."""
        added = []
        for _ in range(count):
            async with self.ctx.write() as tx:
                added.append(await self._add(tx, Kind.POLL, turnout, State.CLOSING))
            await closing.finish(self.ctx, added[-1].id)
        await self._forget_announcements()
        return added

    async def add_forecasts(self, count: int) -> None:
        """Resolved. The totals are summed once at the end, and not after each."""
        async with self.ctx.write() as tx:
            for _ in range(count):
                question = await self._add(tx, Kind.FORECAST, _FORECASTERS, State.CLOSED)
                updates = await answers.updates(tx, question.id)
                result, credits = forecasting.score(question, updates)
                await results.save(tx, question, result, 1, question.closes_at)
                await totals.replace_credits(tx, question, credits)
        await totals.rebuild(self.ctx, self.guild_id)

    async def _add(self, tx: Tx, kind: Kind, turnout: int, state: State) -> Question:
        now, is_open = self.ctx.now(), state is State.OPEN
        number = int(self._rng.integers(10**6))
        question = Question(
            guild_id=self.guild_id,
            channel_id=self.channel_id,
            audience_id=self.channel_id,
            author_id=self.regular,
            kind=kind,
            text=f"Is statement {number} in the almanac true?",
            options=("Yes", "No"),
            opens_at=now - timedelta(days=1),
            closes_at=now + timedelta(days=is_open),
            state=state,
            closed_at=None if is_open else now,
            topic=TOPICS[number % len(TOPICS)],
            outcome=None if is_open else number // 10 % 2,
        )
        await guilds.lock(tx, self.guild_id)
        question = await questions.add(tx, question)
        await add_answers(tx, question, self.sample(turnout))
        return question

    async def _forget_announcements(self) -> None:
        async with self.ctx.write() as tx:
            await tx.exec_driver_sql("DELETE FROM deliveries")
