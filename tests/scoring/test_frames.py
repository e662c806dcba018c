import csv
import inspect
import json
from importlib import import_module

import numpy as np
import pytest

import scoring
from scoring import forecasts, score_frame
from tests.cli.poll_files import run

STUDY = {
    "item": ["rings"] * 5,
    "subject": ["p1", "p2", "p3", "p4", "p5"],
    "vote": [1, 1, 0, 0, None],
    "meta": [80, 90, 70, None, 50],
    "actual": [0, None, 0, 0, 0],
}
NAMES = {"question": "item", "respondent": "subject", "answer": "vote", "truth": "actual"}


@pytest.mark.parametrize("library", ["dict", "pandas", "polars"])
def test_a_frame_goes_in_and_frames_come_out(library):
    frame = dict if library == "dict" else import_module(library).DataFrame
    results = score_frame(frame(STUDY), **NAMES, predictions={1: "meta"})
    questions, options = frame(results.questions), frame(results.options)
    assert [list(questions[name]) for name in ("question", "majority", "bts", "truth")] == [
        ["rings"], [1], [0], [0],
    ]  # fmt: skip
    assert (list(options["option"]), list(options["votes"])) == ([1, 0], [2, 1])
    assert list(frame(results.respondents)["respondent"]) == ["p1", "p2", "p3"]
    assert results.left_out == [3, 4]


@pytest.mark.parametrize("learn", [False, True])
@pytest.mark.parametrize("winners", [False, True])
@pytest.mark.parametrize("untidy", [False, True])
def test_it_agrees_with_the_command_line(tmp_path, learn, winners, untidy):
    rows = list(
        csv.DictReader(run("simulate", "--options", 3, "--questions", 12).stdout.splitlines())
    )
    for number, row in enumerate(rows):
        row["confidence"] = (["5", "1", "3"] if untidy else ["sure", "guessing", ""])[number % 3]
        if untidy:
            row |= {"poll": row["question"], "question": "Which?"}
        if untidy and number % 2:
            row |= {key: str(100 * float(row[key])) for key in ("pred_a", "pred_b", "pred_c")}
            row["truth"] = row["truth"].upper()
        if winners:
            row["expected_winner"] = max("abc", key=lambda option: float(row.pop(f"pred_{option}")))
    with (tmp_path / "a.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([rows[0], *(row.values() for row in rows)])
    printed = json.loads(run("score", tmp_path / "a.csv", "--json", *["--learn"] * learn).stdout)
    results = score_frame(
        {name: np.array([r[name] for r in rows]) for name in rows[0]}, learn=learn
    )
    chances = [chance for each in printed["questions"] for chance in each["estimate"].values()]
    assert results.options["estimate"] == pytest.approx(chances)
    assert results.respondents["rating"] == pytest.approx(
        [r["rating"] for r in printed["respondents"]]
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"vote": [1, 2, 0, 0, 0]}, "is not among the options of 'rings'"),
        ({"actual": [0, 1, 0, 0, 0]}, "more than one true answer"),
        ({"meta": [80, 0.9, 70, None, 50]}, "mixes fractions and percentages"),
        ({"meta": [8, 9, 7, None, 5]}, "seems to be a scale"),
        ({"subject": ["p1"] * 5}, "repeat a question"),
        ({"meta": [0.5]}, "same length"),
        ({"subject": [None] * 5}, "must name"),
    ],
)
def test_bad_columns_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        score_frame(STUDY | change, **NAMES, predictions={1: "meta"})


@pytest.mark.parametrize("package", [scoring, forecasts])
def test_every_public_function_documents_its_arguments(package):
    for function in filter(inspect.isfunction, (getattr(package, n) for n in package.__all__)):
        listed = function.__doc__.partition("Parameters")[2].partition("Returns")[0]
        assert all(name in listed for name in inspect.signature(function).parameters), function
