"""What a table's columns are for, where the reader is told so and the file calls them otherwise."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.column import Column, first_rows_of
from bot.files.grouping import numbered
from bot.files.header import name_key
from bot.files.table import Table
from bot.wording import Text

Naming = Mapping[str, Sequence[str]]
"""For each role, the file's name for it. Several are joined, and an empty one means none."""

_MOST_LISTED = 30
_WORD = re.compile(r"[^\W_]+|%")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class UnclearColumns(Refusal):
    """A table that could be read with one of `namings` added. The command line shows them."""

    def __init__(self, message: Text, namings: Sequence[Naming]) -> None:
        super().__init__(message)
        self.namings = namings


def header_for(roles: Sequence[str], naming: Naming) -> list[str]:
    return [naming.get(role, [role])[0] or role for role in roles]


def cast(table: Table, naming: Naming) -> Table:
    """The table with the named columns in their roles, and no others of those roles' names.

    A name may be absent if another for its role is present, as the naming may serve several files.
    """
    named, spent = [], set(map(name_key, naming))
    for role, names in naming.items():
        exact = [column for column in table.columns if column.name in names]
        parts = (
            exact
            if len(exact) == len(names)
            else [*filter(None, map(table.get, filter(None, names)))]
        )
        if parts:
            named.append(replace(_joined(parts), role=role))
            spent.update(part.key for part in parts)
        elif any(names):
            raise unknown_name(table.columns, names[0])
    return replace(table, columns=(*named, *(c for c in table.columns if c.key not in spent)))


def unknown_name(columns: Sequence[Column], name: str) -> Refusal:
    return Refusal(
        f"{columns[0].filename} has no column {quoted(name)}. Its columns are {listing(columns)}."
    )


def listing(columns: Sequence[Column]) -> str:
    names = [quoted(name) for name in dict.fromkeys(column.name for column in columns) if name]
    return ", ".join(map(str, names[:_MOST_LISTED])) + ", …" * (len(names) > _MOST_LISTED)


def words(heading: str) -> str:
    """A heading as plain words.

    >>> words("SubjectID"), words("Meta-prediction (%)")
    ('subject id', 'meta prediction %')
    """
    return " ".join(_WORD.findall(_HUMP.sub(" ", heading).casefold()))


def _joined(parts: Sequence[Column]) -> Column:
    if len(parts) == 1:
        return parts[0]
    codes = numbered(*(part.codes for part in parts))
    cells = [
        " / ".join(filter(None, (part[row] for part in parts))) for row in first_rows_of(codes)
    ]
    return replace(parts[0], name=" / ".join(part.name for part in parts), cells=cells, codes=codes)
