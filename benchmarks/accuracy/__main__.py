"""`python -m benchmarks.accuracy`, from the root of the repository."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click
import numpy as np

from benchmarks.accuracy import (
    boards,
    forecasts,
    four_options,
    games,
    held_out,
    intervals,
    simulated,
)
from testbed.accuracy.servers import real_servers

_FORECAST_FILES = ("acx2023.csv", "predictionbook.csv")
_ON_REAL_POLLS = {
    "held-out": held_out.report,
    "games": games.report,
    "ratings": boards.ratings_report,
    "readers": boards.readers_report,
}


@click.command(context_settings={"show_default": True})
@click.argument(
    "part", type=click.Choice(["four-options", "simulated", "forecasts", *_ON_REAL_POLLS])
)
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--draws", type=click.IntRange(min=1), default=100)
@click.option("--seed", type=click.IntRange(min=0), default=0)
def main(part: str, folder: Path | None, draws: int, seed: int) -> None:
    """Print tables of docs/accuracy.md.

    All but `simulated` need FOLDER: polls with known answers. Except for `four-options` they are
    yes/no, in files named for two or more subjects, such as states_mit.csv and trivia.csv.
    `forecasts` prints the tables of docs/forecasts.md, from acx2023.csv and predictionbook.csv.
    """
    rng = np.random.default_rng(seed)
    lines: Iterator[str]
    if part == "simulated":
        lines = simulated.report(draws, rng)
    elif part == "forecasts":
        files = [folder / name for name in _FORECAST_FILES] if folder else []
        if not (files and all(map(Path.is_file, files))):
            raise click.UsageError(f"{part} needs a FOLDER with {' and '.join(_FORECAST_FILES)}.")
        lines = chain(
            forecasts.report(files[0], draws, rng), intervals.report(files[1], draws, rng)
        )
    elif part == "four-options":
        if not (servers := real_servers(folder) if folder else []):
            raise click.UsageError(f"{part} needs a FOLDER of CSV files.")
        lines = four_options.report(servers, draws, rng)
    else:
        servers = real_servers(folder) if folder else []
        if len({server.subject for server in servers}) < 2:
            raise click.UsageError(f"{part} needs a FOLDER of CSV files on two or more subjects.")
        lines = _ON_REAL_POLLS[part](servers, draws, rng)
    for line in lines:
        click.echo(line)


main()
