import numpy as np
import pytest

from scoring.forecasts import information


def entropy(p):
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@pytest.mark.parametrize("questions", [20, 200, 2000])
def test_a_coin_flipper_has_about_no_information(questions):
    rng = np.random.default_rng(questions)
    found = [information(rng.random(questions) < 0.4, rng.random(questions)) for _ in range(300)]
    for term in "total", "direction", "extremity":
        figures = [getattr(each, term) for each in found]
        # Left uncorrected, the total would average more than 2 / questions.
        assert np.mean([f.value for f in figures]) == pytest.approx(0, abs=0.5 / questions)
        assert np.mean([f.interval[0] <= 0 <= f.interval[1] for f in figures]) > 0.95


@pytest.mark.parametrize("seed", range(20))
def test_the_terms_add_up(seed):
    rng = np.random.default_rng(seed)
    chances = rng.random(rng.integers(20, 500)).round(1)
    bits = information(rng.random(len(chances)) < chances, chances)
    assert bits.direction.value + bits.extremity.value == pytest.approx(bits.total.value)


def test_how_bold_a_forecaster_is_does_not_change_their_information():
    rng = np.random.default_rng(0)
    chances = rng.random(500)
    happened, bold = rng.random(500) < chances, chances**2 / (chances**2 + (1 - chances) ** 2)
    assert information(happened, bold) == information(happened, chances)


def test_a_calibrated_forecaster_gets_the_true_split():
    rng = np.random.default_rng(0)
    chances = rng.choice([0.05, 0.4, 0.6, 0.95], 50_000)
    bits = information(rng.random(len(chances)) < chances, chances)
    assert bits.total.value == pytest.approx(1 - (entropy(0.05) + entropy(0.4)) / 2, abs=0.01)
    assert bits.direction.value == pytest.approx(1 - entropy(0.225), abs=0.01)


@pytest.mark.parametrize(
    ("happened", "chances"), [([1, 0] * 15, [0.5] * 30), ([1] * 30, np.linspace(0, 1, 30))]
)
def test_nothing_is_learnt_when_forecasts_or_outcomes_never_vary(happened, chances):
    assert information(happened, chances).total.value == pytest.approx(0)
