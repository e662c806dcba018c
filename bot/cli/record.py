"""`serum record`: one forecaster's track record from a file, or a ranking of them all."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
from rich.cells import cell_len

from bot.cli.columns import column_option, showing_commands
from bot.cli.outputs import OUTPUT, check_output, force_option, save
from bot.cli.terminal import printable
from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS, MAX_RECORD_BYTES
from bot.domain.parsing.yes_no import default_options
from bot.files.records import ROLES, Evolution, RecordFile, read_record_file
from bot.files.records.report import ranking_json, record_json
from bot.files.roles import Naming
from bot.files.source import load
from bot.wording.track_record import summarise
from scoring.forecasts import Figure, Standing, TrackRecord

_LONGEST_LABEL = 14
_WIDEST_NAME = 30  # a longer one pushes its own row out of line, and no other


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@column_option(ROLES)
@click.option("--forecaster", metavar="ID", help="Whose record to report.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--plot", type=OUTPUT, metavar="OUT.png", help="Draw the calibration plot.")
@click.option("--animate", type=OUTPUT, metavar="OUT.gif", help="Animate one question's history.")
@click.option(
    "--question", metavar="TITLE", help="The question to animate.  [default: the most updated]"
)
@click.option(
    "--min-forecasters",
    type=click.IntRange(2, 1_000),
    default=2,
    show_default=True,
    metavar="N",
    help="Compare only while N forecasts stand.",
)
@force_option
def record(
    file: Path,
    naming: Naming,
    forecaster: str | None,
    as_json: bool,
    plot: Path | None,
    animate: Path | None,
    question: str | None,
    min_forecasters: int,
    force: bool,
) -> None:
    """Report a forecasting track record, or rank a file's forecasters if none is named.

    FILE is a Fatebook export, a Metaculus zip, or a CSV or xlsx table like this one, which needs
    only the question, the probability and the outcome:

    \b
      question,forecaster,probability,outcome,time,opened,closed
      Rain?,ada,0.7,1,2024-03-05 09:00,2024-03-01,2024-03-10
    """
    check_output(plot, ".png", force, [file])
    check_output(animate, ".gif", force, [file])
    if question and not animate:
        raise Refusal("--question chooses what to animate. Add --animate history.gif.")

    with showing_commands(file, naming):
        source = read_record_file(load(file, MAX_RECORD_BYTES), naming)
    source = replace(source, min_forecasters=min_forecasters)
    if forecaster is None and len(source.forecasters) > 1 and not (plot or animate):
        standings = source.ranking()
        report, lines = ranking_json(source.names, standings), _ranking_lines(source, standings)
    else:
        name = source.forecaster(forecaster)
        found = source.record(name)
        if animate:
            _animate(source.evolution(name, question), name, animate, force)
        if plot:
            _plot(found, name, plot, force)
        report, lines = record_json(name, found), _record_lines(name, found)

    notes = [*map(str, source.notes)]
    if as_json:
        report |= {"skipped": source.skipped, "notes": notes}
        click.echo(json.dumps(report, allow_nan=False))
    else:
        click.echo("\n".join([*lines, "", *notes]).rstrip())


def _record_lines(name: str, found: TrackRecord) -> Iterator[str]:
    yield f"Forecaster: {name}"
    for section in summarise(found):
        yield "\n" + click.style(str(section.title), bold=True)
        yield from (f"  {line!s}" for line in section.lines)
        if section.scale:
            yield "  " + click.style(str(section.scale), dim=True)


def _ranking_lines(source: RecordFile, standings: list[Standing]) -> Iterator[str]:
    width = min(max(map(cell_len, ["Forecaster", *source.forecasters])), _WIDEST_NAME)

    def row(rank: object, name: str, *figures: object) -> str:
        padding = " " * (width - cell_len(name))
        return f"{rank:>5}  {name}{padding}" + "".join(f"{figure:>10}" for figure in figures)

    yield click.style(
        row("Rank", "Forecaster", "Rating", "Questions", "Brier", "Log", "Skill"), bold=True
    )
    for rank, standing in enumerate(standings, start=1):
        final, rated = standing.final, standing.coverage > 0
        yield row(
            rank if rated else "-",
            source.names[standing.forecaster],
            f"{standing.rating:+z.2f}" if rated else "-",
            final.questions,
            *map(_cell, (final.brier, final.log, final.skill)),
        )
    yield ""
    yield "Rating is the time-weighted peer score a question, over 30 questions at least."
    yield "Brier, log and skill are for final forecasts. A dash is too little to go on."
    yield "For one person's whole record, add --forecaster ID."


def _cell(figure: Figure | None) -> str:
    return f"{figure.value:z.4f}" if figure else "-"


# The charts are imported on demand, as matplotlib takes longer to load than most files to score.
def _plot(found: TrackRecord, name: str, path: Path, force: bool) -> None:
    from bot.charts.record import record_chart

    save(path, record_chart(found, forecaster=name).data, force)
    click.echo(f"Drew the calibration plot in {path}", err=True)


def _animate(history: Evolution, name: str, path: Path, force: bool) -> None:
    from bot.charts.figure import drawable
    from bot.charts.forecast import evolution_chart

    # Having no message beside it, it names the options and the forecaster if it can draw them.
    options = history.options or default_options()
    labels = [label for option in options if (label := drawable(option, _LONGEST_LABEL))]
    chart = evolution_chart(
        history.path,
        outcome=history.outcome,
        own=history.own,
        names=labels if len(set(labels)) == len(options) else (),
        forecaster=drawable(name, _LONGEST_LABEL) or "You",
        animated=True,
    )
    save(path, chart.data, force)
    key = "".join(f"\n{a}: {o}" for a, o in zip(LETTERS, history.options or (), strict=False))
    click.echo(printable(f"Animated “{history.title}” in {path}{key}"), err=True)
