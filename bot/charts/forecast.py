"""How the forecasts on one question moved, as a still chart and as an animation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from bot.charts.figure import Drawing
from bot.charts.theme import ACCENT, CONTRAST, INK, Chart
from bot.domain.limits import LETTERS
from bot.wording import ENGLISH, Language, Text, joined, percent, tr, trc
from scoring.answers import Floats
from scoring.forecasts import CommunityPath

_AXES = {
    31_557_600: tr("Years since it opened"),
    2_629_800: tr("Months since it opened"),
    86_400: tr("Days since it opened"),
    3_600: tr("Hours since it opened"),
    60: tr("Minutes since it opened"),
    1: tr("Seconds since it opened"),
}
_YOU, _COMMUNITY = tr("You"), trc("all the forecasters", "Community")
_LABEL_GAP = 0.085  # a line of text, as a share of the height


def evolution_chart(
    path: CommunityPath,
    *,
    outcome: int | None,
    own: tuple[ArrayLike, ArrayLike] | None = None,
    names: Sequence[str] = (),
    forecaster: Text = _YOU,
    animated: bool = False,
    language: Language = ENGLISH,
) -> Chart:
    """The community's median and middle half over time, with a forecaster's `own` line if given.

    That is their updates, oldest first: times (rows,) and probabilities (rows, options). Options
    are shown by letter, unless they have short `names`.
    """
    count = path.median.shape[1]
    times, shares = (np.asarray(each, np.float64) for each in own or ((), ()))
    counted = times <= path.times[-1]
    times, shares = times[counted].clip(path.times[0]), shares.reshape(-1, count)[counted]
    focus = 0 if count == 2 else outcome
    if focus is None:
        latest = np.vstack([shares, path.median[~np.isnan(path.median[:, 0])]])[-1:]
        focus = int(latest.sum(axis=0).argmax())
    # A file may bring more options than there are letters.
    letters = [*LETTERS, *(f"#{number + 1}" for number in range(len(LETTERS), count))][:count]
    story = _Story(path, names or letters, outcome, focus, times, shares[:, focus], forecaster)
    return _draw(story, language).finish(*story.alt(), animated=animated)


@dataclass(frozen=True)
class _Story:
    """What to draw. The band and the member's line follow one option, the `focus`."""

    path: CommunityPath
    names: Sequence[Text]
    outcome: int | None
    focus: int
    own_times: Floats
    own_chances: Floats
    forecaster: Text

    @property
    def community(self) -> Floats:
        """The focus's medians, without the steps at which too few forecasts stood."""
        medians = self.path.median[:, self.focus]
        return medians[~np.isnan(medians)]

    @property
    def title(self) -> Text:
        subject = tr("Chance of {option}", option=self.names[self.focus])
        if len(self.names) > 2 and len(self.community):
            subject = tr("Chance of each option")
        if self.outcome is None:
            return subject
        return joined(" · ", subject, tr("Outcome: {option}", option=self.names[self.outcome]))

    def alt(self) -> Iterator[Text]:
        def ends(chances: Floats) -> dict[str, Text]:
            return {"first": _percent(chances[0]), "last": _percent(chances[-1])}

        yield tr("Line chart of the chance of {option} over time.", option=self.names[self.focus])
        if len(self.community):
            yield tr("The community began at {first} and ended at {last}.", **ends(self.community))
        if len(self.own_chances):
            yield tr("You began at {first} and ended at {last}.", **ends(self.own_chances))
        if self.outcome is not None:
            yield tr("Outcome: {option}", option=self.names[self.outcome])


def _draw(story: _Story, language: Language) -> Drawing:
    path, focus, name = story.path, story.focus, story.names[story.focus]
    drawing = Drawing(3.9, language)
    axes = drawing.axes
    span = max(path.times[-1] - path.times[0], 1)
    seconds = next((unit for unit in _AXES if span >= 3 * unit), 1)
    elapsed = (path.times - path.times[0]) / seconds
    several = len(story.names) > 2
    labels: list[tuple[float, str, str]] = []

    def line(x: Floats, y: Floats, colour: str, text: Text, **style: object) -> None:
        axes.plot(x, y, color=colour, drawstyle="steps-post", clip_on=False)[0].set(**style)
        if not np.isnan(y[-1]):
            axes.plot(x[-1], y[-1], "o", color=colour, markersize=5, clip_on=False)
            end = joined(" ", drawing.ink(text), _percent(y[-1]))
            labels.append((y[-1], end.word(language), colour))

    if len(story.community):
        rivals = np.argsort(-np.nanmax(path.median, axis=0))[: len(LETTERS) if several else 0]
        for option in sorted(set(rivals) - {focus}):
            line(elapsed, path.median[:, option], f"C{option}", story.names[option], lw=1.4)
        colour = f"C{focus}" if several else ACCENT
        text, label = (name, joined(" · ", _COMMUNITY, name)) if several else ("", _COMMUNITY)
        line(elapsed, path.median[:, focus], colour, text, lw=3, label=drawing.ink(label))
        low, high = path.low[:, focus], path.high[:, focus]
        if (high > low).any():
            band = drawing.ink(trc("of the forecasts", "Middle half"))
            axes.fill_between(
                elapsed, low, high, step="post", color=colour, alpha=0.2, lw=0, label=band
            )
    if len(story.own_times):
        x = np.append((story.own_times - path.times[0]) / seconds, elapsed[-1])
        y, who = np.append(story.own_chances, story.own_chances[-1]), story.forecaster
        colour = INK if several else CONTRAST
        line(x, y, colour, who, label=drawing.ink(who), linestyle=(0, (2.2, 1)), zorder=3)
    _label_ends(axes, labels)

    drawing.set_title(story.title)
    axes.set(xlim=(0, span / seconds), ylim=(0, 1), xlabel=drawing.ink(_AXES[seconds], 220))
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    drawing.in_percent(axes.yaxis)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    if axes.get_legend_handles_labels()[1]:
        drawing.add_key()
    else:
        too_few = drawing.ink(tr("Too few forecasts to show"), 220)
        axes.text(0.5, 0.6, too_few, ha="center", transform=axes.transAxes)
    return drawing


def _label_ends(axes: Axes, labels: list[tuple[float, str, str]]) -> None:
    """Write each label beside the end of its line, pushed apart where they would overlap."""
    labels = sorted(labels)
    offsets = _LABEL_GAP * np.arange(len(labels))
    bases = np.maximum.accumulate(np.array([end for end, _, _ in labels]) - offsets)
    heights = np.minimum(bases, 1 - offsets.max(initial=0)) + offsets
    for height, (_, text, colour) in zip(heights, labels, strict=True):
        # Pale colours are hard to read as text, so a swatch carries the colour.
        axes.text(1.025, height, "■", color=colour, size=11, va="center", transform=axes.transAxes)
        beside: dict[str, Any] = {"xycoords": axes.transAxes, "textcoords": "offset points"}
        axes.annotate(text, (1.025, height), (13, 0), size=11, va="center", **beside)


def _percent(chance: float) -> Text:
    """Whole percentages, except where rounding would claim certainty."""
    return percent(chance if min(chance, 1 - chance) < 0.01 else round(chance, 2))
