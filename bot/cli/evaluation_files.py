"""What `serum evaluate --out` saves."""

from collections.abc import Sequence
from pathlib import Path

from bot.cli.evaluation_report import INDICES, Comparisons, Evaluated, group_rows, method_rows
from bot.cli.outputs import check_output, save
from bot.cli.scored import METHOD_NAMES
from bot.files.export import csv_bytes
from scoring.accuracy import METHODS

_FOR_ALL = ("files.csv", "methods.csv", "groups.csv", "methods.png")
_FOR_EACH = ("indices.csv", "indices.png", "panel.csv", "panel.png")


def check_folder(folder: Path, inputs: Sequence[Path], force: bool) -> None:
    """Make the folder, and refuse if any file that the report would write there is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    stems = _stems([path.stem for path in inputs])
    for name in (*_FOR_ALL, *(f"{stem}-{name}" for stem in stems for name in _FOR_EACH)):
        check_output(folder / name, Path(name).suffix, force, inputs)


def _stems(names: Sequence[str]) -> list[str]:
    alike = len(set(map(str.casefold, names))) < len(names)
    return [f"{number}-{name}" if alike else name for number, name in enumerate(names, start=1)]


def save_report(files: Sequence[Evaluated], found: Comparisons, folder: Path, force: bool) -> None:
    # Imported on demand, as matplotlib takes a second to load.
    from bot.charts.evaluation import error_chart

    outputs = {
        "files.csv": csv_bytes(
            ("file", "known", *METHODS, "top_3", *(f"r_{index}" for index in INDICES)),
            ((file.name, *file.counts(METHODS), *file.correlations) for file in files),
        ),
        "methods.csv": csv_bytes(
            ("group", "method", "accuracy", "error_ratio", "low", "high"), method_rows(found)
        ),
        "groups.csv": csv_bytes(("group", "calibration_error", "r_rating"), group_rows(found)),
    }
    if found:
        outputs["methods.png"] = error_chart(found, METHOD_NAMES).data
    for stem, file in zip(_stems([file.name for file in files]), files, strict=True):
        if file.scored.has_ratings:
            outputs |= {f"{stem}-{name}": data for name, data in _paper_figures(file).items()}
    for name, data in outputs.items():
        save(folder / name, data, force)


def _paper_figures(file: Evaluated) -> dict[str, bytes]:
    from bot.charts.evaluation import indices_chart
    from bot.charts.panel import panel_chart

    history, found = file.scored.history, file.scored.accuracy
    indices = (history.individual, history.pooled, history.conventional, history.ratings)
    sizes, right = range(1, len(file.panel_right) + 1), file.panel_right.tolist()
    references = {"Majority": found.right["majority"], "BTS": found.right["bts"]}
    return {
        "indices.csv": csv_bytes(
            ("respondent", "right", *INDICES),
            zip(file.scored.table.respondents, found.members_right, *indices, strict=True),
        ),
        "indices.png": indices_chart(history, found).data,
        "panel.csv": csv_bytes(("size", "right"), zip(sizes, right, strict=True)),
        "panel.png": panel_chart(sizes, right, total=found.known, references=references).data,
    }
