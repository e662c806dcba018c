"""What every reader makes of its columns: questions and forecasts that are ready to score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.files.column import Column
from bot.files.grouping import Grouping
from bot.wording import Phrase, tr
from scoring.answers import Floats
from scoring.forecasts import Questions, Updates

NAMELESS = tr("the empty cell needs the forecaster's name or id, on every row.")

_DAY = 86_400
_NAMES_A_MOMENT = re.compile(r":|T\d|\d{9}|am", re.IGNORECASE)  # A clock, or Unix time.


@dataclass(frozen=True)
class ForecastBatch:
    """Resolved questions that have the same number of options, and the forecasts that count."""

    titles: list[str]
    questions: Questions
    updates: Updates
    options: list[Sequence[str]] | None
    """Each question's, unless they are Yes and No."""
    late: int
    """How many of people's forecasts came after their question ended."""

    @classmethod
    def of(
        cls,
        titles: Sequence[str],
        questions: Questions,
        updates: Updates,
        options: Sequence[Sequence[str]] | None = None,
    ) -> "ForecastBatch":
        """Keep the questions that have an outcome and a forecast."""
        resolved = questions.outcomes[updates.questions] >= 0
        late = updates.times > questions.ended[updates.questions]
        counted = updates[resolved & ~late]
        kept, renumbered = np.unique(counted.questions, return_inverse=True)
        return cls(
            [titles[question] for question in kept.tolist()],
            Questions(**{name: column[kept] for name, column in vars(questions).items()}),
            replace(counted, questions=renumbered),
            None if options is None else [options[question] for question in kept.tolist()],
            late=int((resolved & late & ~updates.published).sum()),
        )


def yes_and_no(column: Column) -> Floats:
    """Each row's chances of Yes and No, from a column of those of Yes."""
    chances = column.probabilities()
    column.refuse(np.isnan(chances), tr("this row needs a probability, such as 0.6 or 60%."))
    return np.column_stack([chances, 1 - chances])


def question_times(column: Column | None, grouping: Grouping) -> Floats:
    """Each question's time, from a column that repeats it; NaN where no row gives one."""
    if column is None:
        return np.full(len(grouping.texts), np.nan)
    times = column.times()
    distinct, codes = np.unique(times, return_inverse=True)
    agreed = grouping.agreed(column, codes, ~np.isnan(times))
    return np.append(distinct, np.nan)[[-1 if code is None else code for code in agreed]]


def closing_times(column: Column | None, grouping: Grouping, made: Floats) -> Floats:
    """As `question_times`. A date alone takes in its whole day if a forecast was `made` on it."""
    closes, asked = question_times(column, grouping), grouping.of_row
    that_day = (closes[asked] % _DAY == 0) & (made > closes[asked]) & (made < closes[asked] + _DAY)
    if column and that_day.any():
        exact = column.numbers(lambda cell: bool(_NAMES_A_MOMENT.search(cell))) > 0
        closes[np.setdiff1d(asked[that_day], asked[exact])] += _DAY - 0.001
    return closes


def untried_note(site: str) -> Phrase:
    return tr(
        "The {site} reader was written from that site's source, and not tried on real exports.",
        site=site,
    )
