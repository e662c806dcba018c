"""matplotlib figures in Serum's theme, readable on a phone and safe to draw on any thread.

A figure is five inches wide, so on a 360-pixel screen one point is one pixel: keep text at
11 points or more. Nothing here uses pyplot, whose state is shared between threads.
"""

from io import BytesIO
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from bot.charts.lettering import can_draw, width_of, wrapped
from bot.charts.theme import BACKGROUND, GRID, INK, MUTED, Chart
from bot.domain.parsing.text import shorten
from bot.wording import ENGLISH, Language, Text, percent, sentences, word

_DPI = 180
_FRAMES, _FRAME_MS, _LAST_FRAME_MS = 32, 90, 3_000

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": GRID,
    "axes.facecolor": BACKGROUND,
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.labelcolor": MUTED,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 10,
    "axes.titlesize": 14,
    "axes.titleweight": "bold",
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.12,
    "figure.facecolor": BACKGROUND,
    "font.size": 12,
    "grid.color": GRID,
    "legend.columnspacing": 1,
    "legend.frameon": False,
    "legend.handlelength": 1.4,
    "lines.linewidth": 2.4,
    "text.color": INK,
    "text.parse_math": False,
    "xtick.color": GRID,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "ytick.major.size": 0,
}

# matplotlib's settings are global, so they are set once here and never while a thread draws.
# The colours "C0" to "C9" are Petroff's ten, which stay apart for colour-blind readers.
matplotlib.style.use(["default", "petroff10", _STYLE])


def drawable(text: str, limit: int) -> str | None:
    """Users' text as a label, unless it cannot be drawn."""
    label = shorten(text, limit)
    return label if label and can_draw(label) else None


class Drawing:
    """A figure, sized in inches, in one language. Words that the font lacks go in its caption.

    `grid` is as for `subplots`. The room for words is in points, of which a figure is 360 wide.
    """

    def __init__(
        self, height: float, language: Language = ENGLISH, width: float = 5.0, **grid: Any
    ) -> None:
        self.figure = Figure(figsize=(width, height), dpi=_DPI, layout="constrained")
        FigureCanvasAgg(self.figure)
        self.figure.subplots(**grid)
        self.axes, self.language = self.figure.axes[0], language
        self._undrawn_title = ""
        self._marks: dict[str, str] = {}

    def ink(self, text: Text, room: float = 260) -> str:
        """What to draw: the text on as many lines as it needs, or a mark that stands for it."""
        worded = word(text, self.language)
        if can_draw(worded):
            return wrapped(worded, 12, room, bold=False)
        return self._marks.setdefault(worded, f"({len(self._marks) + 1})")

    def set_title(self, text: Text, room: float = 280) -> None:
        title = word(text, self.language)
        if not can_draw(title):
            self._undrawn_title, title = title, ""
        elif width_of(title, 14, bold=True) > room:
            title = "\n".join(wrapped(part, 14, room, bold=True) for part in title.split(" · "))
        self.axes.set_title(title)

    def in_percent(self, *axes: Axis) -> None:
        for axis in axes:
            axis.set_major_formatter(lambda share, _: percent(round(share, 2)).word(self.language))

    def add_key(self, size: int = 11) -> None:
        """The legend beneath the axes, in as many columns as its words leave room for."""
        labels, room = self.axes.get_legend_handles_labels()[1], 72 * self.figure.get_figwidth()
        widths = sorted(width_of(label, size, bold=False) + 3.6 * size for label in labels)
        count = max(n for n in (1, 2, 3) if n == 1 or sum(widths[-n:]) <= room)
        self.figure.legend(loc="outside lower center", ncols=count, fontsize=size)

    def finish(self, *alt: Text, animated: bool = False) -> Chart:
        """The image, with these sentences for those who cannot see it."""
        image = BytesIO()
        if animated:
            _animate(self.figure, image)
        else:
            self.figure.savefig(image, format="png")
        key = " · ".join(f"{mark} {text}" for text, mark in self._marks.items())
        caption = "\n".join(filter(None, (self._undrawn_title, key)))
        told = sentences(*alt).word(self.language)
        return Chart(image.getvalue(), told, "gif" if animated else "png", caption)


def _animate(figure: Figure, gif: BytesIO) -> None:
    """A loop in which time runs: the finished chart is uncovered over the empty one."""
    axes = figure.axes[0]
    finished = _pixels(figure).quantize(128, Image.Quantize.FASTOCTREE)
    figure.set_layout_engine("none")
    for artist in (*axes.lines, *axes.collections, *axes.texts):
        artist.set_visible(False)
    empty = _pixels(figure).quantize(palette=finished, dither=Image.Dither.NONE)

    frames = []
    for edge in np.linspace(axes.bbox.x0, axes.bbox.x1, _FRAMES):
        frames.append(empty.copy())
        frames[-1].paste(finished.crop((0, 0, round(edge), finished.height)))
    # The finished chart comes first, for clients that show only one frame.
    lengths = [_LAST_FRAME_MS] + [_FRAME_MS] * _FRAMES
    finished.save(
        gif, "gif", save_all=True, append_images=frames, duration=lengths, loop=0, optimize=False
    )


def _pixels(figure: Figure) -> Image.Image:
    buffer = BytesIO()
    figure.savefig(buffer, format="rgba")
    size = figure.canvas.get_width_height()
    return Image.frombytes("RGBA", size, buffer.getvalue()).convert("RGB")
