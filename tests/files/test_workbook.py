import random
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO

import pytest

from bot.domain.errors import Refusal
from bot.files.source import Source
from bot.files.table import read_table
from tests.files.workbooks import workbook


def read(data, **options):
    return read_table(Source(data, "t.xlsx", most_rows=None, **options), [("a", "b")])


def zipped(members):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def test_cells_read_as_the_sheet_shows_them_wherever_the_table_starts():
    moment = datetime(2024, 3, 5, 9, 7, 4, tzinfo=UTC)
    values = [1945.0, 0.1 + 0.2, True, 0.07, 0.125, "#N/A"]

    def edit(sheet):
        sheet["C7"].number_format = "0%"
        sheet["C8"].number_format = "0.0%"
        sheet["C5"].number_format = '0.0"%"'

    rows = [[None, None, value, moment.replace(tzinfo=None)] for value in values]
    table = read(workbook([[], [], [None, None, "A", "B"], *rows], edit))
    assert table["a"].text() == ["1945", "0.3", "TRUE", "7%", "12.5%", "#N/A"]
    assert set(table["b"].times()) == {moment.timestamp()}
    assert table.lines.tolist() == [4, 5, 6, 7, 8, 9]


def test_a_cell_merged_down_counts_for_each_of_its_rows():
    rows = [["a", "b"], [1, "x"], [2], [3]]
    table = read(workbook(rows, lambda sheet: sheet.merge_cells("B2:B3")))
    assert table["b"].text() == ["x", "x", ""]


def test_the_table_is_on_exactly_one_visible_sheet():
    def add(*states):
        def edit(sheet):
            for state in states:
                other = sheet.parent.create_sheet(state)
                other.sheet_state = state
                other.append(["a", "b"])
                other.append([state, 1])

        return edit

    assert read(workbook([["Read me"]], add("hidden", "visible")))["a"].text() == ["visible"]
    with pytest.raises(Refusal, match="sheets “Sheet” and “visible”"):
        read(workbook([["a", "b"]], add("visible")))


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(Refusal, match="too many cells"):
        read(workbook([["a", "b"]], lambda sheet: sheet.cell(1_000_000, 16_000, "x")))


def test_a_shared_text_counts_each_time_that_it_is_used():
    archive = zipfile.ZipFile(BytesIO(workbook([["a", "b"]])))
    members = {name: archive.read(name) for name in archive.namelist()}
    members["xl/sharedStrings.xml"] = f"<sst><si><t>{'x' * 30_000}</t></si></sst>"
    cells = '<row><c t="s"><v>0</v></c></row>' * 1_000
    members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    with pytest.raises(Refusal, match="too much text"):
        read(zipped(members))


def test_formatting_far_away_does_no_harm():
    def edit(sheet):
        sheet.cell(1_000_000, 16_000).number_format = "0%"

    assert len(read(workbook([["a", "b"], [1, 2]], edit))) == 1


def test_the_limit_holds_once_unzipped():
    with pytest.raises(Refusal, match="unzipped, is larger"):
        read(zipped({"xl/workbook.xml": b" " * 10**6}), limit=10**5)


def test_other_archives_are_refused():
    with pytest.raises(Refusal, match="not a workbook"):
        read(zipped({"Index/Document.iwa": b"Numbers"}))
    with pytest.raises(Refusal, match="damaged"):
        read(workbook([["a", "b"]])[:-100])


def test_damage_never_raises_anything_but_a_refusal():
    rng = random.Random(0)
    archive = zipfile.ZipFile(BytesIO(workbook([["a", "b"], [1, "x"], [True, 0.5]])))
    members = {name: archive.read(name) for name in archive.namelist() if "theme" not in name}
    survived = 0
    for _ in range(300):
        name = rng.choice(list(members))
        damaged = bytearray(members[name])
        damaged[rng.randrange(len(damaged))] = rng.choice(b'09Az<"')
        with suppress(Refusal):
            survived += len(read(zipped(members | {name: bytes(damaged)}))) == 2
    assert 0 < survived < 300
