"""The rows of an xlsx workbook's sheets, as text.

Calamine reads the cells. The XML is consulted for what it does not tell: how much memory a sheet
will take, how its cells are formatted, and which formulas were never calculated.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse

from bot.domain.errors import Refusal
from bot.files.formats import BUILT_IN, GENERAL, UNKNOWN, is_percentage
from bot.files.rows import BATCH_ROWS, Batch
from bot.files.source import unzip
from bot.wording import tr

Place = tuple[int, int]  # A row and a column, from 0.

_BYTES_A_CELL = 8
_BYTES_AN_ELEMENT = 10  # Spreadsheets write more, and a parser takes over 80.
_PARSED_WHOLE = ("xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels")
_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d{1,7})")


class Worksheet(NamedTuple):
    name: str
    batches: Iterator[Batch]
    left: int  # The column in which its rows begin.
    formats: dict[Place, str]  # Of the cells that may be shown otherwise than their text.


def sheet_batches(data: bytes, filename: str, limit: int) -> Iterator[tuple[str, Iterator[Batch]]]:
    """The name and rows of each visible sheet, for a reader that wants values and not looks."""
    return (sheet[:2] for sheet in worksheets(data, filename, limit, looks=False))


def worksheets(data: bytes, filename: str, limit: int, *, looks: bool) -> Iterator[Worksheet]:
    """The visible sheets. Without `looks`, the only formats noted are those of percentages."""
    # Imported here so that a bot that is sent no workbook never holds the library in memory.
    from python_calamine import CalamineError, CalamineWorkbook

    parts = unzip(data, filename, limit)
    room = limit
    too_big = Refusal(
        tr(
            "{file} spans too many cells, or holds too much text. "
            "Copy the table alone to a new workbook, or save it as CSV.",
            file=filename,
        )
    )
    elements = sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values())
    if (
        elements * _BYTES_AN_ELEMENT > limit
        or sum(len(parts.get(p, b"")) for p in _PARSED_WHOLE) > limit / 4
    ):
        raise too_big
    try:
        styles = _styles(parts.get("xl/styles.xml", b"<styleSheet/>"))
        styles = {style: code for style, code in styles.items() if looks or is_percentage(code)}
        texts = _shared_texts(parts.get("xl/sharedStrings.xml", b"<sst/>"))
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        for name, xml in _visible_sheets(parts).items():
            size, formats = _survey(xml, styles, texts)
            room -= size
            if room < 0:
                raise too_big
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


def _visible_sheets(parts: dict[str, bytes]) -> dict[str, bytes]:
    links = fromstring(parts["xl/_rels/workbook.xml.rels"])
    paths = {link.get("Id"): link.attrib["Target"].lstrip("/") for link in links}
    sheets = {}
    for sheet in fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        attributes = {key.rpartition("}")[2]: value for key, value in sheet.items()}
        if attributes.get("state", "visible") == "visible":
            path = "xl/" + paths[attributes["id"]].removeprefix("xl/")
            sheets[attributes["name"]] = parts.pop(path)
    return sheets


def _styles(xml: bytes) -> dict[str, str]:
    """Each style's number format."""
    styles = fromstring(xml)
    codes = BUILT_IN | {
        form.attrib["numFmtId"]: form.attrib["formatCode"][:255]
        for form in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        str(number): codes.get(style.get("numFmtId", "0"), UNKNOWN)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _shared_texts(xml: bytes) -> list[tuple[int, bool]]:
    """The size of each, and whether it has a superscript or subscript."""
    texts = []
    for _, element in iterparse(BytesIO(xml)):
        if element.tag.rpartition("}")[2] == "si":
            texts.append((sum(map(len, element.itertext())), _has_script(element)))
            element.clear()
    return texts


def _has_script(text: Element) -> bool:
    """Read as plain text, 10 with a raised 3 would be 103. A raised "th" loses nothing."""
    return len(text) > 1 and any(
        run.find("*/{*}vertAlign[@val!='baseline']") is not None
        and run.findtext("{*}t", "").strip() not in ("", "st", "nd", "rd", "th")
        for run in text
    )


def _survey(
    xml: bytes, styles: dict[str, str], texts: list[tuple[int, bool]]
) -> tuple[int, dict[Place, str]]:
    """The sheet's size once loaded, and its formats.

    Calamine allocates every cell between the corners, and copies a shared text for each use.
    """
    row = column = height = width = text = 0
    formats = {}
    for _, element in iterparse(BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "row":
            row, column = int(element.get("r", row + 1)), 0
            height = max(height, row if element.find("*/*") is not None else 0)
            element.clear()
        elif tag == "c":
            if reference := element.get("r"):
                row, column = _place(reference)
            if element.find("{*}f") is not None and _has_no_result(element):
                raise Refusal(
                    tr(
                        "The formula in row {row} of the workbook has no saved result. "
                        "Open the file in a spreadsheet and save it again.",
                        row=str(row + 1),
                    )
                )
            if len(element):
                height, width = max(height, row + 1), max(width, column + 1)
                if element.get("t") == "s" and (index := element.findtext("{*}v")):
                    size, has_script = texts[int(index)]
                    text += size
                    code = UNKNOWN if has_script else None
                else:
                    code = _format(element, styles)
                if code:
                    formats[row, column] = code
            column += 1
    return height * width * _BYTES_A_CELL + text, formats


def _format(cell: Element, styles: dict[str, str]) -> str | None:
    if (kind := cell.get("t", "n")) not in ("n", "d"):
        return UNKNOWN if kind == "inlineStr" and _has_script(cell[0]) else None
    code = styles.get(cell.get("s", "0"))
    return None if code == GENERAL and "." not in cell.findtext("{*}v", "") else code


def _has_no_result(formula_cell: Element) -> bool:
    return formula_cell.get("t", "n") == "n" and not formula_cell.findtext("{*}v")


def _place(reference: str) -> Place:
    if not (match := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in match[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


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
