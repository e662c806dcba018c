import random
from datetime import UTC, datetime, timedelta
from math import nan

import pytest

from bot.domain.errors import Refusal
from bot.files.source import Source
from bot.files.table import read_table

MOMENT = datetime(2024, 3, 5, 9, 7, 4, tzinfo=UTC).timestamp()
MIDNIGHT = datetime(2024, 3, 5, tzinfo=UTC).timestamp()


def column(*cells):
    text = "id\tvalue\n" + "".join(f"row\t{cell}\n" for cell in cells)
    return read_table(Source(text.encode(), "t.tsv", most_rows=None), [("id", "value")])["value"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0.6", "1", "0", "1e-3", ""], [0.6, 1, 0, 0.001, nan]),
        (["0,6", "60%", "0,5 %", "NA", "０．７５"], [0.6, 0.6, 0.005, nan, 0.75]),
        (["60", "1", "0", "100"], [0.6, 0.01, 0, 1]),
        (["%60", "% 0,5", "60％", "70"], [0.6, 0.005, 0.6, 0.7]),
        (["60"] * 20 + ["99,5", "0.5"], [0.6] * 20 + [0.995, 0.005]),
    ],
)
def test_probabilities(cells, expected):
    assert column(*cells).probabilities().tolist() == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    "bad",
    [
        "60",
        "1.5",
        "150",
        "150%",
        "-0.1",
        "inf",
        "1e999",
        "1_0",
        "1.2.3",
        "e",
        "10²",
        "#REF!",
        "%6%",
    ],
)
def test_a_bad_probability_is_named_by_line_column_and_value(bad):
    with pytest.raises(Refusal) as refusal:
        column("0.5", bad, "0.2").probabilities()
    assert str(refusal.value).startswith(f"t.tsv, line 3, column “value”: “{bad}”")


@pytest.mark.parametrize("cells", [["70"] * 9 + ["0.7", "0.9"], ["70%", "30%", "1"]])
def test_two_scales_in_a_column_are_refused(cells):
    with pytest.raises(Refusal, match="Write"):
        column(*cells).probabilities()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("20240305T090704Z", MOMENT),
        ("2024-03-05 09:07:4", MOMENT),
        ("2024-03-05 10:07:04.250000+01:00", MOMENT + 0.25),
        ("2024-03-05 09:07:04 UTC", MOMENT),
        ("2024/3/5 4:07:04 AM -0500", MOMENT),
        ("Tue, 05 Mar 2024 09:07:04 GMT", MOMENT),
        ("March 5th, 2024 at 12:00 am", MIDNIGHT),
        ("5 March 2024 12:00 PM", MIDNIGHT + 12 * 3600),
        ("05-Mar-24", MIDNIGHT),
        ("20240305", MIDNIGHT),
        ("45356.5", MIDNIGHT + 12 * 3600),
        ("1709629624", MOMENT),
        ("1709629624000", MOMENT),
        ("", nan),
    ],
)
def test_times(text, expected):
    assert column(text).times()[0] == pytest.approx(expected, rel=0, abs=1e-3, nan_ok=True)


def test_other_rows_settle_whether_the_day_comes_first():
    assert column("05/03/2024 09:07:04", "25/03/2024").times()[0] == MOMENT
    assert column("3/5/24 9:07:04", "3/25/24").times()[0] == MOMENT


@pytest.mark.parametrize("others", [[], ["25/03/2024", "03/25/2024"]])
def test_an_unsettled_day_and_month_are_refused(others):
    with pytest.raises(Refusal, match=r"line 2.*day or the month first"):
        column("05/03/2024", *others).times()


@pytest.mark.parametrize(
    "bad",
    [
        "soon",
        "2024",
        "March 2024",
        "09:07",
        "24-03-05",
        "2024-02-30",
        "2024-03-05 09:07 EST",
        "2024-3-5 9:7:99",
    ],
)
def test_a_bad_time_is_refused(bad):
    with pytest.raises(Refusal, match=r"line 2.*cannot read .* as a time"):
        column(bad).times()


@pytest.mark.parametrize(
    "form", ["%Y%m%dT%H%M%SZ", "%d.%m.%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%b %d, %Y %H:%M:%S"]
)
def test_any_time_comes_back(form):
    rng = random.Random(form)
    start = datetime(1990, 1, 1, tzinfo=UTC)
    times = [start + timedelta(seconds=rng.randrange(2 * 10**9)) for _ in range(200)]
    read = column(*(time.strftime(form) for time in times)).times()
    assert read.tolist() == [time.timestamp() for time in times]
