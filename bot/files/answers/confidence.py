"""How sure respondents were: in words, as chances of being right, or on a scale such as 1 to 5."""

from collections.abc import Sequence

import numpy as np

from bot.files.column import Column
from bot.files.header import name_key
from bot.files.numbers import MISSING, is_number, parse_number
from scoring.answers import Ints
from scoring.cells import is_scale, scale_chances
from scoring.taps import UNSTATED, Confidence, confidence_steps

_WORDS = {
    **{name_key(step.name): step for step in Confidence},
    **dict(zip(("low", "medium", "high"), Confidence, strict=True)),
}


def read_confidence(column: Column) -> Ints:
    named = column.numbers(lambda cell: _WORDS.get(name_key(cell), UNSTATED)).astype(np.int64)
    rest = column.only(named == UNSTATED)
    rest.refuse(
        ~(rest.numeric | rest.missing),
        lambda cell: (
            f"{cell} is not a confidence. Write 0.8, 80%, guessing, think so or sure, "
            "or leave the column out with --column confidence="
        ),
    )
    chances = rest.rewritten(scale_of([rest])).probabilities()
    return np.where(named == UNSTATED, confidence_steps(chances), named)


def scale_of(columns: Sequence[Column]) -> dict[str, str]:
    """The chance for each point of the scale that the columns share, if they are on one."""
    points = [*{cell for column in columns for cell in column.distinct if is_number(cell)}]
    figures = np.array([*map(parse_number, points)])
    if not is_scale(figures):
        return {}
    return dict(zip(points, map("{:%}".format, scale_chances(figures)), strict=True))


def holds_confidence_words(column: Column) -> bool:
    return all(name_key(cell) in _WORDS or cell.casefold() in MISSING for cell in column.distinct)
