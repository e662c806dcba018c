"""Which column of a journal or a table of forecasts holds what."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.domain.parsing.text import quoted
from bot.domain.parsing.yes_no import yes_or_no
from bot.files.column import Column
from bot.files.header import name_key
from bot.files.numbers import MISSING
from bot.files.problems import two_columns
from bot.files.records.outcomes import named_outcome
from bot.files.roles import Naming, UnclearColumns, cast, listing, words
from bot.files.table import Table
from bot.files.times import is_date
from bot.wording import Phrase, either, sentences, tr

REQUIRED = ("question", "probability", "outcome")
ROLES = (*REQUIRED, "forecaster", "side", "option", "time", "opened", "closed", "scheduled_close")

_SAMPLE = 200
_REVISED = re.compile(r"\b(?:updated?|revised|final|latest|new) (?:prob|conf|chance|fore|%)")


def _sample(column: Column) -> list[str]:
    return [cell for cell in column.distinct[:_SAMPLE] if cell.casefold() not in MISSING]


def holds_dates(column: Column) -> bool:
    return any(map(is_date, _sample(column)[:3]))


def _holds_sides(column: Column) -> bool:
    return bool(cells := _sample(column)) and all(map(yes_or_no, cells))


def _holds_outcomes(column: Column) -> bool:
    cells = _sample(column)
    return 2 * sum(named_outcome(cell) is not None for cell in cells) >= len(cells)


def _holds_chances(column: Column) -> bool:
    """Not "Prediction ID", nor "P(no)"."""
    is_other = re.search(r"\b(?:id|(?<!yes )no|number)$", words(column.name)) or "#" in column.name
    return column.is_numeric and not (is_other or _holds_sides(column))


def _holds_text(column: Column) -> bool:
    return not (column.is_numeric or column.blank.all() or _holds_sides(column))


# A role's names, the surest first, and what a column must hold to be taken for it. Those after
# a semicolon count only if no heading has any of those before it.
_NAMES: dict[str, tuple[str, Callable[[Column], bool]]] = {
    "probability": (
        "probability,prob,p,chance,likelihood,credence,confidence,certainty,forecast,prediction,"
        "estimate,percent,confident,sure,likely",
        _holds_chances,
    ),
    "outcome": (
        "outcome,result,resolution,happened,happen,came true,actual,truth,correct answer,"
        "right answer;correct,right,accurate,status",
        _holds_outcomes,
    ),
    "question": (
        "question,prediction,claim,statement,event,forecast,title,description,text,bet,market,name",
        _holds_text,
    ),
    "forecaster": (
        "forecaster,predictor,user,username,participant,player,author,who",
        bool,
    ),
    "time": (
        "time,timestamp,datetime,date,created,created at,forecast date,prediction date,date made",
        lambda column: holds_dates(column) or column.is_numeric,
    ),
    "opened": ("opened,opened at,open date", bool),
    "closed": ("closed,closed at,close date,resolved at,resolution date", bool),
    "side": ("side,prediction,answer,guess,pick,call,forecast,will it happen", _holds_sides),
}


def with_roles(table: Table, naming: Naming) -> Table:
    """The table with a column in each role that has one. What is left over has no role."""
    table = cast(table, naming)
    columns = list(table.columns)
    for role in _NAMES:
        free = [c for c in columns if not c.role and (c.key == role or c.key not in _NAMES)]
        if role not in naming and (found := _find(table, free, role)):
            # A namesake that does not fit, such as an outcome told in words, gives way.
            columns = [c for c in columns if c is not found and c.key != role]
            columns.append(replace(found, role=role))
    named = replace(table, columns=tuple(columns))
    if lacking := [role for role in REQUIRED if role not in named]:
        raise _lacks(table, lacking)
    for later in columns if "probability" not in naming else ():
        if not later.role and _REVISED.search(words(later.name)) and _holds_chances(later):
            raise _either(table, "probability", [named["probability"], later])
    return named


def guessed(table: Table) -> list[Phrase]:
    """A remark that shows the reading, unless the headings are the roles' own names."""
    if all(name_key(table[role].name) == role for role in REQUIRED):
        return []
    remark = tr(
        "I read the questions from {question}, the probabilities from {probability} and what "
        "happened from {outcome}.",
        **{role: quoted(table[role].name) for role in REQUIRED},
    )
    return [remark]


def _find(table: Table, free: Sequence[Column], role: str) -> Column | None:
    tiers, fits = _NAMES[role]
    own = table.get(role)
    if own and (role == "question" or fits(own)):
        return own
    sought = free if role in REQUIRED and not own else []
    for names in (tier.split(",") for tier in tiers.split(";")):
        keys, pattern = map(name_key, names), re.compile(rf"\b(?:{'|'.join(names)})\b")
        exact = [c for key in keys for c in free if c.key.rstrip("?") in (key, f"my{key}")]
        exact = [*filter(fits, exact)]
        alike = (c for c in sought if pattern.search(words(c.name)))
        like = [c for c in alike if fits(c) and not (holds_dates(c) or c.missing.all())]
        # Of "My forecast" and "Confidence", no order of names can say which is the probability.
        found = (like or exact[:1]) if role == "probability" else (exact[:1] or like)
        if len(found) > 1:
            raise _either(table, role, found)
        if found:
            return found[0]
    return own


def _either(table: Table, role: str, rivals: Sequence[Column]) -> UnclearColumns:
    problem = two_columns(table.filename, rivals[0].name, rivals[1].name)
    return UnclearColumns(problem, [{role: [column.name]} for column in rivals])


def _lacks(table: Table, roles: list[str]) -> UnclearColumns:
    file = table.filename
    if "outcome" in roles:
        cause = tr("The outcomes are missing from {file}, or have an unusual heading.", file=file)
    else:
        cause = tr("{file} has no column {names}.", file=file, names=either(*map(quoted, roles)))
    cure = tr(
        "Its columns are {names}. Give each forecast a row, under a header like this: {example}",
        names=listing(table.columns),
        example=",".join(REQUIRED),
    )
    return UnclearColumns(sentences(cause, cure), [{r: ["NAME"] for r in roles}])
