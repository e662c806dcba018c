"""A track record's calibration: at a glance, and in full above a histogram of its forecasts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from bot.charts.figure import add_key, drawable, new_figure, percent_ticks, to_chart
from bot.charts.theme import ACCENT, BACKGROUND, CONTRAST, MUTED, Chart
from bot.charts.words import Words
from bot.wording import ENGLISH, Language, Text, joined, percent, tr, trc, word
from scoring.forecasts import CalibrationBin, TrackRecord

_BAR_WIDTH = 0.088
_LONGEST_NAME = 18
_QUARTERS = [0, 0.25, 0.5, 0.75, 1]
_TITLE, _ACROSS = tr("Calibration"), tr("The chance given")


class _Dot(NamedTuple):
    said: float
    right: int
    total: int


def calibration_chart(record: TrackRecord, language: Language = ENGLISH) -> Chart:
    """For a phone: a dot for each fifth of the scale, with how many final forecasts came true."""
    figure, words = new_figure(4.0), Words(language)
    axes, dots = figure.subplots(), _dots(record.final_calibration, bins_each=2)
    _frame(axes, words, _TITLE)
    axes.set_xlabel(words.ink(_ACROSS))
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
    add_key(figure, 12)
    return to_chart(figure, word(joined(": ", _TITLE, _told(dots)), language), words.caption)


def record_chart(
    record: TrackRecord, language: Language = ENGLISH, *, forecaster: str = ""
) -> Chart:
    """Initial and final forecasts side by side, or as one series if none was ever changed."""
    figure, words = new_figure(5.8), Words(language)
    curve, histogram = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    _frame(curve, words, joined(" · ", _TITLE, drawable(forecaster, _LONGEST_NAME)))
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
        curve.plot(said, happened, " ", mew=1.5, label=words.ink(label))[0].set(**style)
        edges = [(each.low + each.high - _BAR_WIDTH) / 2 + place * width for each in bins]
        counts = [each.count for each in bins]
        histogram.bar(edges, counts, width, color=style["color"], align="edge")

    histogram.set_xlabel(words.ink(_ACROSS))
    histogram.set_ylabel(words.ink(trc("how many, on an axis", "Forecasts"), 80))
    histogram.set_ylim(0, max(histogram.get_ylim()[1], 1))
    histogram.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    histogram.yaxis.set_major_formatter(EngFormatter(sep=""))
    figure.align_ylabels()
    add_key(figure, 12)
    alt = tr("Calibration plot of the final forecasts, with a histogram.")
    return to_chart(figure, word(joined(" ", alt, _told(_dots(final))), language), words.caption)


def _frame(axes: Axes, words: Words, title: Text) -> None:
    """Percentages both ways, and the diagonal on which a perfect forecaster's dots lie."""
    perfect = words.ink(trc("calibration", "Perfect"))
    axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle="--", label=perfect)
    axes.set_title(words.headline(title))
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.04, 1.04), yticks=_QUARTERS, xticks=_QUARTERS)
    axes.set_ylabel(words.ink(tr("How often it happened"), 170))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(percent_ticks(words.language))
    axes.grid(axis="x")


def _dots(bins: Sequence[CalibrationBin], bins_each: int = 1) -> list[_Dot]:
    sums = np.array([((each.forecast or 0) * each.count, each.hits, each.count) for each in bins])
    merged = sums.reshape(-1, bins_each, 3).sum(axis=1).tolist()
    return [_Dot(said / total, int(right), int(total)) for said, right, total in merged if total]


def _told(dots: list[_Dot]) -> Text:
    sentences = (
        tr(
            "Said about {said}: {right} of {total} came true",
            said=percent(round(said, 2)),
            right=right,
            total=total,
        )
        for said, right, total in dots
    )
    return joined("; ", *sentences)
