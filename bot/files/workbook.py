"""The rows of an xlsx workbook's sheets, as text. Calamine reads the cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from bot.domain.errors import Refusal
from bot.files.formats import is_percentage
from bot.files.rows import BATCH_ROWS, Batch
from bot.files.source import Source
from bot.files.workbook_xml import Place, shared_texts, style_formats, survey, visible_sheets
from bot.wording import tr

_BYTES_AN_ELEMENT = 10  # Spreadsheets write more, and a parser takes over 80.
_PARSED_WHOLE = ("xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels")


class Worksheet(NamedTuple):
    name: str
    batches: Iterator[Batch]
    left: int  # The column in which its rows begin.
    formats: dict[Place, str]  # Of the cells that may be shown otherwise than their text.


def worksheets(source: Source, *, looks: bool) -> Iterator[Worksheet]:
    """The visible sheets. Without `looks`, the only formats noted are those of percentages."""
    # Imported here so that a bot that is sent no workbook never holds the library in memory.
    from python_calamine import CalamineError, CalamineWorkbook

    parts, filename, room = source.unzip(), source.name, source.limit
    too_big = tr(
        "{file} spans too many cells, or holds too much text. "
        "Copy the table alone to a new workbook, or save it as CSV.",
        file=filename,
    )
    elements = sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values())
    parsed_whole = sum(len(parts.get(path, b"")) for path in _PARSED_WHOLE)
    if max(_BYTES_AN_ELEMENT * elements, 4 * parsed_whole) > room:
        raise Refusal(too_big)
    try:
        styles = style_formats(parts.get("xl/styles.xml", b"<styleSheet/>"))
        styles = {style: code for style, code in styles.items() if looks or is_percentage(code)}
        texts = shared_texts(parts.get("xl/sharedStrings.xml", b"<sst/>"))
        workbook = CalamineWorkbook.from_filelike(BytesIO(source.data))
        for name, xml in visible_sheets(parts).items():
            size, formats = survey(xml, styles, texts)
            room -= size
            if room < 0:
                raise Refusal(too_big)
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            if sheet.start is not None:
                cells = sheet.iter_rows(preserve_errors=True)
                rows = _rows(cells, sheet.start[1], formats, sheet.merged_cell_ranges)
                yield Worksheet(name, _batches(rows, filename), sheet.start[1], formats)
    except (CalamineError, ParseError, LookupError, ValueError):
        raise Refusal(
            tr(
                "{file} is not a workbook that I can read. "
                "Save or export it as an Excel workbook (.xlsx) or as CSV.",
                file=filename,
            )
        ) from None


def _rows(
    cells: Iterator[Sequence[object]],
    left: int,
    formats: dict[Place, str],
    merged: Sequence[tuple[Place, Place]],
) -> Iterator[tuple[int, list[str]]]:
    """A cell that is merged down over several rows counts for each of them."""
    starting = defaultdict(list)
    for (top, column), (bottom, _) in merged:
        starting[top].append((column - left, bottom))
    carried: dict[int, tuple[int, str]] = {}
    for row, values in enumerate(cells):
        texts = [_text(value, formats.get((row, at))) for at, value in enumerate(values, left)]
        for place, (bottom, text) in carried.items():
            if row <= bottom:
                texts[place] = text
                if code := formats.get((row - 1, left + place)):
                    formats[row, left + place] = code
        for place, bottom in starting.pop(row, ()):
            if 0 <= place < len(texts):
                carried[place] = bottom, texts[place]
        if any(texts):
            yield row + 1, texts


def _batches(rows: Iterator[tuple[int, list[str]]], filename: str) -> Iterator[Batch]:
    try:
        while batch := dict(islice(rows, BATCH_ROWS)):
            yield Batch(list(batch), list(batch.values()))
    except BaseException as error:
        # Calamine's panics have no class that can be imported, and are not an Exception.
        if not isinstance(error, OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise Refusal(
            tr(
                "{file} has a cell that is formatted as a time, but is too large for one. "
                "Format it as a number, or save the file as CSV.",
                file=filename,
            )
        ) from None


def _text(cell: object, code: str | None) -> str:
    """The cell's value in full, with dates in ISO form."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return f"{cell * 100:.15g}%" if code and is_percentage(code) else f"{cell:.15g}"
    return str(getattr(cell, "value", cell))  # an error, such as #N/A, has its text in `value`
