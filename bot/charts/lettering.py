"""Text for the charts that Pillow draws, in the font that matplotlib ships."""

import threading
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache, partial
from importlib.metadata import distribution

from PIL import Image, ImageDraw, ImageFont

_NO_SUCH_CHARACTER = "\uffff"
# Scripts that run from right to left, or whose marks combine, need a shaping engine.
_NEEDS_SHAPING = {"R", "AL", "AN", "NSM"}
_FONT_IN_USE = threading.Lock()  # FreeType's faces are not safe to share.


def can_draw(text: str) -> bool:
    return all(map(_has_glyph, text))


def fitted(text: str, size: int, width: float) -> str:
    """The text, cut to at most `width` pixels in bold."""
    length_of = partial(width_of, size=size, bold=True)
    if length_of(text) <= width:
        return text
    kept = bisect_right(range(len(text)), width, key=lambda end: length_of(text[: end + 1] + "…"))
    return text[:kept].rstrip() + "…"


def width_of(text: str, size: int, *, bold: bool) -> float:
    with _FONT_IN_USE:
        return max(map(_font(size, bold=bold).getlength, text.split("\n")))


def wrapped(text: str, size: int, width: float, *, bold: bool) -> str:
    """The text, broken at spaces into lines of at most `width`."""
    first, *rest = text.split(" ")
    lines = [first]
    for each in rest:
        if width_of(f"{lines[-1]} {each}", size, bold=bold) <= width:
            lines[-1] += f" {each}"
        else:
            lines.append(each)
    return "\n".join(lines)


def lettering(text: str, size: int, *, bold: bool) -> Image.Image:
    """A mask of the text, centred on its capitals."""
    with _FONT_IN_USE:
        font = _font(size, bold=bold)
        mask = Image.new("L", (round(font.getlength(text)) + 4, 2 * size))
        baseline = (mask.width / 2, round(1.35 * size))
        ImageDraw.Draw(mask).text(baseline, text, 255, font, anchor="ms")
    return mask


@lru_cache(maxsize=4_096)
def _has_glyph(character: str) -> bool:
    drawn, box = (lettering(each, 12, bold=True) for each in (character, _NO_SUCH_CHARACTER))
    return drawn != box and unicodedata.bidirectional(character) not in _NEEDS_SHAPING


@cache
def _font(size: int, *, bold: bool) -> ImageFont.FreeTypeFont:
    # Found without importing matplotlib, which would take a small bot past 100 MB.
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    path = str(distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{name}"))
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
