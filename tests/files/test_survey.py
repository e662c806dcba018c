"""Made-up tables with a row for each person, laid out as survey tools export them."""

import random
from contextlib import suppress
from copy import deepcopy

import pytest

from bot.domain.errors import Refusal
from scoring import score_poll
from tests.files.answer_tables import contents
from tests.files.records.exports import as_csv, zipped

ASK = "What percentage of people will answer Yes?"
FORM = [
    ["Timestamp", "Age", "Is Chicago a capital?", ASK, "Are bats blind?", "Why?", ASK],
    ["1/1/2026 18:00:00", "31", "Yes", "80", "No", "They see", "60%"],
    ["1/1/2026 18:01:00", "45", "No", "70", "Yes", "", "90%"],
    ["1/1/2026 18:02:00", "19", "Yes", "", "No", "", "50%"],
]
QUALTRICS = [
    ["StartDate", "Status", "ResponseId", "Q1", "Q2_1", "Q2_2", "Q2_3", "Q3"],
    ["Start Date", "Response Type", "Response ID", "Which is\nhottest?",
     *(f"What % of others will pick each? - {name}" for name in ("Mars", "Venus", "The Moon")),
     "How confident are you?"],
    [f'{{"ImportId":"{name}"}}' for name in "abcdefgh"],
    ["2026-01-01", "Survey Preview", "R_0", "Mars", "100", "0", "0", "50"],
    ["2026-01-01", "IP Address", "R_1", "Venus", "50", "40", "10", "100"],
    ["2026-01-01", "IP Address", "R_2", "Mars", "70", "20", "10", "55"],
    ["2026-01-01", "IP Address", "R_3", "Mars", "0", "0", "0", ""],
]  # fmt: skip


@pytest.mark.parametrize("saved", [as_csv(FORM), zipped({"Quiz.csv": as_csv(FORM)})], ids=range(2))
def test_google_forms(read, saved):
    table = read(saved)
    people = ["line 2", "line 3", "line 4"]
    assert contents(table) == [
        (FORM[0][2], ("yes", "no"), None, people[:2], [0, 1], [[0.8, 0.2], [0.7, 0.3]]),
        (FORM[0][4], ("yes", "no"), None, people, [1, 0, 1], [[0.6, 0.4], [0.9, 0.1], [0.5, 0.5]]),
    ]
    assert table.notes[-2:] == (
        "Columns not used: “Timestamp”, “Age”, “Why?”.",
        "Left out answers without a prediction: 1, on line 4.",
    )


@pytest.mark.parametrize("label", ["Answer key", "KEY", "Correct answer"])
def test_a_row_may_hold_the_true_answers(read, label):
    table = read(as_csv([*FORM, [label, "", "No", "", "No"]]))
    assert [poll.truth for poll in table.polls] == [1, 1]
    assert (len(table.respondents), table.notes) == (3, read(as_csv(FORM)).notes)


def test_surveymonkey(read):
    types = ["", "Response", *["Response", "Open-Ended Response"] * 2]
    assert [len(poll.choices) for poll in read(as_csv([FORM[0], types, *FORM[1:]])).polls] == [2, 3]


def test_a_quiz_in_microsoft_forms(read):
    header = [mark + name for name in ("Hot?", ASK) for mark in ("", "Points - ", "Feedback - ")]
    [poll] = read(as_csv([header, ["Yes", 1, "", 80], ["No", 0, "", 60]])).polls
    assert (poll.question, poll.predictions[:, 0].tolist()) == ("Hot?", [0.8, 0.6])


def test_namesakes_are_not_taken_for_one_person(read):
    rows = [["Name", "Hot?", ASK], *([name, "Yes", 80] for name in "abcdefghijka")]
    with pytest.raises(Refusal, match="namesakes") as refused:
        read(as_csv(rows))
    assert refused.value.namings == [{"respondent": [""]}, {"respondent": ["Name"]}]


@pytest.mark.parametrize("rows", [QUALTRICS, QUALTRICS[:2] + QUALTRICS[3:]], ids=range(2))
def test_qualtrics(read, rows):
    table = read(as_csv(rows))
    shares = [[0.5, 0.4, 0.1], [0.7, 0.2, 0.1]]
    assert contents(table) == [
        ("Which is hottest?", ("Mars", "Venus", "The Moon"), None, ["R_1", "R_2"], [1, 0], shares)
    ]
    assert table.polls[0].confidence.tolist() == [3, 1]


@pytest.mark.parametrize(("first", "second"), ["12", "21"])
def test_coded_columns_pair_by_name_and_the_answers_show_whose_share_it_is(read, first, second):
    table = read(
        "Participant,Q1_VOTE,Q2_VOTE,Q1_OTHERS,Q2_OTHERS\n"
        f"1,{first},{first},80,60\n2,{first},{first},70,55\n3,{second},,30,"
    )
    assert [(poll.question, poll.options, len(poll.choices)) for poll in table.polls] == [
        ("Q1", (first, second), 3),
        ("Q2", (first, second), 2),
    ]
    assert table.polls[0].predictions[:, 0].tolist() == [0.8, 0.7, 0.3]
    assert any("judged from the numbers" in note for note in table.notes)


def test_a_minority_that_expects_little_agreement_does_not_show_whose_share_it_is(read):
    rows = ["1,90,1,60"] * 4 + ["1,90,2,45"] * 3 + ["2,10,2,45"]
    with pytest.raises(Refusal, match="whose share"):
        read("\n".join(["Q1_vote,Q1_others,Q2_vote,Q2_others", *rows]))


@pytest.mark.parametrize(
    ("heading", "cells", "shares"),
    [
        ("What % will agree with you?", (80, 60), [0.8, 0.4]),
        ("What % will say no?", (80, 60), [0.2, 0.4]),
        ("What will most people say?", ("No", "Yes"), [0.3, 0.7]),
    ],
)
def test_a_heading_says_what_is_predicted(read, heading, cells, shares):
    [poll] = read(as_csv([["Hot?", heading], ["Yes", cells[0]], ["No", cells[1]]])).polls
    assert poll.predictions[:, poll.options.index("yes")] == pytest.approx(shares)


def test_predictions_are_not_given_to_the_question_before_their_own(read):
    with pytest.raises(Refusal, match="before any question"):
        read(as_csv([row[::-1] for row in FORM]))


@pytest.mark.parametrize(
    "question",
    ["Do most people dream?", "Which do you think is most likely?", "Is the reason gravity?"],
)
@pytest.mark.parametrize(("heading", "cell"), [(ASK, 60), ("What will most people say?", "No")])
def test_a_question_may_sound_like_something_else(read, question, heading, cell):
    rows = [["Hot?", heading, question, heading], *[["Yes", cell, "No", cell]] * 2]
    rows += [["No", cell, "Yes", cell]] * 2
    assert [poll.question for poll in read(as_csv(rows)).polls] == ["Hot?", question]


JUNK = ["", "0", "1", "2", "-1", "1e999", "NA", "50%", "Yes", "Mars", "other", "truth", "sure", ASK]
LONG = [
    ["question", "respondent", "answer", "truth", "confidence"],
    ["q", "al", "1", "2", "0.6"],
    ["q", "bo", "2", "", "5"],
    ["r", "al", "2", "", ""],
]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(3))
def test_damaged_cells_are_refused_or_scored(read, seed):
    rng, scored = random.Random(seed), 0
    kinds = ("pred_1", "agreement", "expected_winner")
    longs = [[[*LONG[0], kind], *([*row, "1"] for row in LONG[1:])] for kind in kinds]
    for rows in map(deepcopy, [FORM, QUALTRICS, *longs] * 20):
        for row in rng.choices(rows, k=rng.randint(1, 3)):
            row[rng.randrange(len(row))] = rng.choice(JUNK)
        with suppress(Refusal):
            for poll in read(as_csv(rows)).polls:
                score_poll(poll.choices, poll.predictions, confidence=poll.confidence)
                scored += 1
    assert scored > 10


def test_bad_cells_of_several_questions_are_named_together(read):
    rows = [*FORM, ["", "", "Yes", "most", "No", "", "150%"]]
    with pytest.raises(Refusal, match=r"line 5.*“most” is not a number.*\n.*line 5.*“150%”"):
        read(as_csv(rows))
