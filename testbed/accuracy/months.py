"""A month of real answers on a small server, and all that its boards show on the way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scoring import MIN_ANSWERS, PollScore, rating, score_history
from scoring.answers import Bools, Floats, Ints
from scoring.boards import PODIUM, is_split, leaders_shown, least_at_the_end, next_step, rated_polls
from scoring.history import Poll
from testbed.accuracy.players import Rng
from testbed.accuracy.servers import Server

POLLS, MEMBERS = 30, 10
_TOPICS = 3


@dataclass(frozen=True)
class Month:
    """Tables have a row a poll and a column a member."""

    polls: list[Poll]
    truths: Ints
    told: Bools
    """The polls whose truth the bot knew at their close."""
    scores: list[PollScore]
    skill: Floats
    """Each member's share of right answers on the file's other polls."""
    accuracy: Floats
    """The same on all of its polls."""

    def table(self, values: list[Floats] | list[Ints]) -> Floats:
        """NaN for a member who did not answer."""
        table = np.full((len(self.polls), len(self.skill)), np.nan)
        for row, poll, each in zip(table, self.polls, values, strict=True):
            row[poll.members] = each
        return table


def draw_month(server: Server, rng: Rng, *, known: float, least_attendance: float = 1) -> Month:
    """Each member attends at their own rate, from `least_attendance` up to always."""
    group = server.draw(MEMBERS, rng)
    attendance = rng.uniform(least_attendance, 1, MEMBERS)
    polls, truths = [], []
    for poll, truth in zip(group.polls[:POLLS], group.truths, strict=False):
        came = rng.random(len(poll.members)) < attendance[poll.members]
        if came.sum() >= MIN_ANSWERS:
            polls.append(poll.among(came))
            truths.append(int(truth))
    told = rng.random(len(polls)) < known
    revealed = [truth if each else None for truth, each in zip(truths, told, strict=True)]
    history = score_history(polls, MEMBERS, truths=revealed)
    skill = _accuracy(group, POLLS)
    return Month(polls, np.array(truths), told, history.polls, skill, _accuracy(group, 0))


def _accuracy(group: Server, first_poll: int) -> Floats:
    right, asked = np.ones(MEMBERS), np.full(MEMBERS, 2.0)
    for poll, truth in zip(group.polls[first_poll:], group.truths[first_poll:], strict=True):
        right[poll.members] += poll.choices == truth
        asked[poll.members] += 1
    accuracy: Floats = right / asked
    return accuracy


class Sighting(NamedTuple):
    """One look at a board: the members in its order, and which polls each one's place rests on."""

    day: int
    order: Ints
    listed: int
    counted: Bools


def sightings(
    month: Month, *, topic: int | None = None, final: bool = False, live: bool = False
) -> Iterator[Sighting]:
    """A board each time that it moves, by the rules of `bot.services.scores.steps`.

    The pinned board and the export show the same order. A void or a correction moves nothing.
    """
    leads = np.nan_to_num(month.table([score.lead for score in month.scores]))
    counted, shown = np.zeros((2, *leads.shape), dtype=bool)
    fresh = np.zeros(len(month.skill), np.int64)
    told: list[bool] = []

    def with_truth() -> int:
        return sum(told[len(told) - fresh.max() :])

    def snapshot(day: int, due: Bools) -> Sighting:
        shown[:, due], fresh[due] = counted[:, due], 0
        ratings = rating((leads * shown).sum(axis=0), shown.sum(axis=0, dtype=np.float64))
        order = np.argsort(-ratings)
        order = order[shown.any(axis=0)[order]]
        return Sighting(day, order, min(leaders_shown(len(order)), len(order)), shown.copy())

    rated = rated_polls([poll.members for poll in month.polls], from_deck=month.told.tolist())
    for day, (poll, score) in enumerate(zip(month.polls, month.scores, strict=True)):
        if not rated[day] or topic not in (None, day % _TOPICS):
            continue
        counted[day, poll.members] = True
        fresh[poll.members] += is_split(score.votes)
        told += [month.told[day]] * is_split(score.votes)
        first = topic is None and int(shown.any(axis=0).sum()) < PODIUM
        keenest = sorted(fresh.tolist(), reverse=True)[:PODIUM]
        step = next_step(keenest, len(fresh), with_truth(), first=first)
        if live:
            yield snapshot(day, counted[day])
        elif step.to_go <= 0:
            yield snapshot(day, fresh >= step.least)
    if final:
        least = least_at_the_end(fresh.max(), with_truth())
        yield snapshot(len(month.polls), shown.any(axis=0) | (fresh >= least))


def every_sighting(month: Month) -> list[Sighting]:
    """The main board, the season's final standings, and three topic boards."""
    by_topic = [each for topic in range(_TOPICS) for each in sightings(month, topic=topic)]
    return [*sightings(month, final=True), *by_topic]
