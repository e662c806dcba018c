"""A track record's calibration: at a glance, and in full above a histogram of its forecasts."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from bot.charts.figure import Drawing, drawable
from bot.charts.theme import ACCENT, BACKGROUND, CONTRAST, MUTED, Chart
from bot.wording import ENGLISH, Language, Text, joined, tr, trc
from bot.wording.track_record import came_true
from scoring.forecasts import CalibrationBin, TrackRecord

_Dot = tuple[float, int, int]  # The mean chance given, how many came true, and of how many.

_BAR_WIDTH = 0.088
_LONGEST_NAME = 18
_QUARTERS = [0, 0.25, 0.5, 0.75, 1]
_TITLE, _ACROSS = tr("Calibration"), tr("The chance given")


def calibration_chart(record: TrackRecord, language: Language = ENGLISH) -> Chart:
    """For a phone: a dot for each fifth of the scale, with how many final forecasts came true."""
    drawing, dots = Drawing(4.0, language), _dots(record.final_calibration, bins_each=2)
    axes = _frame(drawing, _TITLE)
    axes.set_xlabel(drawing.ink(_ACROSS))
    for said, right, total in dots:
        axes.plot(said, right / total, "o", color=ACCENT, markersize=10, clip_on=False)
        axes.annotate(
            f"{right}/{total}",
            (said, right / total),
            (0, 13 if right / total < 0.15 or said < right / total < 0.9 else -15),
            textcoords="offset points",
            ha="left" if said < 0.05 else "right" if said > 0.95 else "center",
            va="center",
            bbox={"color": BACKGROUND, "pad": 0},
        )
    drawing.add_key(12)
    return drawing.finish(joined(": ", _TITLE, _told(dots)))


def record_chart(
    record: TrackRecord, language: Language = ENGLISH, *, forecaster: str = ""
) -> Chart:
    """Initial and final forecasts side by side, or as one series if none was ever changed."""
    drawing = Drawing(5.8, language, nrows=2, sharex=True, height_ratios=[3, 1])
    curve = _frame(drawing, joined(" · ", _TITLE, drawable(forecaster, _LONGEST_NAME)))
    histogram = drawing.figure.axes[1]
    initial, final = record.initial_calibration, record.final_calibration
    solid = {"color": ACCENT, "marker": "o", "markersize": 7}
    hollow = {"color": CONTRAST, "marker": "s", "markersize": 9, "mfc": BACKGROUND}
    series = [
        (initial, trc("forecasts", "Initial"), hollow),
        (final, trc("forecasts", "Final"), solid),
    ]
    if initial == final:
        series = [(final, trc("forecasts", "Initial and final"), solid)]

    width = _BAR_WIDTH / len(series)
    for place, (bins, label, style) in enumerate(series):
        points = [
            (each.forecast, each.observed.value, *each.observed.interval)
            for each in bins
            if each.observed and each.observed.interval
        ]
        said, happened, low, high = np.reshape(np.array(points), (-1, 4)).T
        curve.vlines(said, low, high, color=style["color"], alpha=0.4, linewidth=2)
        curve.plot(said, happened, " ", mew=1.5, label=drawing.ink(label))[0].set(**style)
        edges = [(each.low + each.high - _BAR_WIDTH) / 2 + place * width for each in bins]
        counts = [each.count for each in bins]
        histogram.bar(edges, counts, width, color=style["color"], align="edge")

    histogram.set_xlabel(drawing.ink(_ACROSS))
    histogram.set_ylabel(drawing.ink(trc("how many, on an axis", "Forecasts"), 80))
    histogram.set_ylim(0, max(histogram.get_ylim()[1], 1))
    histogram.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    histogram.yaxis.set_major_formatter(EngFormatter(sep=""))
    drawing.figure.align_ylabels()
    drawing.add_key(12)
    alt = tr("Calibration plot of the final forecasts, with a histogram.")
    return drawing.finish(alt, _told(_dots(final)))


def _frame(drawing: Drawing, title: Text) -> Axes:
    """Percentages both ways, and the diagonal on which a perfect forecaster's dots lie."""
    axes, perfect = drawing.axes, drawing.ink(trc("calibration", "Perfect"))
    axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle="--", label=perfect)
    drawing.set_title(title)
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.04, 1.04), yticks=_QUARTERS, xticks=_QUARTERS)
    axes.set_ylabel(drawing.ink(tr("How often it happened"), 170))
    drawing.in_percent(axes.xaxis, axes.yaxis)
    axes.grid(axis="x")
    return axes


def _dots(bins: Sequence[CalibrationBin], bins_each: int = 1) -> list[_Dot]:
    sums = np.array([((each.forecast or 0) * each.count, each.hits, each.count) for each in bins])
    merged = sums.reshape(-1, bins_each, 3).sum(axis=1).tolist()
    return [(said / total, int(right), int(total)) for said, right, total in merged if total]


def _told(dots: list[_Dot]) -> Text:
    return joined("; ", *(came_true(*dot) for dot in dots))
