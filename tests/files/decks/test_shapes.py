"""The layouts in which question banks come. The examples are model-written."""

import json
import random
from contextlib import suppress

import pytest

from bot.domain.decks import DeckEntry
from bot.domain.errors import Refusal
from bot.files.answers import read_answers
from bot.files.decks.reading import Key
from bot.files.decks.shipped import SHIPPED_DECKS, shipped_deck
from bot.files.export import csv_bytes
from tests.files.decks.reading import accepted, answers, draft, offered, read
from tests.files.workbooks import workbook
from tests.shared_data import shared_file

P, M = "Which planet has rings?", "Which is a mammal?"
PLANETS, ANIMALS = ["Mars", "Saturn", "Venus"], ["Trout", "Newt", "Otter"]
BODY = f"{P},Mars,Saturn,Venus,{{}}\n{M},Trout,Newt,Otter,{{}}\n"
APART = f"{P},Saturn,Mars,Venus\n{M},Otter,Trout,Newt\n"


def as_json(item, wrap=list):
    return json.dumps(wrap([item(P, PLANETS, "Saturn"), item(M, ANIMALS, "Otter")]), indent=1)


SHAPES = {
    "wrong columns": "Question,Correct Answer,Wrong Answer 1,Wrong Answer 2\n" + APART,
    "distractors": "question,answer,distractor1,distractor2\n" + APART,
    "answers from 2": "Question,Answer,Answer2,Answer3\n" + APART,
    "a list without its quotes": "question,correct_answer,incorrect_answers\n" + APART,
    "wrong cell": f"Question,Correct,Incorrect Answers\n{P},Saturn,Mars;Venus\n"
    f"{M},Otter,\"['Trout', 'Newt']\"",
    "numpy": f"question,choices,answer\n{P},['Mars' 'Saturn' 'Venus'],B\n"
    f"{M},['Trout' 'Newt' 'Otter'],C",
    "labels": f"MCQ,Choices,Correct\n{P},a-> Mars || b-> Saturn || c-> Venus,b\n"
    f"{M},A) Trout B) Newt C) Otter,C) Otter",
    "slips": "qestion,opt_a,opt_b,opt_c,anwser\n" + BODY.format("B", "c"),
    "named column": "question,Option1,Option2,Option3,key\n" + BODY.format("Option2", "Option3"),
    "two answer columns": "question,A,B,C,answer,correct\n"
    + BODY.format("The sixth one,B", "It has fur,C"),
    "unknown option names": "question,first,second,third,answer\n" + BODY.format("B", "C"),
    "no header, two marks": f"{P}|Mars,Saturn,Venus|Saturn\n{M}|Trout,Newt,Otter|Otter",
    "no header, letters": BODY.format("B", "C"),
    "no header, texts": BODY.format("Saturn", "Otter"),
    "no header, numbers": BODY.format(2, 3),
    "no header, numbered": f"1\t{P}\tB\tMars\tSaturn\tVenus\n2\t{M}\tC\tTrout\tNewt\tOtter",
    "Spanish": "pregunta,opción a,opción b,opción c,respuesta\n" + BODY.format("Saturn", "Otter"),
    "one known heading": f"Question,Choix,Réponse\n{P},Mars|Saturn|Venus,B\n{M},Trout|Newt|Otter,C",
    "Japanese": "問題,選択肢1,選択肢2,選択肢3,答え\n" + BODY.format(2, 3),
    "rows quoted whole": "".join(f'"{line}"\n' for line in BODY.format("B", "C").splitlines()),
    "markdown": f"| Question | Options | Answer |\n|-|-|-|\n| {P} | Mars; Saturn; Venus | B |\n"
    f"| {M} | Trout; Newt; Otter | C |",
    "Aiken": f"{P}\nA. Mars\nB. Saturn\nC. Venus\nANSWER: B\n\n"
    f"2. {M}\nA. Trout\nB. Newt\nC. Otter\nANSWER: C",
    "a key at the end": f"1. {P}\na) Mars\nb) Saturn\nc) Venus\n\n"
    f"2. {M}\na) Trout\nb) Newt\nc) Otter\n\nAnswer key\n1. B\n2-c",
    "from a chat": f"**1. {P}**\n- A) Mars\n- B) Saturn\n- C) Venus\n\n**Answer:** B\n\n"
    f"### 2. {M}\n- A) Trout\n- B) Newt\n- C) Otter\n**Answer: C**",
    "in bold": f"Question 1\n{P}\nA) Mars\nB) **Saturn**\nC) Venus\n\n"
    f"Question 2\n{M}\nA) Trout\nB) Newt\n**C) Otter**",
    "slashes": f"question,options,answer\n{P},Mars / Saturn / Venus,B - Saturn\n"
    f"{M},Trout / Newt / Otter,C (Otter)",
    "numbered objects": as_json(
        lambda text, options, true: {"mcq": text, "options": options, "correct": true},
        lambda items: dict(enumerate(items)),
    ),
    "Aiken in German": f"{P}\nA. Mars\nB. Saturn\nC. Venus\nLösung: B\nExplanation: Ice.\n"
    f"{M}\nA. Trout\nB. Newt\nC. Otter\nRichtige Antwort - C",
    "Open Trivia DB": as_json(
        lambda q, options, true: {
            "type": "multiple",
            "question": q,
            "correct_answer": true,
            "incorrect_answers": [option for option in options if option != true],
        },
        lambda items: {"response_code": 0, "results": items},
    ),
    "marked options": as_json(
        lambda q, options, true: {
            "question": {"text": q},
            "answers": [{"id": "x", "text": text, "isCorrect": text == true} for text in options],
        }
    ),
    "lettered fields": as_json(
        lambda q, options, true: {
            "q": q,
            "options": dict(zip("ABC", options, strict=True)),
            "a": true,
        }
    ),
}
GUESSED = {"a list without its quotes", "two answer columns", "unknown option names"}
GUESSED |= {"Spanish", "Japanese", "rows quoted whole", "one known heading", "lettered fields"}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_bank_reads_the_same_in_any_shape(shape):
    is_a_guess = shape in GUESSED or shape.startswith("no header")
    deck = (accepted if is_a_guess else read)(SHAPES[shape])
    assert [(entry.text, set(entry.options)) for entry in deck] == [
        (P, set(PLANETS)),
        (M, set(ANIMALS)),
    ]
    assert answers(deck) == ["Saturn", "Otter"]


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["", "Quiz template"],
            ["", "Question - max 120 characters"]
            + [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
            + ["Time limit (sec) – 5, 10, 20", "Correct answer(s) - choose at least one"],
            [1, P, *PLANETS, None, 20, 2],
            [2],
        ],
        [
            ["Blooket\nImport Template"],
            [
                "Question #",
                "Question Text",
                "Answer 1",
                "Answer 2",
                "Answer 3\n(Optional)",
                "Time Limit (sec)\n(Max: 300 seconds)",
                "Correct Answer(s)\n(Only include Answer #)",
            ],
            [1, P, *PLANETS, 20, 2],
        ],
        [
            [
                "Question Text",
                "Question Type",
                "Option 1",
                "Option 2",
                "Option 3",
                "Correct Answer",
                "Time in seconds",
                "Image Link",
            ],
            ["Text of the question\n(required)", "Type", "Text", "Text", "Text", "The option"],
            [P, "Multiple Choice", *PLANETS, 2, 20],
        ],
    ],
    ids=["Kahoot", "Blooket", "Quizizz"],
)
def test_a_quiz_site_counts_from_1(rows):
    assert read(workbook(rows)) == (DeckEntry(P, tuple(PLANETS), 1),)


@pytest.mark.parametrize(
    "text",
    [
        "question,options,answer,explanation,topic\n"
        "Sky?,Red; Blue,Blue,Scattering.,science\nTea?,,,,",
        "Questions;;;;\n\nPrompt;Choices;Correct answer;Why;Category\n"
        "Sky?;Red, Blue;BLUE;Scattering.;Science\n;;;;\nTea?",
        "No.,Question,Option B,Option A,Option C,Truth,Explanation,Topic,Notes\n"
        "1,Sky?,Blue,Red,,b,Scattering.,science,easy\n2,Tea?",
        "Question number,question,answer 1,answer 2,correct,explanation,topic\n"
        "1,Sky?,Red,Blue,2,Scattering.,science\n2,Tea?",
        ",question,option,option,answer,explanation,topic\n"
        "0,Sky?,Red,Blue,(B),Scattering.,science\n1,Tea?",
        "question_text,options,A,B,correct_answer,explaination,category_name\n"
        "Sky?,,Red,Blue,B,Scattering.,science\nTea?,Yes|No",
    ],
)
def test_the_documented_columns_in_any_layout(text):
    assert read(text) == (
        DeckEntry("Sky?", ("Red", "Blue"), 1, "Scattering.", "science"),
        DeckEntry("Tea?", ("Yes", "No")),
    )


def test_other_columns_are_not_taken_for_options():
    assert read("question,notes,author,level\nIs it hot?,Ask first,Ada,1") == (
        DeckEntry("Is it hot?", ("Yes", "No")),
    )


@pytest.mark.parametrize("header", ["", "Questions\n"])
def test_a_plain_list_keeps_its_commas(header):
    questions = ["Is Paris, Texas, big?", "If it were free, would you go?", "Is 1,000 a lot?"]
    assert [entry.text for entry in read(header + "\n".join(questions))] == questions


def test_a_list_loses_its_numbers():
    assert [entry.text for entry in read("1. Is it hot?\n2) Is 3. a number?")] == [
        "Is it hot?",
        "Is 3. a number?",
    ]


def test_rows_without_a_header_may_differ_in_length():
    deck = accepted(BODY.format("B", "C") + "Is ice cold?,True,False,A")
    assert (deck[2].options, deck[2].truth) == (("True", "False"), 0)


def test_an_option_that_is_the_same_in_every_row_is_still_an_option():
    rows = (f"Which is {n}?,a{n},b{n},Neither,{'ABC'[n % 3]}" for n in range(9))
    assert {len(entry.options) for entry in accepted("\n".join(rows))} == {3}


def test_a_title_may_be_a_question():
    text = "How well do you know space?,,\nQuestion,Alternatives,Key\nHottest?,Mars; Venus,Venus"
    assert draft(text).entries == [DeckEntry("Hottest?", ("Mars", "Venus"), 1)]


def test_text_arrives_as_it_was_meant():
    [entry] = read(
        'question,options,answer\n"Is &quot;x&quot; in a?b&copy=1\r\n    so?",'
        "Caf&eacute;; Baker&#039;s; Co; CO; AT&T,CO"
    )
    assert entry == DeckEntry(
        'Is "x" in a?b&copy=1\n    so?', ("Café", "Baker's", "Co", "CO", "AT&T"), 3
    )


def test_workbook_booleans_numbers_and_percentages():
    def edit(sheet):
        for cell in sheet[4]:
            cell.number_format = "0%"

    rows = [
        ["Question", "A", "B", "Answer"],
        ["Tea?", None, None, False],
        ["When?", 1944, 1945.0, 1945],
        ["How much?", 0.1, 1, 1],
    ]
    assert answers(read(workbook(rows, edit))) == ["No", "1945", "100%"]


@pytest.mark.parametrize("seed", range(20))
def test_any_deck_comes_back_from_an_export(seed):
    rng = random.Random(seed)
    words = [
        "x, y",
        "a; b",
        "c|d",
        'say "hi"',
        "7",
        "7 up",
        "はい",
        "👍",
        "None",
        "Yes",
        "-5",
        "=x",
    ]
    deck = tuple(
        DeckEntry(rng.choice(words), tuple(rng.sample(words, rng.randint(2, 10))), rng.randrange(2))
        for _ in range(20)
    )
    rows = [[entry.text, entry.options[entry.truth], *entry.options] for entry in deck]
    assert read(csv_bytes(["question", "answer", *"ABCDEFGHIJ"], rows), shuffle=False) == deck


@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_file_is_read_or_refused(seed):
    rng = random.Random(seed)
    for text in SHAPES.values():
        letters = list(text)
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randrange(9)] = rng.choice('",\n;|[]{}0 &\x00')
        with suppress(Refusal):
            for entry in draft("".join(letters)).entries:
                assert entry.truth in (None, *range(len(entry.options)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n,,\n", "no questions"),
        ("question\nCafé?".encode("cp1252"), "line 2: this is not UTF-8"),
        (b'[{"question": "Hot?"},\n]', "not valid JSON"),
        (b"a," * 1_001, "too large"),
    ],
    ids=["empty", "encoding", "json", "wide"],
)
def test_refusals(data, message):
    with pytest.raises(Refusal, match=message):
        draft(data)


@pytest.mark.parametrize("key", SHIPPED_DECKS)
def test_a_shipped_deck_is_complete(key):
    deck = shipped_deck(key)
    sizes = {"animals": 47, "geography": 47, "history": 47, "science": 48, "words": 45}
    rows = sum(sizes.values()) if key == "mixed" else sizes.get(key, 50)
    assert len({entry.text for entry in deck}) == rows
    assert all(2 <= len(entry.options) <= 4 for entry in deck)
    assert all(entry.truth is not None and entry.explanation and entry.topic for entry in deck)


def test_the_mixed_deck_changes_theme_every_day():
    assert len({entry.topic for entry in shipped_deck("mixed")[:5]}) == 5


def test_about_half_of_the_misconceptions_deck_is_true():
    assert 20 <= sum(entry.truth for entry in shipped_deck("misconceptions")) <= 30


def test_the_capitals_are_those_of_the_study():
    polls = read_answers(shared_file("polls/states_mit_class.csv")).polls
    for entry, poll in zip(shipped_deck("capitals"), polls, strict=True):
        city, state = poll.question.replace("_", " ").split(" is the capital of ")
        assert entry.text.startswith(f"Is {city} ")
        assert entry.text.endswith(f" the capital of {state}?")
        assert entry.options[entry.truth].lower() == poll.options[poll.truth]


def test_an_unknown_deck_is_refused():
    with pytest.raises(Refusal, match="misconceptions or capitals"):
        shipped_deck("../secret")


def test_initials_are_not_labels_unless_the_whole_deck_has_them():
    rows = "question,options,answer\nWho?,A. Lincoln; B. Obama,A. Lincoln\nWhere?,{},Mars"
    assert answers(read(rows.format("Venus; Mars"))) == ["A. Lincoln", "Mars"]
    assert answers(read(rows.format("A. Venus; B. Mars"))) == ["Lincoln", "Mars"]


def test_a_star_marks_the_true_answer_where_every_row_has_one():
    rows = "question,A,B\nWhich has rings?,Mars,*Saturn\nWhich has fur?,{},Newt"
    entries = read(rows.format("Otter *"))
    assert [entry.options for entry in entries] == [("Mars", "Saturn"), ("Otter", "Newt")]
    assert answers(entries) == ["Saturn", "Otter"]
    assert offered(draft(rows.format("Otter")))[1] == {Key.MARKED: "Saturn", Key.NONE: ""}
    assert answers(read(rows.format("Otter"), key=Key.NONE)) == [None, None]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Question,Option1,Option2,Ans\nWhich?,a1,b1,Option2\nWho?,a2,b2,option1", ["b1", "a2"]),
        ("Statement,T/F\nBats are blind,F\nOtters swim,T", ["No", "Yes"]),
        ("Question,A,B\nWhich?,a1,b1 (correct)\nWho?,a2 ✓,b2", ["b1", "a2"]),
        ("1. Which?\nA. a1\n*B. b1\n\n2. Who?\n*A. a2\nB. b2", ["b1", "a2"]),
    ],
)
def test_keys_as_teachers_write_them(text, meant):
    assert answers(read(text)) == meant


def test_a_sum_beside_its_wrong_answers_is_not_taken_for_a_position():
    text = "Question,Answer,Option 1,Option 2,Option 3\n6+6?,12,9,11,13\n1+1?,2,3,4,5\n1+2?,3,1,5,6"
    assert answers(read(text, key=draft(text).doubt.choices[0].value)) == ["12", "2", "3"]


def test_a_quizs_title_is_not_a_question():
    text = "Round one\n\n" + "1. Which?\na) Mars\nb) Saturn\nAnswer: b\n\n" * 2
    assert offered(draft(text))[0] == "Round one"
    found = draft(text, all_yes_no=False)
    assert [row.question for row in found.left_out] == ["Round one"]
    assert answers(found.entries) == ["Saturn", "Saturn"]


def test_a_remark_below_a_question_is_not_part_of_the_next():
    text = "Which?\na) Mars\nb) Saturn\nAnswer: b\n{}\nWho?\na) Ada\nb) Bo\nAnswer: a"
    found = draft(text.format("See page 9.\n"), all_yes_no=False)
    assert [entry.text for entry in found.entries] == ["Which?", "Who?"]
    assert [row.question for row in found.left_out] == ["See page 9."]


def test_a_row_for_each_option_is_not_taken_for_a_key():
    found = draft("question,option,is_correct\nWhich?,Mars,0\nWhich?,Saturn,1")
    assert (found.doubt, found.entries, len(found.left_out)) == (None, [], 2)


@pytest.mark.parametrize(
    ("asks_for_more", "takes_yes"),
    [
        ("Do you prefer tea or coffee?,", "Do you prefer tea or not?,"),
        ("Сколько лун у Земли?,1", "У Земли есть луна?,1"),
        ("Ile księżyców ma Ziemia?,", "Czy Ziemia ma księżyc?,"),
        ("Quante lune ha la Terra?,", "La Terra ha una luna?,"),
        ("Dünya'nın kaç uydusu var?,", "Dünya yuvarlak mı?,"),
        ("地球有多少颗卫星？,1", "你想吃什么东西吗？,"),
        ("首都はどこですか？,", "どこでも寝られますか？,"),
        ("수도는 어디입니까?,", "지구는 둥급니까?,"),
    ],
)
def test_open_questions_in_other_words(asks_for_more, takes_yes):
    assert not draft(f"question,answer\n{asks_for_more}").entries
    assert read(f"question,answer\n{takes_yes}")


def test_two_words_that_answer_every_question_are_its_options():
    text = "question,answer\nBats are blind,Myth\nIce floats,Fact\nIo is hot,{}\nOwls hoot,{}"
    entries = read(text.format("Fact", "fact"))
    assert (entries[0].options, answers(entries)) == (("Fact", "Myth"), ["Myth", *["Fact"] * 3])
    assert draft(text.format("", ""), all_yes_no=True).entries[0].options == ("Yes", "No")


def test_json_may_come_in_a_chats_code_fence():
    assert answers(read('```json\n[{"question": "Is ice cold?", "answer": true}]\n```')) == ["Yes"]
