from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.charts.forecast import evolution_chart
from bot.charts.record import calibration_chart, record_chart
from bot.charts.theme import ACCENT, CONTRAST
from scoring.forecasts import ForecastScores, community_path, score_question, track_record

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

UPDATES = [1, 2, 3, 1], [0, 10, 20, 60], [[0.005, 0.995], [0.5, 0.5], [0.7, 0.3], [0.9, 0.1]]
OWN = [0, 60, 101], [[0.005, 0.995], [0.9, 0.1], [1, 0]]


def area(image, colour):
    """How many pixels are close to the colour."""
    counts, colours = zip(*image.convert("RGB").getcolors(2**16), strict=True)
    return int(counts @ (abs(np.subtract(colours, ImageColor.getrgb(colour))).max(axis=1) < 16))


def opened(chart):
    return Image.open(BytesIO(chart.data))


def test_the_chart_tells_the_story_and_leaves_out_late_forecasts():
    path = community_path(*UPDATES, opened=0, ended=100)
    chart = evolution_chart(path, outcome=1, own=OWN, names=("Yes", "No"))
    assert chart.alt == (
        "Line chart of the chance of Yes over time. The community began at 50% and ended at 70%. "
        "You began at 0.5% and ended at 90%. Outcome: No"
    )


@pytest.mark.parametrize(("least", "own"), [(3, None), (3, OWN), (4, None), (4, OWN)])
def test_each_line_is_drawn_only_when_given(least, own):
    path = community_path(*UPDATES, opened=0, ended=100, min_forecasters=least)
    image = opened(evolution_chart(path, outcome=None, own=own))
    assert (area(image, ACCENT) > 0, area(image, CONTRAST) > 0) == (least == 3, own is not None)


@pytest.mark.parametrize(
    ("options", "outcome", "ended", "focus"),
    [(3, None, 0, "C"), (10, 1, 1e9, "B"), (40, 39, 9, "#40")],
)
def test_the_chart_follows_the_outcome_or_the_favourite(options, outcome, ended, focus):
    shares = np.arange(options) / np.arange(options).sum()
    path = community_path([1, 2, 3], [0] * 3, [shares] * 3, opened=0, ended=ended)
    chart = evolution_chart(path, outcome=outcome, own=([0], [shares]))
    assert f"chance of {focus} over" in chart.alt


def test_the_animation_opens_on_the_whole_chart_and_then_draws_it():
    path = community_path(*UPDATES, opened=0, ended=100)
    chart = evolution_chart(path, outcome=0, animated=True)
    image, drawn = opened(chart), []
    for frame in range(image.n_frames):
        image.seek(frame)
        drawn.append(area(image, ACCENT))
    assert chart.extension == "gif"
    assert drawn[1:] == sorted(drawn[1:])
    assert drawn[1] < drawn[-1] < drawn[0]


@pytest.mark.parametrize(("forecaster", "changed"), [(1, True), (2, False)])
def test_calibration_shows_initial_forecasts_apart_if_any_changed(forecaster, changed):
    scores = score_question(*UPDATES, outcome=0, opened=0, scheduled_close=100, ended=100)
    chart = record_chart(track_record(scores[scores.forecasters == forecaster]))
    assert (area(opened(chart), CONTRAST) > 0) == changed
    assert "1 of 1 came true" in chart.alt


def test_the_plain_chart_has_a_dot_for_each_fifth_of_the_final_forecasts():
    span = {"opened": 0, "scheduled_close": 9, "ended": 9}
    parts = [
        score_question([1, 1], [0, 1], [[0.5, 0.5], [yes, 1 - yes]], outcome=outcome, **span)
        for yes, outcome in [(0.1, 1), (0.6, 0), (0.7, 1), (0.8, 0), (1, 0)]
    ]
    chart = calibration_chart(track_record(ForecastScores.joined(parts)))
    assert chart.alt == (
        "Calibration: Said about 10%: 0 of 1 came true; Said about 65%: 1 of 2 came true; "
        "Said about 90%: 2 of 2 came true"
    )
    assert area(opened(chart), ACCENT) > area(opened(chart), CONTRAST) == 0


def test_an_empty_record_can_be_drawn():
    assert record_chart(track_record(ForecastScores.from_rows([]))).alt.endswith(
        "with a histogram."
    )
