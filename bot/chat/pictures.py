"""Slow drawing, kept off the event loop.

matplotlib is imported on first use: it would take a bot that only runs polls past 100 MB.
"""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from bot.charts.theme import Chart
from bot.chat.background import in_background
from bot.domain.parsing.options import is_yes_no
from bot.domain.questions import Question
from bot.domain.results import METHODS, ForecastResult, QuizSummary
from bot.domain.standings import shown_rating
from scoring.forecasts import CommunityPath, TrackRecord


async def rating_history(history: Sequence[tuple[datetime, float]]) -> Chart:
    def draw() -> Chart:
        from bot.charts.rating import rating_chart

        return rating_chart([at for at, _ in history], [shown_rating(r) for _, r in history])

    return await in_background(draw)


async def calibration(record: TrackRecord) -> Chart:
    def draw() -> Chart:
        from bot.charts.record import record_chart

        return record_chart(record)

    return await in_background(draw)


async def expert_panel(summary: QuizSummary) -> Chart:
    def draw() -> Chart:
        from bot.charts.panel import panel_chart

        references = {METHODS[method]: summary.right[method] for method in ("majority", "verdict")}
        return panel_chart(
            summary.panel_sizes, summary.panel_right, total=summary.known, references=references
        )

    return await in_background(draw)


async def evolution(
    question: Question,
    result: ForecastResult,
    own: Sequence[tuple[datetime, Sequence[float]]] = (),
    *,
    animated: bool = False,
) -> Chart:
    def draw() -> Chart:
        from bot.charts.forecast import evolution_animation, evolution_chart

        parts = (result.times, result.low, result.median, result.high)
        return (evolution_animation if animated else evolution_chart)(
            CommunityPath(*(np.array(part, dtype=float) for part in parts)),
            outcome=question.outcome,
            own=([at.timestamp() for at, _ in own], [list(s) for _, s in own]) if own else None,
            yes_no=is_yes_no(question.options),
        )

    return await in_background(draw)
