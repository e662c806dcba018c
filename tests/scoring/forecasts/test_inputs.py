import pytest

from scoring.forecasts import brier_score, calibration, information, log_score, peer_score


@pytest.mark.parametrize(
    ("measure", "arguments", "message"),
    [
        (log_score, ([70, 30],), "fractions"),
        (peer_score, ([0.7], [-0.1]), "fractions"),
        (calibration, ([1, 0], [70, 30]), "fractions"),
        (calibration, ([1, 0, 1], [0.7, 0.3]), "one probability for each"),
        (information, ([1, 2] * 20, [0.7, 0.3] * 20), "1 if it happened"),
        (brier_score, ([1, 0], [0.8, 0.3]), "a row for each"),
        (brier_score, ([5], [[0.8, 0.2]]), "from 0 to 1"),
    ],
)
def test_bad_arrays_are_named(measure, arguments, message):
    with pytest.raises(ValueError, match=message):
        measure(*arguments)
