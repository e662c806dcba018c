"""Fatebook's export, fatebook-forecasts.csv, for a person or for a tournament."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bot.files.column import first_rows_of
from bot.files.grouping import Grouping, identities, identity, loose, numbered
from bot.files.records.batch import (
    ForecastBatch,
    closing_times,
    question_times,
    untried_note,
    yes_and_no,
)
from bot.files.records.outcomes import AMBIGUOUS, NO, YES, question_outcomes
from bot.files.records.record_file import RecordFile
from bot.files.table import Table
from bot.wording import tr
from scoring.answers import Ints
from scoring.forecasts import Questions, Updates

_TITLE, _FORECASTER, _CHANCE = "Question title", "Forecast created by", "Forecast (scale = 0-1)"
_OPTION, _AUTHOR, _OPENED = "Multiple choice option", "Question created by", "Question created at"
_SCORE = "Your Brier score for this question"
_ENDS = ("Question resolve by", "Resolved at")
HEADER = (_TITLE, _FORECASTER)
_ROUNDING = 0.01


def read(table: Table) -> RecordFile:
    """Each option of a multiple-choice question is forecast, and so scored, as a yes/no one."""
    remarks = [untried_note("Fatebook")]
    hidden = table[_FORECASTER].blank & table[_CHANCE].blank
    if hidden.any():
        remarks.append(tr("Forecasts skipped as still hidden: {number}.", number=int(hidden.sum())))
    table = table.select(~hidden)

    # The export has no ids, and people ask the same thing again every week.
    parts = filter(None, map(table.get, (_TITLE, _AUTHOR, _OPENED)))
    asked = numbered(*(part.factorise(lambda cell: loose(identity(cell)))[1] for part in parts))
    claims = numbered(asked, table[_OPTION].factorise(identity)[1]) if _OPTION in table else asked
    firsts = first_rows_of(claims)
    options = table[_OPTION].text() if _OPTION in table else [""] * len(table)
    titles = [identity(f"{table[_TITLE][row]} {options[row]}") for row in firsts.tolist()]
    grouping = Grouping(titles, claims)

    outcomes, parents = question_outcomes(table["Resolution"], grouping), asked[firsts]
    is_option = np.array([bool(options[row]) for row in firsts.tolist()], dtype=np.bool_)
    # No on every option is also how an ambiguous multiple-choice question is exported.
    outcomes[is_option & ~np.isin(parents, parents[outcomes != NO])] = AMBIGUOUS
    if (outcomes[is_option] >= 0).any():
        remarks.append(tr("Each option of a multiple-choice question counts as a yes/no question."))
    unscored = np.flatnonzero(~np.isin(parents, parents[outcomes >= 0]))

    times = table["Forecast created at"].times()
    opened = question_times(table.get(_OPENED), grouping)
    due, ended = (closing_times(table.get(name), grouping, times) for name in _ENDS)
    questions = Questions(outcomes, opened, np.where(due > opened, due, ended), ended)
    people, forecasters = identities(table[_FORECASTER])
    names = tuple(map(_person, people))
    updates = Updates.of(forecasters, times, yes_and_no(table[_CHANCE]), questions=claims)

    owner = _owner(table, asked, outcomes[claims], updates, names)
    if owner and _SCORE in table:
        # Every forecast of the owner's on a resolved yes/no question has earned a score.
        due_a_score = (forecasters == names.index(owner)) & ((outcomes >= 0) & ~is_option)[claims]
        table[_FORECASTER].refuse(
            due_a_score & ~np.isin(asked, asked[~table[_SCORE].missing]),
            lambda name: tr(
                "{name} has no score here, so must be a second person of that name. "
                "Give them another name on all their rows.",
                name=name,
            ),
        )
    remarks.append(tr("Two people with the same display name count as one."))
    batches = [ForecastBatch.of(titles, questions, updates)]
    skipped = outcomes[unscored[first_rows_of(parents[unscored])]]
    return RecordFile(table.filename, names, batches, skipped, remarks, owner)


def _person(cell: str) -> str:
    return identity(cell) or "(no name)"


def _owner(
    table: Table, asked: Ints, outcomes: Ints, updates: Updates, names: Sequence[str]
) -> str | None:
    """Whose export this is. An empty name means that it is someone's, but does not show whose."""
    if _SCORE not in table:
        return _in_every_question(table, asked)
    # A question has the owner's score, on every row, if they forecast it and it was resolved.
    scores, people = table[_SCORE].numbers(), updates.forecasters
    scored = ~np.isnan(scores)
    if not scored.any():
        return None if len(names) == 1 else ""
    pairs = numbered(asked, people)
    joined = np.bincount(people[scored][first_rows_of(pairs[scored])], minlength=len(names))
    fits = joined == joined.max()

    # A friend may have joined all of those too, but not with the same scores or none elsewhere.
    unscored = (outcomes >= 0) & ~np.isin(asked, asked[scored])
    briers = 2 * (updates.probabilities[:, 0] - (outcomes == YES)) ** 2
    is_only_forecast = np.bincount(pairs)[pairs] == 1
    misscored = is_only_forecast & (outcomes >= 0) & (abs(briers - scores) > _ROUNDING)
    for rows in unscored, misscored:
        if (closer := fits & ~np.isin(np.arange(len(names)), people[rows])).any():
            fits = closer
    return names[int(fits.argmax())] if fits.sum() == 1 else ""


def _in_every_question(table: Table, asked: Ints) -> str | None:
    """In a tournament's export, the only person, if any, who asked or forecast every question."""
    involved = {
        (_person(name), question)
        for column in (_FORECASTER, _AUTHOR)
        if column in table
        for name, question in zip(table[column].text(), asked.tolist(), strict=True)
    }
    counts, total = Counter(name for name, _ in involved), asked.max(initial=0) + 1
    everywhere = [name for name, count in counts.items() if count == total]
    return everywhere[0] if len(everywhere) == 1 else None
