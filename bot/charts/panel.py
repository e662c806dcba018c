"""How many questions an expert panel got right, by its size."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from matplotlib.ticker import MaxNLocator

from bot.charts.figure import Drawing
from bot.charts.theme import ACCENT, CONTRAST, INK, MUTED, Chart
from bot.wording import ENGLISH, Language, joined, tr
from bot.wording.results import right_count

_REFERENCE_STYLES = ((MUTED, (0, (1, 1.5))), (CONTRAST, (0, (4, 2))), (INK, (0, (5, 2, 1, 2))))
_MOST_MARKERS = 30


def panel_chart(
    sizes: Sequence[int],
    right: Sequence[float],
    *,
    total: int,
    references: Mapping[str, float],
    language: Language = ENGLISH,
) -> Chart:
    """The figure by itself. `references` names other methods and how many each got right."""
    drawing = Drawing(3.8, language)
    axes = drawing.axes
    drawing.set_title(tr("Asking only the top scorers"))
    label, marker = drawing.ink(tr("Expert panel")), "o" if len(sizes) <= _MOST_MARKERS else ""
    axes.plot(sizes, right, color=ACCENT, marker=marker, markersize=5, label=label, zorder=3)
    for (name, count), (colour, dashes) in zip(references.items(), cycle(_REFERENCE_STYLES)):
        label = drawing.ink(joined(": ", name, right_count(count)))
        axes.axhline(count, color=colour, linestyle=dashes, linewidth=2, label=label)

    lowest = min(*right, *references.values(), 0.75 * total)
    axes.set_ylim(max(lowest - 0.1 * total, -0.03 * total), 1.03 * total)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlabel(drawing.ink(tr("Members on the panel")))
    axes.set_ylabel(drawing.ink(tr("Right answers, out of {total}", total=total), 150))
    drawing.add_key()

    best = max(range(len(sizes)), key=lambda index: right[index])
    alt = tr(
        "Line chart of right answers by the size of the expert panel. The best panel, of {size}, "
        "got {right} of {total} right.",
        size=int(sizes[best]),
        right=right_count(right[best]),
        total=total,
    )
    others = (
        tr("{method} got {right}.", method=name, right=right_count(count))
        for name, count in references.items()
    )
    return drawing.finish(alt, *others)
