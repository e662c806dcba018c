"""Every chart that members see, in a wordy language and in scripts that the font has or lacks."""

from datetime import UTC, datetime, timedelta
from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from bot.charts.forecast import evolution_chart
from bot.charts.lettering import can_draw
from bot.charts.panel import panel_chart
from bot.charts.rating import rating_chart
from bot.charts.record import calibration_chart, record_chart
from bot.charts.result import result_chart
from bot.domain.parsing.yes_no import default_options
from bot.wording import catalogues, language_for
from bot.wording.languages import tags_of
from bot.wording.results import METHODS
from scoring.forecasts import CommunityPath
from tests.catalogues import made_up, only
from tests.wording.test_track_record import record_of

DISGUISES = {
    "de": lambda text: " ".join(each + each[: len(each) * 2 // 3] for each in text.split(" ")),
    "ru": lambda text: "".join(chr(ord(c) + 975) if c.islower() else c for c in text + text[:5]),
    "ja": lambda text: "".join(chr(0x3041 + ord(c) % 80) for c in text[::2] if c.isalpha()),
}


def charts(language):
    days = [datetime(2031, 9, 20, tzinfo=UTC) + timedelta(days=n) for n in range(12)]
    times, rising = np.arange(6) * 86_400.0, np.linspace(0.3, 0.6, 6)
    two, three = np.c_[rising, 1 - rising], np.c_[rising, 0.8 - rising, np.full(6, 0.2)]
    references = {
        METHODS[name].word(language): 6 + n for n, name in enumerate(("majority", "verdict"))
    }
    yield result_chart(["A", "B"], [0.64, 0.36], [0.8, 0.2], [1], language)
    yield rating_chart(days, range(1000, 1120, 10), language)
    yield panel_chart([1, 2, 3], [5, 9, 8], total=10, references=references, language=language)
    yield record_chart(record_of(40), language)
    yield calibration_chart(record_of(40), language)
    for shares in (two, three):
        path, own = (
            CommunityPath(times, shares - 0.1, shares, shares + 0.1),
            (times[:2], shares[:2]),
        )
        yes_no = default_options(language) if shares is two else ()
        yield evolution_chart(path, outcome=1, own=own, names=yes_no, language=language)


@pytest.fixture
def inspected(monkeypatch):
    """Fails a figure with a word that is a box, is cut off, or runs into another."""

    def inspect(figure, *_, **__):
        drawn, draw = {}, Text.draw

        def note(text, renderer):
            draw(text, renderer)
            if text.get_visible() and text.get_text().strip():
                drawn[id(text)] = text.get_text(), text.get_window_extent(renderer).padded(-2)

        with monkeypatch.context() as patch:
            patch.setattr(Text, "draw", note)
            figure.draw_without_rendering()
        for words, box in drawn.values():
            assert can_draw(words.replace("\n", "")), words
            assert all(figure.bbox.contains(*corner) for corner in box.corners()), words
        for (one, box), (other, other_box) in combinations(drawn.values(), 2):
            assert not box.overlaps(other_box), (one, other)

    monkeypatch.setattr(Figure, "savefig", inspect)


@pytest.mark.parametrize("name", DISGUISES)
def test_words_fit_or_go_in_the_caption(name, tmp_path, inspected):
    with only(tmp_path, made_up(name, DISGUISES[name])):
        captions = [chart.caption for chart in charts(language_for(name))]
    assert all(captions) if name == "ja" else not any(captions)


@pytest.mark.parametrize("name", catalogues.names())
def test_a_shipped_languages_words_fit(name, inspected):
    assert all(chart.alt for chart in charts(language_for(tags_of(name)[0])))
