"""The rows of a text file, in batches, each row with the line on which it starts."""

import csv
from collections.abc import Iterator, Sequence
from io import BytesIO, TextIOWrapper
from itertools import accumulate, islice
from typing import NamedTuple

from bot.domain.errors import Refusal
from bot.files.problems import not_utf8, placed
from bot.files.source import Source
from bot.wording import tr

BATCH_ROWS = 128  # few enough for the work on them to stay in the processor's cache

# Tabs come first so that a file of one column keeps the commas in its text.
DELIMITERS = "\t,;|"


class Batch(NamedTuple):
    lines: Sequence[int]
    rows: Sequence[list[str]]


def text_batches(source: Source, delimiter: str) -> Iterator[Batch]:
    """A wrong delimiter makes quotation marks look wrong, so the first batch never blames them."""
    text = TextIOWrapper(BytesIO(source.data), encoding="utf-8-sig", newline="")
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, BATCH_ROWS))
        except UnicodeDecodeError as error:
            raise not_utf8(source.name, error, reader.line_num) from None
        except csv.Error:
            *lines, line = _starts(first, rows)
            yield Batch(lines, rows)
            problem = tr(
                "a quotation mark is unclosed or out of place, or a cell is longer than {limit} "
                "characters. Quote the whole cell and double the marks inside it, like this: "
                '"Is ""Jaws"" a novel?"',
                limit=csv.field_size_limit(),
            )
            raise Refusal(placed(source.name, line, problem)) from None
        if not rows:
            return
        read = range(first, reader.line_num + 1)
        yield Batch(read if len(read) == len(rows) else _starts(first, rows)[:-1], rows)


def _starts(first: int, rows: list[list[str]]) -> list[int]:
    """The line on which each row starts, and then the one after them."""
    texts = map(",".join, rows)
    heights = (1 + text.count("\n") + text.count("\r") - text.count("\r\n") for text in texts)
    return list(accumulate(heights, initial=first))
