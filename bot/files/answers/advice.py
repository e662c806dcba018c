"""The `--column` options that would probably fit a study's file. They are shown, never assumed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_OPTIONS
from bot.domain.parsing.text import quoted
from bot.files.answers.choices import YES_NO, distinct_options, truth_column
from bot.files.answers.predictions import has_predictions
from bot.files.answers.shares import leaning
from bot.files.column import Column, Indices
from bot.files.grouping import numbered
from bot.files.roles import UnclearColumns, listing, words
from bot.files.table import Table

# For each role, the words in a column's name that suggest it, the surest first.
_HINTS = {
    "truth": ("actual|truth|outcome|key", "correct|gold|true|solution"),
    "respondent": (
        "respondent|subj|participant|worker|user|person|judge|rater|voter",
        r"p?id\b|name",
    ),
    "answer": (r"vote|own\b|answer|choice", "resp|decision|pick|guess|judg"),
    "share": ("meta|other|agree", "pred|percent|%|share|estimate|peer"),
    "question": ("q ?text|question|statement", r"item|q ?(name|id|n)|stimul|task|trial|problem"),
}
_MOSTLY = 0.95
_UNKNOWN = "NAME"


def unclear_columns(table: Table) -> UnclearColumns:
    lacking = [quoted(role) for role in ("question", "respondent", "answer") if role not in table]
    needs = [f"no column {' or '.join(map(str, lacking))}"] if lacking else []
    needs += [] if has_predictions(table) else ["no predictions for each option, like “pred_yes”"]
    found = (
        f"{table.filename} has {', and '.join(needs)}. Its columns are {listing(table.columns)}."
    )
    if len(lacking) == 3 and any("?" in c.name or c.key == "timestamp" for c in table.columns):
        survey = (
            "If it has a row for each person, each question needs a prediction after it: one "
            "number, under a heading such as “What % will answer Yes?”. In NAME, * is any text."
        )
        return UnclearColumns(f"{found} {survey}", [{"pred_yes": [_UNKNOWN]}])
    return UnclearColumns(found, [dict(_Guess(table).roles())])


class _Guess:
    def __init__(self, table: Table) -> None:
        self._table = table
        taken = {"question", "respondent", "answer", "confidence"}
        taken |= {column.key for column in [truth_column(table)] if column}
        self._free = [c for c in table.columns if not c.role and c.name and c.key not in taken]

    def roles(self) -> Iterator[tuple[str, list[str]]]:
        table = self._table
        share = None if has_predictions(table) else self._take("share", lambda c: c.is_numeric)
        truth = truth_column(table) or self._take("truth", _few)
        people = table.get("respondent") or self._take("respondent")
        answer = table.get("answer") or self._take("answer", _few)
        question = table.get("question") or self._take("question")
        # Whatever tells a person's rows apart is the question, or the study that it was asked in.
        study = None
        if people and not (question and _distinct(people, question)):
            known = [people, question] if question else [people]
            fitting = (column for column in self._free if _distinct(*known, column))
            study = min(fitting, key=lambda column: column.is_numeric, default=None)
        if not question:
            question, study = study, None
        for role, column in ("question", question), ("respondent", people), ("answer", answer):
            parts = [study, column] if study and role != "answer" else [column]
            if role not in table or len(parts) > 1:
                yield role, [part.name if part else _UNKNOWN for part in parts]
        if not has_predictions(table):
            yield _share_role(answer, share), [share.name if share else _UNKNOWN]
        # A column that differs within a question says who was right, and not what is.
        asked = [column.codes for column in (study, question) if column]
        if truth and not truth_column(table) and asked and _settles(asked, truth):
            yield "truth", [truth.name]

    def _take(self, role: str, fits: Callable[[Column], bool] = bool) -> Column | None:
        for hint in _HINTS[role]:
            named = (c for c in self._free if re.search(rf"(?<![a-z])(?:{hint})", words(c.name)))
            # Of "own_price_bin" and "own", the plainer name is meant.
            if chosen := min(filter(fits, named), key=lambda c: len(c.key), default=None):
                self._free = [c for c in self._free if c is not chosen]
                return chosen
        return None


def _few(column: Column) -> bool:
    return not column.is_numeric or len(column.distinct) <= MAX_OPTIONS


def _distinct(*columns: Column) -> bool:
    """Whether hardly any two rows agree in all of these."""
    codes = numbered(*(column.codes for column in columns))
    return bool(codes.max() + 1 > _MOSTLY * len(codes))


def _settles(asked: list[Indices], truth: Column) -> bool:
    given = [codes[~truth.missing] for codes in (*asked, truth.codes)]
    return len(set(numbered(*given[:-1]))) == len(set(numbered(*given)))


def _share_role(answer: Column | None, share: Column | None) -> str:
    if share and "agree" in share.key:
        return "agreement"
    options = distinct_options(answer.distinct) if answer else YES_NO
    if options == YES_NO:
        return "pred_yes"
    with suppress(Refusal):
        if answer and share and (option := leaning([(answer, share)], options)):
            return f"pred_{option}"
    return "pred_OPTION"
