"""A file of answers, scored as the bot would score a server's polls. Shared by two commands."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

from bot.cli.columns import showing_commands
from bot.cli.terminal import printable
from bot.files.answers import AnswerTable, read_answers
from bot.files.roles import Naming
from scoring import History, score_history
from scoring.accuracy import Accuracy, accuracy
from scoring.history import Poll, Truths
from scoring.trials import are_strangers

METHOD_NAMES = {
    "majority": "Majority",
    "surprisingly_popular": "Surprisingly popular",
    "bts": "BTS as published",
    "verdict": "Verdict",
    "answer": "Answer",
}
"""Those that are shown. The estimate's pick is the answer, so only JSON and CSV list it."""

_NO_RATINGS = (
    "No respondent answered twice, so there are no ratings, and each question is judged alone."
)

learn_option = click.option(
    "--learn", is_flag=True, help="Reveal each true answer after its own question's close."
)


@dataclass(frozen=True)
class ScoredFile:
    table: AnswerTable
    polls: list[Poll]
    truths: Truths
    history: History
    has_ratings: bool  # Not if nobody's answers are linked, as in an export.

    @cached_property
    def accuracy(self) -> Accuracy:
        return accuracy(self.polls, self.history, self.truths)


def score_file(path: Path, naming: Naming, *, learn: bool) -> ScoredFile:
    with showing_commands(path):
        table = read_answers(path, naming)
    for note in table.notes:
        click.echo(printable(f"{path.name}: {note}"), err=True)
    polls = [
        Poll(poll.respondents, poll.choices, poll.predictions, poll.confidence)
        for poll in table.polls
    ]
    truths = [poll.truth for poll in table.polls]
    history = score_history(polls, len(table.respondents), truths=truths if learn else None)
    if strangers := are_strangers(polls):
        click.echo(printable(f"{path.name}: {_NO_RATINGS}"), err=True)
    return ScoredFile(table, polls, truths, history, not strangers)
