from bot.charts import panel
from bot.charts.panel import panel_chart
from tests.charts.images import has_clear_edges

REFERENCES = {"Majority": 31, "Truth Serum": 41.5}


def test_alt_text_names_the_best_panel_and_the_references():
    chart = panel_chart([1, 3, 5], [45, 47, 44], total=50, references=REFERENCES)
    assert chart.alt.endswith("of 3, got 47 of 50 right. Majority got 31. Truth Serum got 41.5.")
    assert has_clear_edges(chart)


def test_every_line_is_labelled_and_in_view(monkeypatch):
    monkeypatch.setattr(panel.Drawing, "finish", lambda drawing, *_: drawing.axes)
    axes = panel_chart([1, 3, 5], [45, 50, 44], total=50, references=REFERENCES)
    lines = {line.get_label(): list(line.get_ydata()) for line in axes.lines}
    assert lines == {
        "Expert panel": [45, 50, 44],
        "Majority: 31": [31, 31],
        "Truth Serum: 41.5": [41.5, 41.5],
    }
    bottom, top = axes.get_ylim()
    assert bottom < 31 < 50 < top


def test_one_panel_on_one_question():
    assert has_clear_edges(panel_chart([3], [0], total=1, references={}))
