"""What is wrong with a file, and where, in words that every reader shares."""

from collections.abc import Iterable
from itertools import islice

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.wording import Phrase, Text, joined, sentences, tr

SCREENFUL = 15


class BadRows(Refusal):
    """A problem for each of some lines, of which the first screenful is shown."""

    def __init__(self, problems: Iterable[tuple[int, Text]]) -> None:
        self.problems = sorted(islice(problems, SCREENFUL + 1), key=lambda problem: problem[0])
        shown = [problem for _, problem in self.problems]
        if len(shown) > SCREENFUL:
            shown[-1] = tr("More rows need fixing than fit here.")
        super().__init__(joined("\n", *shown))


def placed(filename: str, line: int, problem: Text, column: str | None = None) -> Phrase:
    """A sentence, after the place that it is about."""
    where: dict[str, Text] = {"file": filename, "line": str(line)}
    if column is None:
        return sentences(tr("{file}, line {line}:", **where), problem)
    place = tr("{file}, line {line}, column {column}:", **where, column=quoted(column))
    return sentences(place, problem)


def not_utf8(filename: str, error: UnicodeDecodeError, lines_read: int = 0) -> Refusal:
    line = lines_read + 1 + error.object.count(b"\n", 0, error.start)
    problem = tr(
        "this is not UTF-8 text. Save the file as “CSV UTF-8” or as an Excel workbook (.xlsx)."
    )
    return Refusal(placed(filename, line, problem))


def two_tables(filename: str, first: str, second: str) -> Refusal:
    return Refusal(
        tr(
            "{file} has a table on each of the sheets {first} and {second}. "
            "Hide or delete all but one.",
            file=filename,
            first=quoted(first),
            second=quoted(second),
        )
    )


def two_columns(filename: str, first: str, second: str) -> Phrase:
    return tr(
        "{file} has two columns for the same thing, {first} and {second}. Remove one.",
        file=filename,
        first=quoted(first),
        second=quoted(second),
    )


def not_a_probability(cell: Text) -> Phrase:
    return tr("{cell} is not a probability, such as 0.6 or 60%.", cell=cell)


def among_fractions(cell: Text) -> Phrase:
    return tr(
        "{cell} is above 1, but other rows hold fractions. Write all as 0.6, or all as 60%.",
        cell=cell,
    )


def fraction_or_percentage(cell: Text) -> Phrase:
    return tr(
        "{cell} may be a fraction or a percentage. Write it with a percent sign, like 60%.",
        cell=cell,
    )
