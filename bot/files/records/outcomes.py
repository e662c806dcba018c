"""How files say that a question ended, and why some questions cannot be scored."""

from itertools import compress

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.domain.parsing.yes_no import yes_or_no
from bot.files.column import Column
from bot.files.grouping import Grouping
from bot.files.numbers import MISSING
from bot.wording import Phrase, joined, tr, trn
from scoring.answers import Ints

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
    **dict.fromkeys(["yes", "right", "correct", "happened", *"✓✔✅"], YES),
    **dict.fromkeys(["hit", "won", "win", "w"], YES),
    **dict.fromkeys(["no", "wrong", "incorrect", *"✗✘❌"], NO),
    **dict.fromkeys(["miss", "lost", "loss", "l"], NO),
    **dict.fromkeys(["did not happen", "didn't happen", "didn’t happen"], NO),
}


def named_outcome(cell: str) -> int | None:
    """YES, NO, UNRESOLVED or AMBIGUOUS, if the cell says one."""
    word = cell.casefold().removeprefix("resolved ").removesuffix("\ufe0f")
    return _OUTCOMES.get(yes_or_no(word) or word)


def outcome_of(cell: str) -> int:
    if (outcome := named_outcome(cell)) is None:
        raise Refusal(
            tr(
                "{cell} is not an outcome. Write 1 or yes, 0 or no, ambiguous, or nothing.",
                cell=quoted(cell),
            )
        )
    return outcome


def question_outcomes(column: Column, grouping: Grouping) -> Ints:
    """Each question's outcome, from a column that repeats it on any of the question's rows."""
    outcomes = column.numbers(outcome_of).astype(np.int64)
    agreed = grouping.agreed(column, outcomes, outcomes != UNRESOLVED)
    return np.array([UNRESOLVED if each is None else each for each in agreed], dtype=np.int64)


def skipped_questions(outcomes: Ints) -> dict[str, int]:
    counts = {reason: int((outcomes == code).sum()) for code, reason in _REASONS.items()}
    return {reason: count for reason, count in counts.items() if count}


def skipped_note(outcomes: Ints) -> Phrase:
    unresolved, ambiguous, continuous, unwieldy = (int((outcomes == c).sum()) for c in _REASONS)
    wordings = (
        trn("{count} unresolved", "{count} unresolved", unresolved),
        trn("{count} ambiguous or annulled", "{count} ambiguous or annulled", ambiguous),
        trn("{count} continuous", "{count} continuous", continuous),
        trn(
            "{count} with over {limit} options",
            "{count} with over {limit} options",
            unwieldy,
            limit=MAX_CHOICES,
        ),
    )
    found = compress(wordings, (unresolved, ambiguous, continuous, unwieldy))
    return tr("Questions skipped: {counts}.", counts=joined(", ", *found))
