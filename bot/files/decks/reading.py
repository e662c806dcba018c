"""How a sheet is to be read: everything that a moderator can change in the preview."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any


class Role(StrEnum):
    QUESTION = auto()
    OPTIONS = auto()
    ANSWER = auto()
    EXPLANATION = auto()
    TOPIC = auto()
    DEADLINE = auto()


class Key(StrEnum):
    """How a row tells which option is true."""

    TEXT = auto()
    LETTER = auto()
    FROM_1 = auto()
    FROM_0 = auto()
    APART = auto()  # The answer is one more option, and the others are the wrong ones.
    FIRST = auto()
    MARKED = auto()  # As in "*Saturn".
    NONE = auto()


Columns = dict[Role, list[int]]

ESSENTIAL = (Role.QUESTION, Role.OPTIONS, Role.ANSWER)  # The roles that decide an answer.
_SETTINGS: dict[str, Callable[[str], Any]] = {
    "key": Key,
    "shuffle": lambda value: value == "True",
    "all_yes_no": lambda value: value == "True",
    "topic": str,
    "size": int,
}


@dataclass(frozen=True, kw_only=True)
class Reading:
    """It is stored as JSON while the preview lasts. None leaves a choice to the evidence."""

    header: int | None  # The index of its row.
    columns: Columns = field(default_factory=dict)
    key: Key | None = None  # To choose one is also to accept the columns.
    shuffle: bool | None = None
    all_yes_no: bool | None = None  # Whether to ask even the questions that look open.
    topic: str = ""
    size: int = 0  # Of a random sample. 0 is as many as a deck holds.
    seed: int = 0
    locale: str = "en"  # The server's, for Yes / No, deadlines and a workbook's numbers.
    uploaded_at: float = 0  # A deadline such as "friday" counts from here.

    @property
    def start(self) -> int:
        """The index of the first row below the header."""
        return 0 if self.header is None else self.header + 1

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"columns": {str(role): at for role, at in self.columns.items()}}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Reading":
        columns = {Role(role): places for role, places in stored["columns"].items()}
        return replace(cls(**stored), columns=columns, key=stored["key"] and Key(stored["key"]))

    def choose(self, setting: str, value: str) -> "Reading":
        """Take a moderator's choice, as a button or a menu spells it."""
        return replace(self, **{setting: _SETTINGS[setting](value)})

    def assign(self, role: Role, places: list[int]) -> "Reading":
        """Give the role to these columns alone, which lose any other."""
        kept = {r: [p for p in old if p not in places] for r, old in self.columns.items()}
        return self.with_columns(kept | {role: places})

    def with_columns(self, columns: Columns) -> "Reading":
        """What was chosen about a column lapses with it."""
        key = self.key if agree(self.columns, columns, *ESSENTIAL) else None
        topic = self.topic if agree(self.columns, columns, Role.TOPIC) else ""
        return replace(self, columns=columns, key=key, topic=topic)


def agree(one: Columns, other: Columns, *roles: Role) -> bool:
    return all(set(one.get(role, ())) == set(other.get(role, ())) for role in roles)
