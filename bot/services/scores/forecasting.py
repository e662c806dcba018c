"""From stored forecasts to the measures in `scoring.forecasts`."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from bot.domain.actors import Actor
from bot.domain.answers import Forecast, PastAnswer
from bot.domain.questions import Question
from bot.domain.results import ForecastResult
from bot.domain.standings import Credit
from bot.services.context import Context
from bot.store import answers, finding, ledger, personal
from scoring.forecasts import ForecastScores, TrackRecord, track_record
from scoring.forecasts.group import MIN_FORECASTERS, Group

PAGE_SIZE = 12

Figure = tuple[datetime, list[float]]  # The group's chances, and when they were taken.


@dataclass(frozen=True, slots=True, repr=False)
class OpenForecast:
    question: Question
    own: tuple[float, ...]
    group: Figure | None


@dataclass(frozen=True, slots=True, repr=False)
class ToDo:
    forecasts: list[OpenForecast]
    page: int
    has_next: bool
    waiting: list[Question]  # Of a quiz, only the next question.


def score(
    question: Question, updates: Sequence[answers.Update]
) -> tuple[ForecastResult, list[Credit]]:
    """The community's path and, if the outcome is known, each forecaster's credit by id."""
    cutoff = question.cutoff
    counted = [update for update in updates if update.at <= cutoff]
    if not counted:
        return ForecastResult(turnout=0, moments=[], quartiles=[[], [], []]), []
    group = _group(question, counted)
    path = group.path(cutoff.timestamp())
    result = ForecastResult(
        turnout=len({update.user_id for update in counted}),
        moments=path.times.tolist(),
        quartiles=[each.tolist() for each in (path.low, path.median, path.high)],
    )
    if question.outcome is None:
        return result, []
    scores = group.scores(question.outcome, question.closes_at.timestamp(), cutoff.timestamp())
    rows = zip(
        scores.forecasters.tolist(),
        scores.peer.tolist(),
        scores.coverage.tolist(),
        scores.to_rows(),
        strict=True,
    )
    compared = result.turnout >= MIN_FORECASTERS
    credits = []
    for user_id, peer, coverage, detail in rows:
        # Who is ranked is settled before anyone knows the outcome, so no ruling sheds a score.
        # An author is not, as they chose the question.
        ranked = compared and user_id != question.author_id
        lead = peer if ranked else None
        # Always split: a count that moved only when forecasts differed would tell by how much.
        credits.append(Credit(user_id, peer, coverage, ranked, detail, [], lead, split=True))
    return result, sorted(credits)


async def own_record(ctx: Context, actor: Actor) -> TrackRecord | None:
    rows = await ctx.fetch(ledger.forecast_rows, actor.guild_id, actor.user_id)
    return track_record(ForecastScores.from_rows(rows)) if rows else None


async def own_forecasts(ctx: Context, actor: Actor) -> list[PastAnswer[Forecast]]:
    return await ctx.fetch(personal.past_forecasts, actor.guild_id, actor.user_id)


async def to_do(ctx: Context, actor: Actor, page: int = 0) -> ToDo:
    now, start = ctx.now(), page * PAGE_SIZE
    async with ctx.read() as tx:
        own = await finding.open_forecasts(tx, actor, now)
        unanswered = await finding.unanswered(tx, actor, now, None)
    shown = [
        OpenForecast(past.question, past.answer.shares, await _figure(ctx, actor, past.question))
        for past in own[start : start + PAGE_SIZE]
    ]
    one_a_quiz = {(q.quiz_id, q.quiz_id or q.id): q for q in reversed(unanswered)}
    waiting = sorted(one_a_quiz.values(), key=lambda each: (each.closes_at, each.id))
    return ToDo(shown, page, len(own) > start + PAGE_SIZE, waiting)


async def _figure(ctx: Context, actor: Actor, question: Question) -> Figure | None:
    updates = await ctx.fetch(answers.updates, question.id)
    now = ctx.now().timestamp()
    found = await asyncio.to_thread(lambda: _group(question, updates).shown_to(actor.user_id, now))
    return (datetime.fromtimestamp(found[0], UTC), found[1].tolist()) if found else None


def _group(question: Question, updates: Sequence[answers.Update]) -> Group:
    return Group(
        forecasters=np.array([update.user_id for update in updates]),
        times=np.array([update.at.timestamp() for update in updates]),
        probabilities=np.array([update.shares for update in updates]),
        copies=np.array([update.blurred for update in updates]),
        opened=question.opens_at.timestamp(),
        published=question.published_at.timestamp() if question.published_at else np.inf,
    )
