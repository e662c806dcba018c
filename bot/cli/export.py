"""`serum export`."""

import asyncio
import random
from pathlib import Path

import click
import numpy as np

from bot.cli.outputs import OUTPUT, check_output, force_option, pseudonyms, put_answers
from bot.cli.stored import opened
from bot.domain.questions import Question
from bot.files.answers import AnswerTable, TablePoll
from bot.services.servers import exporting
from bot.store.answers import Ballot
from scoring.taps import UNSTATED

_LINKED = (
    "Each member has one pseudonym throughout. With the leaderboard, that shows who the leaders "
    "are, so share the file only with those who may see members' answers."
)
_UNLINKED = (
    "Each answer has a pseudonym of its own, so the file gives no ratings. "
    "--linked gives each member one throughout."
)


@click.command()
@click.option("--server", type=click.IntRange(1, 2**63 - 1), help="Its id. Optional with only one.")
@click.option("--quiz", type=click.IntRange(1, 2**63 - 1), help="Only the quiz with this number.")
@click.option("--linked", is_flag=True, help="Give each member one pseudonym throughout.")
@click.option("--out", type=OUTPUT, metavar="OUT.csv", help="The file to write.")
@force_option
def export(
    server: int | None, quiz: int | None, linked: bool, out: Path | None, force: bool
) -> None:
    """Write a server's poll answers under pseudonyms, for `serum score` and `serum evaluate`.

    A member's answers are not linked to each other, because their rating could then be worked
    out and matched to the leaderboard. A marked quiz's are: its teacher sees them anyway.
    """
    check_output(out, ".csv", force)
    polls = asyncio.run(_load(server, quiz))
    linked = linked or (quiz is not None and all(question.marked for question, _ in polls))
    put_answers(_table(polls, linked), out, force)
    click.echo(_LINKED if linked else _UNLINKED, err=True)


async def _load(server: int | None, quiz: int | None) -> list[tuple[Question, list[Ballot]]]:
    async with opened() as ctx:
        return await exporting.scored_polls(ctx, server, quiz)


def _table(polls: list[tuple[Question, list[Ballot]]], linked: bool) -> AnswerTable:
    # In order of id, pseudonyms and rows would follow account age.
    shuffle = random.SystemRandom().shuffle
    members = list({ballot.user_id for _, ballots in polls for ballot in ballots})
    shuffle(members)
    numbers = {user_id: number for number, user_id in enumerate(members)}
    table, written = [], 0
    for question, ballots in polls:
        if linked:
            ballots.sort(key=lambda ballot: numbers[ballot.user_id])
            respondents = np.array([numbers[ballot.user_id] for ballot in ballots])
        else:
            shuffle(ballots)
            respondents = np.arange(written, written + len(ballots))
        written += len(ballots)
        choices = np.array([ballot.choice for ballot in ballots])
        shares = np.array([ballot.shares for ballot in ballots])
        sure = np.array([ballot.confidence or UNSTATED for ballot in ballots])
        text, options, truth = question.text, question.options, question.outcome
        table.append(TablePoll(text, options, respondents, choices, shares, truth, sure))
    return AnswerTable(pseudonyms(len(members) if linked else written), table)
