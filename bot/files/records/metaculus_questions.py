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
    kind.refuse(
        ~(binary | multiple | kind.among("numeric", "date", "discrete")),
        lambda cell: tr(
            "{cell} is not binary, multiple_choice, numeric, date or discrete.", cell=cell
        ),
    )
    outcomes = np.full(len(about), CONTINUOUS)
    choices: list[list[str]] = [[] for _ in outcomes]
    outcomes[binary] = about.select(binary)["Resolution"].numbers(outcome_of)
    if not multiple.any():
        return outcomes, choices
    lists, endings = about.get("MC Options") or about["MC Options (All)"], about["Resolution"]
    for row in np.flatnonzero(multiple):
        options = choices[row] = _options(lists, row)
        if not (ending := endings[row]):
            outcomes[row] = UNRESOLVED
        elif ending in options:
            outcomes[row] = options.index(ending) if len(options) <= MAX_CHOICES else UNWIELDY
        elif ending.casefold() in ("ambiguous", "annulled"):
            outcomes[row] = AMBIGUOUS
        else:
            cell, known = quoted(ending), quoted(lists[row])
            problem = tr("{cell} is not among the options, {options}.", cell=cell, options=known)
            raise endings.refusal(row, problem)
    return outcomes, choices


def _options(lists: Column, row: np.integer) -> list[str]:
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        options = ast.literal_eval(lists[row])
        if isinstance(options, list) and len(options) >= 2:
            return [str(option).strip() for option in options]
    cell = quoted(lists[row])
    problem = tr("{cell} is not a list of options, such as ['Red', 'Green'].", cell=cell)
    raise lists.refusal(row, problem)
