"""The polls in a table that has a row for each answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.answers.choices import read_choices, read_truths
from bot.files.answers.confidence import read_confidence
from bot.files.answers.predictions import read_predictions, refuse_a_scale
from bot.files.column import Column, Indices
from bot.files.grouping import Grouping, identities
from bot.files.problems import SCREENFUL, BadRows
from bot.files.table import Table
from scoring.answers import Bools, Floats, Ints
from scoring.cells import MOST_REPEATS

_EMPTY = "the empty cell needs the {}. Fill it in or remove the row."
_LEFT_OUT = (
    "answers without a prediction",
    "predictions without an answer",
    "answers that the same respondent gave again further down",
)


@dataclass(frozen=True, slots=True)
class TablePoll:
    question: str
    options: tuple[str, ...]
    respondents: Ints
    """Indices into the table's names."""
    choices: Ints
    predictions: Floats
    """A row for each respondent and a column for each option. Each row adds up to 1."""
    truth: int | None = None
    confidence: Ints | None = None
    """Each respondent's `Confidence`, or 0 if they did not say."""


@dataclass(frozen=True, slots=True)
class AnswerTable:
    respondents: tuple[str, ...]
    polls: list[TablePoll]
    notes: tuple[str, ...] = ()
    """How the file was read, and what was left out."""


def with_people(table: Table, names: Column) -> Table:
    """The table with a respondent column whose codes number the people, whoever is selected."""
    names.refuse(names.blank, _EMPTY.format("respondent"))
    distinct, codes = identities(names)
    people = replace(names, role="respondent", cells=list(distinct), codes=codes)
    return replace(table, columns=(people, *(c for c in table.columns if c.key != people.key)))


def read_polls(tables: Sequence[Table], notes: Sequence[str] = ()) -> AnswerTable:
    """Takes tables from `with_people` that have the same people: one, or a survey's questions."""
    refuse_a_scale(tables)
    read, problems = [], []
    for table in tables:
        try:
            read.append(table.checked(_polls_in))
        except BadRows as bad:
            problems += bad.problems
    if problems:
        raise BadRows(sorted(problems, key=lambda problem: problem[0]))
    polls = [poll for found, _ in read for poll in found]
    if not polls:
        raise Refusal(f"{tables[0].filename} has no answer that comes with a prediction.")
    names = tables[0]["respondent"].cells
    present = np.bincount(np.concatenate([p.respondents for p in polls]), minlength=len(names)) > 0
    if not present.all():
        numbers = present.cumsum() - 1
        polls = [replace(poll, respondents=numbers[poll.respondents]) for poll in polls]
        names = [names[number] for number in np.flatnonzero(present)]
    for reason, *lines in zip(_LEFT_OUT, *(left_out for _, left_out in read), strict=True):
        notes = [*notes, *omission(reason, np.concatenate(lines))]
    return AnswerTable(tuple(names), polls, tuple(notes))


def omission(reason: str, lines: Indices) -> list[str]:
    """The note on the lines that were left out, if any were."""
    distinct = sorted(set(lines.tolist()))
    shown = ", ".join(map(str, distinct[:SCREENFUL])) + ", …" * (len(distinct) > SCREENFUL)
    note = f"Left out {reason}: {len(lines):,}, on line{'s' * (len(distinct) > 1)} {shown}."
    return [note] if distinct else []


def _polls_in(table: Table) -> tuple[list[TablePoll], list[Indices]]:
    """The polls that have a whole answer, and the lines for each of `_LEFT_OUT`."""
    table["question"].refuse(table["question"].blank, _EMPTY.format("question"))
    questions, people = Grouping.of(table), table["respondent"].codes.astype(np.int64)
    options, places, predictions = read_predictions(table, questions)
    choices = read_choices(table["answer"], questions.of_row, options)
    truths = read_truths(table, questions, options)
    confidence = read_confidence(table["confidence"]) if "confidence" in table else None

    chose, predicted = choices >= 0, ~np.isnan(predictions[:, 0])
    whole = chose & predicted
    replaced = _replaced(table, whole, questions.of_row * len(table["respondent"].cells) + people)
    left_out = ~predicted & (chose | ~table["answer"].missing), predicted & ~chose, replaced
    kept = np.flatnonzero(whole & ~replaced)
    kept = kept[np.argsort(questions.of_row[kept], kind="stable")]
    people, choices, predictions = people[kept], choices[kept], predictions.take(kept, axis=0)
    confidence = None if confidence is None else confidence[kept]
    ends = np.bincount(questions.of_row[kept]).cumsum().tolist()
    polls = [
        TablePoll(
            question=questions.texts[number],
            options=options[number],
            respondents=people[rows],
            choices=choices[rows],
            predictions=predictions[rows].take(places[number], axis=1),
            truth=truths[number],
            confidence=None if confidence is None else confidence[rows],
        )
        for number, rows in enumerate(map(slice, [0, *ends], ends))
        if rows.stop > rows.start
    ]
    return polls, [table.lines[rows] for rows in left_out]


def _replaced(table: Table, whole: Bools, pairs: Ints) -> Bools:
    """A respondent's last answer counts, as in Discord. Many repeats mean a wrong column."""
    rows, replaced = np.flatnonzero(whole), np.zeros(len(table), dtype=bool)
    if np.diff(np.sort(pairs)).all():  # Finding that there are none is much quicker.
        return replaced
    order = rows[np.argsort(pairs[rows], kind="stable")]
    again = np.diff(pairs[order]) == 0
    if again.sum() > MOST_REPEATS * len(rows):
        earlier = np.full(len(table), -1)
        earlier[order[1:][again]] = order[:-1][again]
        people = table["respondent"]
        people.refuse_rows(
            earlier >= 0,
            lambda row: (
                f"{quoted(people[row])} already answered {quoted(table['question'][row])} on "
                f"line {table.lines[earlier[row]]}. Keep one of the two rows."
            ),
        )
    replaced[order[:-1][again]] = True
    return replaced
