"""Score every forecaster on resolved questions."""

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Bools, Floats
from scoring.forecasts.community import OthersMedian
from scoring.forecasts.measures import brier_score, gain_over_chance, log_score
from scoring.forecasts.scores import ForecastScores
from scoring.forecasts.table import Questions, Updates
from scoring.forecasts.timeline import Timeline, run_starts, timeline_of

MAX_SAMPLES = 128
"""A forecast that outlasts more changes than this meets the community's median at this many."""

_SAMPLES_A_BLOCK = 2**13  # few enough to stay in the processor's cache


def score_question(
    forecasters: ArrayLike,
    times: ArrayLike,
    probabilities: ArrayLike,
    *,
    outcome: int,
    opened: float,
    scheduled_close: float,
    ended: float,
    min_forecasters: int = 2,
) -> ForecastScores:
    """Score one question from its updates, oldest first. The rows come in order of forecaster.

    Parameters
    ----------
    forecasters : (updates,) int
        Who made each update.
    times : (updates,) float
        In seconds, oldest first.
    probabilities : (updates, options) float
        Fractions that add up to 1.
    outcome : int
        The option that happened, numbered from 0.
    opened, scheduled_close, ended : float
        In seconds, as in `Questions`.
    min_forecasters : int
        The fewest standing forecasts at which anyone is compared.

    Returns
    -------
    ForecastScores
        A row for each question and forecaster.

    Examples
    --------
    Here 80% meets 40% for the second half of a question:

    >>> scores = score_question(
    ...     [1, 2], [0, 50], [[0.8, 0.2], [0.4, 0.6]],
    ...     outcome=0, opened=0, scheduled_close=100, ended=100,
    ... )
    >>> scores.peer.round(2).tolist(), scores.coverage.tolist()
    ([34.66, -34.66], [1.0, 0.5])
    """
    question = Questions.one(outcome, opened, scheduled_close, ended)
    updates = Updates.of(forecasters, times, probabilities)
    return score_questions(question, updates, min_forecasters=min_forecasters)


def score_questions(
    questions: Questions, updates: Updates, *, min_forecasters: int = 2
) -> ForecastScores:
    """Score many questions at once. The rows come in order of question, then of forecaster.

    A question with no times or no known end has no time-averaged scores, and its peer score is
    that of the final forecasts, with a coverage of 1.

    Parameters
    ----------
    questions : Questions
    updates : Updates
    min_forecasters : int
        The fewest standing forecasts at which anyone is compared.

    Returns
    -------
    ForecastScores
        A row for each question and forecaster.
    """
    option_count = updates.probabilities.shape[1]
    if not np.isin(questions.outcomes, range(option_count)).all():
        raise ValueError(f"an outcome must be an option, from 0 to {option_count - 1}")
    timeline = timeline_of(updates, questions.ended)
    if not len(timeline.rows):
        return ForecastScores.from_rows([])
    own = timeline.updates.probabilities
    logs = log_score(own[np.arange(len(own)), questions.outcomes[timeline.updates.questions]])
    par = timeline.crowd_means(logs)
    return score_timeline(timeline, questions, min_forecasters, own=own, logs=logs, par=par)


def score_timeline(
    timeline: Timeline,
    questions: Questions,
    min_forecasters: int,
    *,
    own: Floats,
    logs: Floats,
    par: Floats,
) -> ForecastScores:
    """Score the updates' `own` forecasts against the community that the timeline holds.

    The peer score is 100 N / (N - 1) (log - par) over time, with one of `logs` for each update
    and a `par` for each period. A published community leaves nobody out, so has no such factor.
    """
    updates, starts, stops = timeline.updates, timeline.starts, timeline.stops
    first = np.flatnonzero(timeline.is_first)
    last = np.append(first[1:], len(starts)) - 1
    outcomes = questions.outcomes[updates.questions]
    given = own[np.arange(len(own)), outcomes]

    def per_forecaster(per_update: Floats) -> Floats:
        return np.add.reduceat(per_update, first)

    own_crowd = ~np.isin(timeline.period_questions, updates.questions[updates.published])
    others = np.maximum(timeline.crowd_sizes - own_crowd, 0)
    compared = others >= np.where(own_crowd, max(min_forecasters - 1, 1), 1)
    has_rivals = np.bincount(timeline.period_questions, compared)[updates.questions[first]] > 0

    lengths, is_timed = _period_lengths(timeline, questions)
    shared, timed = lengths * compared, is_timed[updates.questions]
    stood, stood_shared = timeline.while_standing(lengths), timeline.while_standing(shared)
    was_compared = np.where(per_forecaster(stood_shared * timed) > 0, 1, np.nan)
    weights = 100 * shared * timeline.crowd_sizes / np.maximum(others, 1)
    peer = logs * timeline.while_standing(weights) - timeline.while_standing(weights * par)

    community = OthersMedian(timeline, outcomes)
    gain = stood_shared * gain_over_chance(given, own.shape[1])
    community_gain = _timed_community_gain(timeline, community, shared)
    # A first forecast may be replaced in the same instant; its successor is the one to leave out.
    lasting = np.flatnonzero(stops > starts)
    opening = lasting[np.searchsorted(lasting, first)]
    began, ended = starts[first], stops[last] - 1

    scores = ForecastScores(
        forecasters=updates.forecasters[first],
        outcomes=outcomes[first],
        peer=per_forecaster(peer),
        coverage=per_forecaster(stood) * has_rivals,
        stood=per_forecaster(stood * timed),
        timed_log=per_forecaster(stood * timed * log_score(given)),
        timed_brier=per_forecaster(stood * timed * brier_score(outcomes, own)),
        timed_gain=per_forecaster(gain) * was_compared,
        timed_community_gain=per_forecaster(community_gain) * was_compared,
        initial_community=np.where(compared[began], community.at(opening, began), np.nan),
        final_community=np.where(compared[ended], community.at(last, ended), np.nan),
        initial=own[first],
        final=own[last],
    )
    return scores[~updates.published[first]]


def _period_lengths(timeline: Timeline, questions: Questions) -> tuple[Floats, Bools]:
    """Each period's share of its question's scheduled length, and which questions are timed."""
    asked, times = timeline.period_questions, timeline.period_times
    earliest = np.full(len(questions.ended), np.nan)
    np.fmin.at(earliest, asked, np.where(np.isfinite(times), times, np.nan))
    is_timed = ~np.isnan(earliest + questions.ended)
    opened = np.where(np.isnan(questions.opened), earliest, questions.opened)
    scheduled = questions.scheduled_close
    close = np.where(np.isnan(scheduled), questions.ended, scheduled)

    is_last = np.roll(run_starts(asked), -1)
    ends = np.where(is_last, np.inf, np.roll(times, -1))
    ends = np.minimum(ends, np.minimum(close, questions.ended)[asked])
    seconds = (ends - np.maximum(times, opened[asked])).clip(0)
    shares = seconds / np.where(close > opened, close - opened, np.inf)[asked]
    return np.where(is_timed[asked], shares, is_last), is_timed


def _timed_community_gain(timeline: Timeline, community: OthersMedian, lengths: Floats) -> Floats:
    """For each update, the others' gain over chance, summed over the time that it stood.

    Meeting every update with every period is quadratic. So an update's periods are split into at
    most MAX_SAMPLES runs, and each run takes the figure at its middle in time.
    """
    option_count = timeline.updates.probabilities.shape[1]
    elapsed = np.append(0, lengths.cumsum())
    spans = timeline.stops - timeline.starts
    runs = np.minimum(spans, MAX_SAMPLES)
    gains = np.zeros(len(spans))
    for block in np.array_split(np.arange(len(spans)), 1 + runs.sum() // _SAMPLES_A_BLOCK):
        rows = block.repeat(runs[block])
        run = np.arange(len(rows)) - np.searchsorted(rows, rows)
        start, stop = timeline.starts[rows] + spans[rows] * np.stack([run, run + 1]) // runs[rows]
        middle = np.searchsorted(elapsed, (elapsed[start] + elapsed[stop]) / 2) - 1
        gain = gain_over_chance(community.at(rows, middle.clip(start, stop - 1)), option_count)
        np.add.at(gains, rows, (elapsed[stop] - elapsed[start]) * gain)
    return gains
