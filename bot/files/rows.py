"""The rows of a CSV file or a workbook as text, each with the line on which it starts."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO, TextIOWrapper
from typing import TYPE_CHECKING

from bot.domain.errors import Refusal
from bot.files.source import is_zip, unzip

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Rows = Iterator[tuple[int, list[str]]]

# Tabs come first so that a file of one column keeps the commas in its text.
_DELIMITERS = "\t,;|"
_CELL_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)0*(\d{1,12})""")
_BYTES_A_CELL = 8


def readings(data: bytes, filename: str, limit: int) -> Iterator[Rows]:
    """Each way to read the file: one for each delimiter, or for each visible sheet."""
    if is_zip(data):
        return _sheets(data, filename, limit)
    return (_text_rows(data, filename, delimiter) for delimiter in _DELIMITERS)


class Malformed(Refusal):
    """The quotation marks make no sense, at least with this delimiter."""


def _text_rows(data: bytes, filename: str, delimiter: str) -> Rows:
    text = TextIOWrapper(BytesIO(data), encoding="utf-8-sig", newline="")
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except UnicodeDecodeError as error:
        line = reader.line_num + 1 + error.object.count(b"\n", 0, error.start)
        raise Refusal(
            f"{filename}, line {line}: this is not UTF-8 text. "
            "Save the file as “CSV UTF-8” or as an Excel workbook (.xlsx)."
        ) from None
    except csv.Error:
        raise Malformed(
            f"{filename}, line {line}: a quotation mark is unclosed or out of place, or a cell is "
            f"longer than {csv.field_size_limit():,} characters. Quote the whole cell and double "
            'the marks inside it, like this: "Is ""Jaws"" a novel?"'
        ) from None


def _sheets(data: bytes, filename: str, limit: int) -> Iterator[Rows]:
    # Imported here so that a bot that is sent no workbook never holds the library in memory.
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    not_a_workbook = Refusal(
        f"{filename} is not a workbook that I can read. "
        "Save or export it as an Excel workbook (.xlsx) or as CSV."
    )
    members = unzip(data, filename, limit)
    if "xl/workbook.xml" not in members:
        raise not_a_workbook
    if sum(map(_area, members.values())) > limit // _BYTES_A_CELL:
        raise Refusal(
            f"{filename} spans more than {limit // _BYTES_A_CELL:,} cells. "
            "Copy the table alone to a new workbook, or save it as CSV."
        )
    del members
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                yield _sheet_rows(workbook.get_sheet_by_name(sheet.name))
    except CalamineError:
        raise not_a_workbook from None


def _area(xml: bytes) -> int:
    """How many cells a sheet spans. Calamine allocates them all, however few are filled."""
    height, columns = 0, set()
    for reference in _CELL_REFERENCE.finditer(xml):
        columns.add(reference[1])
        height = max(height, int(reference[2]))
    return height * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter & 31) * 26**place for place, letter in enumerate(letters[::-1][:8]))


def _sheet_rows(sheet: "CalamineSheet") -> Rows:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for line, cells in enumerate(rows, start=1):
            yield line, [_text(cell) for cell in cells]


def _text(cell: object) -> str:
    """The cell as a spreadsheet would write it to a CSV file."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(getattr(cell, "value", cell))  # an error, such as #N/A, has its text in `value`
