"""One forecaster's track record, and the ranking of many."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Floats
from scoring.forecasts.calibration import CalibrationBin, calibration
from scoring.forecasts.information import Information, information
from scoring.forecasts.intervals import Figure, ratio_of_sums
from scoring.forecasts.measures import (
    brier_score,
    forecast_rating,
    gain_over_chance,
    log_score,
    peer_score,
)
from scoring.forecasts.scores import ForecastScores
from scoring.forecasts.timeline import run_starts

_WORST_LOG, _BEST_LOG = log_score([0, 1]).tolist()
# Every interval allows for one question more, on which the outcome was given only this chance
# and the community said 50%.
_UPSET = 0.1
_UPSET_BRIER, _UPSET_LOG = (1 - _UPSET) ** 2, float(log_score(_UPSET))
_UPSET_GAIN, _UPSET_PEER = float(gain_over_chance(_UPSET, 2)), float(peer_score(_UPSET, 0.5))


@dataclass(frozen=True)
class Accuracy:
    """Scores for one form of a record: its initial, final or time-averaged forecasts.

    `compared` counts the questions that had a community, which are the only ones in `skill`.
    """

    questions: int
    compared: int
    brier: Figure | None
    log: Figure | None
    skill: Figure | None


@dataclass(frozen=True)
class TrackRecord:
    """Everything about one forecaster. What the record cannot support is None."""

    initial: Accuracy
    final: Accuracy
    time_averaged: Accuracy
    peer: Figure | None
    """The mean peer score, weighted by time."""
    coverage: float
    rating: float
    information: Information | None
    """From final forecasts on questions with two options."""
    initial_calibration: tuple[CalibrationBin, ...]
    final_calibration: tuple[CalibrationBin, ...]
    even_brier: float
    even_log: float
    """What an even split over the options would have scored on the same questions."""

    @property
    def questions(self) -> int:
        return self.final.questions


@dataclass(frozen=True)
class Standing:
    """One line of a ranking."""

    forecaster: int
    rating: float
    coverage: float
    final: Accuracy


def skill_score(gains: ArrayLike, community_gains: ArrayLike, weight: float = 1) -> Figure | None:
    """Σ own gain over chance / Σ the community's: 0 for an even split, 1 for copying the crowd.

    It means nothing unless the community clearly beat chance, so it is None unless that sum is
    above 0 with 95% confidence, over ten questions or more.

    Parameters
    ----------
    gains, community_gains : (questions,) float
        From `gain_over_chance`, on the same questions.
    weight : float
        If the gains are weighted by time, the mean weight.

    Returns
    -------
    Figure or None
        The value and its 95% interval.

    Examples
    --------
    >>> crowd = gain_over_chance([0.8] * 10, 2)
    >>> round(skill_score(gain_over_chance([0.7] * 10, 2), crowd).value, 2)
    0.72
    """
    skill = ratio_of_sums(gains, community_gains, (_UPSET_GAIN * weight, 0))
    return skill if skill and skill.interval else None


def track_record(scores: ForecastScores) -> TrackRecord:
    """The record of the forecaster whose rows these are.

    Parameters
    ----------
    scores : ForecastScores
        A row for each question, such as `scores[scores.forecasters == 1]`.

    Returns
    -------
    TrackRecord
    """
    rated, yes_no = scores.coverage > 0, scores.option_counts == 2
    coverage = float(scores.coverage.sum())
    usual = coverage / max(rated.sum(), 1)
    even = 1 / scores.option_counts if len(scores) else np.array([0.5])
    return TrackRecord(
        initial=_spot_accuracy(scores, scores.initial, scores.initial_community),
        final=_spot_accuracy(scores, scores.final, scores.final_community),
        time_averaged=_timed_accuracy(scores[scores.stood > 0]),
        peer=ratio_of_sums(
            scores.peer[rated], scores.coverage[rated], (_UPSET_PEER * usual, usual)
        ),
        coverage=coverage,
        rating=forecast_rating(float(scores.peer.sum()), coverage),
        information=information(scores.outcomes[yes_no] == 0, scores.final[yes_no, 0]),
        initial_calibration=_calibration(scores, scores.initial),
        final_calibration=_calibration(scores, scores.final),
        even_brier=float((1 - even).mean() / 2),
        even_log=float(np.log(even).mean()),
    )


def ranking(scores: ForecastScores) -> list[Standing]:
    """Every forecaster, best rating first. Those who were never compared come last.

    Parameters
    ----------
    scores : ForecastScores
        Any forecasters' rows, on any questions.

    Returns
    -------
    (forecasters,) list of Standing
    """
    scores = scores[np.argsort(scores.forecasters, kind="stable")]
    standings = []
    for start, stop in pairwise([*np.flatnonzero(run_starts(scores.forecasters)), len(scores)]):
        own = scores[start:stop]
        coverage = float(own.coverage.sum())
        rating = forecast_rating(float(own.peer.sum()), coverage)
        final = _spot_accuracy(own, own.final, own.final_community)
        standings.append(Standing(int(own.forecasters[0]), rating, coverage, final))
    return sorted(standings, key=lambda each: (not each.coverage, -round(each.rating, 9)))


def _spot_accuracy(scores: ForecastScores, forecasts: Floats, community: Floats) -> Accuracy:
    given = forecasts[np.arange(len(scores)), scores.outcomes]
    briers, weights = brier_score(scores.outcomes, forecasts), np.ones(len(scores))
    gains = (gain_over_chance(each, scores.option_counts) for each in (given, community))
    return _accuracy(weights, briers, log_score(given), *gains)


def _timed_accuracy(scores: ForecastScores) -> Accuracy:
    gains = scores.timed_gain, scores.timed_community_gain
    return _accuracy(scores.stood, scores.timed_brier, scores.timed_log, *gains)


def _accuracy(
    weights: Floats, briers: Floats, logs: Floats, gains: Floats, community_gains: Floats
) -> Accuracy:
    compared = ~np.isnan(community_gains)
    weight = weights.sum() / max(len(weights), 1)
    brier = ratio_of_sums(briers, weights, (_UPSET_BRIER * weight, weight))
    log = ratio_of_sums(logs, weights, (_UPSET_LOG * weight, weight))
    return Accuracy(
        questions=len(weights),
        compared=int(compared.sum()),
        brier=brier and brier.within(0, 1),
        log=log and log.within(_WORST_LOG, _BEST_LOG),
        skill=skill_score(gains[compared], community_gains[compared], weight),
    )


def _calibration(scores: ForecastScores, forecasts: Floats) -> tuple[CalibrationBin, ...]:
    """Each option is a claim of its own, except No, which only repeats Yes."""
    claims = ~np.isnan(forecasts)
    claims[scores.option_counts == 2, 1] = False
    happened = np.arange(forecasts.shape[1]) == scores.outcomes[:, np.newaxis]
    return calibration(happened[claims], forecasts[claims])
