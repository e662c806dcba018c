import csv
import random
from io import StringIO

import pytest

from bot.domain.errors import Refusal
from bot.files.source import Source, load
from bot.files.table import read_table

HEADERS = [("full name", "share")]


def read(text, headers=HEADERS, **options):
    return read_table(Source(text.encode(), "t.csv", most_rows=None, **options), headers)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("full name,share\nZoë,0.5\nBo,0.25", [2, 3]),
        ("\ufeffFull_Name ,SHARE\r\nZoë,0.5\r\nBo,0.25\r\n", [2, 3]),
        ("full name,share\rZoë,0.5\rBo,0.25\r", [2, 3]),
        ("sep=;\nfull-name;share\nZoë;0,5\nBo;0,25\n", [3, 4]),
        ('"full name";"share"\n"Zoë";0,5\n"Bo";0,25\n', [2, 3]),
        ("fullname\tshare (%)\nZoë\t50\nBo\t25\n", [2, 3]),
        ('full name, share\n Zoë , "0,5"\nBo, 25 %\n', [2, 3]),
        ("Results,,\n,,\n,full name,share\n,Zoë,.5\n,,\n\n,Bo,.25,,\n", [4, 7]),
        ("full name,share\nZoë,0.5\nFull name,Share\nBo,0.25\n", [2, 4]),
        (",share,full name,note\n0,0.5,Zoë\n1,0.25,Bo,hello\n", [2, 3]),
        ('full name,share,note\nZoë,0.5,"one\r\ntwo\nthree"\nBo,0.25,\n', [2, 5]),
        ("```csv\nfull name,share\nZoë,0.5\nBo,0.25\n```\n", [3, 4]),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, lines):
    table = read(text)
    assert table["Full Name"].text() == ["Zoë", "Bo"]
    assert table["share"].probabilities().tolist() == [0.5, 0.25]
    assert table.lines.tolist() == lines


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("full name,shar\nBo,1", "no column “share”"),
        ("full name,share\nBo,0,5", "line 2: “5” is past the last column"),
        ("full name,share,,\nBo,0,5,", "line 2: “5” is past the last column"),
        ('full name,share\n"A\nB",1\n"Bo,1\nCy,1\n', "line 4: a quotation mark"),
        ('full name,share\n"Bo" B,1\n', "line 2: a quotation mark"),
        ("Al,1\nfull name,share\nZoë,1", "line 1: .* above the header"),
        ("full name,share" + ",x" * 1000, "1,002 columns"),
    ],
)
def test_what_could_be_misread_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)["share"]


@pytest.mark.parametrize("rows", [0, 5_000])
def test_another_encoding_is_refused_by_line(rows):
    data = ("full name,share\n" + "Bo,1\n" * rows + "Zoë,1\n").encode("cp1252")
    with pytest.raises(Refusal, match=f"line {rows + 2}: this is not UTF-8"):
        read_table(Source(data, "t.csv", most_rows=None), HEADERS)


def test_the_table_says_which_header_it_has():
    table = read("b,c\n1,2", [("a", "b"), ("b", "c")])
    assert table.header == 1
    assert "C" in table
    assert table.get("a") is None


def test_a_doubled_column_is_refused_only_if_it_is_used():
    table = read("full name,share,note,Note\nBo,1,a,b")
    assert table["share"].text() == ["1"]
    with pytest.raises(Refusal, match="two columns"):
        table["note"]


def test_selected_rows_keep_their_lines_and_leave_bad_cells_behind():
    table = read("full name,share\nAl,lots\nBo,1\nCy,2")
    chosen = table.select(~table["full name"].among("AL"))
    assert chosen["share"].numbers().tolist() == [1, 2]
    assert chosen.lines.tolist() == chosen["share"].lines.tolist() == [3, 4]


def test_size_is_limited_before_and_after_padding(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("full name,share" + ",x" * 100 + "\nBo" * 100)
    with pytest.raises(Refusal, match="larger than the limit"):
        load(path, 100)
    with pytest.raises(Refusal, match=r"t\.csv is larger"):
        read(path.read_text(), limit=100)
    with pytest.raises(Refusal, match="with its empty cells"):
        read(path.read_text(), limit=1000)
    with pytest.raises(Refusal, match="Cannot read"):
        load(tmp_path / "absent.csv", 100)


def test_a_value_keeps_its_code_in_a_column_of_very_many():
    names = [f"n{number}" for number in range(140_000)]
    table = read("full name,share\n" + "\n".join([*names, "n0"]))
    distinct, codes = table["full name"].factorise(str)
    assert distinct == tuple(names)
    assert codes.tolist() == [*range(140_000), 0]


@pytest.mark.parametrize("seed", range(20))
def test_any_cells_come_back_with_their_lines(seed):
    rng = random.Random(seed)
    stream = StringIO()
    writer = csv.writer(stream, delimiter=rng.choice(",;\t"))
    writer.writerow(HEADERS[0])
    cells, lines = [], []
    for _ in range(300):
        lines.append(len(stream.getvalue().splitlines()) + 1)
        cells.append("x" + "".join(rng.choices('aé ,;\t"\n\r|', k=rng.randrange(5))) + "x")
        writer.writerow([cells[-1], 1])
        stream.write("\r\n" * (rng.random() < 0.1))
    table = read(stream.getvalue())
    assert table["full name"].text() == cells
    assert table.lines.tolist() == lines
