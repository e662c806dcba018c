"""A server's results and standings for its moderators: totals, and never a row of answers."""

from collections.abc import Iterator, Sequence

from bot.domain.questions import Question
from bot.domain.results import ForecastResult, Result
from bot.files.export import csv_bytes, within_limit
from bot.services.servers.exporting import ServerTotals
from bot.wording import ENGLISH, Language, word

_RESULTS = (
    *("number", "kind", "question", "topic", "closed", "turnout", "option", "was_true"),
    *("votes", "expected_share", "verdict", "bts_score", "chance"),
)
_STANDINGS = ("season", "board", "rank", "member")


def total_files(totals: ServerTotals, language: Language = ENGLISH) -> dict[str, bytes]:
    results = (row for question, result in totals.results for row in _rows(question, result))
    standings = (
        (word(season.title, language), contest, place.rank, place.name)
        for season, contest, places in totals.boards
        for place in places
    )
    files = {
        "results.csv": csv_bytes(_RESULTS, results),
        "standings.csv": csv_bytes(_STANDINGS, standings),
    }
    return within_limit(files, "export.zip")


def _rows(question: Question, result: Result) -> Iterator[Sequence[object]]:
    """A row for each option, with figures as coarse as those in Discord."""
    about = (question.id, question.kind, question.text, question.topic, question.closed_at)
    for number, option in enumerate(question.options):
        was_true = None if question.outcome is None else int(question.outcome == number)
        figures: list[float | None] = [None] * 5
        if isinstance(result, ForecastResult):
            figures[4] = result.final[number] if result.final else None
        elif result.votes:
            figures[:2] = result.votes[number], result.expected[number]
            if question.kind.traits.has_truth:
                won = int(number in result.answer)
                figures[2:] = won, result.shown_scores[number], result.estimate[number]
        rounded = [None if figure is None else round(figure, 2) for figure in figures]
        yield *about, result.turnout, option, was_true, *rounded
