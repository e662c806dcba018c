"""Surveys whose headings change what the numbers under them mean."""

import pytest

from bot.domain.errors import Refusal
from bot.files.roles import UnclearColumns


def survey(heading, *numbers):
    rows = (f"1/1/2026,{word},{n}" for word, n in zip(("Yes", "No"), numbers, strict=True))
    return "\n".join([f'Timestamp,Are bats blind?,"{heading}"', *rows])


def shares_of_yes(table):
    return [poll.predictions[:, 0].round(2).tolist() for poll in table.polls]


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("How many of the 20 people here will say Yes?", (16, 6)),
        ("Out of 10 people, how many would say Yes?", (8, 3)),
        ("Number of the 20 pupils who will say Yes", (16, 6)),
        ("Part 1 of 3: how many will say Yes, out of 20?", (16, 6)),
        ("Predicted Yes (out of 20)", (16, 6)),
        ("How many people will say Yes? (%)", (80, 30)),
        ("How many people will say Yes?", ("80%", "30%")),
    ],
)
def test_a_count_of_people_becomes_a_share(read, heading, numbers):
    assert shares_of_yes(read(survey(heading, *numbers))) == [[0.8, 0.3]]


@pytest.mark.parametrize(
    ("heading", "cause"),
    [
        ("How many people will say Yes?", "out of how many"),
        ("Part 1 of 80: how many of the 90 people will say Yes?", "out of how many"),
        ("What % of people will get it wrong?", "Subtract"),
        ("What % will say something other than Yes?", "Subtract"),
        ("What % will NOT answer Yes?", "Subtract"),
        ("What % won't say Yes?", "Subtract"),
        ("What % of people will disagree with you?", "Subtract"),
    ],
)
def test_numbers_that_are_not_the_share_are_refused(read, heading, cause):
    with pytest.raises(Refusal, match=cause):
        read(survey(heading, 20, 70))


@pytest.mark.parametrize(
    ("heading", "shares"),
    [
        ("What % of people other than you will say Yes?", [0.8, 0.3]),
        ("What % will say Yes? You cannot go wrong", [0.8, 0.3]),
        ("What % will agree with the answer above?", [0.8, 0.7]),
        ("What % will get the right answer?", [0.8, 0.7]),
        ("What percentage of people are likely to say Yes?", [0.8, 0.3]),
        ("What is the chance that another pupil says Yes?", [0.8, 0.3]),
    ],
)
def test_other_words_in_a_heading_do_not_change_it(read, heading, shares):
    assert shares_of_yes(read(survey(heading, 80, 30))) == [shares]


def test_a_scale_is_not_read_as_percentages(read):
    with pytest.raises(Refusal, match="seems to be a scale"):
        read(survey("What share will say Yes? (0-10)", 10, 7))


def test_one_share_is_not_enough_for_three_answers(read):
    with pytest.raises(Refusal, match="3 different answers"):
        read(survey("What % will say Yes?", 80, 70) + "\n1/1/2026,Not sure,50")


def test_those_expected_to_be_right_are_those_expected_to_agree(read):
    assert shares_of_yes(read(survey("What % will get this right?", 80, 30))) == [[0.8, 0.7]]


def test_qualtrics_marks_a_skipped_question(read):
    table = read(
        "ResponseId,Q1,Q2\nResponse ID,Are bats blind?,What % will say Yes?\n"
        "R1,Yes,80\nR2,-99,-99\nR3,No,30"
    )
    assert shares_of_yes(table) == [[0.8, 0.3]]


def test_two_grids_are_paired_by_their_rows(read):
    table = read(
        "Timestamp,Is it? [Bats],Is it? [No ice],% who say Yes [No ice],% who say Yes [Bats]\n"
        "1/1/2026,Yes,No,20,80\n1/2/2026,No,No,10,70"
    )
    assert shares_of_yes(table) == [[0.8, 0.7], [0.2, 0.1]]


def test_microsoft_forms_calls_everyone_anonymous(read):
    rows = "".join(f"{n},anonymous,Yes,80\n" for n in (1, 2, 3))
    table = read(f"ID,Email,Are bats blind?,What % will say Yes?\n{rows}")
    assert table.respondents == ("1", "2", "3")


def test_the_true_answer_is_not_suggested_as_the_respondents(read):
    with pytest.raises(UnclearColumns) as refused:
        read("worker,item,response,meta,correctAnswer\nw1,q,True,80,False\nw2,q,False,70,False")
    assert refused.value.namings[0]["answer"] == ["response"]


def test_who_was_right_is_not_suggested_as_the_truth(read):
    with pytest.raises(UnclearColumns) as refused:
        read("subject,question,answer,pred_yes,correct\ns1,q,1,80,0\ns2,q,0,70,1")
    assert refused.value.namings == [{"respondent": ["subject"]}]


@pytest.mark.parametrize(
    "heading",
    [
        "What % of people like you will say Yes?",
        "What % of those in the same class will say Yes?",
        "What % will agree with the statement?",
        "What % of people think that bats have no sight?",
        "Prediction no. 1",
        "Your prediction",
    ],
)
def test_a_heading_that_could_mean_either_share_is_asked_about(read, heading):
    with pytest.raises(UnclearColumns, match="whose share"):
        read(survey(heading, 80, 30))


@pytest.mark.parametrize(
    ("heading", "shares"),
    [
        ("What % will agree with the statement?", [0.8, 0.3]),
        ("What % will disagree?", [0.2, 0.7]),
        ("What % will agree with you?", [0.8, 0.7]),
    ],
)
def test_agreeing_may_be_an_option(read, heading, shares):
    [poll] = read(f"Are bats blind?,{heading}\nAgree,80\nDisagree,30").polls
    assert poll.predictions[:, poll.options.index("Agree")] == pytest.approx(shares)


def test_disagreeing_with_oneself_is_no_option(read):
    with pytest.raises(Refusal, match="Subtract"):
        read("Are bats blind?,What % will disagree with you?\nAgree,80\nDisagree,30")


def test_a_fraction_typed_among_percentages_is_refused(read):
    with pytest.raises(Refusal, match=r"line 3.*“0.7” may be a fraction"):
        read(survey("What % will say Yes?", 80, 0.7))


def test_all_the_questions_share_one_scale_of_confidence(read):
    ask = "What % will say Yes?,How sure are you?"
    table = read(f"Hot?,{ask},Wet?,{ask}\nYes,80,5,No,20,1\nNo,70,1,No,30,1\nNo,70,3,No,30,3")
    assert [poll.confidence.tolist() for poll in table.polls] == [[3, 1, 2], [1, 1, 2]]


def test_none_may_be_an_answer(read):
    [poll] = read("How many moons has Venus?,% who agree with you\nNone,60\n1,70\n2,80").polls
    assert (poll.options, poll.choices.tolist()) == (("1", "2", "None"), [2, 0, 1])


def test_a_reason_may_come_between_an_answer_and_its_prediction(read):
    table = read(
        "Are bats blind?,Why did you say so?,% who agree with you\nYes,Old saw,80\nNo,Eyes,30"
    )
    assert [poll.question for poll in table.polls] == ["Are bats blind?"]


def test_predictions_in_their_own_words_are_not_given_to_the_question_before(read):
    with pytest.raises(UnclearColumns, match="before any question"):
        read("% yes to heat,Hot?,% yes to damp,Wet?,% yes to ice,Icy?\n80,Yes,70,No,60,No")
