from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from scoring import expert_panel, panel_accuracy, score_poll
from tests.scoring.polls import chicago


def test_a_panel_is_the_top_of_any_index():
    index = [0, np.nan, 3, 1, 2]
    picks = [expert_panel(*chicago(3, 2), index, size=size).winners for size in (1, 2, 3, 4, 9)]
    assert picks == [(0,), (0, 1), (1,), (0, 1), (0,)]


def test_each_question_has_a_panel_of_those_who_answered_it():
    choices = [[-1, 1, 0, 2], [-1, -1, -1, -1], [0, 1, 1, -1]]
    assert panel_accuracy(choices, [4, 3, 2, 1], [1, 0, 1]) == pytest.approx([1, 1, 4 / 3, 4 / 3])


@pytest.mark.parametrize(
    ("yes", "no", "unrated", "size"), [(7, 5, 0, 5), (7, 5, 2, 5), (7, 5, 3, 0), (20, 4, 0, 0)]
)
def test_the_panel_is_shown_only_with_enough_members_on_both_sides(yes, no, unrated, size):
    ratings = np.arange(yes + no, dtype=float)
    ratings[:unrated] = np.nan
    score = score_poll(*chicago(yes, no), ratings=ratings)
    assert (score.panel, score.panel_size) == ((1,) if size else (), size)


def test_the_tally_and_the_panel_give_no_answer_away():
    ballots = defaultdict(list)
    for choices in product((0, 1), repeat=10):
        score = score_poll(choices, [[0.5, 0.5]] * 10, ratings=np.arange(10))
        ballots[sum(choices), score.panel].append(choices)
    assert any(panel for _, panel in ballots)
    for (votes, _), possible in ballots.items():
        assert votes in (0, 10) or np.ptp(possible, axis=0).all()


@pytest.mark.parametrize(
    ("choices", "ratings", "truths"),
    [
        ([0, 1], [1, 2], [0]),
        ([[0, -2]], [1, 2], [0]),
        ([[0, 1]], [1], [0]),
        ([[0, 1]], [1, 2], [-1]),
    ],
)
def test_bad_arrays_are_refused(choices, ratings, truths):
    with pytest.raises(ValueError, match="must"):
        panel_accuracy(choices, ratings, truths)
