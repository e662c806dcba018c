"""Charts of many polls at once, for `serum score` and `serum evaluate`."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from bot.charts.figure import Drawing
from bot.charts.theme import ACCENT, CONTRAST, INK, MUTED, Chart
from scoring import History, PollScore
from scoring.accuracy import METHODS, Accuracy
from scoring.trials import Comparison

_METHOD_STYLES = {
    "surprisingly_popular": (MUTED, "v"),
    "bts": ("C4", "s"),
    "verdict": (CONTRAST, "D"),
    "answer": (ACCENT, "o"),
}


def surprise_chart(scores: Sequence[PollScore]) -> Chart:
    """A point for each answer: its share of the votes against the share expected of it."""
    drawing = Drawing(5.2)
    axes = drawing.axes
    axes.set_title("Each answer's share of the votes")
    axes.axline((0, 0), slope=1, color=MUTED, linestyle=":", linewidth=1.5)
    kinds = (("With the majority", True, ACCENT, "o"), ("Against it", False, CONTRAST, "D"))
    for label, agrees, colour, marker in kinds:
        points = [
            (score.mean_prediction[option], score.votes[option] / len(score.points))
            for score in scores
            for option in score.answer
            if (option in score.majority) == agrees
        ]
        expected, actual = np.reshape(points, (-1, 2)).T
        label = f"{label}: {len(points):,}"
        axes.plot(expected, actual, marker, color=colour, alpha=0.7, markersize=6, label=label)
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="Expected", ylabel="Actual")
    drawing.in_percent(axes.xaxis, axes.yaxis)
    drawing.add_key()
    return drawing.finish("Scatter plot of actual against expected shares.")


def indices_chart(history: History, accuracy: Accuracy) -> Chart:
    """Prelec & Seung's figure: each member's right answers against two indices of expertise."""
    drawing = Drawing(3.8, width=7.5, ncols=2, sharey=True)
    panels = {
        "pooled": ("Pooled BTS index", "Mean score of their answers", ACCENT),
        "conventional": ("Conventional wisdom", "Times with the majority", CONTRAST),
    }
    for axes, key in zip(drawing.figure.axes, panels, strict=True):
        name, meaning, colour = panels[key]
        index, r = getattr(history, key), accuracy.correlations[key]
        axes.set_title(name if math.isnan(r) else f"{name}: r = {r:z.2f}", fontsize=12)
        axes.plot(index, accuracy.members_right, "o", color=colour, alpha=0.65, markersize=6)
        axes.set_xlabel(meaning)
        axes.xaxis.set_major_locator(MaxNLocator(5))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    drawing.axes.set_ylabel(f"Right, out of {accuracy.known:,}")
    return drawing.finish("Scatter plots of members' right answers.")


def error_chart(comparisons: Mapping[str, Comparison], names: Mapping[str, str]) -> Chart:
    """Each method's errors by group size, as a multiple of the first's: the majority's."""
    drawing = Drawing(4.6, width=6)
    axes = drawing.axes
    axes.set_title("Errors, where the majority's are 1")
    axes.axhline(1, color=INK, linewidth=1.2)
    ratios, lows, highs = np.transpose(
        [(each.error_ratio, each.low, each.high) for each in comparisons.values()], (1, 2, 0)
    )
    for place, (name, (colour, marker)) in enumerate(_METHOD_STYLES.items(), start=1):
        method = METHODS.index(name)
        places = np.arange(len(comparisons)) + 0.14 * (place - (len(_METHOD_STYLES) + 1) / 2)
        axes.vlines(places, lows[method], highs[method], color=colour, linewidth=1.6, alpha=0.6)
        axes.plot(places, ratios[method], marker, color=colour, markersize=7, label=names[name])
    axes.set_xticks(range(len(comparisons)), list(comparisons))
    axes.set(xlim=(-0.5, len(comparisons) - 0.5), xlabel="Group size", ylabel="Lower is better")
    drawing.figure.legend(loc="outside lower center", ncols=2, fontsize=11)
    return drawing.finish("Each method's errors by group size, with 95% intervals.")
