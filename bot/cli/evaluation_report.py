"""What `serum evaluate` prints."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import click

from bot.cli.scored import METHOD_NAMES, ScoredFile
from bot.cli.tables import figure, print_table
from bot.wording.results import right_count
from scoring.accuracy import METHODS
from scoring.answers import Floats
from scoring.trials import Comparison

Comparisons = dict[str, Comparison]
"""For each size of group that had a poll to score."""

INDICES = ("individual", "pooled", "conventional", "rating")


@dataclass(frozen=True)
class Evaluated:
    name: str
    scored: ScoredFile
    panel_right: Floats
    """Right answers of the top 1, 2, ... by the pooled index."""

    def counts(self, methods: Iterable[str]) -> list[float]:
        found = self.scored.accuracy
        right = (found.right[method] for method in methods)
        return [found.known, *right, float(self.panel_right[:3][-1])]

    @property
    def correlations(self) -> list[float]:
        found = self.scored.accuracy.correlations
        return [found[index] if self.scored.has_ratings else math.nan for index in INDICES]


def print_report(files: Sequence[Evaluated], comparisons: Comparisons, draws: str) -> None:
    print_table(
        "Right answers, with everyone and in file order",
        ("File", "Of", "Majority", "SP", "BTS", "Verdict", "Answer", "Top 3"),
        ((file.name, *(str(right_count(n)) for n in file.counts(METHOD_NAMES))) for file in files),
    )
    click.echo("SP is surprisingly popular. Top 3 asks the three with the highest pooled index.\n")
    if rated := [file for file in files if file.scored.has_ratings]:
        print_table(
            "Correlation of each index with members' accuracy",
            ("File", *map(str.title, INDICES)),
            ((file.name, *(figure(r, "z.3f") for r in file.correlations)) for file in rated),
        )
    if comparisons:
        print_table(
            f"Random groups in random order (draws of each size from each file: {draws})",
            ("Group", "Method", "Right", "Errors ÷ majority's", "95% interval"),
            (
                (size, METHOD_NAMES[method], f"{right:.1%}", figure(ratio, ".3f"), _span(*interval))
                for size, method, right, ratio, *interval in method_rows(comparisons)
                if method in METHOD_NAMES
            ),
            text_columns=2,
        )
        print_table(
            "Stated chances and ratings in those groups",
            ("Group", "Calibration error", "Rating's r with accuracy"),
            (
                (size, figure(error, ".3f"), figure(r, "z.3f"))
                for size, error, r in group_rows(comparisons)
            ),
        )


def _span(low: float, high: float) -> str:
    return f"{low:.2f} to {high:.2f}" if low < high else "-"


def method_rows(found: Comparisons) -> Iterator[tuple[str, str, float, float, float, float]]:
    for size, each in found.items():
        columns = (METHODS, each.accuracy, each.error_ratio, each.low, each.high)
        yield from zip([size] * len(METHODS), *columns, strict=True)


def group_rows(found: Comparisons) -> list[tuple[str, float, float]]:
    return [(size, each.calibration_error, each.rating_correlation) for size, each in found.items()]
