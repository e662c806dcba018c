"""A track record's calibration, above a histogram of its forecasts."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from bot.charts.figure import new_figure, to_chart
from bot.charts.theme import ACCENT, BACKGROUND, CONTRAST, MUTED, Chart
from scoring.forecasts import CalibrationBin, TrackRecord

_BAR_WIDTH = 0.088
_QUARTERS = [0, 0.25, 0.5, 0.75, 1]


def record_chart(record: TrackRecord) -> Chart:
    """Initial and final forecasts side by side, or as one series if none was ever changed."""
    figure = new_figure(5.8)
    curve, histogram = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    curve.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle="--", label="Perfect")
    if record.initial_calibration == record.final_calibration:
        _dots(curve, record.final_calibration, "Initial and final", ACCENT, "o", ACCENT)
        _bars(histogram, record.final_calibration, ACCENT, _BAR_WIDTH, "center")
    else:
        _dots(curve, record.initial_calibration, "Initial", CONTRAST, "s", BACKGROUND)
        _dots(curve, record.final_calibration, "Final", ACCENT, "o", ACCENT)
        _bars(histogram, record.initial_calibration, CONTRAST, -_BAR_WIDTH / 2, "edge")
        _bars(histogram, record.final_calibration, ACCENT, _BAR_WIDTH / 2, "edge")

    curve.set_title("Calibration")
    curve.set(xlim=(-0.03, 1.03), ylim=(-0.04, 1.04), yticks=_QUARTERS, xticks=_QUARTERS)
    curve.set_ylabel("How often it happened")
    curve.yaxis.set_major_formatter(PercentFormatter(1))
    curve.grid(axis="x")
    histogram.set(xlabel="The chance given", ylabel="Forecasts")
    histogram.set_ylim(0, max(histogram.get_ylim()[1], 1))
    histogram.xaxis.set_major_formatter(PercentFormatter(1))
    histogram.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    histogram.yaxis.set_major_formatter(EngFormatter(sep=""))
    figure.align_ylabels()
    figure.legend(loc="outside lower center", ncols=3, columnspacing=1.2, handletextpad=0.4)
    return to_chart(figure, _alt(record.final_calibration))


def _dots(
    axes: Axes, bins: Sequence[CalibrationBin], label: str, colour: str, marker: str, fill: str
) -> None:
    points = [
        (each.forecast, each.observed.value, *each.observed.interval)
        for each in bins
        if each.observed and each.observed.interval
    ]
    said, happened, low, high = np.reshape(np.array(points), (-1, 4)).T
    axes.vlines(said, low, high, color=colour, alpha=0.4, linewidth=2)
    size = 7 if fill == colour else 9  # a hollow marker stays visible around a filled one
    axes.plot(said, happened, marker, color=colour, mfc=fill, mew=1.5, ms=size, label=label)


def _bars(
    axes: Axes,
    bins: Sequence[CalibrationBin],
    colour: str,
    width: float,
    align: Literal["center", "edge"],
) -> None:
    middles = [(each.low + each.high) / 2 for each in bins]
    axes.bar(middles, [each.count for each in bins], width, color=colour, align=align)


def _alt(bins: Sequence[CalibrationBin]) -> str:
    results = [
        f"Said {each.forecast:.0%}, happened {each.observed.value:.0%} of {each.count:,}."
        for each in bins
        if each.observed
    ]
    return " ".join(
        ["Calibration plot with a histogram. Final forecasts:", *(results or ["none."])]
    )
