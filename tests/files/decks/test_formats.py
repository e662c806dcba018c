"""A workbook's cells reach a deck as their spreadsheet shows them, or are named."""

from datetime import UTC, date, datetime, time

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from bot.domain.errors import Refusal
from tests.files.decks.reading import answers, draft, read
from tests.files.workbooks import workbook

LANDING = date(1969, 7, 20)


def formatted(rows, **codes):
    """The table starts at B1, so that a cell's name is not simply its place in the row."""

    def edit(sheet):
        for name, code in codes.items():
            sheet[name].number_format = code

    return workbook([[None, *row] for row in rows], edit)


def deck_with(value, code):
    rows = [["question", "A", "B", "answer"], ["Which?", value, "Neither", value]]
    return formatted(rows, C2=code, E2=code)


@pytest.mark.parametrize(
    ("value", "code", "locale", "shown"),
    [
        (5, '"$"#,##0.00', "en", "$5.00"),
        (-5, '_("$"* #,##0.00_);[Red]_("$"* \\(#,##0.00\\)', "en", "$(5.00)"),
        (1200.5, "#,##0.00\\ [$€-407]", "de", "1.200,50 €"),
        (7, "000", "en", "007"),
        (1200, "#,##0", "en", "1,200"),
        (2.5, '0 "kg"', "en", "3 kg"),
        (0.1234, "0.0%", "en", "12.3%"),
        (0.75, "# ?/?", "en", "3/4"),
        (1.5, "#\\ ??/??", "en", "1 1/2"),
        (3e8, "0.00E+00", "en", "3.00E+08"),
        (1 / 3, "General", "en", "0.333333333"),
        (1.5, "General", "pt-BR", "1,5"),
        (LANDING, "[$-409]mmmm\\ d\\,\\ yyyy;@", "en", "July 20, 1969"),
        (LANDING, "DD.MM.YYYY", "de", "20.07.1969"),
        (time(15, 45), "h:mm AM/PM", "en", "3:45 PM"),
    ],
)
def test_a_cell_is_posted_as_it_is_shown(value, code, locale, shown):
    assert answers(read(deck_with(value, code), locale=locale)) == [shown]


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (LANDING, "mm-dd-yy"),  # The built-in short date, which each computer shows its own way.
        (LANDING, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy"),
        (5551234, "000-0000"),
        (12000, '#,##0,"k"'),
        (-5, "[<100]0;0.0"),
        (CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "3")), "General"),
    ],
)
def test_a_cell_whose_look_is_unknown_is_named(value, code):
    found = draft(deck_with(value, code))
    assert not found.entries
    assert "shows cell C2" in str(found.left_out[0].reason)


def test_a_plain_answer_finds_its_formatted_option():
    rows = [["question", "A", "B", "answer"], ["Price?", 15, 1200, 1200]]
    assert answers(read(formatted(rows, C2="$0.00", D2="$#,##0.00"))) == ["$1,200.00"]


@pytest.mark.parametrize("code", ["mm-dd-yy", "d/m"])
def test_a_deadline_is_read_by_its_value_and_an_idle_cell_not_at_all(code):
    rows = [["question", "deadline", "date"], ["Will it snow?", date(2030, 2, 1), LANDING]]
    [entry] = read(formatted(rows, C2=code, D2=code))
    assert entry.closes_at == datetime(2030, 2, 1, 23, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize(("name", "first_row"), [("Answers", [1, "B"]), ("More", ["#", "Key"])])
def test_true_answers_on_another_sheet_are_not_lost(name, first_row):
    def add_key(sheet):
        sheet.parent.create_sheet(name).append(first_row)

    rows = [["question", "options", "answer"], ["Hottest?", "Mercury; Venus", "Venus"]]
    assert answers(read(workbook(rows, add_key))) == ["Venus"]
    with pytest.raises(Refusal, match="cannot read true answers in this layout"):
        draft(workbook([row[:2] for row in rows], add_key))
