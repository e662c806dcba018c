from math import comb

import numpy as np
import pytest

from scoring.forecasts import (
    ForecastScores,
    calibration,
    ranking,
    score_question,
    skill_score,
    track_record,
)
from scoring.forecasts.intervals import ratio_of_sums

ME, SPAN = 0, {"opened": 0, "scheduled_close": 100, "ended": 100}


def play(strategy, *, options=2, questions=60, crowd_knows=True):
    """My record, when I answer each move of a crowd of four with `strategy(their median)`."""
    rng, rows = np.random.default_rng(0), []
    for _ in range(questions):
        outcome, standing, updates = rng.integers(options), {}, []
        for time in range(0, 80, 10):
            who = 1 + time // 10 % 4
            standing[who] = rng.dirichlet(2 + 4 * crowd_knows * np.eye(options)[outcome])
            median = np.median(list(standing.values()), axis=0)
            updates += [(who, time, standing[who]), (ME, time, strategy(median / median.sum()))]
        rows += score_question(*zip(*updates, strict=True), outcome=outcome, **SPAN).to_rows()[:1]
    return track_record(ForecastScores.from_rows(rows))


def skills(record):
    forms = record.initial, record.final, record.time_averaged
    return [form.skill and form.skill.value for form in forms]


@pytest.mark.parametrize("options", [2, 5])
def test_an_even_split_has_skill_0(options):
    assert skills(play(lambda _: np.full(options, 1 / options), options=options)) == [0, 0, 0]


@pytest.mark.parametrize("options", [2, 5])
def test_copying_the_community_has_skill_1(options):
    assert skills(play(lambda median: median, options=options)) == pytest.approx([1, 1, 1])


def test_there_is_no_skill_against_a_community_no_better_than_chance():
    record = play(lambda median: median, crowd_knows=False)
    assert record.final.compared == 60
    assert skills(record) == [None] * 3


def test_a_community_only_luckily_ahead_of_chance_gives_no_skill():
    assert skill_score([0.1] * 20, [0.5, -0.45] * 10) is None


def test_a_short_record_has_scores_but_no_intervals_or_skill():
    record = play(lambda median: median, questions=9)
    assert 0 < record.final.brier.value < 0.25
    assert (record.final.brier.interval, record.peer.interval, record.information) == (None,) * 3
    assert skills(record) == [None] * 3


def test_an_empty_record_has_nothing():
    record = track_record(ForecastScores.from_rows([]))
    assert (record.questions, record.final.brier, record.rating) == (0, None, 0)


def test_the_interval_of_a_mean_is_students():
    assert ratio_of_sums(np.arange(10), 1).interval == pytest.approx((2.334, 6.666), abs=0.002)


def test_intervals_cover_the_true_ratio():
    rng = np.random.default_rng(0)
    bottoms = rng.normal(0.3, 0.4, (1000, 60))
    tops = 0.5 * bottoms + rng.normal(0, 0.3, bottoms.shape)
    intervals = [ratio_of_sums(*pair).interval for pair in zip(tops, bottoms, strict=True)]
    assert np.mean([low < 0.5 < high for low, high in filter(None, intervals)]) == (
        pytest.approx(0.95, abs=0.02)
    )


@pytest.mark.parametrize("questions", [10, 30])
def test_a_short_records_intervals_allow_for_the_miss_that_it_has_yet_to_make(questions):
    """Whoever says 90% and is right 9 times in 10 often has a short record with no miss at all."""
    hit, miss = (
        score_question([ME], [0], [[0.9, 0.1]], outcome=outcome, **SPAN).to_rows()
        for outcome in (0, 1)
    )
    truths, held = (0.09, 0.9 * np.log(0.9) + 0.1 * np.log(0.1)), np.zeros(2)
    for misses in range(questions + 1):
        rows = miss * misses + hit * (questions - misses)
        final = track_record(ForecastScores.from_rows(rows)).final
        chance = comb(questions, misses) * 0.1**misses * 0.9 ** (questions - misses)
        for place, (low, high) in enumerate([final.brier.interval, final.log.interval]):
            held[place] += chance * (low <= truths[place] <= high)
    assert held.min() >= 0.95


def test_every_whole_percentage_falls_in_its_own_tenth():
    chances = 1 - np.arange(101) / 100  # with the rounding errors of a subtraction
    assert [each.count for each in calibration([1] * 101, chances)] == [10] * 9 + [11]


def test_calibration_counts_yes_once_and_other_options_each():
    parts = [
        score_question([ME], [0], [shares], outcome=0, **SPAN)
        for shares in ([0.95, 0.05], [0.55, 0.25, 0.2])
    ]
    bins = track_record(ForecastScores.joined(parts)).final_calibration
    assert [(b.low, b.count, b.observed.value) for b in bins if b.count] == [
        (0.2, 2, 0),
        (0.5, 1, 1),
        (0.9, 1, 1),
    ]


def test_luck_easy_questions_and_last_minutes_do_not_top_the_ranking():
    steady, lucky, easy, late, alone, crowd = range(6)

    def question(*updates):
        who, times, chances = zip(*updates, strict=True)
        return score_question(who, times, [[p, 1 - p] for p in chances], outcome=0, **SPAN)

    parts = [
        *[question((crowd, 0, 0.6), (steady, 0, 0.7), (late, 99, 0.99))] * 20,
        *[question((crowd, 0, 0.98), (easy, 0, 0.99))] * 100,
        question((crowd, 0, 0.2), (lucky, 0, 0.99)),
        question((alone, 0, 0.99)),
    ]
    order = [standing.forecaster for standing in ranking(ForecastScores.joined(parts))]
    assert (order[0], order[-2:]) == (steady, [crowd, alone])
