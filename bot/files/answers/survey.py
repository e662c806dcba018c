"""Tables with a row for each person, as Google Forms and Qualtrics export them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bot.domain.parsing.text import one_line, quoted
from bot.files.answers.choices import UNNAMED
from bot.files.answers.confidence import scale_of
from bot.files.answers.fields import Field, with_roles
from bot.files.answers.items import Item, check_pairs, items_of
from bot.files.answers.polls import AnswerTable, omission, read_polls, with_people
from bot.files.answers.predictions import predicted_option
from bot.files.answers.shares import all_options, with_options
from bot.files.column import Column
from bot.files.header import name_key
from bot.files.roles import Naming, UnclearColumns, cast, listing
from bot.files.table import Table
from scoring.answers import Bools

_PEOPLE = (
    *("respondent", "respondent id", "participant", "participant id", "subject", "subject id"),
    *("response id", "email address", "email", "username", "name", "your name", "id"),
    *("student", "student name", "pupil"),
)
_SURVEY_TOOLS = ("timestamp", "response id")
_KEY_ROW = ("answer key", "key", "truth", "answers", "correct answer", "correct answers")
_SUBHEADING = re.compile(r'\{"ImportId.*|(?:Open-Ended )?Response')


def read_survey(table: Table, naming: Naming) -> AnswerTable | None:
    """None if the table is no survey: it has no questions, or a row for each answer."""
    table, captions = _without_captions(table)
    is_preview = _previews(table)
    previews, table = table.lines[is_preview], table.select(~is_preview)
    people = _people(table, naming)
    fields = [f for f in map(Field, table.columns, captions) if f.column.name != people.name]
    cast_fields = with_roles(fields, {r: names for r, names in naming.items() if r != "respondent"})
    items = items_of(cast_fields)
    if not _is_survey(table, items, people, naming):
        return None
    check_pairs(items, cast_fields, naming)
    is_a_name = people.key.endswith(("name", "student", "pupil")) and people.key != "username"
    if is_a_name and "respondent" not in naming and len(people.distinct) < len(table):
        raise UnclearColumns(
            f"In {table.filename}, {quoted(people.name)} is the same on two rows. They may be "
            "namesakes, who both count, or one person, whose last answers count.",
            [{"respondent": [name]} for name in ("", people.name)],
        )
    used = {id(f.column) for item in items for f in (item.answer, *item.predictions, *item.extras)}
    unused = [each.column for each in fields if id(each.column) not in used]
    items = with_options(items, fields, naming)
    notes = [*_reading(items), *unused_note(unused), *omission("previews of the survey", previews)]
    return read_polls([*_as_rows(table, items, people)], notes)


def _as_rows(table: Table, items: Sequence[Item], people: Column) -> Iterator[Table]:
    """Each item as a table with a row for each answer."""
    is_key = people.among(*_KEY_ROW)
    if all(item.answer.column is not table.columns[0] for item in items):
        is_key |= table.columns[0].among(*_KEY_ROW)
    base, options = with_people(replace(table, columns=()), people), all_options(items)
    scale = scale_of([f.column for item in items for f in item.extras if f.role == "confidence"])
    for item, title in zip(items, _titles(items), strict=True):
        answer = item.answer.column
        constant = replace(answer, codes=np.zeros_like(answer.codes))
        columns = [replace(constant, role="question", cells=[title])]
        for each in (item.answer, *item.predictions):
            columns.append(replace(each.column.only(~is_key), role=each.role))
        extras = {"truth": answer.only(is_key)} | {each.role: each.column for each in item.extras}
        if "confidence" in extras:
            extras["confidence"] = extras["confidence"].rewritten(scale)
        columns += (replace(column, role=role) for role, column in extras.items())
        # Where everyone gave one answer, the survey's other questions show what the second was.
        rest = [option for option in options if f"pred_{option}" != item.predictions[0].role]
        if len(rest) == 1 and UNNAMED not in options:
            columns.append(replace(constant, role=f"option_{UNNAMED}", cells=rest))
        yield replace(base, columns=(*base.columns, *columns))


def _without_captions(table: Table) -> tuple[Table, list[str]]:
    """Under the header Qualtrics puts wordings and ids, and SurveyMonkey the types."""
    names = [column.name for column in table.columns]
    rows = [[one_line(c[row]) for c in table.columns] for row in range(min(2, len(table)))]
    ids = [n for n, cells in enumerate(rows) if any(map(_SUBHEADING.fullmatch, cells))]
    is_worded = ids == [1] or {"responseid", "startdate"} & set(map(name_key, rows[0]))
    if not (ids or is_worded):
        return table, names
    table = table.select(np.arange(max(ids, default=0) + 1, len(table)))
    # It can also write -99 for a question that was seen and skipped.
    table = replace(table, columns=tuple(c.rewritten({"-99": ""}) for c in table.columns))
    return table, [c or n for c, n in zip(rows[0], names, strict=True)] if is_worded else names


def _previews(table: Table) -> Bools:
    is_preview = np.zeros(len(table), dtype=bool)
    for name, word in ("status", "survey preview"), ("distribution channel", "preview"):
        if column := table.get(name):
            is_preview |= column.among(word)
    return is_preview


def _people(table: Table, naming: Naming) -> Column:
    """The column that names everyone. Without one, people are known by their lines."""
    if "respondent" in naming:
        found = cast(table, {"respondent": naming["respondent"]}).get("respondent")
    else:
        columns = filter(None, map(table.get, _PEOPLE))
        # Microsoft Forms gives everyone the email address "anonymous".
        named = (c for c in columns if not (c.blank.any() or c.among("anonymous").all()))
        found = next(named, None)
    cells = [f"line {line}" for line in table.lines.tolist()]
    return found or Column(table.filename, "line", cells, np.arange(len(table)), table.lines)


def _is_survey(table: Table, items: Sequence[Item], people: Column, naming: Naming) -> bool:
    if not items or "question" in table or 2 * len(people.distinct) <= len(table):
        return False
    only = items[0].answer
    is_worded = "?" in only.caption or only.caption.count(" ") > 1
    is_numbered = any(map(str.isdigit, only.stem)) and only.stem == items[0].predictions[0].stem
    is_exported = bool(only.stem) and any(name in table for name in _SURVEY_TOOLS)
    return len(items) > 1 or "answer" in naming or is_worded or is_numbered or is_exported


def _titles(items: Sequence[Item]) -> list[str]:
    """Q1_vote is the question Q1. A wording that recurs is told apart by its number."""
    titles = []
    for item in items:
        answer = item.answer
        start = answer.caption[: len(answer.stem)]
        is_code = " " not in answer.caption and answer.stem == item.predictions[0].stem
        titles.append(
            start if is_code and start and start.casefold() == answer.stem else answer.caption
        )
    counts = Counter(titles)
    return [t if counts[t] == 1 else f"{t} ({n})" for n, t in enumerate(titles, start=1)]


def _reading(items: Sequence[Item]) -> Iterator[str]:
    yield "Read as a row for each person. --column changes what a column is taken for."
    examples: dict[tuple[str, ...], Item] = {}
    for item in items:
        examples.setdefault(tuple(each.role for each in item.predictions), item)
    for answer, predictions, _ in [*examples.values()][:3]:
        meanings = (f"{quoted(each.column.name)} is {_meaning(each.role)}" for each in predictions)
        yield f"For {quoted(answer.column.name)}, {', and '.join(meanings)}."
    if any(item.predictions[0].guessed for item in items):
        yield (
            "The headings do not say whose share is meant, so that is judged from the numbers. "
            "If people were asked who would agree with them, add --column agreement=NAME."
        )


def unused_note(columns: Sequence[Column]) -> list[str]:
    return [f"Columns not used: {names}."] if (names := listing(columns)) else []


def _meaning(role: str) -> str:
    if option := predicted_option(role):
        return f"the share expected to answer {quoted(option)}"
    return "the share expected to agree" if role == "agreement" else "the expected winner"
