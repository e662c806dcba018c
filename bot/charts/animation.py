"""A line chart as a looping GIF in which time runs from left to right."""

from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

_FRAMES = 32
_FRAME_MS, _LAST_FRAME_MS = 90, 3_000


def animate(figure: Figure, gif: BytesIO) -> None:
    """Two drawings make every frame: the finished chart is uncovered over the empty one."""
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
