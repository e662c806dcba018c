"""`serum simulate`: a table of answers from the belief model, with the true answers."""

import math
from pathlib import Path

import click
import numpy as np

from bot.cli.outputs import OUTPUT, check_output, force_option, pseudonyms, put_answers
from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS, MAX_OPTIONS, MIN_OPTIONS
from bot.files.answers import AnswerTable, TablePoll
from scoring import simulate_poll
from scoring.simulation import NOISE

_MOST_ANSWERS = 10_000_000
_DECIMALS = 4


@click.command(context_settings={"show_default": True})
@click.option("--questions", type=click.IntRange(1, 100_000), default=50)
@click.option("--respondents", type=click.IntRange(min=1), default=30)
@click.option("--options", type=click.IntRange(MIN_OPTIONS, MAX_OPTIONS), default=2)
@click.option(
    "--noise",
    type=click.FloatRange(0, 1, max_open=True),
    default=NOISE,
    help="How scattered predictions are. 0 gives ideal respondents.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option("--out", type=OUTPUT, metavar="OUT.csv", help="The file to write.")
@force_option
def simulate(
    questions: int,
    respondents: int,
    options: int,
    noise: float,
    seed: int,
    out: Path | None,
    force: bool,
) -> None:
    """Write simulated poll answers, for `serum score` and `serum evaluate`.

    On each question some know the answer and the rest make tempting guesses. Each respondent
    keeps one level of skill throughout.
    """
    check_output(out, ".csv", force)
    if questions * respondents > _MOST_ANSWERS:
        raise Refusal(
            f"That is more than {_MOST_ANSWERS:,} answers. Try --questions 1000 --respondents 1000."
        )
    if math.isnan(noise):
        raise Refusal(f"--noise must be a number, such as {NOISE}.")
    names = ("yes", "no") if options == 2 else tuple(LETTERS[:options].lower())
    rng = np.random.default_rng(seed)
    everyone, skill, polls = np.arange(respondents), rng.random(respondents), []
    for number in range(1, questions + 1):
        poll = simulate_poll(options, respondents, rng, skill=skill, noise=noise)
        shares = poll.predictions.round(_DECIMALS)
        polls.append(TablePoll(f"q{number}", names, everyone, poll.choices, shares, poll.truth))
    put_answers(AnswerTable(pseudonyms(respondents), polls), out, force)
