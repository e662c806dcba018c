"""How the forecasts on one question moved, as a still chart and as an animation."""

from dataclasses import dataclass
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike
from PIL import Image

from bot.charts.figure import new_figure, to_chart
from bot.charts.theme import ACCENT, CONTRAST, INK, OPTION_COLOURS, Chart
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import percent
from scoring.answers import Floats
from scoring.forecasts import CommunityPath

OwnForecasts = tuple[ArrayLike, ArrayLike]
"""One member's updates, oldest first: times (rows,) and probabilities (rows, options)."""

_UNITS = {"Years": 31_557_600, "Months": 2_629_800, "Days": 86_400, "Hours": 3_600, "Minutes": 60}
_LABEL_GAP = 0.085  # a line of text, as a share of the height
_FRAMES = 32
_FRAME_MS, _LAST_FRAME_MS = 90, 3_000


def evolution_chart(
    path: CommunityPath,
    *,
    outcome: int | None,
    own: OwnForecasts | None = None,
    yes_no: bool = False,
) -> Chart:
    """The community's median and middle half over time, with a member's own line if given.

    Options are shown by letter, or as Yes and No with `yes_no`.
    """
    story = _Story.of(path, outcome, own, yes_no)
    return to_chart(_draw(story), story.alt)


def evolution_animation(
    path: CommunityPath,
    *,
    outcome: int | None,
    own: OwnForecasts | None = None,
    yes_no: bool = False,
) -> Chart:
    """`evolution_chart` as a looping GIF in which time runs from left to right."""
    story = _Story.of(path, outcome, own, yes_no)
    figure = _draw(story)
    axes = figure.axes[0]
    # Two drawings make every frame: the finished chart is uncovered over the empty one.
    finished = _pixels(figure).quantize(128, Image.Quantize.FASTOCTREE)
    figure.set_layout_engine("none")
    for artist in (*axes.lines, *axes.collections, *axes.texts):
        artist.set_visible(False)
    empty = _pixels(figure).quantize(palette=finished, dither=Image.Dither.NONE)

    frames = []
    for edge in np.linspace(axes.bbox.x0, axes.bbox.x1, _FRAMES):
        frames.append(empty.copy())
        frames[-1].paste(finished.crop((0, 0, round(edge), finished.height)))
    buffer = BytesIO()
    # The finished chart comes first, for clients that show only one frame.
    durations = [_LAST_FRAME_MS] + [_FRAME_MS] * _FRAMES
    finished.save(
        buffer,
        "gif",
        save_all=True,
        append_images=frames,
        duration=durations,
        loop=0,
        optimize=False,
    )
    return Chart(buffer.getvalue(), story.alt, "gif")


@dataclass(frozen=True)
class _Story:
    """What to draw. The band and the member's line follow one option, the `focus`."""

    path: CommunityPath
    names: list[str]
    outcome: int | None
    focus: int
    own_times: Floats
    own_chances: Floats

    @classmethod
    def of(
        cls,
        path: CommunityPath,
        outcome: int | None,
        own: OwnForecasts | None,
        yes_no: bool,
    ) -> "_Story":
        option_count = path.median.shape[1]
        own_times, own_shares = own or (np.empty(0), np.empty(0))
        times, shares = np.asarray(own_times, np.float64), np.asarray(own_shares, np.float64)
        counted = times <= path.times[-1]
        times, shares = times[counted], shares.reshape(-1, option_count)[counted]
        if option_count == 2:
            focus = 0
        elif outcome is None:
            latest = np.vstack([shares, path.median[~np.isnan(path.median[:, 0])]])[-1:]
            focus = int(latest.sum(axis=0).argmax())
        else:
            focus = outcome
        # A file may bring more options than there are letters.
        names = [*LETTERS, *(f"#{number + 1}" for number in range(len(LETTERS), option_count))]
        names = ["Yes", "No"] if yes_no else names[:option_count]
        return cls(path, names, outcome, focus, times.clip(path.times[0]), shares[:, focus])

    @property
    def community(self) -> Floats:
        """The focus's medians, without the steps at which too few forecasts stood."""
        medians = self.path.median[:, self.focus]
        return medians[~np.isnan(medians)]

    @property
    def alt(self) -> str:
        parts = [f"Line chart of the chance of {self.names[self.focus]} over time."]
        for who, chances in ("The community", self.community), ("You", self.own_chances):
            if len(chances):
                first, last = _percent(chances[0]), _percent(chances[-1])
                parts.append(f"{who} began at {first} and ended at {last}.")
        if self.outcome is not None:
            parts.append(f"The outcome was {self.names[self.outcome]}.")
        return " ".join(parts)


def _draw(story: _Story) -> Figure:
    path, focus, name = story.path, story.focus, story.names[story.focus]
    figure = new_figure(3.9)
    axes = figure.subplots()
    span = max(path.times[-1] - path.times[0], 1)
    unit, seconds = next(((u, s) for u, s in _UNITS.items() if span >= 3 * s), ("Seconds", 1))
    elapsed = (path.times - path.times[0]) / seconds
    several = len(story.names) > 2
    labels: list[tuple[float, str, str]] = []

    def line(x: Floats, y: Floats, colour: str, text: str, **style: object) -> None:
        axes.plot(x, y, color=colour, drawstyle="steps-post", clip_on=False)[0].set(**style)
        if not np.isnan(y[-1]):
            axes.plot(x[-1], y[-1], "o", color=colour, markersize=5, clip_on=False)
            labels.append((y[-1], f"{text} {_percent(y[-1])}".strip(), colour))

    if len(story.community):
        rivals = np.argsort(-np.nanmax(path.median, axis=0))[: len(LETTERS) if several else 0]
        for option in sorted(set(rivals) - {focus}):
            line(elapsed, path.median[:, option], _colour(option), story.names[option], lw=1.4)
        colour = _colour(focus) if several else ACCENT
        text, label = (name, f"Community on {name}") if several else ("", "Community")
        line(elapsed, path.median[:, focus], colour, text, lw=3, label=label)
        low, high = path.low[:, focus], path.high[:, focus]
        if (high > low).any():
            axes.fill_between(
                elapsed, low, high, step="post", color=colour, alpha=0.2, lw=0, label="Middle half"
            )
    if len(story.own_times):
        line(
            np.append((story.own_times - path.times[0]) / seconds, elapsed[-1]),
            np.append(story.own_chances, story.own_chances[-1]),
            INK if several else CONTRAST,
            "You",
            label="You",
            linestyle=(0, (2.2, 1)),
            zorder=3,
        )
    _label_ends(axes, labels)

    subject = "Chance of each option" if several and len(story.community) else f"Chance of {name}"
    ending = "" if story.outcome is None else f" · it was {story.names[story.outcome]}"
    axes.set_title(subject + ending)
    axes.set(xlim=(0, span / seconds), ylim=(0, 1), xlabel=f"{unit} since it opened")
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    if axes.get_legend_handles_labels()[0]:
        figure.legend(
            loc="outside lower center", ncols=3, fontsize=11, columnspacing=1, handlelength=1.4
        )
    else:
        axes.text(0.5, 0.6, "Too few forecasts to show", ha="center", transform=axes.transAxes)
    return figure


def _label_ends(axes: Axes, labels: list[tuple[float, str, str]]) -> None:
    """Write each label beside the end of its line, pushed apart where they would overlap."""
    labels = sorted(labels)
    offsets = _LABEL_GAP * np.arange(len(labels))
    bases = np.maximum.accumulate(np.array([end for end, _, _ in labels]) - offsets)
    heights = np.minimum(bases, 1 - offsets.max(initial=0)) + offsets
    for height, (_, text, colour) in zip(heights, labels, strict=True):
        # Pale colours are hard to read as text, so a swatch carries the colour.
        axes.text(1.025, height, "■", color=colour, size=11, va="center", transform=axes.transAxes)
        axes.text(1.075, height, text, size=11, va="center", transform=axes.transAxes)


def _percent(chance: float) -> str:
    """Whole percentages, except where rounding would claim certainty."""
    return percent(chance) if min(chance, 1 - chance) < 0.01 else f"{chance:.0%}"


def _colour(option: int) -> str:
    return OPTION_COLOURS[option % len(OPTION_COLOURS)]


def _pixels(figure: Figure) -> Image.Image:
    buffer = BytesIO()
    figure.savefig(buffer, format="rgba")
    size = figure.canvas.get_width_height()
    return Image.frombytes("RGBA", size, buffer.getvalue()).convert("RGB")
