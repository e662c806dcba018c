"""Scoring a question whose answers have stopped. Doing it twice changes nothing."""

import asyncio
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.domain.deliveries import Errand
from bot.domain.questions import Kind, Question, State
from bot.domain.results import PollResult
from bot.domain.standings import Board, Contest, Credit
from bot.services import forecasting, totals
from bot.services.context import Context
from bot.store import answers, guilds, ledger, outbox, questions, results
from bot.store.database import Tx
from scoring import MIN_ANSWERS, RECORD_WIDTH, PollScore, rating, score_poll

# Members credited in one transaction. Everyone else's answers wait for at most one of them.
PORTION = 250


async def finish(ctx: Context, question_id: int) -> None:
    """Score and announce a closing question. The caller holds the server's scoring turn."""
    async with ctx.read() as tx:
        question = await questions.get(tx, question_id)
    if question is None or question.state is not State.CLOSING:
        return
    await totals.rebuild(ctx, question.guild_id)  # Crediting builds on current totals.
    if question.is_forecast:
        await _finish_forecast(ctx, question)
    else:
        await _finish_poll(ctx, question)


async def _finish_forecast(ctx: Context, question: Question) -> None:
    async with ctx.read() as tx:
        updates = await answers.updates(tx, question.id)
    result, _ = await asyncio.to_thread(forecasting.score, question, updates)
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, question.guild_id)
        if await _still_closing(tx, question):
            await results.save(tx, question, result, settings.season, ctx.now())
            await _announce(ctx, tx, question)
            await outbox.owe(tx, Errand.OUTCOME_DUE, question, ctx.now())
            await questions.change(tx, question, state=State.CLOSED)


async def _finish_poll(ctx: Context, question: Question) -> None:
    """An ordinary poll takes one transaction. A huge one is announced, then credited in parts."""
    season = (await ctx.settings(question.guild_id)).season
    async with ctx.read() as tx:
        season = await results.season_of(tx, question.id) or season
        board = Board(question.guild_id, season, Contest.POLLS, question.topic)
        voters = await ledger.voters(tx, question, board._replace(topic=""))
    score = await asyncio.to_thread(score_voters, voters) if len(voters) >= MIN_ANSWERS else None
    credited = len(voters) if score and question.kind is Kind.POLL else 0

    for start in range(0, max(credited, 1), PORTION):
        async with ctx.write() as tx:
            settings = await guilds.lock(tx, question.guild_id)
            if not await _still_closing(tx, question):
                return
            if start == 0 and await results.season_of(tx, question.id) is None:
                result = PollResult.of(score) if score else PollResult(turnout=len(voters))
                await results.save(tx, question, result, season, ctx.now())
                await _announce(ctx, tx, question)
            if score and credited:
                portion = slice(start, start + PORTION)
                credits = credits_of(question, voters, score, portion)
                await totals.credit(tx, question, board, credits)
            if start + PORTION >= credited:
                await questions.change(tx, question, state=State.CLOSED)
                await outbox.redraw_board(tx, settings, ctx.now())


async def _still_closing(tx: Tx, question: Question) -> bool:
    current = await questions.get(tx, question.id, lock=True)
    return current is not None and current.state is State.CLOSING


async def _announce(ctx: Context, tx: Tx, question: Question) -> None:
    if not question.quiz_id:
        await outbox.owe(tx, Errand.RESULT, question, ctx.now())
        await outbox.redraw(tx, question, ctx.now())


def score_voters(voters: Sequence[ledger.Voter]) -> PollScore:
    _, choices, shares, records, points, weights, credited = zip(*voters, strict=True)
    return score_poll(
        np.array(choices),
        np.array(shares),
        records=_or_zeros(records) - _or_zeros(credited),
        ratings=rating(np.array(points, dtype=float), np.array(weights, dtype=float)),
    )


def _or_zeros(records: Sequence[list[float] | None]) -> NDArray[np.float64]:
    table = np.zeros((len(records), RECORD_WIDTH))
    if given := [record for record in records if record]:
        table[list(map(bool, records))] = given
    return table


def credits_of(
    question: Question, voters: Sequence[ledger.Voter], score: PollScore, portion: slice
) -> list[Credit]:
    parts = (score.member_scores, score.choice_points, score.prediction_points)
    rows = zip(
        voters[portion],
        score.points[portion].tolist(),
        np.column_stack([part[portion] for part in parts]).tolist(),
        score.evidence[portion].tolist(),
        strict=True,
    )
    return [
        Credit(voter.user_id, points, float(score.weight), not question.practice, detail, evidence)
        for voter, points, detail, evidence in rows
    ]
