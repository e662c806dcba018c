"""A reading that may be wrong gives no questions until the moderator has settled it."""

from itertools import permutations

import pytest

from bot.files.decks.reading import Key
from tests.files.decks.reading import accepted, answers, draft, read


@pytest.mark.parametrize(
    ("text", "line", "unread"),
    [
        ("Is tea good?\nAre bats blind? No", 2, "No"),
        ("Is Paris or Rome older? Rome", 1, "Rome"),
        ("statement\nBats are blind (false)", 2, "false"),
        ("question,options,Lösung\nWhich?,Mars; Saturn,the ringed one", 2, "the ringed one"),
        ("question,A,B,answer\nWho?,Ada,Bo,Bo\nWhich?,Mars,*Saturn", 3, "Saturn"),
        ("question,answer\nIs ice cold?,Yes\nAre bats blind? No", 3, "No"),
        ("question,answer,correct\nAre bats blind?,Yes,No", 2, "No"),
        ("question,options,answer,solution\nWho?,Ada; Bo,Bo\nWhich?,Mars; Io,,Io", 3, "Io"),
    ],
)
def test_what_may_be_a_true_answer_is_asked_about(text, line, unread):
    found = draft(text)
    assert not found.entries
    assert f"Line {line} may hold a true answer that I did not read: “{unread}”" in str(
        found.doubt.question
    )
    assert read(text, key=found.doubt.choices[0].value)


@pytest.mark.parametrize(
    "text",
    [
        "Q: Are bats blind?\nA: No, they see\n\nQ: Do otters swim?\nA: Yes",
        "Q: Which has rings?\nA: Saturn\nQ: Is ice or steam hotter?\nA: Steam",
        "Are bats blind?\nNo\nDo otters swim?\nYes",
        "Are bats blind? No\nDo otters swim? Yes, well\nIs tea good?",
        "statement\nBats are blind (false)\nOtters swim - TRUE",
        "question,A,ok A,B,ok B\nWhich?,Mars,FALSE,Saturn,TRUE",
        "Question,Option,Correct,Option,Correct\nWhich?,Mars,0,Saturn,1\nWho?,Ada,1,Bo,0",
        "question,A,A correct,B,B correct\nWhich?,Mars,,Saturn,x",
        "question,option 1,option 2,correct 1,correct 2\nWhich?,Mars,Saturn,0,1",
        "Q: Are bats blind?\nA: No",
        "Is Mars or Io bigger? Answer: Mars\nIs ice or steam hotter? A: Steam",
        "Which?,0,Mars,1,Saturn,0,Io\nWho?,1,Ada,0,Bo,0,Cy",
        "question,answer,correct\nAre bats blind?,Yes,0\nAre bats blind?,No,1",
        "question,answer,correct\nAre bats blind?,Yes,\n,No,x",
        "Which?,Mars,0\nWhich?,Saturn,1\nWho?,Ada,1\nWho?,Bo,0",
        "Which?\tMars\tincorrect\tSaturn\tcorrect\nWho?\tAda\tcorrect\tBo\tincorrect",
        "Which?\n- [ ] Mars\n- [x] Saturn\n- [ ] Io\nWho?\n- [x] Ada\n- [ ] Bo\n- [ ] Cy",
    ],
)
def test_a_layout_that_is_not_read_gives_no_deck(text):
    found = draft(text)
    assert (found.entries, found.doubt) == ([], None)
    (reason,) = {str(row.reason) for row in found.left_out}
    assert "Give each question one row" in reason


@pytest.mark.parametrize(
    "text",
    [
        "Is tea good?\nWould you say no?\nWas it called “Why?”",
        "id,question,options,topic\n1,Which?,Tea; Coffee,drinks",
        "question,answer,author\nAre bats blind? Think.,No,Ada\nIs tea good?,,Bo",
        "question,deadline,author\nWill it snow?,2030-02-01,Ada",
        "question,notes,level\nIs tea good?,No,1",
        "question,answer,explanation,checked\nAre bats blind?,No,They see.,TRUE",
        "question,options,answer\nWhich is odd?,a; b,a\nWhich is odd?,c; d,d",
        "statement\nTea is good: true or false\nMilk is good: true or false",
    ],
)
def test_a_deck_with_nothing_amiss_needs_no_press(text):
    assert read(text)


def test_columns_without_known_headings_are_a_guess():
    for cells in permutations(["Which has rings?", "Mars\tSaturn", "B", "space"]):
        for header in "", "Frage\tEins\tZwei\tLösung\tThema\n":
            assert not draft(header + "\t".join(cells)).entries
    assert answers(accepted("Yes\tIs ice cold?\nNo\tAre bats blind?")) == ["Yes", "No"]


def test_a_column_that_was_taken_for_the_answers_can_be_declined():
    text = "question,approved\nIs tea good?,Yes"
    assert [choice.value for choice in draft(text).doubt.choices] == [Key.TEXT, Key.NONE]
    assert answers(read(text, key=Key.NONE)) == [None]


def test_a_key_that_is_not_read_is_not_asked_as_a_question():
    assert draft("Which?\nA. Mars\nB. Io\n\nWho?\nA. Ada\nB. Bo\n\nSolutions\nIo, then Ada").doubt
