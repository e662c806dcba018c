"""Journals that say "No, 80% sure, and I was right", restated as chances and outcomes of Yes."""

import re
from dataclasses import replace

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.column import Column
from bot.files.records.batch import yes_and_no
from bot.files.records.outcomes import NO, YES, outcome_of
from bot.files.roles import Naming, UnclearColumns, words
from bot.files.table import Table
from bot.wording import tr
from scoring.answers import Floats

_BEING_RIGHT = re.compile(
    r"\b(?:correct|right|accurate|wrong|hit|miss|w[io]n|los[st]|w|l)\b(?! ans)"
)
_DENIES = re.compile(r"^[nf0]$|\b(?:no|not|won.t|false)\b", re.IGNORECASE)
_HAPPENING = re.compile("happen|true|truth|actual")


def about_yes(table: Table, spare: list[Column], naming: Naming) -> tuple[Floats, Column]:
    chances, outcome = yes_and_no(table["probability"]), table["outcome"]
    heading, known = words(outcome.name), outcome.numbers(outcome_of)
    if (side := table.get("side")) is None:
        # Was someone who said 20% "right" when it happened, or when it did not?
        if _BEING_RIGHT.search(heading) and (chances[known >= 0, YES] < 0.5).any():
            _ask_unless_named(outcome, naming)
        elif "side" not in naming and (chances[:, YES] >= 0.5).all():
            _refuse_unread_side([] if _BEING_RIGHT.search(heading) else spare, naming)
        return chances, outcome
    said_no = side.numbers(outcome_of) == NO
    if (chances[said_no, YES] >= 0.5).all():
        chances[said_no] = chances[said_no, ::-1]
    said = [cell.casefold() for cell in outcome.only(known >= 0).distinct if cell]
    if any(map(_BEING_RIGHT.search, [heading, *said])):
        turned = np.where(known == YES, len(outcome.cells), len(outcome.cells) + 1)
        codes = np.where(said_no & (known >= 0), turned, outcome.codes)
        return chances, replace(outcome, cells=[*outcome.cells, "no", "yes"], codes=codes)
    if said_no.any() and not all(map(words, said)) and not _HAPPENING.search(heading):
        _ask_unless_named(outcome, naming)  # Ticks and crosses.
    return chances, outcome


def _ask_unless_named(outcome: Column, naming: Naming) -> None:
    if "outcome" not in naming:
        problem = tr(
            "In {file}, the column {column} may say what happened, or whether you were right. "
            "Name it “outcome”, with “yes” for all that happened and “no” for all that did not.",
            file=outcome.filename,
            column=quoted(outcome.name),
        )
        raise Refusal(problem)


def _refuse_unread_side(spare: list[Column], naming: Naming) -> None:
    """Where no chance is below a half, each may be a confidence in what another column says."""
    for column in spare:
        denies = sorted(bool(_DENIES.search(cell)) for cell in column.distinct[:4] if cell)
        is_a_result = "resolved" in column.key or _BEING_RIGHT.search(words(column.name))
        if denies == [False, True] and not is_a_result:
            problem = tr(
                "In {file}, does the column {column} say what you predicted? If so, name it "
                "“side”. If not, name it “notes”.",
                file=column.filename,
                column=quoted(column.name),
            )
            raise UnclearColumns(problem, [{"side": [n]} for n in (column.name, "")])
