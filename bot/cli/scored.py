"""A file of answers, scored as the bot would score a server's polls. Shared by two commands."""

from functools import cached_property
from pathlib import Path

import click

from bot.cli.columns import showing_commands
from bot.cli.terminal import printable
from bot.files.answers import read_answers
from bot.files.roles import Naming
from scoring import score_history
from scoring.accuracy import accuracy, panel_right
from scoring.answers import Floats
from scoring.history import Poll
from scoring.trials import are_strangers

METHOD_NAMES = {
    "majority": "Majority",
    "surprisingly_popular": "Surprisingly popular",
    "bts": "BTS as published",
    "verdict": "Verdict",
    "answer": "Answer",
}
"""Those that are shown. The estimate's pick is the answer, so only JSON and CSV list it."""

_LARGEST_PANEL = 100
_NO_RATINGS = (
    "No respondent answered twice, so there are no ratings, and each question is judged alone."
)

learn_option = click.option(
    "--learn", is_flag=True, help="Reveal each true answer after its own question's close."
)


class ScoredFile:
    def __init__(self, path: Path, naming: Naming, *, learn: bool) -> None:
        with showing_commands(path, naming):
            self.path, self.table = path, read_answers(path, naming)
        given, self.member_count = self.table.polls, len(self.table.respondents)
        self.polls = [Poll(p.respondents, p.choices, p.predictions, p.confidence) for p in given]
        self.truths = [poll.truth for poll in given]
        self.has_ratings = not are_strangers(self.polls)  # An export links nobody's answers.
        for note in self.table.notes + (() if self.has_ratings else (_NO_RATINGS,)):
            click.echo(printable(f"{path.name}: {note}"), err=True)
        revealed = self.truths if learn else None
        self.history = score_history(self.polls, self.member_count, truths=revealed)
        self.accuracy = accuracy(self.polls, self.history, self.truths)

    @cached_property
    def panel_right(self) -> Floats:
        """Right answers of the top 1, 2, ... by the pooled index."""
        largest = min(max(len(poll.choices) for poll in self.polls), _LARGEST_PANEL)
        return panel_right(self.polls, self.history.pooled, self.truths, largest)
