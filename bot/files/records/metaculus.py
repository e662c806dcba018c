"""Metaculus's export: a zip with a table of questions and a table of forecasts."""

import ast
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.column import Column, first_rows_of
from bot.files.grouping import identity
from bot.files.numbers import parse_number
from bot.files.records.batch import NAMELESS, ForecastBatch, untried_note, yes_and_no
from bot.files.records.outcomes import (
    AMBIGUOUS,
    CONTINUOUS,
    MAX_CHOICES,
    UNRESOLVED,
    UNWIELDY,
    outcome_of,
)
from bot.files.records.record_file import RecordFile
from bot.files.source import Source
from bot.files.table import Table, read_table
from bot.wording import listed, sentences, tr, trn
from scoring.answers import Bools, Floats, Ints
from scoring.forecasts import Questions, Updates

_ID = "Question ID"
HEADERS = {
    "question_data.csv": (_ID, "Question Type", "Resolution"),
    "forecast_data.csv": (_ID, "Start Time", "Probability Yes"),
}
_WHOLE_EXPORT = tr(
    "Give the whole zip, such as user_data.zip, with {files} in it.", files=listed(*HEADERS)
)

# The community's figures, in order of preference. The site shows the first.
_METHODS = ("recency_weighted", "unweighted", "single_aggregation", "metaculus_prediction")


def not_whole(source: Source) -> Refusal:
    return Refusal(tr("{file} is not one whole Metaculus export.", file=source.name), _WHOLE_EXPORT)


def tables_in(source: Source) -> list[Table]:
    """The questions and the forecasts, or nothing if this is some other kind of file."""
    members = source.unzip(lambda path: PurePosixPath(path).name in HEADERS)
    files = {PurePosixPath(path).name: data for path, data in members.items()}
    if files and not len(members) == len(files) == len(HEADERS):
        raise not_whole(source)
    parts = [replace(source, data=files[name], name=name) for name in HEADERS if files]
    return [read_table(part, [HEADERS[part.name]]) for part in parts]


def read(filename: str, about: Table, forecasts: Table) -> RecordFile:
    outcomes, options = _outcomes_and_options(about)
    choices = np.array(list(map(len, options)), dtype=np.int64)
    opened, scheduled = about["Open Time"].times(), about["Scheduled Close Time"].times()
    ends = [scheduled, about["Actual Close Time"].times(), about["Resolution Known Time"].times()]
    questions = Questions(outcomes, opened, scheduled, np.fmin.reduce(ends))

    asked = _question_rows(about[_ID], forecasts[_ID])
    who = forecasts.get("Forecaster (Anonymized)") or forecasts["Forecaster Username"]
    who.refuse(who.blank, NAMELESS)
    ids = forecasts.get("Forecaster ID")
    _, forecasters = (ids or who).factorise(identity)
    names = [identity(who[row]) for row in first_rows_of(forecasters)]
    published = ids.blank if ids else who.among(*_METHODS)
    usable = (outcomes[asked] >= 0) & ~_spare_methods(who, published, asked)

    if usable.any() and published[usable].all():
        raise Refusal(
            tr(
                "{file} has only the community's forecasts on its resolved questions, and no "
                "personal ones. Use the export of your own data, user_data.zip.",
                file=filename,
            )
        )

    titles = [identity(title) for title in about["Question Title"].text()]
    batches = []
    for count in np.unique(choices[asked[usable]]).tolist():
        rows = usable & (choices[asked] == count)
        table = forecasts.select(rows)
        updates = Updates(
            questions=asked[rows],
            forecasters=forecasters[rows],
            times=table["Start Time"].times(),
            probabilities=_probabilities(table, count, outcomes[asked[rows]]),
            withdrawn=table["End Time"].times(),
            published=published[rows],
        )
        batches.append(ForecastBatch.of(titles, questions, updates, options if count else None))

    remarks = [untried_note("Metaculus")]
    if published[usable].any():
        remarks.append(tr("Skill and peer scores are against the file's own community figures."))
    return RecordFile(filename, names, batches, outcomes, remarks)


def _question_rows(ids: Column, references: Column) -> Ints:
    """For each forecast, the row of its question."""
    file, rows = ids.filename, {number: row for row, number in enumerate(ids.numbers().tolist())}
    asked = references.numbers(lambda cell: rows.get(parse_number(cell), -1)).astype(np.int64)
    references.refuse(
        asked < 0,
        lambda cell: sentences(tr("{cell} is not in {file}.", cell=cell, file=file), _WHOLE_EXPORT),
    )
    return asked


def _spare_methods(who: Column, published: Bools, asked: Ints) -> Bools:
    """The community rows of every method but the preferred one for their question."""
    methods, codes = who.factorise(str)
    preference = [
        _METHODS.index(m) if m in _METHODS else len(_METHODS) + place
        for place, m in enumerate(methods)
    ]
    ranks = np.array(preference, dtype=np.float64)[codes]
    best = np.full(asked.max(initial=0) + 1, np.inf)
    np.minimum.at(best, asked[published], ranks[published])
    return published & (ranks > best[asked])


def _probabilities(table: Table, count: int, outcomes: Ints) -> Floats:
    """`count` is the number of options, or 0 for yes/no."""
    if not count:
        return yes_and_no(table["Probability Yes"])
    column = table["Probability Yes Per Category"]
    lists, codes = column.factorise(lambda cell: _shares(cell, count))
    shares = np.array(lists)[codes]
    # An option added later is None in older forecasts, which covered it under the last, "Other".
    added = np.flatnonzero(np.isnan(shares[np.arange(len(shares)), outcomes]))
    shares[added, outcomes[added]], shares[added, -1] = shares[added, -1], 0
    shares = np.nan_to_num(shares)
    totals = shares.sum(axis=1, keepdims=True)
    column.refuse(
        (shares < 0).any(axis=1) | (abs(totals[:, 0] - 1) > 0.1),
        lambda cell: tr("{cell} must be probabilities that add up to 1.", cell=cell),
    )
    return np.asarray(shares / totals)


def _shares(cell: str, count: int) -> tuple[float, ...]:
    parts = cell.strip("[]").split(",")
    if len(parts) != count:
        raise Refusal(
            trn(
                "{cell} must list {count} probability, like [0.5, 0.3, …].",
                "{cell} must list {count} probabilities, like [0.5, 0.3, …].",
                count,
                cell=quoted(cell),
            )
        )
    return tuple(parse_number(part.strip()) for part in parts)


def _outcomes_and_options(about: Table) -> tuple[Ints, list[list[str]]]:
    """Each question's outcome, and its options if it is multiple choice."""
    kind = about["Question Type"]
    binary, multiple = kind.among("binary"), kind.among("multiple_choice")
    kind.refuse(
        ~(binary | multiple | kind.among("numeric", "date", "discrete")),
        lambda cell: tr(
            "{cell} is not binary, multiple_choice, numeric, date or discrete.", cell=cell
        ),
    )
    outcomes = np.full(len(about), CONTINUOUS)
    choices: list[list[str]] = [[] for _ in outcomes]
    outcomes[binary] = about.select(binary)["Resolution"].numbers(outcome_of)
    if not multiple.any():
        return outcomes, choices
    lists, endings = about.get("MC Options") or about["MC Options (All)"], about["Resolution"]
    for row in np.flatnonzero(multiple):
        options = choices[row] = _options(lists, row)
        if not (ending := endings[row]):
            outcomes[row] = UNRESOLVED
        elif ending in options:
            outcomes[row] = options.index(ending) if len(options) <= MAX_CHOICES else UNWIELDY
        elif ending.casefold() in ("ambiguous", "annulled"):
            outcomes[row] = AMBIGUOUS
        else:
            cell, known = quoted(ending), quoted(lists[row])
            problem = tr("{cell} is not among the options, {options}.", cell=cell, options=known)
            raise endings.refusal(row, problem)
    return outcomes, choices


def _options(lists: Column, row: np.integer) -> list[str]:
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        options = ast.literal_eval(lists[row])
        if isinstance(options, list) and len(options) >= 2:
            return [str(option).strip() for option in options]
    cell = quoted(lists[row])
    problem = tr("{cell} is not a list of options, such as ['Red', 'Green'].", cell=cell)
    raise lists.refusal(row, problem)
