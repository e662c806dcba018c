import csv
import random
from datetime import datetime, timedelta, timezone
from io import StringIO

import numpy as np
import pytest

from bot.files.export import csv_bytes
from bot.files.formulas import defuse, restore


def cells(data, delimiter=","):
    return list(csv.reader(StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_values_are_written_as_a_spreadsheet_reads_them():
    noon = datetime(2024, 3, 5, 13, tzinfo=timezone(timedelta(hours=1)))
    data = csv_bytes(["Zoë"], [[-3, np.float64(-0.5), None, float("nan"), noon, 'a, "b"']])
    assert data == '\ufeffZoë\r\n-3,-0.5,,,2024-03-05 12:00:00,"a, ""b"""\r\n'.encode()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "text",
    ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1", "a;=1", 'a;"=1', "a\n=1"],
)
def test_no_cell_starts_a_formula_whichever_delimiter_the_spreadsheet_expects(text, delimiter):
    for row in cells(csv_bytes([text], [[text], ["x", text]]), delimiter):
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_ordinary_text_is_left_alone():
    assert cells(csv_bytes(["'Tis", "a-b; c=d"], [])) == [["'Tis", "a-b; c=d"]]


def test_any_text_can_be_restored():
    rng = random.Random(0)
    for _ in range(5_000):
        text = "".join(rng.choices("a'\"=-; \n", k=rng.randrange(8)))
        assert restore(defuse(text)) == text
