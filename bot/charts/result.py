"""A poll's result: each option's share of the votes beside the share that the group expected.

Every close draws one, so this uses Pillow alone, which is many times quicker than matplotlib.
"""

import cmath
import math
import unicodedata
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageColor, ImageDraw

from bot.charts.lettering import can_draw, fitted, lettering
from bot.charts.theme import ACCENT, BACKGROUND, GRID, HIGHLIGHT, INK, MUTED, Chart
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import whole_percents
from bot.domain.parsing.text import shorten
from bot.wording import ENGLISH, Language, Phrase, Text, percent, sentences, tr, trc
from bot.wording.results import METHODS

# In pixels, at twice the size that a phone shows.
_WIDTH = 720
_MARGIN = 16
_KEY_LEFT, _KEY_TOP, _KEY_LINE, _KEY_GAP, _SIGN = 30, 26, 46, 18, 46
_SOLID, _HOLLOW, _STAR = "🟦", "⬜", "★"  # As a caption shows them.
_BADGE = 48
_BARS_LEFT = 94
_LONGEST_BAR = 460
_TEXT_SIZE = 24
_NAME_LINE, _NAME_WIDTH = 34, 550
# Pillow draws shapes with hard edges, so round ones are drawn larger and scaled down.
_OVERSAMPLING = 4
_SHADES = 8
_SPOKEN_NAME = 40  # characters, so that ten options fit in the alt text

_lettering = cache(lettering)  # There are only about 200 figures and labels a language.


def result_chart(
    options: Sequence[str],
    actual: Sequence[float],
    expected: Sequence[float],
    winners: Sequence[int],
    language: Language = ENGLISH,
) -> Chart:
    """Two bars for each option. `winners` holds the indices of those to mark.

    An option has its letter, and its name too if the font can draw that.
    """
    names = list(map(_tidied, options))
    drawn = list(map(_as_drawn, names))
    votes, guesses = whole_percents(actual), whole_percents(expected)
    shares, expectations = ([percent(n / 100) for n in each] for each in (votes, guesses))
    bar = 36 if len(votes) <= 3 else 26 if len(votes) <= 6 else 22
    name_line = _NAME_LINE if any(drawn) else 0
    row = name_line + 2 * bar + (44 if len(votes) <= 3 else 26)
    scale = _LONGEST_BAR / max(*votes, *guesses)

    key, caption = _result_key(len(winners), language), ""
    if not all(map(can_draw, key.values())):
        key, caption = {}, " · ".join(f"{sign} {label}" for sign, label in key.items())
    header = _lay_out(key)[-1][1] + _KEY_LINE if key else _MARGIN

    image = Image.new("RGB", (_WIDTH, header + row * len(votes) + _MARGIN), BACKGROUND)
    _draw_key(image, key)
    for index, (vote, guess) in enumerate(zip(votes, guesses, strict=True)):
        middle = header + row * index + row // 2
        bars = middle + name_line // 2
        won = index in winners
        if won:
            band = (_MARGIN, middle - row // 2 + 3, _WIDTH - _MARGIN, middle + row // 2 - 3)
            ImageDraw.Draw(image).rounded_rectangle(band, 12, HIGHLIGHT)
            _stamp(image, _star(40), (_WIDTH - _MARGIN - 30, middle), ACCENT)
        badge, letter = (_MARGIN + 38, middle), _lettering(LETTERS[index], 28, bold=True)
        _stamp(image, _disc(), badge, ACCENT if won else GRID)
        _stamp(image, letter, badge, BACKGROUND if won else INK)
        name = lettering(drawn[index], _TEXT_SIZE, bold=True)  # Members' text is never cached.
        _stamp(image, name, (_BARS_LEFT - 2 + name.width // 2, bars - bar - 22), INK)
        got, foreseen = shares[index].word(language), expectations[index].word(language)
        _draw_bar(image, (_BARS_LEFT, bars - bar - 2), round(vote * scale), bar, got, True)
        _draw_bar(image, (_BARS_LEFT, bars + 2), round(guess * scale), bar, foreseen, False)

    buffer = BytesIO()
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    indexed.save(buffer, "PNG", compress_level=1)
    alt = _describe(names, shares, expectations, winners).word(language)
    return Chart(buffer.getvalue(), alt, caption=caption)


def names_in_full(options: Sequence[str]) -> bool:
    """Whether the chart needs no list of what its letters stand for."""
    return all(_as_drawn(name) == name for name in map(_tidied, options))


def _tidied(option: str) -> str:
    return unicodedata.normalize("NFC", " ".join(option.split()))


def _as_drawn(name: str) -> str:
    return fitted(name, _TEXT_SIZE, _NAME_WIDTH) if can_draw(name) else ""


def _describe(
    names: list[str], got: list[Phrase], guesses: list[Phrase], winners: Sequence[int]
) -> Phrase:
    def row(index: int) -> Phrase:
        option = f"{LETTERS[index]} · {shorten(names[index], _SPOKEN_NAME)}"
        told: dict[str, Text] = {"option": option, "share": got[index], "expected": guesses[index]}
        if index in winners:
            return tr("{option} got {share}, expected {expected} (starred).", **told)
        return tr("{option} got {share}, expected {expected}.", **told)

    opening = tr("Bar chart of the votes against what the group expected.")
    return sentences(opening, *map(row, range(len(names))))


def _result_key(winner_count: int, language: Language) -> dict[str, str]:
    """What each sign means."""
    key = {_SOLID: tr("Votes"), _HOLLOW: trc("the votes that the group expected", "Expected")}
    if winner_count:
        key[_STAR] = METHODS["verdict"] if winner_count == 1 else trc("for first place", "Tied")
    return {sign: label.word(language) for sign, label in key.items()}


def _lay_out(key: dict[str, str]) -> list[tuple[int, int]]:
    """Where each entry starts, on as many lines as they need."""
    places: list[tuple[int, int]] = []
    left, top = _KEY_LEFT, _KEY_TOP
    for sign, label in key.items():
        width = _SIGN + _lettering(label, _TEXT_SIZE, bold=sign == _SOLID).width
        if left + width > _WIDTH - _MARGIN and places:
            left, top = _KEY_LEFT, top + _KEY_LINE
        places.append((left, top))
        left += width + _KEY_GAP
    return places


def _draw_key(image: Image.Image, key: dict[str, str]) -> None:
    for (sign, label), (left, top) in zip(key.items(), _lay_out(key), strict=True):
        if sign == _STAR:
            _stamp(image, _star(30), (left + 18, top + 11), ACCENT)
            _write(image, label, (left + _SIGN, top + 12), INK)
        else:
            _draw_bar(image, (left, top), 36, 24, label, sign == _SOLID)


def _draw_bar(
    image: Image.Image, corner: tuple[int, int], length: int, height: int, label: str, solid: bool
) -> None:
    """A bar and its label: solid for votes, hollow for what was expected."""
    left, top = corner
    right = left + max(length, 2)
    box = (left, top, right - 1, top + height - 1)
    if solid:
        ImageDraw.Draw(image).rectangle(box, ACCENT)
    else:
        ImageDraw.Draw(image).rectangle(box, GRID, MUTED, width=2 if length > 4 else 1)
    _write(image, label, (right + 10, top + height // 2), INK if solid else MUTED, bold=solid)


def _write(
    image: Image.Image, text: str, left_middle: tuple[int, int], colour: str, *, bold: bool = False
) -> None:
    mask = _lettering(text, _TEXT_SIZE, bold=bold)
    _stamp(image, mask, (left_middle[0] + mask.width // 2, left_middle[1]), colour)


def _stamp(image: Image.Image, mask: Image.Image, centre: tuple[int, int], colour: str) -> None:
    image.paste(colour, (centre[0] - mask.width // 2, centre[1] - mask.height // 2), mask)


def _palette() -> Image.Image:
    """Each ink fading into the paper. A PNG with a palette is far quicker to write."""
    levels = [level for each in (BACKGROUND, HIGHLIGHT, GRID) for level in ImageColor.getrgb(each)]
    for ink, shade in product(map(ImageColor.getrgb, (INK, MUTED, ACCENT)), range(_SHADES)):
        mix = zip(ink, levels[:3], strict=True)
        levels += [dark + (pale - dark) * shade // _SHADES for dark, pale in mix]
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


@cache
def _disc() -> Image.Image:
    mask = Image.new("L", (_BADGE * _OVERSAMPLING,) * 2)
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(_OVERSAMPLING)


@cache
def _star(size: int) -> Image.Image:
    mask = Image.new("L", (size * _OVERSAMPLING,) * 2)
    centre = mask.width / 2
    radii = enumerate([centre, 0.45 * centre] * 5)
    points = [cmath.rect(radius, math.tau * (step / 10 - 0.25)) for step, radius in radii]
    ImageDraw.Draw(mask).polygon([(centre + at.real, centre + at.imag) for at in points], 255)
    return mask.reduce(_OVERSAMPLING)
