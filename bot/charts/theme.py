"""The look that every chart shares, and the image that each one returns.

Charts are drawn on an opaque, pale card, so they look the same on Discord's dark and light
themes. This module imports no drawing library. To draw with matplotlib, use `figure.Drawing`.
"""

from dataclasses import dataclass, field

BACKGROUND = "#f7f8fc"
INK = "#1d2233"
MUTED = "#5b6378"
GRID = "#dde1ec"

# The subject of a chart, what it is compared with, and a wash to put behind either.
ACCENT = "#2563c9"
CONTRAST = "#d96200"
HIGHLIGHT = "#e1ebfc"


@dataclass(frozen=True)
class Chart:
    """An encoded image, and the same news in words for those who cannot see it."""

    data: bytes = field(repr=False)
    alt: str
    extension: str = "png"
    caption: str = ""  # Words that the font lacks, to be shown beneath it.
