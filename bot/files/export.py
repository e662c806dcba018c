"""CSV that spreadsheets open properly and that holds no live formulas."""

import csv
import math
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from io import StringIO
from numbers import Number

# Where Excel expects semicolons it ignores our quoting, so a cell may also begin after one.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['" ]*[-=+@－＝＋＠])"""
_LIVE = re.compile(_CELL_START + _FORMULA)
_DEFUSED = re.compile(f"{_CELL_START}'{_FORMULA}")


def defuse(text: str) -> str:
    """The text with an apostrophe before whatever a spreadsheet would run as a formula."""
    return _LIVE.sub("'", text)


def restore(text: str) -> str:
    """The text as it was before `defuse`."""
    return _DEFUSED.sub("", text)


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """The table as a file. Numbers stay numbers, times are in UTC, and None and NaN are empty."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(defuse, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a legacy encoding


def _cell(value: object) -> str:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return str(value) if isinstance(value, Number) else defuse(str(value))
