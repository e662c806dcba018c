"""True answers, doubts, rows left out, order, samples and deadlines."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.files.decks.reading import Key
from tests.files.decks.reading import answers, draft, offered, read

NUMBERED = "question,choice1,choice2,choice3,choice4,answer\n"


@pytest.mark.parametrize(
    ("options", "answer", "truth"),
    [
        ("", "TRUE", 0),
        ("", "0", 1),
        ("", "F", 1),
        ("True; False", "no", 1),
        ("20; 30; 40", "20", 0),
        ("1.25; 1.50", "1.5", 1),
        ("25%; 50%", "0.5", 1),
        ("$1; $3.00; $2", "3.000000", 1),
        ('"1,000; 10,000"', "1000", 0),
        ('"1.000; 1,000; 1"', '"1,000"', 1),
        ('"1.000; 1,000; 100"', "1.000", 0),
        ("None; Some", "none", 0),
        ("A; B; AB", "b", 1),
        ("B; A; O", "option A", 0),
    ],
)
def test_answers(options, answer, truth):
    assert read(f"question,options,answer\nQ?,{options},{answer}")[0].truth == truth


@pytest.mark.parametrize(
    "row",
    [
        ',"1,000"',
        ",1.000",
        ",1,000",
        'Yes; No,"1,000"',
        '1; 10,"1,000"',
        '"1.000; 10","1,000"',
        '"1,000; 10",1.000',
        '"1.000; 1,000",1000',
        "5; 5200,5,200",
        "1 000; 5,1.0000",
        "1 1/2; 5,1.0000",
    ],
)
def test_a_thousand_is_never_taken_for_one(row):
    found = draft(f"question,options,answer,explanation\nIs it?,,Yes\nMetres in a km,{row}")
    assert (answers(found.entries), [row.line for row in found.left_out]) == (["Yes"], [3])


def test_an_amount_is_not_taken_for_a_position_unasked():
    found = draft("question,options,answer\nPrice?,$1; $3; $2,3")
    assert offered(found) == ("Price?", {Key.TEXT: "$3", Key.FROM_1: "$2"})


def test_a_key_that_could_count_from_0_or_1_is_asked_about():
    text = NUMBERED + "Rings?,Mars,Venus,Saturn,Mercury,2\nMammal?,Trout,Newt,Crow,Otter,3"
    found = draft(text)
    assert not found.entries
    assert offered(found) == ("Rings?", {Key.FROM_1: "Venus", Key.FROM_0: "Saturn"})
    assert answers(read(text, key=Key.FROM_0)) == ["Saturn", "Otter"]


@pytest.mark.parametrize("seed", range(60))
def test_a_numeric_key_is_never_off_by_one(seed):
    rng = random.Random(seed)
    base, rows, truths = rng.randrange(2), [], []
    pool = rng.choice(
        [["0", "1", "2", "3", "4", "5"], ["u", "v", "w", "x", "y", "z"], ["True", "False"]]
    )
    for _ in range(rng.randint(1, 12)):
        options = rng.sample(pool, rng.randint(2, min(4, len(pool))))
        truths.append(rng.choice(options))
        key = options.index(truths[-1]) + base
        rows.append(",".join(["Q?", *options, *[""] * (4 - len(options)), str(key)]))
    found = draft(NUMBERED + "\n".join(rows))
    if found.doubt:
        assert (Key.FROM_1 if base else Key.FROM_0) in offered(found)[1]
    else:
        assert answers(found.entries) == truths


def test_one_0_among_many_rows_does_not_decide_the_count():
    found = draft(NUMBERED + "Q?,w,x,y,z,1\nR?,w,x,y,z,3\n" * 10 + "Tea?,w,x,y,z,0")
    assert offered(found)[1] == {Key.FROM_1: "w", Key.FROM_0: "x"}


def test_an_answer_that_is_text_and_letter_follows_the_other_rows():
    deck = "question,options,answer\nBlood group?,B; A; O,A\n"
    assert answers(read(deck + "Sky?,Red; Blue,Blue")) == ["A", "Blue"]
    assert answers(read(deck + "Sky?,Red; Blue,B")) == ["B", "Blue"]
    assert offered(draft(deck)) == ("Blood group?", {Key.TEXT: "A", Key.LETTER: "B"})


def test_a_text_that_is_also_its_position_does_not_make_the_key_a_number():
    deck = "question,options,answer\nOne?,1; 5,1\nTwo?,5; 2,2\nBlood group?,B; A; O,A"
    assert answers(read(deck)) == ["1", "2", "A"]


def test_an_empty_option_keeps_its_letter():
    [entry] = read("question,A,B,C,answer\nQ?,x,,z,C")
    assert (entry.options, entry.truth) == (("x", "z"), 1)


@pytest.mark.parametrize(
    ("header", "key"), [("", Key.FIRST), ("question,answer,option A,option B\n", Key.APART)]
)
def test_a_true_answer_that_nothing_marks_is_asked_about(header, key):
    text = header + "Rings?,Saturn,Mars,Venus\nMammal?,Otter,Trout,Newt"
    assert offered(draft(text)) == ("Rings?", {key: "Saturn", Key.NONE: ""})
    assert answers(read(text, key=key)) == ["Saturn", "Otter"]


@pytest.mark.parametrize(
    "text",
    [
        "question,answer\nHow many moons does Earth have?,1",
        "question,answer\nThe symbol for fluorine is what?,F",
        "question,answer\nWhich gas do plants take in?,Carbon dioxide",
        "question,answer\n5-4,1\n5+4,9",
        "question,category\nWhat did you learn this week?,Warm-up\nYour best book,Books",
        "question\nIn which year was it built?\nDescribe your day\n¿Qué aprendiste?",
        "Would you rather fly or swim?\nMikä on lempivärisi?",
    ],
)
def test_an_open_question_does_not_become_yes_or_no(text):
    found = draft(text)
    assert not found.entries
    assert {str(row.reason) for row in found.left_out} == {
        "This question has no options, and Yes / No does not seem to fit."
    }


def test_the_moderator_may_say_that_they_are_yes_or_no():
    assert offered(draft("Pidätkö teestä?\nIs tea good?")) == (
        "Pidätkö teestä?",
        {True: "Yes / No", False: ""},
    )
    assert len(draft("Pidätkö teestä?\nIs tea good?", all_yes_no=False).entries) == 1
    assert len(read("Pidätkö teestä?\nIs tea good?", all_yes_no=True)) == 2


def test_a_question_word_does_not_always_make_it_open():
    assert answers(
        read(
            "question,answer\nWhen water freezes it expands,TRUE\nWhen you sleep; do you dream?,\n"
            "Do you know who wrote it?,\nPeople who nap live longer.,\nWHO is in Geneva.,1"
        )
    ) == ["Yes", None, None, None, "Yes"]


def test_bad_rows_are_named_and_the_rest_offered():
    found = draft(
        "Apples?,,yes\nquestion,options,answer\n"
        '"Two\nlines",,\n,a; b\nQ?,a; a\nQ?,a; b; c,"1,3"\n#REF!,,yes\nIf so, why?,a; b,a\n'
        f'"Is "Jaws" a novel?",,yes\n{"x" * 401}\nQ?,a; {"b" * 91}\nLast?,a; b,b'
    )
    assert [entry.text for entry in found.entries] == ["Two\nlines", "Last?"]
    causes = ["above the header", "empty", "twice", "“1,3”", "#REF!", "too many cells"]
    causes += ["quotation mark", "limit is 400", "limit is 90"]
    assert [row.line for row in found.left_out] == [1, *range(5, 13)]
    for row, cause in zip(found.left_out, causes, strict=True):
        assert cause in str(row.reason)


def test_options_are_shuffled_when_their_order_tells():
    text = NUMBERED + "Q?,right,b,c,None of the above,right\n" * 60
    deck = read(text)
    assert set(answers(deck)) == {"right"}
    assert min(Counter(entry.truth for entry in deck)[at] for at in range(3)) > 10
    assert {entry.options[-1] for entry in deck} == {"None of the above"}
    assert {entry.truth for entry in read(text, shuffle=False)} == {0}
    assert not draft(NUMBERED + "".join(f"Q?,w,x,y,z,{n % 4}\n" for n in range(60))).shuffled


def test_options_that_name_letters_keep_their_order():
    deck = read(NUMBERED + "Q?,x,y,A and B,z,x\n" * 9, shuffle=True)
    assert {entry.options for entry in deck} == {("x", "y", "A and B", "z")}


def test_a_bank_gives_a_topic_or_a_random_sample():
    rows = (f"Is {n} odd?,{n % 2},Topic {n // 500}" for n in range(5_000))
    text = "\n".join(["question,answer,topic", *rows])
    found = draft(text)
    assert (len(found.entries), found.rows, found.topics["topic 3"]) == (1_000, 5_000, 500)
    assert len({entry.topic for entry in found.entries}) == 10
    some = read(text, topic="topic 3", size=20)
    assert (len(set(some)), {entry.topic for entry in some}) == (20, {"topic 3"})
    assert (
        some == read(text, topic="topic 3", size=20) != read(text, topic="topic 3", size=20, seed=1)
    )


def test_a_deadline_makes_a_forecast():
    found = draft(
        "question,options,closes\nWill it snow?,,2030-02-01 00:00:00\nWho wins?,Ada; Bo,3 days\n"
        "Is it cold?,,\nWill it rain?,,2029-01-01\nWill it hail?,,soonish",
        zone="Europe/Paris",
    )
    assert [entry.closes_at for entry in found.entries] == [
        datetime(2030, 2, 1, 22, 59, 59, tzinfo=UTC),
        datetime(2030, 1, 4, tzinfo=UTC),
        None,
    ]
    assert [row.line for row in found.left_out] == [5, 6]


def test_cells_padded_with_spaces_are_read_in_one_pass():
    padded = f"Which?,A) Mars{' ' * 3_900}too B) Saturn,B\n" * 200
    found = draft(f'question,options,answer\n{padded}Who?,Ada; Bo,"A){" " * 100_000}Ada\nor Bo"')
    assert answers(found.entries) == ["Saturn"] * 200
    assert [row.question for row in found.left_out] == ["Who?"]
