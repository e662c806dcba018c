"""Track records that people keep themselves, and whose record a shared export is."""

import pytest

from bot.domain.errors import Refusal
from bot.files.records import read_record_file
from bot.files.source import Source
from tests.files.records.exports import FORECASTS, as_csv, metaculus, zipped


def read(content, **naming):
    data = content.encode() if isinstance(content, str) else content
    return read_record_file(Source(data, "upload"), {role: [name] for role, name in naming.items()})


@pytest.mark.parametrize(
    "text",
    [
        "Date,Prediction,Probability,Reasoning,Outcome\n"
        "2026-01-05,Parcel,0.8,It has shipped,1\n2026-01-09,Rain,0.3,Dry week,0",
        "My 2026;;\nClaim;Confidence (%);Review date;Result\nWork;;;\n"
        "Parcel;80;2026-02-01;right\nRain;30;2026-02-01;wrong\nSnow;50;;TBD",
        "#,Date,Time,What I predict will happen (statement),My probability,Outcome,Came true?\n"
        "1,01/02/2026,9:00,Parcel,80%,It came on Monday,✅\n2,spring,9:30,Rain,30%,Dry,❌",
        "Question,Prediction,Confidence,Outcome\nParcel?,Yes,80,Yes\nRain?,No,70,No",
        "Question,Prediction,Confidence,Correct?\nParcel?,Yes,80,Yes\nRain?,No,70,Yes",
        "Question,My answer,How sure?,Correct answer\nParcel?,Yes,80,Yes\nRain?,No,70,No",
        "Question,Forecast,Probability,Result\nParcel?,Yes,80,Won\nRain?,No,70,Won",
        "Question,Probability,Correct?,Did it happen?\nParcel?,80,Yes,Yes\nRain?,30,Yes,No",
        "Prediction ID,Claim,Confidence,Status\n11,Parcel,80,Resolved YES\n12,Rain,30,Resolved NO",
        "Claim,P(no),P(yes),Status,Outcome\nParcel,20,80,,1\nRain,70,30,,0\nSnow,5,95,Open,0",
        "Event,Prediction,Mood,Happened\nGym?,0.8,good,yes\nGym?,0.3,good,no",
        "Question,Probability,Outcome,Brier\nParcel,80,Y,0.04\nRain,30,N,0.09\n,,Average,0.065",
        "question,probability,resolved,outcome\nParcel,0.8,TRUE,1\nRain,0.3,TRUE,0\nSnow,0.6,FALSE,0",
        "question,probability,resolved,outcome\nParcel,0.8,yes,1\nRain,0.3,no,0",
    ],
    ids=lambda text: text[:40],
)
def test_a_journal_loads_whatever_its_other_columns(text):
    record = read(text).record()
    assert (record.questions, record.final.brier.value) == (2, pytest.approx(0.065))


def test_a_journal_is_told_when_its_rows_count_as_updates():
    found = read("Prediction,Probability,Outcome\nGym today,0.8,1\nGym today,0.7,1")
    assert found.record().questions == 1
    assert "are updates" in str(found.remarks[-1])


def test_a_journal_is_told_which_columns_were_taken_unless_it_named_them():
    (remark,) = read("Claim,Sure,Result\nParcel,0.8,1").remarks
    assert "from “Claim”, the probabilities from “Sure” and what happened from “Result”" in str(
        remark
    )
    assert not read("Question,Probability,Outcome\nParcel,0.8,1").remarks


@pytest.mark.parametrize("later", ["Updated probability", "Final confidence", "Revised (%)"])
def test_a_journal_with_revised_probabilities_is_asked_which_count(later):
    text = f"Question,Probability,{later},Outcome\nParcel,60%,80%,1\nRain,50%,30%,0"
    with pytest.raises(Refusal, match="two columns for the same thing"):
        read(text)
    assert read(text, probability=later).record().final.brier.value == pytest.approx(0.065)
    assert read(text.replace(later, "Market probability")).record().questions == 2


@pytest.mark.parametrize("eight", ["8", "8.0"])
def test_a_scale_is_not_read_as_percentages(eight):
    text = f"Prediction,Confidence{{}},Outcome\nMove,{eight},yes\nSnow,3,no"
    with pytest.raises(Refusal, match="not a probability"):
        read(text.format(""))
    assert read(text.format(" (%)")).record().questions == 2


@pytest.mark.parametrize(
    ("closed", "made", "brier"),
    [
        ("2026-01-05", "2026-01-05 23:59", 0.01),
        ("5 Jan 2026", "2026-01-05 09:00", 0.01),
        ("2026-01-05", "2026-01-05", 0.01),
        ("2026-01-05", "2026-01-06", 0.25),
        ("2026-01-05 00:00", "2026-01-05 09:00", 0.25),
        ("1767571200", "2026-01-05 09:00", 0.25),
    ],
)
def test_a_closing_date_takes_in_the_forecasts_of_its_day(closed, made, brier):
    rows = f"Rain,0.5,1,2026-01-01,{closed}\nRain,0.9,1,{made},"
    found = read(f"question,probability,outcome,time,closed\n{rows}")
    assert found.record().final.brier.value == pytest.approx(brier)
    assert ("after their question ended: 1" in str(found.notes[0])) == (brier == 0.25)


def test_a_question_made_and_closed_on_one_day_is_scored_over_time():
    found = read("question,probability,outcome,time,closed\nGym,0.8,1,2026-01-05 09:00,2026-01-05")
    assert found.record().time_averaged.brier.value == pytest.approx(0.04)


@pytest.mark.parametrize(
    "text", ["Event,P,Right?\nRain,0.2,yes", "Event,Pick,Confidence,Result\nRain,No,0.8,✓"]
)
def test_being_right_is_not_taken_for_what_happened(text):
    with pytest.raises(Refusal, match="whether you were right"):
        read(text)
    name = text.split()[0].split(",")[-1]
    assert read(text, outcome=name).record().final.brier.value == pytest.approx(0.64)


def test_a_side_under_an_unusual_heading_is_asked_about():
    text = "Question,Direction,Confidence,Outcome\nParcel?,Yes,80,Yes\nRain?,No,70,No"
    with pytest.raises(Refusal, match="“Direction” say what you predicted"):
        read(text)
    assert read(text, side="Direction").record().final.brier.value == pytest.approx(0.065)
    assert read(text, side="").record().final.brier.value == pytest.approx(0.265)


@pytest.mark.parametrize("other", ["Market probability", "Confidence"])
def test_two_columns_of_probabilities_must_be_told_apart(other):
    text = f"Event,My probability,{other},Result\nRain,0.9,0.5,1"
    with pytest.raises(Refusal, match=f"“My probability” and “{other}”"):
        read(text)
    found = read(text, probability=other).record()
    assert found.final.brier.value == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Timestamp,Name,Snow?,Win?\n1/1/2026 18:00:00,ada,0.7,0.2", "outcomes are missing.*“Snow"),
        (metaculus(forecasts=[FORECASTS[0], *FORECASTS[6:]]), "only the community's forecasts"),
        ("question,probability,outcome\na,x,1\nb,0.5,1\nc,0.5,2", r"line 2.*\n.*line 4"),
        ("question,option,probability,outcome\nq,a,0.5,1\nq,b,0.2,0", "add up to 1"),
        ("question,option,probability,outcome\nq,a,0.5,1\nq,b,0.5,1", "only one option"),
    ],
    ids=range(5),
)
def test_a_refusal_names_what_is_wrong(content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_an_upload_has_a_limit_of_rows_which_holds_in_an_archive_too():
    table = "question,probability,outcome\n" + "q,0.5,1\n" * 11
    assert read_record_file(Source(table.encode(), "t.csv", most_rows=11)).record().questions == 1
    for data in table.encode(), zipped({"t.csv": table}), metaculus(forecasts=FORECASTS * 2):
        with pytest.raises(Refusal, match="over the limit of 10 rows"):
            read_record_file(Source(data, "upload", most_rows=10))


def fatebook(*rows):
    header = ["Question title", "Forecast created by", "Forecast (scale = 0-1)"]
    header += ["Your Brier score for this question", "Resolution", "Forecast created at"]
    return as_csv([header, *([*row, "YES", "2024-03-01 09:00:4"] for row in rows)])


@pytest.mark.parametrize(
    "rows",
    [
        [("a", "Bo", 0.5, 0.08), ("a", "Me", 0.8, 0.08), ("shared", "Bo", 0.5, "")],
        [("a", "Bo", 0.5, 0.08), ("a", "Me", 0.8, 0.08)],
        [("a", "Me", 0.8, 0.08), ("shared", "Bo", 0.5, ""), ("also shared", "Bo", 0.5, "")],
    ],
)
def test_a_fatebook_export_belongs_to_whoever_earned_its_scores(rows):
    assert read(fatebook(*rows)).forecaster() == "Me"


def test_a_namesake_of_a_fatebook_exports_owner_does_not_join_their_record():
    rows = ("a", "Me", 0.8, 0.08), ("shared", "Me", 0.1, "")
    with pytest.raises(Refusal, match=r"line 3.*“Me” has no score here.*second person"):
        read(fatebook(*rows))
    assert read(fatebook(rows[0], ("shared", "Me 2", 0.1, ""))).record().questions == 1


def test_a_fatebook_export_that_does_not_show_its_owner_asks():
    with pytest.raises(Refusal, match="Name a forecaster"):
        read(fatebook(("a", "Bo", 0.8, 0.08), ("a", "Me", 0.8, 0.08))).forecaster()
