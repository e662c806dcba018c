"""One question among people who are shown the group's figure, and never each other's forecasts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.answers import Floats, Ints
from scoring.forecasts.blur import lost_to_blur
from scoring.forecasts.community import MAX_STEPS, CommunityPath, path_at
from scoring.forecasts.measures import CLIP
from scoring.forecasts.resolve import score_timeline
from scoring.forecasts.scores import ForecastScores
from scoring.forecasts.table import Questions, Updates
from scoring.forecasts.timeline import Timeline, timeline_of

MIN_FORECASTERS = 3
MIN_WHILE_OPEN = 4
MIN_FOR_QUARTILES = 7
MIN_UNROUNDED = 20
MOVERS = 3
"""A figure moves only when this many have forecast since it last did, so no move is one's own."""
SETTLING = 300
"""The seconds from a member's first forecast until they are shown a figure: time to mend a slip."""

_HOUR, _DAY = 3_600, 86_400
_ROUND_FIGURES = np.array([1, 2, 5, *range(10, 100, 10), 95, 98, 99]) / 100


@dataclass(frozen=True)
class Group:
    """A question's updates, oldest first, each with its blurred copy, up to its end.

    Times are in seconds.
    """

    forecasters: Ints
    times: Floats
    probabilities: Floats
    copies: Floats
    opened: float
    published: float = np.inf
    """When everyone was shown the figure, by a close that was then taken back."""

    def figures(self, until: float) -> tuple[Floats, Floats]:
        """The figures shown while it was open: when each was taken, and (figures, options).

        They are taken an hour and six hours after the opening, and then once a day.
        """
        age = self.times - self.opened
        days = np.ceil(age / _DAY) * _DAY
        due = self.opened + np.select([age <= _HOUR, age <= 6 * _HOUR], [_HOUR, 6 * _HOUR], days)
        steps = due[self._moves(due, MIN_WHILE_OPEN)]
        steps = steps[steps <= until]
        return steps, _rounded(self._path(steps).median)

    def shown_to(self, forecaster: int, now: float) -> tuple[float, Floats] | None:
        """The latest figure and its time, for a member who has forecast."""
        if not (self.times[self.forecasters == forecaster] + SETTLING <= now).any():
            return None
        taken, figures = self.figures(now)
        return (taken[-1], figures[-1]) if len(taken) else None

    def path(self, ended: float) -> CommunityPath:
        """The figure over time, for once the question has ended."""
        moves = self.times[self._moves(self.times, MIN_FORECASTERS)]
        moves = moves[:: 1 + len(moves) // MAX_STEPS]
        path = self._path(np.unique([self.opened, *moves, ended]))
        if len(np.unique(self.forecasters)) >= MIN_UNROUNDED:
            return path
        return CommunityPath(path.times, *map(_rounded, (path.low, path.median, path.high)))

    def scores(self, outcome: int, scheduled_close: float, ended: float) -> ForecastScores:
        """What is a forecaster's own is exact, and what is the others' comes from their copies.

        The par of the peer score is the copies' mean at the last move. It is the same for
        everyone, so neither blur nor delay changes who comes out ahead.
        """
        timeline = self._copies
        own, copied = (logs[timeline.rows] for logs in self._logs(outcome, ended))
        moves = self.times[self._moves(self.times, MIN_FORECASTERS)]
        is_move = np.isin(timeline.period_times, moves)
        last_move = np.maximum.accumulate(is_move * np.arange(len(is_move)))
        return score_timeline(
            timeline,
            Questions.one(outcome, self.opened, scheduled_close, ended),
            MIN_FORECASTERS,
            own=self.probabilities[timeline.rows],
            logs=own,
            par=timeline.crowd_means(copied)[last_move],
        )

    @cached_property
    def _copies(self) -> Timeline:
        copies = Updates.of(self.forecasters, self.times, self.copies)
        return timeline_of(copies, ended=np.array([np.inf]))

    def _logs(self, outcome: int, ended: float) -> tuple[Floats, Floats]:
        """The log scores of the updates and of their copies, less what only followed the group."""
        taken, figures = self._seen(ended)
        blind = self._last_blind(taken[0] if len(taken) else np.inf)
        led = np.flatnonzero(blind != np.arange(len(blind)))
        seen = figures[np.searchsorted(taken, self.times[led], side="right") - 1]
        even = np.full_like(self.copies[:1], 1 / self.copies.shape[1])  # It stands at row -1.
        own = np.vstack([self.probabilities.clip(CLIP, 1 - CLIP), even])
        copies = np.vstack([self.copies, even])
        logs = np.log(own[:, outcome]), np.log(copies[:, outcome])
        logs[1][:-1] += lost_to_blur(self.copies)
        for given, each in zip((own, copies), logs, strict=True):
            followed = _followed(given[led], given[blind[led]], seen)
            each[led] += each[blind[led]] - np.log(followed[:, outcome])
        return logs[0][:-1], logs[1][:-1]

    def _seen(self, ended: float) -> tuple[Floats, Floats]:
        taken, figures = self.figures(ended)
        if self.published >= ended:
            return taken, figures
        shown = _rounded(self._path(np.array([self.published])).median)
        if np.isnan(shown).any():
            return taken, figures
        place = np.searchsorted(taken, self.published)
        return np.insert(taken, place, self.published), np.insert(figures, place, shown, axis=0)

    def _path(self, steps: Floats) -> CommunityPath:
        return path_at(self._copies, steps, MIN_FORECASTERS, MIN_FOR_QUARTILES)

    def _moves(self, due: Floats, least: int) -> Ints:
        """The updates with which the figure moves, given when each is due to show."""
        moves, everyone, movers = [], set(), set()
        is_last = np.append(due[1:] != due[:-1], True).tolist()
        for row, who in enumerate(self.forecasters.tolist()):
            everyone.add(who)
            movers.add(who)
            if is_last[row] and len(everyone) >= least and len(movers) >= MOVERS:
                moves.append(row)
                movers.clear()
        return np.array(moves, dtype=np.int64)

    def _last_blind(self, first_figure: float) -> Ints:
        """For each update, its author's latest before they could see a figure, or -1."""
        _, first, author = np.unique(self.forecasters, return_index=True, return_inverse=True)
        is_blind = self.times < np.maximum(self.times[first][author] + SETTLING, first_figure)
        is_blind &= self.times <= max(self.published, first_figure)
        rows, last = np.arange(len(author)), np.full_like(first, -1)
        np.maximum.at(last, author[is_blind], rows[is_blind])
        return np.minimum(rows, last[author])


def _followed(given: Floats, blind: Floats, figures: Floats) -> Floats:
    """The part of each update that only follows the group.

    It is the mix of the blind forecast and the figure that is nearest to the update, in relative
    entropy. Against that mix, no update gains on average for someone who believes any other mix.
    """
    towards = figures / figures.sum(axis=1, keepdims=True) - blind
    share = np.full((len(given), 1), 0.5)
    for halving in range(2, 30):
        slope = (given * towards / (blind + share * towards)).sum(axis=1, keepdims=True)
        share += np.sign(slope) / 2**halving
    return np.asarray(blind + share * towards)


def _rounded(chances: Floats) -> Floats:
    nearest = abs(chances[..., np.newaxis] - _ROUND_FIGURES).argmin(axis=-1)
    return np.where(np.isnan(chances), np.nan, _ROUND_FIGURES[nearest])
