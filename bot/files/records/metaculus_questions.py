"""How the questions of a Metaculus export resolved."""

import ast
from contextlib import suppress

import numpy as np

from bot.domain.parsing.text import quoted
from bot.files.column import Column
from bot.files.records.outcomes import (
    AMBIGUOUS,
    CONTINUOUS,
    MAX_CHOICES,
    UNRESOLVED,
    UNWIELDY,
    outcome_of,
)
from bot.files.table import Table
from bot.wording import tr
from scoring.answers import Ints


def outcomes_and_options(about: Table) -> tuple[Ints, list[list[str]]]:
    """Each question's outcome, and its options if it is multiple choice."""
    kind = about["Question Type"]
    binary, multiple = kind.among("binary"), kind.among("multiple_choice")
    known = binary | multiple | kind.among("numeric", "date", "discrete")
    kind.refuse(
        ~known,
        lambda cell: tr(
            "{cell} is not binary, multiple_choice, numeric, date or discrete.", cell=cell
        ),
    )
    outcomes = np.full(len(about), CONTINUOUS)
    choices: list[list[str]] = [[] for _ in outcomes]
    outcomes[binary] = about.select(binary)["Resolution"].numbers(outcome_of)
    if multiple.any():
        resolution = about["Resolution"]
        lists = about.get("MC Options") or about["MC Options (All)"]
        for row in np.flatnonzero(multiple):
            options = choices[row] = _options(lists, row)
            if not resolution[row]:
                outcomes[row] = UNRESOLVED
            elif resolution[row] in options:
                wieldy = len(options) <= MAX_CHOICES
                outcomes[row] = options.index(resolution[row]) if wieldy else UNWIELDY
            elif resolution[row].casefold() in ("ambiguous", "annulled"):
                outcomes[row] = AMBIGUOUS
            else:
                raise resolution.refusal(
                    row,
                    tr(
                        "{cell} is not among the options, {options}.",
                        cell=quoted(resolution[row]),
                        options=quoted(lists[row]),
                    ),
                )
    return outcomes, choices


def _options(lists: Column, row: np.integer) -> list[str]:
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        options = ast.literal_eval(lists[row])
        if isinstance(options, list) and len(options) >= 2:
            return [str(option).strip() for option in options]
    raise lists.refusal(
        row,
        tr("{cell} is not a list of options, such as ['Red', 'Green'].", cell=quoted(lists[row])),
    )
