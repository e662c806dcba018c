"""A member's rating over time."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.charts.figure import new_figure, to_chart
from bot.charts.theme import ACCENT, BACKGROUND, MUTED, Chart
from bot.domain.standings import shown_rating

_START = shown_rating(0)
_MOST_MARKERS = 30


def rating_chart(times: Sequence[datetime], ratings: Sequence[int]) -> Chart:
    """The rating after each poll, oldest first.

    Polls are evenly spaced and labelled with their dates, because a quiz closes dozens at once.
    """
    count = len(ratings)
    polls, line = range(count + 1), [_START, *ratings]
    summary = f"{line[-1]} after {count:,} {'poll' if count == 1 else 'polls'}"

    figure = new_figure(3.0)
    axes = figure.subplots()
    axes.set_title(f"Rating: {summary}")
    axes.axhline(_START, color=MUTED, linewidth=1, linestyle=(0, (4, 3)))
    axes.fill_between(polls, line, _START, color=ACCENT, alpha=0.1, linewidth=0)
    axes.plot(
        polls,
        line,
        color=ACCENT,
        linewidth=2.4 if count < 500 else 1.4,
        marker="o" if count <= _MOST_MARKERS else "",
        markersize=4.5,
    )
    axes.plot(count, line[-1], "o", color=ACCENT, markersize=11, markeredgecolor=BACKGROUND)

    padding = max(10, (max(line) - min(line)) / 10)
    axes.set_ylim(min(line) - padding, max(line) + padding)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    _label_polls(axes, times)
    return to_chart(
        figure,
        f"Line chart of a rating that started at {_START} and is {summary}. "
        f"Its highest was {max(line)} and its lowest {min(line)}.",
    )


def _label_polls(axes: Axes, times: Sequence[datetime]) -> None:
    """Mark a few polls with their number, and their date where it has changed."""
    over_a_year = bool(times) and times[-1] - times[0] > timedelta(days=365)
    ticks = sorted({round(len(times) * third / 3) for third in range(4)})
    labels, previous = ["Start"], ""
    for poll in ticks[1:]:
        closed = times[poll - 1].astimezone(UTC)
        date = f"{closed:%b %Y}" if over_a_year else f"{closed.day} {closed:%b}"
        labels.append(f"Poll {poll:,}" + (f"\n{date}" if date != previous else ""))
        previous = date
    axes.set_xticks(ticks, labels)
