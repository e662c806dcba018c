"""What a member says in private. Nothing here has a repr, so none of it can reach a log."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from bot.domain.questions import Question


@dataclass(slots=True, repr=False)
class Answer:
    choice: int | None  # None in a forecast.
    shares: tuple[float, ...]


@dataclass(slots=True, repr=False)
class Submission:
    question: Question  # As the member's form worded it.
    user_id: int
    name: str
    answer: Answer | None  # None withdraws.
    at: datetime


class Fate(Enum):
    FIRST = auto()
    REPLACED = auto()  # It took the place of the member's earlier answer.
    OVERTAKEN = auto()  # The member's next answer arrived before it was stored.
    TOO_LATE = auto()
    REWORDED = auto()


@dataclass(slots=True, repr=False)
class Receipt:
    fate: Fate
    question: Question  # As it stood at the commit.
    others_open: bool


@dataclass(frozen=True, slots=True, repr=False)
class PastAnswer:
    question: Question
    answer: Answer
    at: datetime
    points: float | None = None


def is_member(user_id: int) -> bool:
    """Rows of erased and simulated members carry negative ids, which name nobody."""
    return user_id > 0
