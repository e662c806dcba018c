import os
import subprocess
import sys

import pytest

from tests.cli.poll_files import HEADER, chicago_rows, run, written


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("answers.csv", "simulate --out answers.csv"),
        ("groups.csv", "evaluate groups.csv --out ."),
        ("answers", "score answers --plot answers"),
    ],
)
def test_no_command_writes_over_answers(tmp_path, monkeypatch, name, line):
    monkeypatch.chdir(tmp_path)
    path = written(tmp_path / name, HEADER + chicago_rows())
    assert run(*line.split()).exit_code == 1
    assert path.read_text() == HEADER + chicago_rows()


def test_output_is_utf8_whatever_the_locale(tmp_path):
    path = written(tmp_path / "a.csv", HEADER + chicago_rows("はい?"))
    command = [sys.executable, "-c", "from bot.cli.main import serum; serum()", "score", path]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "はい?" in printed.decode()
