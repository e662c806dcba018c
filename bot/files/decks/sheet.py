"""A file's cells, before anything is known of what they mean."""

import csv
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from io import StringIO
from itertools import chain, islice
from string import ascii_uppercase

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_BANK_ROWS, MAX_TABLE_COLUMNS, MAX_UPLOAD_BYTES
from bot.files.decks.names import HEADER_ROWS, named_columns, named_header, names_answers
from bot.files.decks.reading import Role
from bot.files.decks.records import block_rows, json_rows
from bot.files.formats import shown
from bot.files.problems import not_utf8, two_tables
from bot.files.rows import DELIMITERS
from bot.files.source import Source
from bot.files.workbook import Worksheet, worksheets
from bot.wording import tr

Row = list[str]
UNKNOWN_LAYOUT = tr(
    "I cannot read true answers in this layout. "
    "Give each question one row, with its true answer in a column of its own."
)

_MOST_UNZIPPED = 4 * MAX_UPLOAD_BYTES  # A workbook of 50,000 questions takes about 25 MB.
_BULLET = re.compile(r"^(?:\d{1,5}[.)]|[-*•]) +(?=\S)")
_DECORATION = re.compile(r"[-:,;\s]*|```\w*|sep=.?")  # As in a table copied from a chat.


@dataclass(frozen=True, repr=False)
class Sheet:
    rows: list[Row] = field(default_factory=list)  # None is empty, or ends in an empty cell.
    lines: list[int] = field(default_factory=list)
    broken: list[list[int]] = field(default_factory=list)  # The first and last line of each.
    # A workbook's cells are kept as values, since a deadline needs the date and not its look.
    formats: dict[str, str] = field(default_factory=dict)  # By the cell's name.
    left: int = 0  # The workbook's column in which the rows begin.

    def names(self, header: int | None) -> Row:
        return [] if header is None else self.rows[header]

    def as_shown(self, at: int, places: Iterable[int], locale: str) -> Row:
        """A row, with the cells in these places as their spreadsheet shows them."""
        row = list(self.rows[at])
        for place in sorted(places):
            name = self.cell_name(self.lines[at], place)
            if name in self.formats and place < len(row) and row[place]:
                row[place] = shown(row[place], self.formats[name], locale.replace("-", "_"))
                if not row[place]:
                    problem = tr(
                        "I cannot tell how your spreadsheet shows cell {cell}. "
                        "Type it again as plain text, starting with an apostrophe.",
                        cell=name,
                    )
                    raise Refusal(problem)
        return row

    def cell_name(self, line: int, place: int) -> str:
        """As a spreadsheet has it, such as C5."""
        letters, column = "", self.left + place + 1
        while column:
            column, letter = divmod(column - 1, 26)
            letters = ascii_uppercase[letter] + letters
        return f"{letters}{line}"

    def pack(self) -> bytes:
        return zlib.compress(json.dumps(vars(self), separators=(",", ":")).encode(), 1)

    @classmethod
    def unpack(cls, data: bytes) -> "Sheet":
        return cls(**json.loads(zlib.decompress(data)))


def read_sheet(data: bytes, filename: str) -> Sheet:
    source = Source(data, filename)
    sheet = _workbook(source) if source.is_zip else _text(data, filename)
    if not sheet.rows:
        raise Refusal(tr("{file} has no questions in it.", file=filename))
    return sheet


def _collect(rows: Iterable[tuple[int, Row]], broken: list[list[int]] | None = None) -> Sheet:
    sheet = Sheet(broken=[] if broken is None else broken)
    for count, (line, cells) in enumerate(rows):
        row = list(map(str.strip, cells))
        while row and not row[-1]:
            row.pop()
        if count > MAX_BANK_ROWS or len(row) > MAX_TABLE_COLUMNS:
            problem = tr(
                "That file is too large. The limits are {rows} for rows and {columns} for columns.",
                rows=MAX_BANK_ROWS,
                columns=MAX_TABLE_COLUMNS,
            )
            raise Refusal(problem)
        if not all(map(_DECORATION.fullmatch, row)):
            sheet.rows.append(row)
            sheet.lines.append(line)
    return sheet


def _workbook(source: Source) -> Sheet:
    found = worksheets(replace(source, limit=_MOST_UNZIPPED), looks=True)
    sheets = {worksheet.name: _worksheet(worksheet) for worksheet in found}
    headed = [name for name, sheet in sheets.items() if named_header(sheet.rows) is not None]
    if len(headed) > 1:
        raise two_tables(source.name, *headed[:2])
    tables = (sheets[name] for name in headed or sheets)
    table = max(tables, key=lambda sheet: len(sheet.rows), default=Sheet())
    others = [[name, *s.rows[0]] for name, s in sheets.items() if s.rows and s is not table]
    has_own_key = Role.ANSWER in named_columns(table.names(named_header(table.rows)))
    if headed and not has_own_key and any(map(names_answers, chain(*others))):
        raise Refusal(UNKNOWN_LAYOUT)
    return table


def _worksheet(found: Worksheet) -> Sheet:
    sheet = _collect(pair for batch in found.batches for pair in zip(*batch, strict=True))
    formats = {sheet.cell_name(row + 1, at): code for (row, at), code in found.formats.items()}
    return replace(sheet, formats=formats, left=found.left)


def _text(data: bytes, filename: str) -> Sheet:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(filename, error) from None
    lines = list(islice(StringIO(text, newline=None), 10 * MAX_BANK_ROWS))
    if rows := json_rows(text, filename) or block_rows(lines):
        return _collect(rows)
    broken: list[list[int]] = []
    if delimiter := _delimiter(lines):
        return _collect(_split(lines, delimiter, broken), broken)
    listed = _collect(_split(lines, "", broken), broken)
    # A spreadsheet that expected another delimiter saves each whole row as one quoted cell.
    inner = [row[0] for row in listed.rows]
    if delimiter := _delimiter(inner):
        rows = [(listed.lines[n - 1], row) for n, row in _split(inner, delimiter, broken)]
        return _collect(rows, [[listed.lines[n - 1] for n in span] for span in broken])
    if 2 * sum(map(bool, map(_BULLET.match, inner))) > len(inner):
        listed.rows[:] = [[_BULLET.sub("", text)] for text in inner]
    return listed


def _split(lines: list[str], delimiter: str, broken: list[list[int]]) -> Iterator[tuple[int, Row]]:
    """The rows and their lines. A stray quotation mark spoils only the lines that it spans."""
    reader = csv.reader(lines, delimiter=delimiter or "\x1f", skipinitialspace=True, strict=True)
    while (line := reader.line_num + 1) <= len(lines):
        try:
            yield line, next(reader)
        except csv.Error:
            if not delimiter and reader.line_num == line:
                yield line, [lines[line - 1]]  # "Jaws" is a novel.
            else:
                broken.append([line, reader.line_num])
                yield line, []


def _delimiter(lines: list[str]) -> str:
    """The mark that gives a header, or else rows of one width. Empty for a plain list."""
    scores = {"": (0, 0.5, 0, 0)}
    for mark in DELIMITERS:
        rows = [(n, row) for n, row in islice(_split(lines, mark, []), HEADER_ROWS) if any(row)]
        header = named_header([row for _, row in rows])
        if header is not None and len(rows[header][1]) > 1:
            scores[mark] = (sum(map(bool, rows[header][1])), 1, 0, 0)
        elif header is None and rows:
            widths = Counter(len(row) for n, row in rows if not _is_prose(lines[n - 1], mark))
            del widths[1]
            # Ragged rows still make a table, but one whose rows agree is likelier.
            width, agreeing = max(widths.items(), key=lambda pair: pair[1], default=(0, 0))
            asking = sum(any(cell.endswith("?") for cell in row[:-1]) for _, row in rows)
            scores[mark] = (0, (3 * widths.total() + agreeing) / (4 * len(rows)), asking, width)
    return max(scores, key=scores.__getitem__)


def _is_prose(line: str, mark: str) -> bool:
    """Whether the mark is only punctuation, as in "If it were free, would you go?"."""
    in_a_cell = re.search(rf"[?\"”]\s*[{mark}]|[{mark}](?!\s|\d{{3}}\b)", line)
    return mark in ",;" and not in_a_cell and (line.count(mark) < 3 or line.strip()[-1:] in "?.!")
