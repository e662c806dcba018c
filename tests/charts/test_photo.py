from io import BytesIO

import pytest
from PIL import ExifTags, Image

from bot.charts.photo import shrink
from bot.domain.errors import Refusal


def shrunk(image, form="PNG", **options):
    stream = BytesIO()
    image.save(stream, form, **options)
    return Image.open(BytesIO(shrink(stream.getvalue())))


def test_a_photo_is_made_small_and_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ada"
    image = shrunk(Image.new("RGB", (3_200, 1_600)), "JPEG", exif=exif)
    assert image.size == (800, 1_600)
    assert not image.getexif()


def test_sixteen_bit_grey_stays_grey():
    image = shrunk(Image.new("I;16", (8, 8), 2**15))
    assert image.convert("L").getpixel((4, 4)) == pytest.approx(128, abs=3)


def test_a_huge_image_is_refused():
    with pytest.raises(Refusal, match="64 megapixels"):
        shrunk(Image.new("1", (9_000, 8_000)))
