import csv
import random
from contextlib import suppress
from copy import deepcopy
from io import StringIO
from math import log

import pytest

from bot.domain.errors import Refusal
from bot.files.records import read_record_file
from bot.files.source import Source
from tests.files.records.exports import (
    FATEBOOK,
    FORECASTS,
    QUESTIONS,
    as_csv,
    day,
    metaculus,
    zipped,
)

TIDY = """\
question,forecaster,probability,outcome,time,opened,closed
Rain?,ada,0.2,1,2024-03-01,2024-03-01,2024-03-11
Rain?,bo,0.4,1,2024-03-01,2024-03-01,2024-03-11
Rain?,ada,0.8,1,2024-03-06,2024-03-01,2024-03-11
Rain?,cy,1,1,2024-03-12,2024-03-01,2024-03-11
Snow?,ada,0.5,,2024-03-01,2024-03-01,
Fog?,ada,0.5,ambiguous,2024-03-01,2024-03-01,2024-03-11
"""


def read(content, **limits):
    data = content.encode() if isinstance(content, str) else content
    return read_record_file(Source(data, "upload", **limits))


def briers(record):
    return [form.brier.value for form in (record.initial, record.final, record.time_averaged)]


def test_a_tidy_table_is_scored_and_says_what_it_skipped():
    file = read(TIDY)
    assert briers(file.record("ada")) == pytest.approx([0.64, 0.04, 0.34])
    assert list(file.forecasters) == ["ada", "bo"]
    assert [*map(str, file.notes)] == [
        "Questions skipped: 1 unresolved, 1 ambiguous or annulled.",
        "Forecasts skipped as made after their question ended: 1.",
    ]


def test_the_order_of_timed_rows_does_not_matter():
    header, *rows = TIDY.splitlines()
    assert read("\n".join([header, *reversed(rows)])).record("ada") == read(TIDY).record("ada")


def test_other_names_for_the_times():
    renamed = TIDY.replace("time,opened,closed", "Forecast date,Open date,Resolution date")
    assert read(renamed).record("ada") == read(TIDY).record("ada")


@pytest.mark.parametrize(
    ("name", "cell"),
    [("made", "2024-03-04"), ("resolved", "25/03/2024 18:00"), ("unix time", "1709510400")],
)
def test_times_in_an_unknown_column_are_not_passed_over(name, cell):
    table = "question,forecaster,probability,outcome,{}\nq,a,0.2,1,\nq,a,0.9,1,{}"
    with pytest.raises(Refusal, match=f"has times in the column “{name}”"):
        read(table.format(name, cell))
    for ignored in table.format("notes", cell), table.format("id", "45000"):
        assert read(ignored).record().final.brier.value == pytest.approx(0.01)


def test_one_persons_table_needs_no_forecaster_unless_a_column_behaves_like_names():
    table = "question,probability,outcome,{}\nq,0.9,1,ada\nr,0.3,0,ada\nq,0.5,1,bo\nr,0.5,0,bo"
    assert read(table.format("Notes")).record().final.brier.value == pytest.approx(0.25)
    assert read(table.format("who")).record("ada").final.brier.value == pytest.approx(0.05)
    with pytest.raises(Refusal, match="If “Spieler” says whose forecast it is"):
        read(table.format("Spieler"))


def test_without_times_the_last_row_is_final_and_all_meet_at_once():
    file = read("Question;Forecaster;Probability;Outcome\nq;a;10%;Yes\nq;a;80%;\nq;b;40%;1.0")
    record = file.record("a")
    assert (record.initial.brier.value, record.final.brier.value) == pytest.approx((0.81, 0.04))
    assert (record.peer.value, record.coverage) == pytest.approx((100 * log(2), 1))
    assert (record.initial.compared, record.time_averaged.questions) == (1, 0)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Rain?,di,1.5,1,,,", "probability"),
        ("Rain?,Ada,0.5,1,,,", "almost the same"),
        ("Rain?,di,-0.1,1,,,", "not a probability"),
        ("Rain?,di,likely,1,,,", "not a number"),
        ("Rain?,di,nan,1,,,", "needs a probability"),
        ("Rain?,di,0.5,2,,,", "not an outcome"),
        ("Rain?,di,0.5,0,,,", "differs from “1” on line 2"),
        ("Rain?,di,0.5,1,soon,,", "cannot read “soon” as a time"),
        ("Rain?,di,0.5,1,,,2025-01-01", "differs"),
        ("Rain?,,0.5,1,,,", "forecaster's name"),
        (",di,0.5,1,,,", "question's name"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, complaint):
    with pytest.raises(Refusal, match=f"line 8.*{complaint}"):
        read(TIDY + row)


def test_a_forecaster_is_found_in_any_case_or_asked_for():
    file = read(TIDY)
    assert file.forecaster(" ADA") == "ada"
    with pytest.raises(Refusal, match=r"has 2 forecasters.*“ada”, “bo”"):
        file.record()
    with pytest.raises(Refusal, match="no resolved forecasts by “cy”"):
        file.record("cy")


def test_names_that_look_the_same_are_one_person():
    file = read(TIDY.replace("ada", "Zo\u00eb", 1).replace("ada", "Zoe\u0308\u200b"))
    assert file.record("Zoë") == read(TIDY).record("ada")


def test_an_unknown_type_of_metaculus_question_is_refused():
    with pytest.raises(Refusal, match=r"question_data.csv, line 7.*is not binary"):
        read(metaculus([*QUESTIONS, [6, "New?", "ranking"]]))


def test_a_history_is_ones_own_line_against_the_others():
    history = read(TIDY).evolution("ada")
    assert history.own[1][:, 0].tolist() == [0.2, 0.8]
    assert history.path.median[:, 0] == pytest.approx([0.4, 0.4])


def test_a_fatebook_export_is_its_owners_record():
    file = read(FATEBOOK)
    record = file.record()
    assert (file.forecaster(), record.questions, record.final.compared) == ("Ada", 4, 1)
    assert record.final.brier.value == pytest.approx((0.04 + 0.09 + 0.16 + 0.01) / 4)
    # The second question resolved halfway to its deadline.
    assert record.time_averaged.brier.value == pytest.approx((0.34 + 0.045 + 0.16 + 0.01) / 3.5)
    assert file.skipped == {"unresolved": 1, "ambiguous or annulled": 2}
    assert "not tried on real exports" in str(file.notes[1])
    assert "still hidden: 1" in str(file.notes[2])
    assert "same display name count as one" in str(file.notes[-1])


@pytest.mark.parametrize("name", ["ADA", "Ada.", "Ａｄａ"])
def test_a_respelt_forecaster_does_not_pass_for_another(name):
    with pytest.raises(Refusal, match="almost the same"):
        read(FATEBOOK.replace('"Ada",0.2', f'"{name}",0.2'))


def test_a_respelt_title_is_the_same_fatebook_question():
    respelt = read(FATEBOOK.replace('"Gym?"', '"GYM?"', 1))
    assert respelt.record().initial == read(FATEBOOK).record().initial


def test_a_bad_fatebook_row_is_named_past_a_cell_of_two_lines():
    with pytest.raises(Refusal, match="line 5"):
        read(FATEBOOK.replace('"Bo",0.4', '"Bo",x'))


@pytest.mark.parametrize("folder", ["", "user_data/"])
def test_a_metaculus_export_is_scored_against_its_own_community(folder):
    file = read(metaculus(folder=folder))
    record = file.record()
    assert (file.forecaster(), record.questions, record.final.compared) == ("ada", 2, 1)
    assert record.final.log.value == pytest.approx((log(0.8) + log(0.6)) / 2)
    # Blue was added late, so the first forecast covered it under Other.
    assert record.initial.log.value == pytest.approx((log(0.8) + log(0.2)) / 2)
    # The forecast on rain was withdrawn after 5 days of 20, while the community said 40%.
    assert (record.peer.value, record.coverage) == pytest.approx((100 * log(2), 0.25))
    assert file.skipped == {"unresolved": 1, "ambiguous or annulled": 1, "continuous": 1}
    assert "not tried on real exports" in str(file.notes[1])
    assert file.evolution(title="rain?").path.median[[0, -1], 0] == pytest.approx([0.4, 0.99])


def test_a_metaculus_forecaster_is_known_by_their_id():
    rows = deepcopy(FORECASTS)
    rows[3][2] = "Ada."
    assert read(metaculus(forecasts=rows)).record() == read(metaculus()).record()


def test_an_anonymised_metaculus_export_reads_the_same():
    rows = [[row[0], *row[2:]] for row in FORECASTS]
    rows[0][1] = "Forecaster (Anonymized)"
    assert read(metaculus(forecasts=rows)).record() == read(metaculus()).record()


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ([9, 7, "ada", day(1), None, 0.5], "not in question_data.csv"),
        ([1, 7, "ada", day(1), None, None], "needs a probability"),
        ([2, 7, "ada", day(1), None, None, [0.5, 0.5]], "must list 4"),
        ([2, 7, "ada", day(1), None, None, [0.5] * 4], "add up to 1"),
    ],
)
def test_a_bad_metaculus_row_is_named_by_its_file_and_line(row, complaint):
    with pytest.raises(Refusal, match=f"forecast_data.csv, line 10.*{complaint}"):
        read(metaculus(forecasts=[*FORECASTS, row]))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "no header"),
        (TIDY.splitlines()[0], "no forecast on a resolved question"),
        (FATEBOOK.splitlines()[0], "no forecast on a resolved question"),
        (metaculus(QUESTIONS[:1], FORECASTS[:1]), "no forecast on a resolved question"),
        ("question,forecaster,outcome\nq,a,1", "no column “probability”"),
        (as_csv(FORECASTS), "whole zip"),
        (zipped({"question_data.csv": as_csv(QUESTIONS)}), "whole zip"),
        (metaculus()[:200], "damaged"),
        (TIDY * 100, "larger than the limit"),
        (metaculus(forecasts=FORECASTS * 100), "unzipped, is larger than the limit"),
    ],
    ids=range(10),
)
def test_what_is_not_a_record_is_refused(content, complaint):
    with pytest.raises(Refusal, match=complaint):
        read(content, limit=10_000)


JUNK = ["", "0", "1", "-1", "1e99", "nan", "None", "[]", "[[", "[1, 2]", "NO", "yes", "x", day(9)]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(3))
def test_damaged_cells_are_refused_or_scored(seed):
    rng, scored = random.Random(seed), 0

    def damaged(rows):
        rows = deepcopy(rows)
        row = rng.choice(rows)
        row[rng.randrange(len(row))] = rng.choice(JUNK)
        return rows

    tidy, fatebook = (list(csv.reader(StringIO(text))) for text in (TIDY, FATEBOOK))
    for _ in range(30):
        export = metaculus(damaged(QUESTIONS), damaged(FORECASTS))
        for content in as_csv(damaged(tidy)), as_csv(damaged(fatebook)), export:
            with suppress(Refusal):
                file = read(content)
                assert "nan" not in repr([file.ranking(), file.record("ada")])
                file.evolution("ada")
                scored += 1
    assert scored > 10
