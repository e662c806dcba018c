"""A member's rating over time."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from babel.dates import format_skeleton
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.charts.figure import Drawing
from bot.charts.lettering import can_draw
from bot.charts.theme import ACCENT, BACKGROUND, MUTED, Chart
from bot.domain.standings import shown_rating
from bot.wording import ENGLISH, Language, tr, trn

_START = shown_rating(0)
_MOST_MARKERS = 30
_LONGEST_DATE = 11


def rating_chart(
    times: Sequence[datetime], ratings: Sequence[int], language: Language = ENGLISH
) -> Chart:
    """The rating after each poll, oldest first.

    Polls are evenly spaced and labelled with their dates, because a quiz closes dozens at once.
    """
    count = len(ratings)
    polls, line = range(count + 1), [_START, *ratings]
    title = trn(
        "Rating: {rating} after {count} poll",
        "Rating: {rating} after {count} polls",
        count,
        rating=str(line[-1]),
    )

    drawing = Drawing(3.0, language)
    axes = drawing.axes
    drawing.set_title(title)
    axes.axhline(_START, color=MUTED, linewidth=1, linestyle=(0, (4, 3)))
    axes.fill_between(polls, line, _START, color=ACCENT, alpha=0.1, linewidth=0)
    thickness, marker = 2.4 if count < 500 else 1.4, "o" if count <= _MOST_MARKERS else ""
    axes.plot(polls, line, color=ACCENT, linewidth=thickness, marker=marker, markersize=4.5)
    axes.plot(count, line[-1], "o", color=ACCENT, markersize=11, markeredgecolor=BACKGROUND)

    low, high = min(line), max(line)
    padding = max(10, (high - low) / 10)
    axes.set_ylim(low - padding, high + padding)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    _label_polls(axes, times, language)
    alt = trn(
        "Line chart of a rating that started at {start} and is {rating} after {count} poll.",
        "Line chart of a rating that started at {start} and is {rating} after {count} polls.",
        count,
        start=str(_START),
        rating=str(line[-1]),
    )
    extremes = tr("Its highest was {high} and its lowest {low}.", high=str(high), low=str(low))
    return drawing.finish(alt, extremes)


def _label_polls(axes: Axes, times: Sequence[datetime], language: Language) -> None:
    """Mark a few polls with their number, and their date where it has changed."""
    over_a_year = bool(times) and times[-1] - times[0] > timedelta(days=365)
    ticks = sorted({round(len(times) * third / 3) for third in range(4)})
    labels, previous = ["0"], ""
    for poll in ticks[1:]:
        closed = times[poll - 1].astimezone(UTC)
        date = format_skeleton("yMMM" if over_a_year else "MMMd", closed, locale=language.locale)
        if not can_draw(date) or len(date) > _LONGEST_DATE:
            date = format_skeleton("Md", closed, locale=language.locale)
            date = f"{closed:%Y-%m}" if over_a_year else date
        labels.append(f"{poll}\n{date}" if date != previous else str(poll))
        previous = date
    axes.set_xticks(ticks, labels)
