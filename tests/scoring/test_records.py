"""What earlier polls may and may not do to an answer."""

import numpy as np
import pytest

from scoring import RECORD_WIDTH, score_history, score_poll
from scoring.taps import Confidence
from tests.scoring.polls import camps, chicago

PLAIN = (0.7, 0.3)
NOBODY = np.zeros((1, RECORD_WIDTH))


def earned(yes, no, polls=20, **extra):
    """Records from polls that went as expected, in which the last `no` members were right."""
    return polls * score_poll(*camps((yes, PLAIN), (no, PLAIN)), truth=1, **extra).evidence


def test_members_who_were_right_against_the_crowd_overrule_the_verdict():
    poll = camps((7, PLAIN), (3, (0.3, 0.7)))
    assert score_poll(*poll).answer == (0,)
    for records in earned(7, 3), 20 * score_poll(*chicago(7, 3)).evidence:
        score = score_poll(*poll, records=records)
        assert (score.verdict, score.answer) == ((0,), (1,))
        assert score.estimate[1] > 0.7


def test_records_that_set_nobody_apart_overrule_nothing():
    poll = camps((7, PLAIN), (3, PLAIN))
    alike = 30 * score_poll(*camps((10, PLAIN), (0, PLAIN))).evidence
    assert score_poll(*poll, records=alike).estimate == pytest.approx(score_poll(*poll).estimate)


def test_two_against_one_stands_as_a_close_call():
    score = score_poll(*camps((2, (0.6, 0.4)), (1, (0.6, 0.4))))
    assert score.answer == (0,)
    assert 0.5 < score.estimate[0] < 0.55


@pytest.mark.parametrize("crowd", [2, 4, 9])
def test_the_best_member_alone_overturns_nothing(crowd):
    poll = camps((crowd, PLAIN), (1, PLAIN))
    assert score_poll(*poll, records=earned(crowd, 1, 200)).answer == (0,)


def test_two_overturn_a_vote_only_with_records_and_no_joke():
    records = earned(6, 2)
    assert score_poll(*camps((6, PLAIN), (2, PLAIN)), records=records).answer == (1,)
    assert score_poll(*camps((6, (0.99, 0.01)), (2, PLAIN)), records=records).answer == (0,)
    records[-2:] = 0  # The crowd is known to be wrong, but nothing is known of the two.
    assert score_poll(*camps((6, PLAIN), (2, PLAIN)), records=records).answer == (0,)


def test_the_chance_does_not_show_which_of_the_two_best_members_dissented():
    records = earned(7, 1, 30) + earned(6, 2, 10)
    first, second = (
        score_poll([0, 0, 0, 0, 1, 1, *pair], [PLAIN] * 8, records=records).estimate
        for pair in ((0, 1), (1, 0))
    )
    assert first == pytest.approx(second)


def test_one_who_was_shown_the_answer_gains_no_standing_from_it():
    blind = score_poll(*camps((5, PLAIN), (3, PLAIN))).evidence
    told = earned(5, 3, 1, informed=[False] * 7 + [True])
    assert np.array_equal(told[-1], blind[-1])
    assert not np.array_equal(told[-2], blind[-2])


def random_polls(rng, count=40, size=8):
    guesses = rng.random((count, size))
    predictions = np.stack([guesses, 1 - guesses], axis=-1)
    return [(np.arange(size), rng.integers(2, size=size), each) for each in predictions]


@pytest.mark.parametrize("level", Confidence)
def test_always_giving_one_confidence_is_the_same_as_giving_none(level):
    rng = np.random.default_rng(1)
    polls, truths = random_polls(rng), rng.integers(2, size=40).tolist()
    others = rng.integers(4, size=(40, 7))

    def chances(own):
        given = [(*poll, [own, *levels]) for poll, levels in zip(polls, others, strict=True)]
        return np.array([each.estimate for each in score_history(given, 8, truths=truths).polls])

    assert chances(level) == pytest.approx(chances(0))


def test_confidence_counts_as_far_as_it_has_proved_right():
    even = camps((4, (0.5, 0.5)), (4, (0.5, 0.5)))
    sure_first, sure_second = [3] * 4 + [1] * 4, [1] * 4 + [3] * 4

    def chance_after(truths):
        polls = [(range(8), *even, levels) for levels in [sure_first, sure_second] * 10]
        history = score_history([*polls, polls[0]], 8, truths=[*truths * 10, None])
        return history.polls[-1].estimate[0]

    assert chance_after([0, 1]) > chance_after([None, None]) > 0.55
    assert chance_after([1, 0]) == pytest.approx(0.5)


def test_a_server_learns_that_its_surprises_are_wrong():
    def after(truth):
        rng = np.random.default_rng(2)
        polls = [(rng.permutation(20), *chicago(12, 8)) for _ in range(21)]
        easy = [(range(20), *chicago(20, 0))] * 30
        return score_history(easy + polls, 20, truths=[0] * 30 + [truth] * 21).polls[-1]

    assert (after(1).answer, after(0).answer) == ((1,), (0,))


@pytest.mark.parametrize("friends", [3, 4, 5])
@pytest.mark.parametrize("strangers", [1, 4, 18])
@pytest.mark.parametrize("truth", [None, 1])
def test_polls_among_friends_do_nothing_to_a_poll_with_others(friends, strangers, truth):
    staged = 100 * score_poll(*chicago(friends - 2, 2), truth=truth).evidence
    poll = camps((strangers, PLAIN), (2, PLAIN))
    planted = np.concatenate([NOBODY.repeat(strangers, axis=0), staged[-2:]])
    assert score_poll(*poll, records=planted).estimate == pytest.approx(score_poll(*poll).estimate)


def test_a_club_of_five_learns_among_themselves():
    poll = ([4, 0, 3, 1, 2], *camps((3, PLAIN), (2, PLAIN)))
    reseated = (range(5), [0, 1, 1, 0, 0], [PLAIN] * 5)
    history = score_history([poll] * 20 + [reseated], 5, truths=[1] * 20 + [None])
    assert history.polls[-1].answer == (1,)


@pytest.mark.parametrize("others", [[0], [0, 1], [0, 1, 2]])
def test_polls_among_friends_do_nothing_to_a_small_poll_with_a_club_of_regulars(others):
    club = [([0, 1, 2], *camps((3, PLAIN), (0, PLAIN)))] * 20
    staged = [([3, 4, 5, 6, 7], *camps((3, PLAIN), (2, PLAIN)))] * 20
    real = ([*others, 6, 7], *camps((len(others), PLAIN), (2, PLAIN)))
    honest, planted = (
        score_history([*past, real], 8, truths=[1] * len(past) + [None]).polls[-1].estimate
        for past in (club, club + staged)
    )
    assert planted == pytest.approx(honest)


def test_barred_members_have_no_record_and_no_seat_on_the_panel():
    poll, barred = camps((10, PLAIN), (5, PLAIN)), [False] * 10 + [True] * 5
    extra = {"records": earned(10, 5), "ratings": range(15)}
    heard, unheard = score_poll(*poll, **extra), score_poll(*poll, **extra, barred=barred)
    assert (heard.answer, heard.panel) == ((1,), (1,))
    assert (unheard.answer, unheard.panel, unheard.votes.tolist()) == (
        unheard.verdict,
        (0,),
        [10, 5],
    )


def test_barring_all_but_one_does_not_show_how_that_one_voted():
    poll = camps((6, PLAIN), (4, PLAIN))
    first, last = (score_poll(*poll, barred=np.arange(10) != seat).estimate for seat in (0, 9))
    assert first == pytest.approx(last)
