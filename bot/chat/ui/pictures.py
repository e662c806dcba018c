"""Charts as blocks of a card, with the slow ones drawn off the event loop.

Each is imported on first use: Pillow takes 5 MB, and matplotlib 35 MB.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Concatenate, ParamSpec

import numpy as np

from bot.charts import photo
from bot.charts.theme import Chart
from bot.chat.ui.background import in_background
from bot.chat.ui.layout import Picture
from bot.domain.parsing.yes_no import is_yes_no
from bot.domain.questions import Question
from bot.domain.results import ForecastResult, PollResult, QuizSummary
from bot.domain.standings import shown_rating
from bot.wording import Language, tr
from bot.wording.results import METHODS
from scoring.forecasts import CommunityPath, TrackRecord

P = ParamSpec("P")


def _slow(draw: Callable[Concatenate[Language, P], Chart]) -> Callable[P, Picture]:
    """Let a function that needs the reader's language be called before that is known."""

    def picture(*parts: P.args, **options: P.kwargs) -> Picture:
        return Picture(lambda language: in_background(lambda: draw(language, *parts, **options)))

    return picture


def illustration(image: bytes) -> Picture:
    async def draw(language: Language) -> Chart:
        return Chart(image, tr("The image for this question").word(language), photo.EXTENSION)

    return Picture(draw)


def tally(question: Question, result: PollResult, winners: Sequence[int]) -> Picture:
    async def draw(language: Language) -> Chart:
        from bot.charts.result import result_chart

        return result_chart(question.options, result.actual, result.expected, winners, language)

    return Picture(draw)


def tally_names_all(question: Question) -> bool:
    from bot.charts.result import names_in_full

    return names_in_full(question.options)


@_slow
def rating_history(language: Language, history: Sequence[tuple[datetime, float]]) -> Chart:
    from bot.charts.rating import rating_chart

    ratings = [shown_rating(rating) for _, rating in history]
    return rating_chart([at for at, _ in history], ratings, language)


@_slow
def calibration(language: Language, record: TrackRecord, *, in_full: bool = False) -> Chart:
    from bot.charts.record import calibration_chart, record_chart

    return (record_chart if in_full else calibration_chart)(record, language)


@_slow
def expert_panel(language: Language, summary: QuizSummary) -> Chart:
    from bot.charts.panel import panel_chart

    return panel_chart(
        summary.panel_sizes,
        summary.panel_right,
        total=summary.known,
        references={METHODS[m].word(language): summary.right[m] for m in ("majority", "verdict")},
        language=language,
    )


@_slow
def evolution(
    language: Language,
    question: Question,
    result: ForecastResult,
    own: Sequence[tuple[datetime, Sequence[float]]] = (),
    *,
    animated: bool = False,
) -> Chart:
    from bot.charts.forecast import evolution_chart

    return evolution_chart(
        CommunityPath(np.array(result.moments), *np.array(result.quartiles, dtype=float)),
        outcome=question.outcome,
        own=([at.timestamp() for at, _ in own], [list(s) for _, s in own]) if own else None,
        names=question.options if is_yes_no(question.options) else (),
        animated=animated,
        language=language,
    )
