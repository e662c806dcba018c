import math

import numpy as np
import pytest

from scoring import majority, score_poll, surprisingly_popular, truth_serum
from tests.scoring.polls import awkward_poll, camps, chicago

EVEN = [[0.5, 0.5]] * 2


@pytest.mark.parametrize(
    ("yes", "no", "scores", "winner"),
    [(60, 40, [-0.5723, 0.8584], 1), (95, 5, [0.0554, -1.0528], 0)],
)
def test_the_worked_example(yes, no, scores, winner):
    pick = truth_serum(*chicago(yes, no))
    assert pick.scores == pytest.approx(scores, abs=5e-5)
    assert pick.winners == surprisingly_popular(*chicago(yes, no)).winners == (winner,)
    assert majority(*chicago(yes, no)).winners == (0,)


def four_steps(choices, predictions):
    clipped = [[min(max(share, 0.01), 0.99) for share in row] for row in predictions]
    rows = [[share / sum(row) for share in row] for row in clipped]
    shares = {option: choices.count(option) / len(choices) for option in choices}
    means = {option: math.prod(row[option] for row in rows) ** (1 / len(rows)) for option in shares}
    return [
        math.log(shares[choice] / means[choice])
        + sum(share * math.log(row[option] / share) for option, share in shares.items())
        for choice, row in zip(choices, rows, strict=True)
    ]


def test_scores_follow_the_four_steps_and_add_up_to_zero():
    rng = np.random.default_rng(0)
    for _ in range(100):
        choices, predictions = awkward_poll(rng)
        pick = truth_serum(choices, predictions)
        expected = np.array(four_steps(choices.tolist(), predictions.tolist()))
        assert pick.member_scores == pytest.approx(expected, abs=1e-9)
        assert pick.member_scores.sum() == pytest.approx(0, abs=1e-9)
        for option, score in enumerate(pick.scores):
            own = expected[choices == option]
            assert score == pytest.approx(own.mean() if own.size else np.nan, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize("method", [majority, surprisingly_popular, truth_serum])
def test_a_mirrored_poll_is_a_tie(method):
    assert method(*camps((3, [0.7, 0.3]), (3, [0.3, 0.7]))).winners == (0, 1)


def test_surprisingly_popular_does_not_clip():
    assert surprisingly_popular([0, 0], [[1, 0], [1, 0]]).scores.tolist() == [0, 0]


@pytest.mark.parametrize("method", [majority, surprisingly_popular, truth_serum, score_poll])
@pytest.mark.parametrize(
    ("choices", "predictions", "message"),
    [
        ([], [], "one option number a respondent"),
        ([[0, 1]], EVEN, "one option number a respondent"),
        ([0.0, 1.0], EVEN, "whole numbers"),
        (["yes", "no"], EVEN, "whole numbers"),
        ([0, 2], EVEN, "from 0 to 1"),
        ([0, -1], EVEN, "from 0 to 1"),
        ([0, 1, 1], EVEN, "a row for each of the 3"),
        ([0, 0], [[1], [1]], "two or more options"),
        ([0, 1], [0.5, 0.5], "a row for each"),
        ([0, 1], [[60, 40]] * 2, "0.6 for 60%"),
        ([0, 1], [[np.nan, 0.5]] * 2, "fractions"),
        ([0, 1], [[-0.1, 1]] * 2, "fractions"),
        ([0, 1], [[0.2, 0.2]] * 2, "add up to 1"),
    ],
)
def test_bad_arrays_are_named(method, choices, predictions, message):
    with pytest.raises(ValueError, match=message):
        method(choices, predictions)
