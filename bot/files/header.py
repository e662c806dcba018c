"""Finding a table's header: under any title, with any delimiter, on any sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_TABLE_COLUMNS
from bot.domain.parsing.text import one_line, quoted
from bot.files.rows import DELIMITERS, Malformed, Rows, text_rows
from bot.files.source import is_zip
from bot.files.workbook import sheet_rows

_SEARCHED_ROWS = 50
_IGNORED_IN_NAMES = re.compile(r"[\s_]|(?<=[^\W\d_])-(?=[^\W\d_])|\(%\)$|[:%]$")


def name_key(name: str) -> str:
    """What is left of a column's name without its case, its spacing and a final "(%)"."""
    return _IGNORED_IN_NAMES.sub("", one_line(name).casefold())


@dataclass(frozen=True)
class Header:
    kind: int
    """Which of the wanted headers it is."""
    names: list[str]
    above: list[tuple[int, list[str]]]
    below: Rows

    @property
    def size(self) -> int:
        return sum(map(bool, self.names))


def find_header(data: bytes, filename: str, wanted: Sequence[Sequence[str]], limit: int) -> Header:
    search = _Search(wanted)
    if is_zip(data):
        sheets = {name: search.within(rows) for name, rows in sheet_rows(data, filename, limit)}
        found = {name: header for name, header in sheets.items() if header}
        if len(found) > 1:
            raise Refusal(
                f"{filename} has a table on each of the sheets "
                f"{' and '.join(map(quoted, islice(found, 2)))}. Hide or delete all but one."
            )
    else:
        found = {}
        for delimiter in DELIMITERS:
            if header := search.within(text_rows(data, filename, delimiter)):
                found[delimiter] = header
    if not found:
        raise Refusal(
            f"{filename} has {search.lacking}. It must be a CSV or xlsx file with a row that "
            f"names its columns, like this: {','.join(wanted[0])}"
        )
    header = max(found.values(), key=lambda header: header.size)
    _refuse_rows_above(header, filename)
    return header


class _Search:
    """Looks for a header, and remembers the row that came nearest for the refusal."""

    def __init__(self, wanted: Sequence[Sequence[str]]) -> None:
        self._wanted = [{name_key(name): name for name in names} for names in wanted]
        self._most_shared = 0
        self.lacking = "no header that I know"

    def within(self, rows: Rows) -> Header | None:
        top: list[tuple[int, list[str]]] = []
        lone = None
        rest: Rows = rows
        try:
            for row in islice((row for row in rows if any(row[1])), _SEARCHED_ROWS):
                top.append(row)
                if (kind := self._kind(row[1])) is None:
                    continue
                if _filled(row[1]) > 1:
                    return Header(kind, list(map(one_line, row[1])), top[:-1], rows)
                lone = lone or (kind, len(top) - 1)  # perhaps only a title, such as "Questions"
        except Malformed as error:
            rest = _raising(error)
        if lone is None:
            return None
        kind, at = lone
        return Header(kind, list(map(one_line, top[at][1])), top[:at], chain(top[at + 1 :], rest))

    def _kind(self, cells: list[str]) -> int | None:
        keys = set(map(name_key, cells[:MAX_TABLE_COLUMNS]))
        for kind, names in enumerate(self._wanted):
            missing = [quoted(name) for key, name in names.items() if key not in keys]
            if not missing:
                return kind
            if len(names) - len(missing) > self._most_shared:
                self._most_shared = len(names) - len(missing)
                self.lacking = f"no column {' or '.join(missing)}"
        return None


def _raising(error: Malformed) -> Rows:
    """Put off an error until this delimiter has proved to be the file's."""
    yield from ()
    raise error


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _refuse_rows_above(header: Header, filename: str) -> None:
    """Sorting a sheet can move its header down among the rows, which must not pass for titles."""
    for line, cells in header.above:
        if _filled(cells) >= max(2, min(3, header.size), header.size // 2 + 1):
            raise Refusal(
                f"{filename}, line {line}: this looks like a row of the table, but it is above "
                "the header. Move the header to the top, or remove the row."
            )
