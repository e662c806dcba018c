"""The ways in which a table gives its predictions, which also settle each question's options."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_OPTIONS, MIN_OPTIONS
from bot.domain.parsing.text import one_line, quoted
from bot.domain.parsing.yes_no import yes_or_no
from bot.files.answers.choices import (
    UNNAMED,
    YES_NO,
    Options,
    distinct_options,
    mentioned_options,
    mentioning,
    option_named,
    read_choices,
)
from bot.files.column import Column
from bot.files.formulas import restore
from bot.files.grouping import Grouping
from bot.files.table import Table
from scoring.answers import ROUNDING, Bools, Floats
from scoring.taps import winner_shares

_PREDICTION = re.compile(r"pred[-_ ]\s*(.+?)(?:\s*\(%\))?", re.IGNORECASE)


class Predictions(NamedTuple):
    options: list[Options]
    """For each question. Empty if nobody made a prediction for it."""
    places: list[list[int]]
    """Which columns of `shares` those options have."""
    shares: Floats
    """Fractions for each row, or NaN throughout where it has no prediction."""


def predicted_option(name: str) -> str | None:
    """The option that a column such as `pred_yes` is about."""
    match = _PREDICTION.fullmatch(restore(one_line(name)))
    return match[1] if match else None


def has_predictions(table: Table) -> bool:
    return bool(_share_columns(table)) or "expected_winner" in table or "agreement" in table


def refuse_a_scale(tables: Sequence[Table]) -> None:
    """Points out of 10 would pass for percentages. One question alone may get only low shares."""
    columns = [c for t in tables for c in _share_columns(t).values() or [t.get("agreement")] if c]
    if columns and all(column.is_scale for column in columns):
        raise Refusal(
            f"In {columns[0].filename}, {quoted(columns[0].name)} seems to be a scale, as no "
            "prediction is above 10. Write each as a share, such as 60%."
        )


def read_predictions(table: Table, questions: Grouping) -> Predictions:
    columns = _share_columns(table)
    if not columns:
        return _from_mentions(table, questions)
    if len(columns) == 1:
        [(label, column)] = columns.items()
        labels, given = _with_its_opposite(table, label), column.probabilities()
        offered = np.ones((len(questions.texts), 2), dtype=bool)
        shares = np.column_stack([given, 1 - given])
    else:
        labels = tuple(columns)
        offered, shares = _from_each_option(table, questions, list(columns.values()))
    places = [row.nonzero()[0].tolist() for row in offered]
    names = _option_names(table, questions, labels, offered)
    options = [tuple(names[p][number] for p in own) for number, own in enumerate(places)]
    twice = np.array([len(set(own)) < len(own) for own in options])[questions.of_row]
    table.refuse(twice, "this question has the same option twice. Reword one.")
    return Predictions(options, places, shares)


def _share_columns(table: Table) -> dict[str, Column]:
    found: dict[str, Column] = {}
    for column in table.columns:
        if label := predicted_option(column.role or column.name):
            if label in found:
                raise Refusal(f"{table.filename} has {quoted(column.name)} twice. Remove one.")
            found[label] = column
    return found


def _with_its_opposite(table: Table, label: str) -> Options:
    """One share is enough for two options. The other is the commonest other answer."""
    answer = table["answer"]
    given = distinct_options(c for each in mentioning(table, "answer") for c in each.distinct)
    if (word := yes_or_no(label)) and (given == YES_NO or not label.isdigit()):
        return YES_NO if word == "yes" else YES_NO[::-1]
    others = [option for option in given if option_named(option, (label,)) < 0]
    return label, max(others, key=lambda other: answer.among(other).sum(), default=UNNAMED)


def _from_each_option(
    table: Table, questions: Grouping, columns: list[Column]
) -> tuple[Bools, Floats]:
    """Which columns each question uses, and their shares."""
    # Kept column by column, as short rows are slow to add up.
    shares = np.array([column.numbers() for column in columns]).T
    given = ~np.isnan(shares)
    predicted = (given & (shares != 0)).any(axis=1)  # Sliders that nobody touched are all at 0.
    offered = np.zeros((len(questions.texts), len(columns)), dtype=bool)
    for place, column in enumerate(columns):
        offered[questions.of_row[given[:, place] & predicted], place] = True
        column.refuse(
            shares[:, place] < 0, lambda cell: f"{cell} is negative. Write a share like 0.6 or 60%."
        )
        column.refuse(
            offered[questions.of_row, place] & predicted & ~given[:, place],
            "the empty cell needs a prediction, as in the question's other rows. "
            "Write 0 for nobody.",
        )
    _check_counts(table, offered.sum(axis=1)[questions.of_row])
    np.nan_to_num(shares, copy=False)
    shares[~predicted] = np.nan
    return offered, _fractions(table, columns, shares)


def _check_counts(table: Table, counts: np.ndarray) -> None:
    table.refuse(
        (counts == 1) | (counts > MAX_OPTIONS),
        lambda row: (
            f"a question needs predictions for {MIN_OPTIONS} to {MAX_OPTIONS} options, and this "
            f"one has {counts[row]}."
        ),
    )


def _fractions(table: Table, columns: list[Column], shares: Floats) -> Floats:
    """The shares rescaled to add up to 1. A row's total shows whether it is in percentages."""
    in_percent = shares.sum(axis=1) > 1 + ROUNDING
    if in_percent.any():
        for place, column in enumerate(columns):
            shares[in_percent & ~column.percent_signs, place] /= 100
    totals = shares.sum(axis=1)
    table.refuse(
        abs(totals - 1) > ROUNDING,
        lambda row: (
            f"the predictions {quoted(' + '.join(filter(None, (c[row] for c in columns))))} "
            "must add up to 1 or 100, like 0.6 + 0.4."
        ),
    )
    shares /= totals[:, None]
    return shares


def _option_names(
    table: Table, questions: Grouping, labels: Options, offered: Bools
) -> list[list[str]]:
    """What each `pred_` column stands for in each question: its `option_` cell, or its label."""
    names = []
    for place, label in enumerate(labels):
        column = table.get(f"option_{label}")
        if column is None:
            names.append([label] * len(offered))
            continue
        texts, codes = column.factorise(restore)
        column.refuse(
            ~column.blank & (offered.any(axis=1) & ~offered[:, place])[questions.of_row],
            lambda cell: f"{cell} has no predictions. Fill them in, or remove the option.",
        )
        agreed = questions.agreed(column, codes, ~column.blank)
        names.append([label if code is None else texts[code] for code in agreed])
    return names


def _from_mentions(table: Table, questions: Grouping) -> Predictions:
    """From an expected winner, or else the share expected to agree with one's own answer."""
    winner, answer = table.get("expected_winner"), table["answer"]
    listing = [column for column in table.columns if re.fullmatch("option[a-z]", column.key)]
    options = mentioned_options(
        listing or mentioning(table, "answer", "expected_winner"), questions
    )
    counts = np.array(list(map(len, options)))[questions.of_row]
    _check_counts(table, counts)
    favoured = read_choices(winner or answer, questions.of_row, options)
    if winner:
        tops = [np.nan, np.nan, *(winner_shares(0, n)[0] for n in range(2, MAX_OPTIONS + 1))]
        top = np.take(tops, counts)
    else:
        top = table["agreement"].probabilities()
    rest = (1 - top) / np.maximum(counts - 1, 1)
    is_favoured = favoured[:, None] == np.arange(counts.max(initial=MIN_OPTIONS))
    shares = np.where(is_favoured, top[:, None], rest[:, None])
    shares[favoured < 0] = np.nan
    return Predictions(options, [list(range(len(own))) for own in options], shares)
