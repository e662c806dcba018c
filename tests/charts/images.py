"""Opening a chart as its readers would."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageColor


def pixels(chart):
    """The chart's RGB values, once it is known to be an opaque PNG with usable alt text."""
    image = Image.open(BytesIO(chart.data))
    assert (image.format, chart.extension) == ("PNG", "png")
    assert 0 < len(chart.alt) <= 1_024
    rgba = np.asarray(image.convert("RGBA"))
    assert (rgba[..., 3] == 255).all()
    return rgba[..., :3]


def painted(chart, colour):
    """Where the chart has exactly this colour."""
    return (pixels(chart) == ImageColor.getrgb(colour)).all(axis=-1)


def has_clear_edges(chart):
    """Whether nothing runs off the image."""
    image = pixels(chart)
    edges = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    return bool((edges == edges[0]).all())
