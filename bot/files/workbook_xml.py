"""What only a workbook's XML tells: its size once loaded, formats and unsaved results."""

import re
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, iterparse

from bot.domain.errors import Refusal
from bot.files.formats import BUILT_IN, GENERAL, UNKNOWN
from bot.wording import tr

Place = tuple[int, int]  # A row and a column, from 0.

_BYTES_A_CELL = 8
_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d{1,7})")


def visible_sheets(parts: dict[str, bytes]) -> dict[str, bytes]:
    links = fromstring(parts["xl/_rels/workbook.xml.rels"])
    paths = {link.get("Id"): link.attrib["Target"].lstrip("/") for link in links}
    sheets = {}
    for sheet in fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        attributes = {key.rpartition("}")[2]: value for key, value in sheet.items()}
        if attributes.get("state", "visible") == "visible":
            path = "xl/" + paths[attributes["id"]].removeprefix("xl/")
            sheets[attributes["name"]] = parts.pop(path)
    return sheets


def style_formats(xml: bytes) -> dict[str, str]:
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


def shared_texts(xml: bytes) -> list[tuple[int, bool]]:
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


def survey(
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
