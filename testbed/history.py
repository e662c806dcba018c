"""Fills a database with a server's past, far quicker than members could through Discord."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from bot.domain.answers import Forecast, Submission, Vote
from bot.domain.questions import Kind, Question, State
from bot.domain.results import PollResult, Result
from bot.domain.standings import Board, Contest, Credit, Member
from bot.services.context import Context
from bot.services.scores import forecasting, rebuilding, tallying
from bot.store import answers, guilds, ledger, members, questions, results, standings
from bot.store.database import Database, Tx
from bot.store.migrate import migrate
from scoring import simulate_poll

REGULAR = 10**17  # The member who has answered everything. The others' ids follow this one.
TOPICS = ("", "geography", "history", "science")
_FORECASTERS = 5

# What a member can look up in such a history, as commands with their options, and as what is
# typed into an option that makes suggestions.
LOOKUPS: Sequence[tuple[str, dict[str, Any]]] = (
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
    shares = list(map(tuple, poll.predictions.round(2).tolist()))
    votes = map(Vote, poll.choices.tolist(), shares)
    given: Iterable[Vote | Forecast]
    given = votes if question.kind.traits.takes_votes else map(Forecast, shares)
    submissions = [
        Submission(question, user_id, _name(user_id), answer, question.opens_at + n * step)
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

    async def add_past(self, polls: int, turnout: int, forecasts: int) -> None:
        """Polls and forecasts with known answers. The totals are summed once, at the end."""
        plan = [(Kind.POLL, turnout)] * polls + [(Kind.FORECAST, _FORECASTERS)] * forecasts
        credited: set[int] = set()
        async with self.ctx.write() as tx:
            if self.ctx.database.is_sqlite:
                await tx.exec_driver_sql("PRAGMA cache_size=-500000")
            for kind, count in plan:
                question = await self._add(tx, kind, count, State.CLOSED)
                result, credits = await _scored(tx, question)
                await results.save(tx, question, result, 1, question.closes_at)
                await ledger.add(tx, {question.id: credits})
                credited.update(credit.user_id for credit in credits)
            everyone = (Member(user_id, _name(user_id)) for user_id in credited)
            await members.save(tx, self.guild_id, everyone, stale=True)
        await rebuilding.rebuild(self.ctx, self.guild_id)
        async with self.ctx.write() as tx:
            for board in {Board(self.guild_id, 1, each, t) for each in Contest for t in TOPICS}:
                await standings.take_snapshot(tx, board, least_fresh=0)
                await standings.mark_leaders(tx, board)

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


async def _scored(tx: Tx, question: Question) -> tuple[Result, list[Credit]]:
    if question.kind.traits.scored_by_outcome:
        return forecasting.score(question, await answers.updates(tx, question.id))
    box = await tallying.BallotBox.read(tx, question)
    score = box.score()
    return PollResult.of(score), box.credits(score)


def _name(user_id: int) -> str:
    return f"Member{user_id % 10**6}"
