"""Writing a table of answers, with a row for each."""

import csv
from collections.abc import Iterator, Sequence
from typing import TextIO

from bot.domain.limits import LETTERS
from bot.files.answers.polls import AnswerTable, TablePoll
from bot.files.answers.predictions import predicted_option
from bot.files.formulas import defuse
from bot.files.grouping import identity
from scoring.taps import Confidence

_CONFIDENCE = ("", *(step.name.lower().replace("_", " ") for step in Confidence))


def write_answers(table: AnswerTable, stream: TextIO) -> None:
    """Write what `read_answers` reads back. Open a file with `newline=""` and as UTF-8.

    Polls that share their options get a `pred_<option>` column each. Otherwise the columns are
    lettered, and a poll's first row spells out its options.
    """
    polls = table.polls
    shared = polls[0].options if polls else ("yes", "no")
    named = all(poll.options == shared for poll in polls) and all(map(_fits_header, shared))
    letters = "" if named else LETTERS[: max(len(poll.options) for poll in polls)].lower()
    numbered = len({identity(defuse(poll.question)).casefold() for poll in polls}) < len(polls)
    confident = any(poll.confidence is not None and poll.confidence.any() for poll in polls)
    header = ["poll"] * numbered + ["question", "respondent", "answer", "truth"]
    header += ["confidence"] * confident + [defuse(f"pred_{each}") for each in letters or shared]
    writer = csv.writer(stream)
    writer.writerow(header + [f"option_{letter}" for letter in letters])
    names = [defuse(name) for name in table.respondents]
    for number, poll in enumerate(polls, start=1):
        writer.writerows(_rows(poll, names, [number] if numbered else [], len(letters), confident))


def _fits_header(option: str) -> bool:
    return predicted_option(defuse(f"pred_{option}")) == option


def _rows(
    poll: TablePoll, names: Sequence[str], number: list[int], letters: int, confident: bool
) -> Iterator[list[object]]:
    options = [defuse(option) for option in poll.options]
    start = [*number, defuse(poll.question)]
    truth = "" if poll.truth is None else options[poll.truth]
    unused = [""] * (letters - len(options))
    spelt_out = options + unused if letters else []
    steps = [0] * len(poll.choices) if poll.confidence is None else poll.confidence.tolist()
    columns = (poll.respondents.tolist(), poll.choices.tolist(), steps, poll.predictions.tolist())
    for respondent, choice, step, shares in zip(*columns, strict=True):
        said = [names[respondent], options[choice], truth, *[_CONFIDENCE[step]] * confident]
        yield [*start, *said, *shares, *unused, *spelt_out]
        spelt_out = [""] * letters
