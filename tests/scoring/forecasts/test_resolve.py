import json
from itertools import pairwise

import numpy as np
import pytest

from scoring.forecasts import (
    ForecastScores,
    Questions,
    Updates,
    community_path,
    score_question,
    score_questions,
    track_record,
)

SPAN = {"opened": 0, "scheduled_close": 100, "ended": 100}


def yes_no(*chances):
    return [[p, 1 - p] for p in chances]


def random_updates(rng, *, people, rows, options, moments=120):
    shares = rng.multinomial(20, rng.dirichlet(np.ones(options)), rows) / 20
    return rng.integers(-2, people - 2, rows), np.sort(rng.integers(0, moments, rows)), shares


def standing(updates, moment):
    return {who: shares for who, time, shares in zip(*updates, strict=True) if time <= moment}


def median(forecasts):
    medians = np.median(forecasts, axis=0) + 1e-12
    return medians / medians.sum()


def ln(p):
    return np.log(np.clip(p, 0.01, 0.99))


def by_definition(updates, who, *, outcome, ended, length, least):
    """One forecaster's scores, worked out a moment at a time."""

    def others(moment):
        now = standing(updates, moment)
        return [p for other, p in now.items() if other != who] if len(now) >= least else []

    def community(moment):
        return median(others(moment))[outcome] if others(moment) else np.nan

    chance = np.log(updates[2].shape[1])
    joined = updates[1][updates[0] == who][0]
    sums = dict.fromkeys(["stood", "timed_log", "peer", "timed_gain", "timed_community_gain"], 0)
    for start, stop in pairwise(sorted({ended, *(t for t in updates[1] if joined <= t < ended)})):
        weight, own = (stop - start) / length, ln(standing(updates, start)[who][outcome])
        sums["stood"] += weight
        sums["timed_log"] += weight * own
        if rest := others(start):
            sums["peer"] += weight * 100 * (own - np.mean([ln(p[outcome]) for p in rest]))
            sums["timed_gain"] += weight * (own + chance)
            sums["timed_community_gain"] += weight * (ln(community(start)) + chance)
    return sums, community(joined), community(ended)


@pytest.mark.parametrize("seed", range(40))
def test_scores_match_their_definitions(seed):
    rng = np.random.default_rng(seed)
    options, least = rng.choice([2, 2, 3, 10]), rng.choice([2, 3])
    updates = random_updates(rng, people=rng.integers(1, 9), rows=25, options=options)
    outcome, ended = rng.integers(options), rng.choice([60, 100])
    scores = score_question(
        *updates, outcome=outcome, **SPAN | {"ended": ended}, min_forecasters=least
    )
    assert scores.forecasters.tolist() == sorted(standing(updates, ended))
    assert scores.peer.sum() == pytest.approx(0, abs=1e-9)
    for row, who in enumerate(scores.forecasters):
        sums, initial, final = by_definition(
            updates, who, outcome=outcome, ended=ended, length=100, least=least
        )
        assert {name: np.nan_to_num(getattr(scores, name)[row]) for name in sums} == (
            pytest.approx(sums, abs=1e-9)
        )
        assert [scores.initial_community[row], scores.final_community[row]] == pytest.approx(
            [initial, final], abs=1e-9, nan_ok=True
        )
        assert scores.final[row].tolist() == standing(updates, ended)[who].tolist()


def test_a_busy_question_is_sampled_closely(monkeypatch):
    rng = np.random.default_rng(0)
    updates = random_updates(rng, people=600, rows=1000, options=2, moments=10**6)
    span = {"opened": 0, "scheduled_close": 10**6, "ended": 10**6}
    sampled = score_question(*updates, outcome=0, **span)
    monkeypatch.setattr("scoring.forecasts.resolve.MAX_SAMPLES", 1000)
    exact = score_question(*updates, outcome=0, **span)
    assert sampled.timed_community_gain == pytest.approx(exact.timed_community_gain, abs=0.002)


def test_questions_scored_together_score_as_they_do_apart():
    rng = np.random.default_rng(1)
    each = [random_updates(rng, people=5, rows=12, options=3) for _ in range(20)]
    outcomes = rng.integers(3, size=20)
    people, times, shares = (np.concatenate(column) for column in zip(*each, strict=True))
    together = score_questions(
        Questions(outcomes, np.zeros(20), np.full(20, 100.0), np.full(20, 100.0)),
        Updates(
            np.arange(240) // 12, people, times, shares, np.full(240, np.nan), np.zeros(240, bool)
        ),
    )
    apart = ForecastScores.joined(
        [score_question(*one, outcome=k, **SPAN) for one, k in zip(each, outcomes, strict=True)]
    )
    for name, column in vars(apart).items():
        np.testing.assert_allclose(getattr(together, name), column, atol=1e-9, err_msg=name)


def test_a_lone_forecaster_is_scored_but_not_compared():
    record = track_record(score_question([7], [0], yes_no(0.8), outcome=0, **SPAN))
    assert record.final.brier.value == record.time_averaged.brier.value == pytest.approx(0.04)
    assert (record.final.compared, record.peer, record.coverage, record.rating) == (0, None, 0, 0)


def test_nothing_shows_what_the_other_said_while_only_two_stood():
    def first_members_row(early):
        updates = [1, 2, 2, 3], [0, 10, 40, 50], yes_no(0.6, early, 0.7, 0.2)
        return score_question(*updates, outcome=0, **SPAN, min_forecasters=3).to_rows()[0]

    assert first_members_row(0.05) == first_members_row(0.95)


@pytest.mark.parametrize(("close", "ended"), [(100, 0), (0, 0), (100, 5), (100, -1)])
def test_an_instant_end_leaves_finite_scores(close, ended):
    updates = [1, 2, 3], [0, 0, max(ended, 0)], yes_no(0.6, 0.7, 1)
    scores = score_question(*updates, outcome=1, opened=0, scheduled_close=close, ended=ended)
    assert len(scores) == (3 if ended >= 0 else 0)
    assert np.isfinite([scores.peer, scores.coverage, scores.final_community]).all()
    assert "nan" not in repr(track_record(scores))


def test_stored_rows_keep_their_layout():
    scores = score_question([1, 2, 1], [0, 0, 50], yes_no(0.8, 0.4, 0.4), outcome=0, **SPAN)
    assert scores.to_rows()[0] == pytest.approx(
        [0, 34.6574, 1, 1, -0.5697, 0.2, 0.1234, -0.2231, 0.4, 0.4, 0.8, 0.2, 0.4, 0.6], abs=1e-4
    )


def test_stored_rows_of_mixed_questions_come_back():
    rng = np.random.default_rng(2)
    parts = [
        score_question(*random_updates(rng, people=3, rows=5, options=k), outcome=1, **SPAN)
        for k in (2, 10, 3, 2)
    ]
    stored = json.dumps([row for part in parts for row in part.to_rows()], allow_nan=False)
    back, whole = ForecastScores.from_rows(json.loads(stored)), ForecastScores.joined(parts)
    for name in vars(whole).keys() - {"forecasters"}:
        np.testing.assert_allclose(getattr(back, name), getattr(whole, name), rtol=1e-8)


@pytest.mark.parametrize(
    ("shares", "outcome"),
    [([[0.5, 0.6]], 0), ([[1.5, -0.5]], 0), ([[np.nan, 1]], 0), ([0.5], 0), ([[0.5, 0.5]], 2)],
)
def test_bad_input_is_rejected(shares, outcome):
    with pytest.raises(ValueError, match=r"probabilities|outcome"):
        score_question([1], [0], shares, outcome=outcome, **SPAN)


@pytest.mark.parametrize("seed", range(10))
def test_the_path_is_the_quartiles_of_the_standing_forecasts(seed):
    updates = random_updates(np.random.default_rng(seed), people=9, rows=30, options=2)
    path = community_path(*updates, opened=0, ended=100)
    assert (path.times[0], path.times[-1]) == (0, 100)
    for step, moment in enumerate(path.times):
        now = list(standing(updates, moment).values())
        expected = np.percentile(now, [25, 50, 75], axis=0) if len(now) >= 3 else np.nan
        found = [path.low[step], path.median[step], path.high[step]]
        np.testing.assert_allclose(found, expected, atol=1e-9)


def test_a_long_path_is_thinned_and_ends_on_the_final_figure():
    rng = np.random.default_rng(3)
    updates = random_updates(rng, people=50, rows=3000, options=4, moments=10**6)
    ended = updates[1][-1]
    path = community_path(*updates, opened=0, ended=ended)
    assert len(path.times) <= 200
    assert path.median[-1] == pytest.approx(median(list(standing(updates, ended).values())))


def test_a_question_without_forecasts_has_no_scores_and_a_blank_path():
    nothing = [], [], np.empty((0, 3))
    assert score_question(*nothing, outcome=0, **SPAN).to_rows() == []
    assert np.isnan(community_path(*nothing, opened=0, ended=0).median).tolist() == [[True] * 3]
