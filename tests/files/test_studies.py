"""Answer tables as researchers keep them: gaps, confidence, and other kinds of prediction."""

import pytest

from bot.domain.errors import Refusal
from tests.files.answer_tables import HEADER, contents, written

START = "question,respondent,answer,"


def test_incomplete_answers_are_left_out_and_reported(read):
    table = read(
        HEADER + "q,al,yes,no,NA,\nq,bo,no,,0.3,0.7\nq,cy,,,0.5,0.5\nq,di,,,,\nr,al,yes,,,\n"
    )
    assert contents(table) == [("q", ("yes", "no"), 1, ["bo"], [1], [[0.3, 0.7]])]
    assert table.respondents == ("bo",)
    assert table.notes == (
        "Left out answers without a prediction: 2, on lines 2, 6.",
        "Left out predictions without an answer: 1, on line 4.",
    )


def test_of_a_few_repeated_answers_the_last_counts(read):
    table = read(HEADER + "".join(f"q,r{n},yes,,1,0\n" for n in range(9)) + "q,r0,no,,0,1")
    assert table.polls[0].choices.tolist() == [0] * 8 + [1]
    assert "again further down: 1, on line 2." in table.notes[0]


def test_bad_rows_of_every_kind_are_reported_together(read):
    rows = ["q,a,yes,,1,0", "q,b,maybe,,1,0", "q,c,no,,half,0", "q,,no,,1,0", "q,e,no,,0.2,0.2"]
    with pytest.raises(Refusal) as refusal:
        read(HEADER + "\n".join(rows))
    assert [line[:13] for line in str(refusal.value).splitlines()] == [
        f"a.csv, line {line}" for line in (3, 4, 5, 6)
    ]


def test_no_more_than_a_screenful_is_reported(read):
    with pytest.raises(Refusal, match="More rows") as refusal:
        read(HEADER + "".join(f"q,r{n},yes,,x{n},0\n" for n in range(500)))
    assert len(str(refusal.value).splitlines()) == 16


@pytest.mark.parametrize(
    "cells",
    [
        ("0.5", "0.8", "1", ""),
        ("55", "80", "100", "NA"),
        ("55%", "think so", "99%", ""),
        ("Guessing", "think so", "SURE", ""),
        ("1", "3", "5", ""),
    ],
)
def test_confidence(read, cells):
    rows = (f"q,r{n},yes,0.5,{cell}" for n, cell in enumerate(cells))
    table = read(START + "pred_yes,confidence\n" + "\n".join(rows))
    assert table.polls[0].confidence.tolist() == [1, 2, 3, 0]
    assert read(written(table)).polls[0].confidence.tolist() == [1, 2, 3, 0]


def test_lettered_options_are_shared_where_only_a_winner_is_expected(read):
    first, second = read(START + "expected_winner\nq,al,b,a\nq,bo,d,c\nr,al,a,b").polls
    assert first.options == second.options == ("a", "b", "c", "d")
    assert second.predictions.round(2).tolist() == [[0.15, 0.55, 0.15, 0.15]]


def test_worded_options_belong_to_their_question(read):
    table = read(START + "truth,expected_winner\nq,al,Tea,Milk,Coffee\nr,al,Red,,Blue")
    assert [poll.options for poll in table.polls] == [("Coffee", "Milk", "Tea"), ("Blue", "Red")]


@pytest.mark.parametrize(
    ("column", "answers", "shares", "options"),
    [
        ("pred_no", ("yes", "no"), (20, 70), ("no", "yes")),
        ("pred_2", ("1", "2.0"), (20, 70), ("2", "1")),
        ("pred_malignant", ("benign", "Malignant"), (20, 70), ("malignant", "benign")),
        ("agreement", ("b", "a"), (80, 70), ("a", "b")),
    ],
)
def test_one_share_is_enough_for_two_options(read, column, answers, shares, options):
    rows = (f"q,r{n},{answers[n]},{shares[n]}" for n in (0, 1))
    assert contents(read(f"{START}{column}\n" + "\n".join(rows))) == [
        ("q", options, None, ["r0", "r1"], [1, 0], [[0.2, 0.8], [0.7, 0.3]])
    ]


@pytest.mark.parametrize("column", ["pred_yes", "agreement"])
def test_points_out_of_ten_are_not_read_as_percentages(read, column):
    with pytest.raises(Refusal, match="seems to be a scale"):
        read(f"{START}{column}\nq,al,yes,8\nq,bo,no,3")


def test_fractions_under_a_percent_sign_are_refused(read):
    with pytest.raises(Refusal, match=r"line 2.*“0.8” may be a fraction"):
        read(f"{START}pred_yes (%)\nq,al,yes,0.8\nq,bo,no,0.3")


def test_none_is_no_true_answer_unless_it_was_given(read):
    rows = "q,al,Tea,None,Milk\nr,al,None,None,Two"
    polls = read(f"{START}truth,expected_winner\n{rows}").polls
    assert [(p.options, p.truth) for p in polls] == [(("Milk", "Tea"), None), (("None", "Two"), 0)]


def test_a_retyped_answer_is_not_another_option(read):
    [poll] = read(f"{START}agreement\nq,a,Tea,60\nq,b,tea.,70\nq,c,Ｔｅａ,70\nq,d,Milk,40").polls
    assert (poll.options, poll.choices.tolist()) == (("Milk", "Tea"), [1, 1, 1, 0])


def test_true_answers_under_another_name_are_not_passed_over_in_silence(read):
    assert read(f"{START}pred_yes,actual\nq,al,yes,80,no").notes == ("Columns not used: “actual”.",)


def test_a_heading_may_say_that_low_numbers_are_percentages(read):
    [poll] = read(f"{START}pred_yes (%)\nq,al,no,8\nq,bo,no,3").polls
    assert poll.predictions[:, 0].tolist() == [0.08, 0.03]
