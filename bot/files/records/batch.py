"""What the readers share: forecasts ready to score, and the notes on what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.parsing.yes_no import yes_or_no
from bot.files.column import Column
from bot.files.grouping import Grouping
from bot.files.numbers import MISSING
from bot.wording import Phrase, joined, tr, trn
from scoring.answers import Bools, Floats, Ints
from scoring.forecasts import Questions, Updates

YES, NO = 0, 1
# In place of an outcome, the reason why a question cannot be scored.
UNRESOLVED, AMBIGUOUS, CONTINUOUS, UNWIELDY = -1, -2, -3, -4
MAX_CHOICES = 30  # Every score in a record is padded to its widest question.

_REASONS = {
    UNRESOLVED: "unresolved",
    AMBIGUOUS: "ambiguous or annulled",
    CONTINUOUS: "continuous",
    UNWIELDY: f"with over {MAX_CHOICES} options",
}
_OUTCOMES = {
    **dict.fromkeys(MISSING, UNRESOLVED),
    **dict.fromkeys(["unresolved", "open", "pending", "unknown", "tbd", "?"], UNRESOLVED),
    **dict.fromkeys(["ambiguous", "annulled", "void", "cancelled", "canceled"], AMBIGUOUS),
    **dict.fromkeys(["yes", "right", "correct", "happened", "hit", *"✓✔✅"], YES),
    **dict.fromkeys(["no", "wrong", "incorrect", "did not happen", "miss", *"✗✘❌"], NO),
}


@dataclass(frozen=True)
class ForecastBatch:
    """Resolved questions that have the same number of options, and the forecasts on them."""

    titles: list[str]
    questions: Questions
    updates: Updates
    options: list[Sequence[str]] | None
    """Each question's, unless they are Yes and No."""

    @classmethod
    def of(
        cls,
        titles: Sequence[str],
        questions: Questions,
        updates: Updates,
        options: Sequence[Sequence[str]] | None = None,
    ) -> "ForecastBatch":
        """Keep the questions that have an outcome and a forecast."""
        updates = updates[questions.outcomes[updates.questions] >= 0]
        kept, renumbered = np.unique(updates.questions, return_inverse=True)
        return cls(
            [titles[question] for question in kept.tolist()],
            Questions(**{name: column[kept] for name, column in vars(questions).items()}),
            replace(updates, questions=renumbered),
            None if options is None else [options[question] for question in kept.tolist()],
        )

    @property
    def late(self) -> Bools:
        return self.updates.times > self.questions.ended[self.updates.questions]


def yes_no_updates(questions: Ints, forecasters: Ints, times: Floats, chances: Floats) -> Updates:
    """Forecasts of Yes that were never withdrawn."""
    shares = np.column_stack([chances, 1 - chances])
    return Updates.of(forecasters, times, shares, questions=questions)


def chances_in(column: Column) -> Floats:
    chances = column.probabilities()
    column.refuse(
        np.isnan(chances), lambda _: tr("this row needs a probability, such as 0.6 or 60%.")
    )
    return chances


def is_outcome(cell: str) -> bool:
    return _outcome_word(cell) in _OUTCOMES


def _outcome_word(cell: str) -> str:
    return yes_or_no(cell) or cell.casefold().removesuffix("\ufe0f")


def outcome_of(cell: str) -> int:
    """YES, NO, UNRESOLVED or AMBIGUOUS."""
    word = _outcome_word(cell)
    if word not in _OUTCOMES:
        raise Refusal(
            tr(
                "{cell} is not an outcome. Write 1 or yes, 0 or no, ambiguous, or nothing.",
                cell=quoted(cell),
            )
        )
    return _OUTCOMES[word]


def question_outcomes(column: Column, grouping: Grouping) -> Ints:
    """Each question's outcome, from a column that repeats it on any of the question's rows."""
    outcomes = column.numbers(outcome_of).astype(np.int64)
    agreed = grouping.agreed(column, outcomes, outcomes != UNRESOLVED)
    return np.array([UNRESOLVED if each is None else each for each in agreed], dtype=np.int64)


def question_times(column: Column | None, grouping: Grouping) -> Floats:
    """Each question's time, from such a column; NaN where no row gives one."""
    if column is None:
        return np.full(len(grouping.texts), np.nan)
    times = column.times()
    distinct, codes = np.unique(times, return_inverse=True)
    agreed = grouping.agreed(column, codes, ~np.isnan(times))
    return np.append(distinct, np.nan)[[-1 if code is None else code for code in agreed]]


def skipped_questions(outcomes: Ints) -> dict[str, int]:
    counts = {reason: int((outcomes == code).sum()) for code, reason in _REASONS.items()}
    return {reason: count for reason, count in counts.items() if count}


def skipped_note(skipped: dict[str, int]) -> Phrase:
    counts = {code: skipped.get(reason, 0) for code, reason in _REASONS.items()}
    wordings = (
        trn("{count} unresolved", "{count} unresolved", counts[UNRESOLVED]),
        trn("{count} ambiguous or annulled", "{count} ambiguous or annulled", counts[AMBIGUOUS]),
        trn("{count} continuous", "{count} continuous", counts[CONTINUOUS]),
        trn(
            "{count} with over {limit} options",
            "{count} with over {limit} options",
            counts[UNWIELDY],
            limit=MAX_CHOICES,
        ),
    )
    return tr(
        "Questions skipped: {counts}.", counts=joined(", ", *compress(wordings, counts.values()))
    )


def untried_note(site: str) -> Phrase:
    return tr(
        "The {site} reader was written from that site's source, and not tried on real exports.",
        site=site,
    )
