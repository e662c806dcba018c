"""The rows of a text file, each with the line on which it starts."""

import csv
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper

from bot.domain.errors import Refusal

Rows = Iterator[tuple[int, list[str]]]

# Tabs come first so that a file of one column keeps the commas in its text.
DELIMITERS = "\t,;|"


class Malformed(Refusal):
    """The quotation marks make no sense, at least with this delimiter."""


def text_rows(data: bytes, filename: str, delimiter: str) -> Rows:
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
