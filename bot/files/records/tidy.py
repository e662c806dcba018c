"""A table with a forecast on each row: a personal journal, a contest, or Serum's own download."""

import re
from dataclasses import replace
from functools import partial

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.parsing.yes_no import yes_or_no
from bot.files.column import Column, first_rows_of
from bot.files.grouping import Grouping, identities, numbered
from bot.files.problems import not_a_probability
from bot.files.records.batch import NAMELESS, ForecastBatch, closing_times, question_times
from bot.files.records.columns import guessed, holds_dates, with_roles
from bot.files.records.options import option_batches, whole_titles
from bot.files.records.outcomes import NO, YES, outcome_of, question_outcomes
from bot.files.records.record_file import RecordFile
from bot.files.records.sides import about_yes
from bot.files.roles import Naming, UnclearColumns, words
from bot.files.table import Table
from bot.wording import Phrase, tr
from scoring.answers import Ints
from scoring.forecasts import Questions, Updates

_OWNER = "me"
_TIMES = ("time", "opened", "closed", "scheduled_close")
_NOTES = ("notes", "note", "remarks", "comments", "comment", "topic", "category", "tags")
_ABOUT_TIME = re.compile(r"\b(?:date|times?|timestamp|when)\b")


def read(table: Table, naming: Naming) -> RecordFile:
    table = _without_early_outcomes(with_roles(table, naming))
    # Headings, drafts and totals have no probability, and lack a question or an outcome too.
    is_aside = table["probability"].blank & (table["outcome"].blank | table["question"].blank)
    if (chances := table["probability"]).is_scale:
        chances.refuse(~chances.missing, not_a_probability)
    entries, read_rows = table.select(~is_aside), partial(_read, naming=naming)
    # Without a bad row, the other rows of its forecast would seem not to add up.
    return read_rows(entries) if "option" in table else entries.checked(read_rows)


def _without_early_outcomes(table: Table) -> Table:
    """Beside "Resolved: no" or "Status: open", an outcome of No is only an unticked box."""
    flags = (c for c in table.columns if c.key.rstrip("?") in ("resolved", "isresolved", "status"))
    if (flag := next(flags, None)) is None:
        return table
    outcome = table["outcome"]
    unset, failed = (c.numbers(lambda cell: yes_or_no(cell) == "no") > 0 for c in (flag, outcome))
    waiting = unset | flag.among("open", "pending", "unresolved")
    if (unset == failed).all():  # The flag may say how it resolved, and not whether.
        return table
    columns = (c.only(~(waiting & failed)) if c is outcome else c for c in table.columns)
    return replace(table, columns=tuple(columns))


def _read(table: Table, naming: Naming) -> RecordFile:
    if_blank = tr("the empty cell needs the question's name or id, on every row.")
    table["question"].refuse(table["question"].blank, if_blank)
    grouping = Grouping(*identities(whole_titles(table)))
    names, people = _forecasters(table, grouping, naming)
    remarks = guessed(table)
    if len(names) == 1 and "option" not in table:
        grouping, repeats = _with_repeats_apart(table, grouping)
        remarks += repeats
    is_ordered = len(names) > 1 or len(grouping.texts) < len(table)
    if is_ordered:
        _refuse_unread_times(table, naming, in_company=len(names) > 1)
    else:
        table, unread = _without_unreadable_times(table)
        remarks += unread

    times = table["time"].times() if "time" in table else np.full(len(table), np.nan)
    opened = question_times(table.get("opened"), grouping)
    closed, scheduled = (closing_times(table.get(role), grouping, times) for role in _TIMES[2:])
    chances, outcome = about_yes(table, _spare(table), naming)
    updates = Updates.of(people, times, chances, questions=grouping.of_row)
    questions = Questions(np.zeros(len(closed), np.int64), opened, scheduled, closed)
    if "option" in table:
        outcomes, batches = option_batches(table, grouping, questions, updates)
    else:
        outcomes = question_outcomes(outcome, grouping)
        batches = [ForecastBatch.of(grouping.texts, replace(questions, outcomes=outcomes), updates)]
    return RecordFile(table.filename, names, batches, outcomes, remarks)


def _spare(table: Table) -> list[Column]:
    known = (*_NOTES, "option", "scheduledclose")
    return [column for column in table.columns if not column.role and column.key not in known]


def _forecasters(table: Table, grouping: Grouping, naming: Naming) -> tuple[tuple[str, ...], Ints]:
    """A table with no forecaster is one person's, unless another column behaves like names."""
    if column := table.get("forecaster"):
        column.refuse(column.blank, NAMELESS)
        return identities(column)
    is_shared = 2 * len(grouping.texts) <= len(table) > 0 and "forecaster" not in naming
    for column in _spare(table) if is_shared else ():
        recurs = len(column.distinct) < len(table) and not column.blank.any()
        pairs = numbered(grouping.of_row, column.codes).max() + 1
        if recurs and pairs > 1.5 * len(grouping.texts) and not holds_dates(column):
            problem = tr(
                "{file} has no column “forecaster”. If {column} says whose forecast it is, "
                "name it so; otherwise add that column, or name this one “notes”.",
                file=table.filename,
                column=quoted(column.name),
            )
            raise UnclearColumns(problem, [{"forecaster": [name]} for name in (column.name, "")])
    return (_OWNER,), np.zeros(len(table), dtype=np.int64)


def _with_repeats_apart(table: Table, grouping: Grouping) -> tuple[Grouping, list[Phrase]]:
    """A journal asks "Gym today?" again and again. Rows that end differently are no updates."""
    outcomes, asked = table["outcome"].numbers(outcome_of), grouping.of_row
    was_yes, was_no = (np.isin(asked, asked[outcomes == each]) for each in (YES, NO))
    remark = tr("Rows with the same question are updates, unless their outcomes differ.")
    if not (apart := was_yes & was_no).any():
        return grouping, [remark] * (len(grouping.texts) < len(table) and "opened" not in table)
    of_row = numbered(asked, apart * np.arange(1, len(asked) + 1))
    texts = [grouping.texts[question] for question in asked[first_rows_of(of_row)].tolist()]
    return Grouping(texts, of_row), [remark]


def _refuse_unread_times(table: Table, naming: Naming, *, in_company: bool) -> None:
    """Times decide which forecast is final and which came too late, so none may be passed over."""
    wanted = ("time", "closed") if in_company else ("time",)
    lacking = [role for role in wanted if role not in table and role not in naming]
    for column in _spare(table) if lacking else ():
        is_named_so = _ABOUT_TIME.search(words(column.name)) and not column.blank.all()
        if holds_dates(column) or is_named_so:
            problem = tr(
                "{file} has times in the column {column}. Name it “time” if they are the "
                "forecasts', “opened” or “closed” if they are the questions', or “notes” to "
                "leave them out.",
                file=table.filename,
                column=quoted(column.name),
            )
            none = {role: [""] for role in lacking}
            raise UnclearColumns(problem, [*(none | {r: [column.name]} for r in lacking), none])


def _without_unreadable_times(table: Table) -> tuple[Table, list[Phrase]]:
    """With one forecast on each question, a date such as "spring" need not stop the reading."""
    remarks = []
    for column in filter(None, map(table.get, _TIMES)):
        try:
            column.times()
        except Refusal:
            table = replace(table, columns=tuple(c for c in table.columns if c is not column))
            remarks = [tr("A column of times was left out, as some of them were unclear.")]
    return table, remarks
