"""A marked quiz's spreadsheet: a row for each pupil, and a column for each question."""

from collections.abc import Sequence

from bot.domain.parsing.text import folded, one_line
from bot.domain.questions import Question
from bot.domain.reviews import Paper
from bot.files.export import csv_bytes, within_limit
from bot.wording import Language, tr, trc
from bot.wording.results import tick

_HEADER = (
    tr("Pupil"),
    trc("column: a pupil's right answers", "Mark"),
    trc("column: the highest possible mark", "Out of"),
    trc("column: how many questions", "Answered"),
    tr("Discord id"),
)


def marks_files(
    asked: Sequence[Question], papers: Sequence[Paper], language: Language
) -> dict[str, bytes]:
    """A question that a pupil left out earns no mark, and one without a true answer offers none."""
    truths = {question.id: question.outcome for question in asked if question.outcome is not None}
    # The tick in front also keeps a spreadsheet from reading an option like 1/2 as a date.
    cells = {
        question.id: [f"{tick(n, question.outcome)} {o}" for n, o in enumerate(question.options)]
        for question in asked
    }

    def row(paper: Paper) -> list[object]:
        given = paper.choices
        return [
            paper.name,
            sum(given.get(number) == truth for number, truth in truths.items()),
            len(truths),
            len(given.keys() & cells.keys()),
            f"<@{paper.user_id}>",  # Anyone can take a name. A bare id would be rounded.
            *(cells[number][given[number]] if number in given else None for number in cells),
        ]

    header = [*(name.word(language) for name in _HEADER), *map(_column, asked)]
    rows = map(row, sorted(papers, key=lambda paper: folded(paper.name)))
    return within_limit({"marks.csv": csv_bytes(header, rows)}, "marks.zip")


def _column(question: Question) -> str:
    truth = "" if question.outcome is None else f" [{question.options[question.outcome]}]"
    return f"{question.quiz_position}. {one_line(question.text)}{truth}"
