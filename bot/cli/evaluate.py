"""`serum evaluate`: the methods compared on files with known answers, by group size."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, product
from pathlib import Path

import click
import numpy as np
from rich.console import Console
from rich.progress import track

from bot.cli.columns import column_option
from bot.cli.evaluation_report import Comparisons, check_folder, print_report, save_report
from bot.cli.outputs import force_option
from bot.cli.scored import ScoredFile, learn_option
from bot.domain.errors import Refusal
from bot.files.answers import ROLES
from bot.files.roles import Naming
from scoring import MIN_ANSWERS
from scoring.trials import Crowd, Trial, compare

_Plan = dict[int | None, int]  # The draws for each size of group. None is everyone.

_DRAWS = 50
# On a very large file, more work than this barely moves a figure.
_ANSWERS_ENOUGH = 1_000_000  # for the draws of everyone, which differ only in order
_POLLS_ENOUGH = 200  # for one small group
_LARGE_FILE = 100_000  # answers


@click.command(context_settings={"show_default": True})
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@column_option(ROLES)
@learn_option
@click.option(
    "--size",
    "sizes",
    multiple=True,
    type=click.IntRange(min=MIN_ANSWERS),
    default=(5, 10, 20),
    help="A group size to try beside the whole file. Repeat it for several.",
)
@click.option(
    "--draws",
    type=click.IntRange(1, 10_000),
    show_default=f"{_DRAWS}, cut short on a very large file",
    help="Random groups of each size, each closing every poll.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save the figures and their tables here.",
)
@force_option
def evaluate(
    files: Sequence[Path],
    naming: Naming,
    learn: bool,
    sizes: Sequence[int],
    draws: int | None,
    seed: int,
    out: Path | None,
    force: bool,
) -> None:
    """Compare the methods on tables of answers that have a truth column.

    Each FILE is one group of people, in the format of `serum score`. Every draw takes random
    members of it, and closes its polls in random order.
    """
    if out:
        check_folder(out, files, force)
    scored = [_with_truths(ScoredFile(path, naming, learn=learn)) for path in files]
    answers = max(int(each.history.answered.sum()) for each in scored)
    is_cut_short = draws is None and answers > _LARGE_FILE
    draws = draws or _DRAWS
    plan: _Plan = dict.fromkeys(sorted(set(sizes)), draws)
    plan[None] = math.ceil(_ANSWERS_ENOUGH / answers) if is_cut_short else draws
    most_polls = _POLLS_ENOUGH if is_cut_short else None
    comparisons = _compare(scored, plan, most_polls, learn, seed)
    print_report(scored, comparisons, f"{'up to ' * is_cut_short}{draws}")
    if missing := [_label(size) for size in plan if _label(size) not in comparisons]:
        click.echo(
            f"Left out, for want of members or of polls with {MIN_ANSWERS} answers and a known "
            f"truth: groups of {', '.join(missing)}."
        )
    if is_cut_short:
        click.echo(
            f"To save time on so many answers, everyone was drawn {plan[None]} of {draws} times, "
            f"and a smaller group closed at most {most_polls} polls. --draws {draws} does it all."
        )
    if out:
        save_report(scored, comparisons, out, force)
        click.echo(f"Saved the figures and their tables in {out}", err=True)
    else:
        click.echo("Add --out DIR for the figures.", err=True)


def _label(size: int | None) -> str:
    return str(size or "All")


def _with_truths(file: ScoredFile) -> ScoredFile:
    if file.accuracy.known:
        return file
    raise Refusal(
        f"{file.path.name} has no known answers to polls of {MIN_ANSWERS} or more. Add a truth "
        "column, name it with --column truth=NAME, or give a survey a row named “answer key”."
    )


def _compare(
    files: list[ScoredFile], plan: _Plan, most_polls: int | None, learn: bool, seed: int
) -> Comparisons:
    """Each size is tried on the files with that many members."""
    crowds = [(Crowd(file.polls, file.member_count), file.truths) for file in files]
    trials: dict[int | None, list[Trial]] = defaultdict(list)
    for size, (crowd, truths) in product(plan, crowds):
        if crowd.member_count >= (size or 0):
            trials[size].append(Trial(crowd, truths, size, size and most_polls, learn))
    everyone = [*chain(*trials.values())]
    steps = [each for n in range(max(plan.values())) for each in everyone if n < plan[each.size]]
    console, rng = Console(stderr=True), np.random.default_rng(seed)
    for trial in track(
        steps, "Drawing groups", console=console, transient=True, disable=not console.is_terminal
    ):
        trial.draw(rng)
    found = ((size, compare(of_size, rng)) for size, of_size in trials.items())
    return {_label(size): comparison for size, comparison in found if comparison}
