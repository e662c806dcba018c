"""A file of answers, scored as the bot would score a server's polls. Shared by two commands."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.cli.main import printable
from bot.files.answers import AnswerTable, read_answers
from scoring import History, score_history
from scoring.accuracy import Accuracy, Truths, accuracy
from scoring.history import Poll

METHOD_NAMES = {
    "majority": "Majority",
    "surprisingly_popular": "Surprisingly popular",
    "bts": "BTS as published",
    "verdict": "Verdict",
    "estimate": "Estimate",
}


@dataclass(frozen=True)
class ScoredFile:
    table: AnswerTable
    polls: list[Poll]
    truths: Truths
    history: History

    @cached_property
    def accuracy(self) -> Accuracy:
        return accuracy(self.polls, self.history, self.truths)


def score_file(path: Path) -> ScoredFile:
    table = read_answers(path)
    polls = [Poll(poll.respondents, poll.choices, poll.predictions) for poll in table.polls]
    truths = [poll.truth for poll in table.polls]
    return ScoredFile(table, polls, truths, score_history(polls, len(table.respondents)))


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int = 1
) -> None:
    """The first `text_columns` are aligned as words, and the rest as figures."""
    columns = (
        Column(name, justify="left" if number < text_columns else "right", overflow="fold")
        for number, name in enumerate(header)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(Text(title, "bold"), table)


def figure(value: float, spec: str) -> str:
    return "-" if math.isnan(value) else format(value, spec)


def count(right: float) -> str:
    """Ties are shared, so a count of right answers need not be whole."""
    return f"{right:,.1f}".removesuffix(".0")
