"""Everything that the close of one poll yields."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Floats, Ints, checked, leaders, picked, rescaled

RULE_VERSION = 1
MIN_ANSWERS = 3
RECORD_WIDTH = 10


@dataclass(frozen=True)
class PollScore:
    votes: Ints
    expected: Floats
    bts_scores: Floats
    majority: tuple[int, ...]
    surprisingly_popular: tuple[int, ...]
    bts: tuple[int, ...]
    verdict: tuple[int, ...]
    estimate: Floats
    panel: tuple[int, ...]
    panel_size: int
    member_scores: Floats
    choice_points: Floats
    prediction_points: Floats
    points: Floats
    weight: float
    evidence: Floats


def score_poll(
    choices: ArrayLike,
    predictions: ArrayLike,
    *,
    records: ArrayLike | None = None,
    ratings: ArrayLike | None = None,
) -> PollScore:
    a = checked(choices, predictions)
    n, m = a.count, a.option_count
    votes, shares, logs = a.votes, a.shares, a.log_predictions
    log_shares = np.log(np.where(votes > 0, shares, 1))
    u = (log_shares - logs.mean(0))[a.choices] + (logs - log_shares) @ shares
    scores = u @ a.endorsed / np.where(votes > 0, votes, np.nan)
    surprise = shares - a.predictions.mean(0)
    supported = ((votes == votes.max()) & (votes >= 2)) | ((votes >= 3) & (shares >= 0.2))
    e = max(min(0.5, 3 * m / (n + 3 * m)), 0.05 * m)
    smooth = np.log((1 - e) * a.predictions + e / m)
    g = np.exp((smooth.sum(0) - smooth) / max(n - 1, 1))
    x = (votes - a.endorsed + rescaled(g)) / n
    choice = (np.log(x / g) * a.endorsed).sum(1)
    prediction = 0.25 * (x * (smooth - np.log(x))).sum(1)
    choice, prediction = choice - choice.mean(), prediction - prediction.mean()
    rated = np.full(n, np.nan) if ratings is None else np.asarray(ratings, dtype=np.float64)
    has_panel = (~np.isnan(rated)).sum() >= 10 and np.sort(votes)[-2] >= 5
    panel = a.endorsed[np.argsort(-rated, kind="stable")[:5]].sum(0)
    return PollScore(
        votes=votes.astype(np.int64),
        expected=rescaled(np.exp(logs.mean(0))),
        bts_scores=scores,
        majority=picked(leaders(votes)),
        surprisingly_popular=picked(leaders(surprise)),
        bts=picked(leaders(scores)),
        verdict=picked(leaders(np.where(supported, scores, np.nan))),
        estimate=rescaled((votes + 1) ** 0.75 * np.exp(5 * n / (n + 10) * surprise)),
        panel=picked(leaders(panel)) if has_panel else (),
        panel_size=5 if has_panel else 0,
        member_scores=u,
        choice_points=choice,
        prediction_points=prediction,
        points=choice + prediction,
        weight=1.0,
        evidence=np.zeros((n, RECORD_WIDTH)),
    )
