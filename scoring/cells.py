"""A frame's columns as labels and shares, without importing the library that made it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from scoring.answers import ROUNDING, TIE, Floats, Ints
from scoring.taps import Confidence, confidence_steps, winner_shares

MOST_REPEATS = 0.1
"""The share of answers that may be given again. More mean that a column is wrong."""

_STEPS = {step.name.replace("_", " "): step for step in Confidence}
_SYNONYMS = {"1": "yes", "true": "yes", "0": "no", "false": "no"}
_OPPOSITES = {"yes": "no", "no": "yes"}


def cells_of(frame: Any, name: str) -> list[Any]:
    """A column as Python values, with None for whatever is missing."""
    names = list(getattr(frame, "columns", frame))
    if name not in names:
        raise ValueError(f"there is no column {name!r} among {names}")
    column = frame[name]
    cells = column.tolist() if hasattr(column, "tolist") else list(column)
    # NaN is unequal to itself, and pandas's NA is neither equal nor unequal.
    plain = (cell.item() if isinstance(cell, np.generic) else cell for cell in cells)
    return [cell if (cell == cell) is True and cell != "" else None for cell in plain]


def is_scale(figures: Floats) -> bool:
    """Whether they are all whole numbers up to 10, which are unlikely to be percentages."""
    given = figures[~np.isnan(figures)]
    return bool((given > 1).any() and np.isin(given, range(11)).all())


def scale_chances(figures: Floats) -> Floats:
    """A scale of confidence such as 1 to 5, as chances from a half to 1."""
    bottom = min(np.nanmin(figures), 1)
    return 0.5 + (figures - bottom) / (np.nanmax(figures) - bottom) / 2


def fractions(figures: Floats, name: str) -> Floats:
    """One column's figures as fractions, if they were percentages."""
    if is_scale(figures):
        raise ValueError(f"the {name} seems to be a scale, as none is above 10: use fractions")
    large, small = (figures > 1 + TIE).sum(), ((figures > 0) & (figures < 1)).sum()
    # A few values below 1 are long odds among percentages.
    if 0 < large <= 20 * small:
        raise ValueError(f"the {name} mixes fractions and percentages")
    return figures / 100 if large else figures


def share_rows(columns: Mapping[Hashable, Sequence[Any]]) -> Floats:
    """A row of fractions for each answer, with NaN where there is none."""
    shares = np.array([*columns.values()], np.float64).T
    if len(columns) == 1:
        return fractions(shares, "prediction")
    totals = np.nansum(shares, axis=1, keepdims=True)
    # A row's total shows whether it is in percentages. Sliders that nobody touched are all at 0.
    shares /= np.select([totals > 1 + ROUNDING, totals == 0], [100, np.nan], 1)
    return shares


def confidences(cells: Sequence[Any]) -> Ints:
    """Each `Confidence`, from its name, a chance or a point on a scale."""
    named = np.array([_STEPS.get(str(cell).upper(), 0) for cell in cells], np.int64)
    figures = np.where(named, np.nan, np.array(cells, object)).astype(np.float64)
    chances = scale_chances(figures) if is_scale(figures) else fractions(figures, "confidence")
    return np.where(named, named, confidence_steps(chances))


def option_numbers(labels: Sequence[Any], options: Sequence[Hashable], question: Any) -> list[int]:
    places = {_meaning(option): place for place, option in enumerate(options)}
    found = {
        label: options.index(label) if label in options else places.get(_meaning(label), -1)
        for label in set(labels)
    }
    if unknown := [label for label, place in found.items() if place < 0]:
        raise ValueError(f"{unknown[0]!r} is not among the options of {question!r}: {options}")
    return [found[label] for label in labels]


def from_shares(
    labels: Sequence[Hashable],
    shares: Floats,
    spellings: Sequence[Hashable],
    mentions: Sequence[Any],
) -> tuple[list[Hashable], Floats]:
    """One question's options, spelt as the answers spell them, and its rows of shares."""
    places = np.flatnonzero(~np.isnan(shares).all(axis=0))
    spelt = {_meaning(label): label for label in reversed(spellings)}
    own = [labels[place] for place in places.tolist()]
    options = [each if each in spellings else spelt.get(_meaning(each), each) for each in own]
    if len(labels) > 1:
        return options, shares[:, places]
    meaning = _meaning(options[0])
    others = (label for label in (*mentions, *spellings) if _meaning(label) != meaning)
    other = next(others, _OPPOSITES.get(meaning, "other"))
    return [*options, other], np.column_stack([shares, 1 - shares])


def from_winners(
    winners: Sequence[Hashable], spellings: Sequence[Hashable], mentions: Sequence[Any]
) -> tuple[list[Hashable], Floats]:
    """As `from_shares`. Letters or digits are shared by all questions, and words are their own."""
    is_shared = all(len(str(each).removesuffix(".0")) == 1 for each in spellings)
    spelt = {_meaning(each): each for each in reversed(spellings if is_shared else mentions)}
    options = sorted(spelt.values(), key=str)
    options += [_OPPOSITES.get(_meaning(options[0]), "other")] * (len(options) == 1)
    favoured = option_numbers(winners, options, None)
    return options, np.array([winner_shares(each, len(options)) for each in favoured])


def _meaning(label: object) -> str:
    text = str(label).casefold().removesuffix(".0")
    return _SYNONYMS.get(text, text)
