"""Files with their own names for things: the refusal shows a command, and that command works."""

import csv
import json
import shlex

import pytest

from tests.cli.poll_files import HEADER, chicago_rows, run, written

STUDIES = {
    "hinted": "item,subject,vote,meta-prediction,actual\n"
    "rings,p1,1,0.8,0\nrings,p2,1,0.9,0\nrings,p3,0,0.7,0",
    "unhinted question": "subject,own_bin,own,actual price,actual,the image,meta\n"
    "p1,3,1,900,0,a,0.8\np2,2,1,900,0,a,0.9\np3,0,0,900,0,a,0.7\np1,0,0,5,0,b,0.1",
    "two experiments": "Experiment,QuestionNumber,SubjectID,Vote,Meta-Prediction,ActualOutcome\n"
    "1,1,1,1,80,0\n1,1,2,1,90,0\n1,1,3,0,70,0\n2,1,1,1,60,1",
}


def suggested(result):
    assert result.exit_code == 1
    return [shlex.split(line)[1:] for line in result.stderr.splitlines() if "  serum " in line]


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_is_scored_by_the_command_that_its_refusal_shows(tmp_path, study):
    path = written(tmp_path / "my study.csv", STUDIES[study])
    refusal = run("score", path)
    for name in STUDIES[study].splitlines()[0].split(","):
        assert f"“{name}”" in refusal.stderr
    [command] = suggested(refusal)
    found = json.loads(run(*command, "--json").stdout)
    assert found["questions"][0]["votes"] == {"yes": 2, "no": 1}
    assert found["questions"][0]["expected"]["yes"] == pytest.approx(0.8, abs=0.02)
    assert (found["accuracy"]["known"], found["accuracy"]["right"]["majority"]) == (1, 0)
    assert run("evaluate", *command[1:], "--draws", 1).exit_code == 0


def test_where_a_share_could_be_anyones_each_reading_is_offered(tmp_path):
    text = "id,Q1_vote,Q1_others,Q2_vote,Q2_others\na,1,80,1,60\nb,2,80,2,70\nc,2,80,1,60"
    commands = suggested(run("score", written(tmp_path / "a.csv", text)))
    assert [command[-1] for command in commands] == [
        f"{role}=Q*_others" for role in ("pred_1", "pred_2", "agreement")
    ]
    reports = (json.loads(run(*command, "--json").stdout) for command in commands)
    shares = [report["questions"][0]["expected"]["1"] for report in reports]
    assert shares == pytest.approx([0.8, 0.2, 0.4], abs=0.02)


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        ("truth", "not ROLE=NAME"),
        ("voter=respondent", "The roles are question"),
        ("truth=actual", "no column “actual”. Its columns are “question”"),
    ],
)
def test_a_bad_pair_is_refused(tmp_path, pair, message):
    path = written(tmp_path / "a.csv", HEADER + chicago_rows())
    assert message in run("score", path, "--column", pair).stderr


def test_the_results_are_saved_for_a_spreadsheet(tmp_path):
    path = written(tmp_path / "a.csv", HEADER + chicago_rows("=Chicago?"))
    run("score", path, "--out", tmp_path / "results.csv")
    rows = csv.DictReader((tmp_path / "results.csv").read_text("utf-8-sig").splitlines())
    keys = ("question", "option", "votes", "majority", "verdict", "truth")
    assert [[row[key] for key in keys] for row in rows] == [
        ["'=Chicago?", "yes", "6", "yes", "no", "no"],
        ["'=Chicago?", "no", "4", "yes", "no", "no"],
    ]


def test_a_question_between_each_answer_and_its_prediction_is_asked_about(tmp_path):
    rest = "Seen it before?,What % will say Yes?"
    path = written(tmp_path / "a.csv", f"Is it hot?,{rest},Is it wet?,{rest}\nYes,No,80,No,No,30")
    reports = (run(*command, "--json").stdout for command in suggested(run("score", path)))
    assert [[each["question"] for each in json.loads(r)["questions"]] for r in reports] == [
        ["Is it hot?", "Is it wet?"],
        ["Seen it before? (1)", "Seen it before? (2)"],
    ]
