"""The tables and figures of `serum evaluate`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from bot.cli.outputs import check_output, save
from bot.cli.scored import METHOD_NAMES, ScoredFile
from bot.cli.tables import print_table
from bot.files.export import csv_bytes
from bot.wording.results import right_count
from scoring.accuracy import METHODS
from scoring.trials import Comparison

Comparisons = dict[str, Comparison]
"""For each size of group that had a poll to score."""

_INDICES = ("individual", "pooled", "conventional", "rating")
_FOR_ALL = ("files.csv", "methods.csv", "groups.csv", "methods.png")
_FOR_EACH = ("indices.csv", "indices.png", "panel.csv", "panel.png")


def print_report(files: Sequence[ScoredFile], found: Comparisons, draws: str) -> None:
    headings = ("Of", "Majority", "SP", "BTS", "Verdict", "Answer", "Top 3")
    columns = {"File": ""} | dict.fromkeys(headings, ">")
    rows = ((file.path.stem, *map(right_count, _counts(file, METHOD_NAMES))) for file in files)
    print_table("Right answers, with everyone and in file order", columns, rows)
    click.echo("SP is surprisingly popular. Top 3 asks the three with the highest pooled index.\n")
    if rated := [(file.path.stem, *_correlations(file)) for file in files if file.has_ratings]:
        columns = {"File": ""} | dict.fromkeys(map(str.title, _INDICES), "z.3f")
        print_table("Correlation of each index with members' accuracy", columns, rated)
    if found:
        columns = {"Group": "", "Method": "", "Right": ".1%", "Errors ÷ majority's": ".3f"}
        print_table(
            f"Random groups in random order (draws of each size from each file: {draws})",
            columns | {"95% interval": ">"},
            (
                (size, METHOD_NAMES[method], *figures, _span(low, high))
                for size, method, *figures, low, high in _method_rows(found)
                if method in METHOD_NAMES
            ),
        )
        columns = {"Group": "", "Calibration error": ".3f", "Rating's r with accuracy": "z.3f"}
        print_table("Stated chances and ratings in those groups", columns, _group_rows(found))


def check_folder(folder: Path, inputs: Sequence[Path], force: bool) -> None:
    """Make the folder, and refuse if any file that the report would write there is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in (*_FOR_ALL, *(f"{stem}-{name}" for stem in _stems(inputs) for name in _FOR_EACH)):
        check_output(folder / name, Path(name).suffix, force, inputs)


def save_report(files: Sequence[ScoredFile], found: Comparisons, folder: Path, force: bool) -> None:
    # Imported on demand, as matplotlib takes a second to load.
    from bot.charts.evaluation import error_chart, indices_chart
    from bot.charts.panel import panel_chart

    def table(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        save(folder / name, csv_bytes(header, rows), force)

    header = ["file", "known", *METHODS, "top_3", *(f"r_{index}" for index in _INDICES)]
    rows = ((file.path.stem, *_counts(file, METHODS), *_correlations(file)) for file in files)
    table("files.csv", header, rows)
    header = ["group", "method", "accuracy", "error_ratio", "low", "high"]
    table("methods.csv", header, _method_rows(found))
    table("groups.csv", ["group", "calibration_error", "r_rating"], _group_rows(found))
    if found:
        save(folder / "methods.png", error_chart(found, METHOD_NAMES).data, force)
    for stem, file in zip(_stems([file.path for file in files]), files, strict=True):
        if file.has_ratings:  # The paper's two figures.
            history, score, right = file.history, file.accuracy, file.panel_right.tolist()
            indices = (history.individual, history.pooled, history.conventional, history.ratings)
            members = zip(file.table.respondents, score.members_right, *indices, strict=True)
            table(f"{stem}-indices.csv", ["respondent", "right", *_INDICES], members)
            save(folder / f"{stem}-indices.png", indices_chart(history, score).data, force)
            table(f"{stem}-panel.csv", ["size", "right"], enumerate(right, start=1))
            rest = {"Majority": score.right["majority"], "BTS": score.right["bts"]}
            chart = panel_chart(range(1, len(right) + 1), right, total=score.known, references=rest)
            save(folder / f"{stem}-panel.png", chart.data, force)


def _stems(paths: Sequence[Path]) -> list[str]:
    alike = len({path.stem.casefold() for path in paths}) < len(paths)
    return [f"{n}-{path.stem}" if alike else path.stem for n, path in enumerate(paths, start=1)]


def _counts(file: ScoredFile, methods: Iterable[str]) -> list[float]:
    right = (file.accuracy.right[method] for method in methods)
    return [file.accuracy.known, *right, float(file.panel_right[:3][-1])]


def _correlations(file: ScoredFile) -> list[float]:
    return [file.accuracy.correlations[i] if file.has_ratings else math.nan for i in _INDICES]


def _span(low: float, high: float) -> str:
    return f"{low:.2f} to {high:.2f}" if low < high else "-"


def _method_rows(found: Comparisons) -> Iterator[tuple[str, str, float, float, float, float]]:
    for size, each in found.items():
        columns = (METHODS, each.accuracy, each.error_ratio, each.low, each.high)
        yield from zip([size] * len(METHODS), *columns, strict=True)


def _group_rows(found: Comparisons) -> list[tuple[str, float, float]]:
    return [(size, each.calibration_error, each.rating_correlation) for size, each in found.items()]
