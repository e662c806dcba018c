import pytest

from bot.files.answers import read_answers
from tests.cli.poll_files import run


@pytest.mark.parametrize("options", [2, 3, 10])
def test_the_file_reads_back(tmp_path, options):
    path = tmp_path / "a.csv"
    run("simulate", "--questions", 7, "--respondents", 4, "--options", options, "--out", path)
    polls = read_answers(path).polls
    assert [poll.predictions.shape for poll in polls] == [(4, options)] * 7
    assert all(poll.truth is not None for poll in polls)


def test_a_seed_repeats_a_file():
    first, again, other = (run("simulate", "--seed", seed).stdout for seed in "112")
    assert first == again != other


@pytest.mark.parametrize(
    "extra",
    [["--options", 11], ["--questions", 0], ["--respondents", 10**9], ["--noise", "nan"]],
)
def test_bad_options_are_refused(extra):
    result = run("simulate", *extra)
    assert result.exit_code != 0
    assert "Error" in result.stderr
