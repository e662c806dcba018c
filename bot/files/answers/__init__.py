"""Tables of poll answers, with a row for each answer or for each person. See docs/files.md."""

from collections.abc import Sequence
from pathlib import Path

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_FILE_BYTES
from bot.files.answers.advice import unclear_columns
from bot.files.answers.choices import truth_column
from bot.files.answers.polls import AnswerTable, TablePoll, read_polls, with_people
from bot.files.answers.predictions import has_predictions, predicted_option
from bot.files.answers.survey import read_survey, unused_note
from bot.files.answers.writing import write_answers
from bot.files.column import Column
from bot.files.header import name_key
from bot.files.roles import Naming, cast, header_for
from bot.files.source import load
from bot.files.table import Table, read_table

__all__ = ["ROLES", "AnswerTable", "TablePoll", "read_answers", "write_answers"]

_REQUIRED = ("question", "respondent", "answer")
ROLES: Sequence[str] = (
    *_REQUIRED,
    *("pred_OPTION", "agreement", "expected_winner", "confidence", "truth", "poll", "option_LABEL"),
    "ignore",
)


def read_answers(path: Path, naming: Naming | None = None) -> AnswerTable:
    """The file's polls and respondents, each in order of first appearance."""
    naming = naming or {}
    table = read_table(load(path, MAX_FILE_BYTES), [header_for(_REQUIRED, naming)])
    if not len(table):
        raise Refusal(f"{path.name} has a header but no answers. Add a row for each answer.")
    is_long = table.header is not None or "question" in naming
    if not is_long and (survey := read_survey(table, naming)):
        return survey
    named = cast(table, naming)
    if not (all(role in named for role in _REQUIRED) and has_predictions(named)):
        raise unclear_columns(named)
    notes = unused_note([column for column in named.columns if not _is_read(column, named)])
    return named.checked(lambda rows: read_polls([with_people(rows, rows["respondent"])], notes))


def _is_read(column: Column, table: Table) -> bool:
    is_known = column.key in map(name_key, ROLES) or column.key.startswith("option")
    is_a_share = predicted_option(column.role or column.name) is not None
    return is_known or is_a_share or column is truth_column(table)
