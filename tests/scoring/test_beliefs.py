import numpy as np
import pytest

from scoring import belief_model, random_model, simulate_answers, simulate_poll, truth_serum
from scoring.beliefs import favours_own_answer
from tests.scoring.polls import CHICAGO, camps


def ideal_poll(model, truth, size=20_000):
    votes = (size * model.signals[:, truth]).round().astype(int)
    return camps(*zip(votes, model.metaknowledge.T, strict=True))


def mild_model(options, rng):
    """A truth-sensitive model of no special form, whose predictions need no clipping."""
    while True:
        signals = (rng.random((options, 1)) + 0.5) * (0.7 + 0.3 * rng.random((options, options)))
        signals += np.diag(rng.uniform(0.4, 0.9, options))
        prior, signals = rng.dirichlet(np.full(options, 100)), signals / signals.sum(axis=0)
        if favours_own_answer(prior, signals) and belief_model(prior, signals).truth_sensitive:
            return belief_model(prior, signals)


@pytest.mark.parametrize("options", range(2, 11))
def test_the_theorem(options):
    rng = np.random.default_rng(options)
    model = mild_model(options, rng)
    for truth in range(options):
        pick = truth_serum(*ideal_poll(model, truth))
        assert np.ptp(pick.scores - np.log(model.beliefs[truth])) < 0.01
        assert pick.winners == (truth,)


@pytest.mark.parametrize("options", range(2, 11))
def test_a_large_group_finds_the_truth_against_its_majority(options):
    poll = simulate_poll(options, 5_000, np.random.default_rng(options), misleading=True, noise=0)
    assert np.bincount(poll.choices).argmax() != poll.truth
    assert truth_serum(poll.choices, poll.predictions).winners == (poll.truth,)


def test_without_truth_sensitivity_it_fails():
    joint = np.array([[0.36, 0.40, 0.05], [0.33, 0.55, 0.05], [0.31, 0.05, 0.90]]) / 3
    model = belief_model(joint.sum(axis=1), joint.T / joint.sum(axis=1))
    assert not model.truth_sensitive
    assert truth_serum(*ideal_poll(model, 0)).winners == (1,)


def test_random_models_are_truth_sensitive():
    rng = np.random.default_rng(0)
    assert all(random_model(options, rng).truth_sensitive for options in [*range(2, 11)] * 10)


def test_respondents_follow_the_model_with_the_stated_noise():
    poll = simulate_answers(CHICAGO, 1, 50_000, np.random.default_rng(0), noise=0.2)
    said_no = poll.predictions[poll.choices == 1, 0]
    assert poll.choices.mean() == pytest.approx(0.4, abs=0.01)
    assert said_no.mean() == pytest.approx(0.69545, abs=0.005)
    assert said_no.std() == pytest.approx(0.2 * np.sqrt(0.69545 * 0.30455), rel=0.03)


def test_skill_makes_experts():
    skill = np.repeat([0, 1], 10_000)
    poll = simulate_answers(CHICAGO, 1, len(skill), np.random.default_rng(0), skill=skill)
    assert poll.choices.reshape(2, -1).mean(axis=1) == pytest.approx([0.05, 0.75], abs=0.02)


def test_a_plain_question_has_a_right_majority():
    rng = np.random.default_rng(0)
    polls = [simulate_poll(4, 2_000, rng, misleading=False) for _ in range(20)]
    assert all(np.bincount(poll.choices).argmax() == poll.truth for poll in polls)


@pytest.mark.parametrize(
    ("prior", "signals", "message"),
    [
        ([1], [[1]], "two or more"),
        ([0.5, 0.5], np.eye(3), "m × m"),
        ([0.5, 0.6], np.eye(2), "prior must"),
        ([0.5, 0.5], [[0.9, 0.1], [0.4, 0.6]], "each column"),
        ([0.99, 0.01], CHICAGO.signals, "own answer"),
    ],
)
def test_bad_models_are_named(prior, signals, message):
    with pytest.raises(ValueError, match=message):
        belief_model(prior, signals)


@pytest.mark.parametrize(
    ("options", "respondents", "extra"),
    [
        (1, 5, {}),
        (2, 0, {}),
        (2, 2, {"skill": [0.5]}),
        (2, 1, {"skill": [2]}),
        (2, 5, {"noise": 1}),
    ],
)
def test_bad_simulations_are_refused(options, respondents, extra):
    with pytest.raises(ValueError, match=r"needs|must"):
        simulate_poll(options, respondents, np.random.default_rng(0), **extra)
