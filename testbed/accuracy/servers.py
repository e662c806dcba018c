"""Histories of polls with known answers, real and simulated."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.files.answers import read_answers
from scoring import simulate_poll
from scoring.answers import MIN_ANSWERS, Ints
from scoring.history import Poll, Truths
from scoring.taps import as_tapped
from scoring.trials import Crowd

SIZES = (5, 10, 20, None)


@dataclass(frozen=True)
class Server:
    subject: str
    polls: list[Poll]
    truths: Ints
    member_count: int

    def draw(self, size: int | None, rng: np.random.Generator) -> "Server":
        group = Crowd(self.polls, self.member_count).draw(size, rng)
        return Server(self.subject, group.polls, self.truths[group.places], group.size)


class Setting(NamedTuple):
    """How a server is run."""

    truths: float = 0
    """The share of polls whose true answer is recorded after their close."""
    tapped: bool = False
    attendance: float = 1
    confidence: bool = True
    hindsight: bool = False
    """Whether records also hold the later polls. It shows what more history could give."""

    def play(
        self, server: Server, size: int | None, rng: np.random.Generator
    ) -> tuple[Server, Truths]:
        """A random group's polls, and the true answers that Serum gets to know."""
        group = server.draw(size, rng)
        polls = [self._answered(poll, rng) for poll in group.polls]
        kept = [place for place, poll in enumerate(polls) if len(poll.choices) >= MIN_ANSWERS]
        group = replace(group, polls=[polls[place] for place in kept], truths=group.truths[kept])
        return group, [t if rng.random() < self.truths else None for t in group.truths.tolist()]

    def _answered(self, poll: Poll, rng: np.random.Generator) -> Poll:
        if self.tapped:
            poll = poll._replace(predictions=as_tapped(poll.predictions))
        if not self.confidence:
            poll = poll._replace(confidence=None)
        if self.attendance < 1:
            poll = poll.among(rng.random(len(poll.choices)) < self.attendance)
        return poll


def real_servers(folder: Path) -> list[Server]:
    """A file's subject is its name up to the first underscore."""
    servers = []
    for path in sorted(folder.glob("*.csv")):
        table = read_answers(path)
        polls = [
            Poll(poll.respondents, poll.choices, poll.predictions, poll.confidence)
            for poll in table.polls
        ]
        truths = np.array([poll.truth for poll in table.polls])
        servers.append(Server(path.stem.split("_")[0], polls, truths, len(table.respondents)))
    return servers


def simulated_server(
    options: int, size: int, rng: np.random.Generator, *, polls: int = 50, experts: bool = True
) -> Server:
    skill = rng.random(size) if experts else None
    drawn = [simulate_poll(options, size, rng, skill=skill) for _ in range(polls)]
    answers = [Poll(np.arange(size), poll.choices, poll.predictions) for poll in drawn]
    return Server("simulated", answers, np.array([poll.truth for poll in drawn]), size)


def coin_server(size: int, rng: np.random.Generator, *, polls: int = 100) -> Server:
    """Fair coins. Seven in ten call heads, and everyone expects about that."""
    calls = (rng.random((polls, size)) > 0.7).astype(np.int64)
    heads = rng.normal(0.7, 0.1, (polls, size)).clip(0, 1)
    predictions = np.stack([heads, 1 - heads], axis=-1)
    answers = [Poll(np.arange(size), *poll) for poll in zip(calls, predictions, strict=True)]
    return Server("coins", answers, rng.integers(2, size=polls), size)


def sports_server(size: int, rng: np.random.Generator, *, polls: int = 60) -> Server:
    """Even matches, each with a favourite whom most back, and expect the others to back."""
    belief = rng.beta(2, 2, (polls, 1))
    picks = (rng.random((polls, size)) > belief).astype(np.int64)
    first = rng.normal(0.15 + 0.7 * belief + 0.08 * (1 - 2 * picks), 0.12).clip(0, 1)
    predictions = np.stack([first, 1 - first], axis=-1)
    answers = [Poll(np.arange(size), *poll) for poll in zip(picks, predictions, strict=True)]
    return Server("sports", answers, rng.integers(2, size=polls), size)
