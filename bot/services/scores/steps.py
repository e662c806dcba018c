"""When a leaderboard moves. Between steps nothing changes its order, not even a void."""

from datetime import datetime

from bot.domain.questions import Question, State
from bot.domain.settings import Settings
from bot.domain.standings import Board, Contest
from bot.services.scores.totals import board_of
from bot.store import outbox, results, standings
from bot.store.database import Tx
from scoring import boards
from scoring.boards import LONG_STEP, PODIUM, SHORT_STEP, Step


async def after_question(
    tx: Tx, settings: Settings, question: Question, season: int, now: datetime
) -> None:
    """Move the boards of a question whose credits have all just changed, if a step is due."""
    if season != settings.season or question.practice or not question.kind.traits.contest:
        return
    if question.quiz_id and question.state is State.CLOSING:
        return
    for board in board_of(question, season).with_overall():
        await _step(tx, board, live=question.live)
    await outbox.redraw_board(tx, settings, now)


async def after_quiz(tx: Tx, settings: Settings, asked: list[Question], now: datetime) -> None:
    """A quiz is one step, however many questions it has."""
    for board in {each for q in asked for each in board_of(q, settings.season).with_overall()}:
        await _step(tx, board, live=any(question.live for question in asked), quiz=True)
    await outbox.redraw_board(tx, settings, now)


async def end_season(tx: Tx, settings: Settings) -> None:
    """The final standings count everything, so that the right member is crowned.

    Topics get none: the last few questions on one topic would stand out.
    """
    for contest in Contest:
        board = Board(settings.guild_id, settings.season, contest)
        [fresh] = await standings.freshest(tx, board, 1)
        least = boards.least_at_the_end(fresh, await _with_truth(tx, board, fresh))
        await standings.take_snapshot(tx, board, least, final=True)
        await standings.mark_leaders(tx, board)


async def next_step(tx: Tx, board: Board, *, quiz: bool = False) -> Step:
    fresh = await standings.freshest(tx, board, PODIUM)
    if board.contest is Contest.FORECASTS:  # An order says little about a forecast's figure.
        return Step(SHORT_STEP - fresh[0], SHORT_STEP)
    first = not board.topic and not await standings.has_placed(tx, board, PODIUM)
    with_truth = await _with_truth(tx, board, fresh[0]) if first or quiz else 0
    players = await standings.count_players(tx, board)
    return boards.next_step(fresh, players, with_truth, first=first, quiz=quiz)


async def _with_truth(tx: Tx, board: Board, fresh: int) -> int:
    """How many of the latest split polls have a true answer."""
    if board.contest is Contest.FORECASTS or not 0 < fresh < LONG_STEP:
        return 0
    latest = await results.latest_split(tx, board, fresh)
    return sum(poll.trusted_truth is not None for poll in latest)


async def _step(tx: Tx, board: Board, *, live: bool, quiz: bool = False) -> None:
    to_go, least = await next_step(tx, board, quiz=quiz)
    if to_go <= 0:
        await standings.take_snapshot(tx, board, least)
    if to_go <= 0 or live:
        await standings.mark_leaders(tx, board)
