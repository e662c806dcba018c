"""Tables in which a forecast on several options takes a row for each, as in Serum's download."""

from dataclasses import replace

import numpy as np

from bot.files.column import Column, first_rows_of
from bot.files.grouping import Grouping, identity, numbered
from bot.files.records.batch import ForecastBatch
from bot.files.records.outcomes import (
    AMBIGUOUS,
    MAX_CHOICES,
    UNRESOLVED,
    UNWIELDY,
    YES,
    question_outcomes,
)
from bot.files.table import Table
from bot.wording import tr
from scoring.answers import ROUNDING, Ints
from scoring.forecasts import Questions, Updates


def whole_titles(table: Table) -> Column:
    """The questions, with "Who wins? [Ann]" as "Who wins?" where the row's option is Ann."""
    question, option = table["question"], table.get("option")
    if option is None:
        return question
    codes = numbered(question.codes, option.codes)
    cells = [
        identity(question[row]).removesuffix(f" [{identity(option[row])}]")
        for row in first_rows_of(codes)
    ]
    return replace(question, cells=cells, codes=codes)


def option_batches(
    table: Table, grouping: Grouping, questions: Questions, rows: Updates
) -> tuple[Ints, list[ForecastBatch]]:
    """Each question's outcome, and its forecasts. `rows` has each row's chance as that of Yes.

    A question whose rows name only one option is a yes/no question.
    """
    names, named = table["option"].factorise(identity)
    claims = numbered(grouping.of_row, named)
    firsts = first_rows_of(claims)
    asked = grouping.of_row[firsts]
    places, counts = _occurrences(asked), np.bincount(asked, minlength=len(grouping.texts))
    came_true = question_outcomes(table["outcome"], Grouping([""] * len(firsts), claims))
    outcomes = _outcomes(came_true, asked, places, counts)
    table["outcome"].refuse(
        (came_true == YES)[claims]
        & (places != outcomes[asked])[claims]
        & (outcomes >= 0)[rows.questions],
        tr("only one option of a question can come true."),
    )
    options: list[list[str]] = [[] for _ in grouping.texts]
    for question, name in zip(asked.tolist(), named[firsts].tolist(), strict=True):
        options[question].append(names[name])

    questions, batches = replace(questions, outcomes=outcomes), []
    for count in np.unique(counts[outcomes >= 0]).tolist():
        own = (counts == count)[rows.questions] & (outcomes >= 0)[rows.questions]
        if count == 1:
            batches.append(ForecastBatch.of(grouping.texts, questions, rows[own]))
        else:
            updates = _joined(table.select(own), rows[own], places[claims[own]], count)
            batches.append(ForecastBatch.of(grouping.texts, questions, updates, options))
    return outcomes, batches


def _outcomes(came_true: Ints, asked: Ints, places: Ints, counts: Ints) -> Ints:
    outcomes = np.full(len(counts), AMBIGUOUS)  # which is also what No on every option means
    outcomes[asked[came_true == UNRESOLVED]] = UNRESOLVED
    outcomes[asked[came_true == YES]] = places[came_true == YES]
    outcomes[(counts > MAX_CHOICES) & (outcomes >= 0)] = UNWIELDY
    is_alone = counts[asked] == 1
    outcomes[asked[is_alone]] = came_true[is_alone]
    return outcomes


def _joined(table: Table, rows: Updates, places: Ints, count: int) -> Updates:
    """One update for the rows of one question, forecaster and time. Repeats are later updates."""
    moments = numbered(
        rows.questions, rows.forecasters, np.unique(rows.times, return_inverse=True)[1]
    )
    of_row = numbered(moments, _occurrences(numbered(moments, places)))
    shares = np.zeros((of_row.max() + 1, count))
    shares[of_row, places] = rows.probabilities[:, 0]
    totals = shares.sum(axis=1, keepdims=True)
    table.refuse(
        (abs(totals[:, 0] - 1) > ROUNDING)[of_row],
        tr("the probabilities for this question's options must add up to 1."),
    )
    return replace(rows[first_rows_of(of_row)], probabilities=shares / totals)


def _occurrences(codes: Ints) -> Ints:
    """For each row, how many earlier rows have its code."""
    order = np.argsort(codes, kind="stable")
    counts = np.empty_like(order)
    counts[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return counts
