"""Files that could pass for something else."""

import pytest

from bot.domain.errors import Refusal
from bot.files.answers import read_answers
from bot.files.decks.draft import read_deck
from bot.files.records import read_record_file
from bot.files.source import Source
from tests.files.workbooks import workbook


def test_a_formula_that_was_never_calculated_is_refused():
    with pytest.raises(Refusal, match=r"row 2.*no saved result"):
        read_deck(workbook([["question", "answer"], ["Hot?", '="No"']]), "deck.xlsx")


@pytest.mark.parametrize("number", [1709629200000, -1e300])
def test_an_impossible_duration_is_refused(number):
    def as_duration(sheet):
        sheet["B2"].number_format = "[h]:mm"

    with pytest.raises(Refusal, match="too large"):
        read_deck(workbook([["question", "notes"], ["Hot?", number]], as_duration), "deck.xlsx")


@pytest.mark.parametrize(
    ("columns", "first", "second", "message"),
    [("poll", "1", "", "needs the poll's number"), ("option_a,option_b", "a,a", ",", "twice")],
)
def test_unclear_answer_tables_are_refused(tmp_path, columns, first, second, message):
    path = tmp_path / "answers.csv"
    path.write_text(
        f"question,respondent,answer,pred_a,pred_b,{columns}\n"
        f"Q,ann,a,0.5,0.5,{first}\nQ,bo,a,0.5,0.5,{second}\n"
    )
    with pytest.raises(Refusal, match=message):
        read_answers(path)


def test_a_column_of_dates_orders_the_forecasts():
    text = "question,forecaster,probability,outcome,{}\nQ,a,0.9,1,2024-03-05\nQ,a,0.1,1,2024-03-01"
    record = read_record_file(Source(text.format("Date").encode(), "t.csv")).record()
    assert record.final.brier.value == pytest.approx(0.01)
    with pytest.raises(Refusal, match="Name it “time”"):
        read_record_file(Source(text.format("times").encode(), "t.csv"))
