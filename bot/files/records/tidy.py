"""A table of yes/no forecasts, one to a row."""

import numpy as np

from bot.files.grouping import Grouping, identity
from bot.files.records.batch import (
    ForecastBatch,
    chances_in,
    question_outcomes,
    question_times,
    skipped_questions,
    yes_no_updates,
)
from bot.files.records.record_file import RecordFile
from bot.files.table import Table
from scoring.forecasts import Questions

HEADER = ("question", "forecaster", "probability", "outcome")


def read(table: Table) -> RecordFile:
    """`time`, `opened` and `closed` are optional. `closed` is also taken as the scheduled close."""
    for name in "question", "forecaster":
        table[name].refuse(table[name].blank, f"needs the {name}'s name or id, on every row.")
    grouping = Grouping(*table["question"].factorise(identity))
    names, forecasters = table["forecaster"].factorise(identity)
    time = table.optional("time", "date", "timestamp", "datetime", "created", "created at")
    times = time.times() if time else np.full(len(table), np.nan)
    closed = question_times(table.optional("closed", "closed at", "resolved at"), grouping)
    questions = Questions(
        outcomes=question_outcomes(table["outcome"], grouping),
        opened=question_times(table.optional("opened", "opened at"), grouping),
        scheduled_close=closed,
        ended=closed,
    )
    updates = yes_no_updates(grouping.of_row, forecasters, times, chances_in(table["probability"]))
    return RecordFile(
        filename=table.filename,
        names=names,
        batches=[ForecastBatch.of(grouping.texts, questions, updates, yes_no=True)],
        skipped=skipped_questions(questions.outcomes),
    )
