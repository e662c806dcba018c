from datetime import UTC, datetime, timedelta

import pytest

from bot.charts.rating import rating_chart
from bot.charts.theme import ACCENT
from tests.charts.images import has_clear_edges, painted

FIRST = datetime(2031, 1, 5, tzinfo=UTC)


@pytest.mark.parametrize(("count", "hours_apart"), [(1, 0), (50, 0), (5_000, 5)])
def test_the_line_spans_the_chart_however_the_polls_fell(count, hours_apart):
    times = [FIRST + timedelta(hours=hours_apart * poll) for poll in range(count)]
    chart = rating_chart(times, [1012 + poll % 7 for poll in range(count)])
    assert painted(chart, ACCENT).any(axis=0).mean() > 0.7
    assert has_clear_edges(chart)


def test_alt_text_gives_the_story():
    assert rating_chart([FIRST] * 3, [980, 1040, 1025]).alt == (
        "Line chart of a rating that started at 1000 and is 1025 after 3 polls. "
        "Its highest was 1040 and its lowest 980."
    )


def test_a_newcomer_is_at_the_start():
    assert "1000 after 0 polls" in rating_chart([], []).alt
