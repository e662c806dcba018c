"""What each way of gaming the points earns."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from benchmarks.accuracy.players import BLOCS, DEVIATORS, SPOILERS, Player, Rng
from benchmarks.accuracy.servers import Server, simulated_server
from benchmarks.accuracy.tables import header, row
from scoring import rating, score_history
from scoring.answers import Answers, Floats, checked_stack
from scoring.points import poll_points

_OPTIONS = (2, 5, 10)
_RING_POLLS = 100


def honest_polls(options: int, size: int, count: int, rng: Rng) -> Answers:
    server = simulated_server(options, size, rng, polls=count, experts=False)
    return checked_stack([poll[1:] for poll in server.polls])


def real_polls(servers: Sequence[Server], size: int, draws: int, rng: Rng) -> Answers:
    """Random respondents to each question, in random seats."""
    polls = [poll for server in servers for poll in server.polls if len(poll.choices) >= size]
    drawn = [(poll, rng.permutation(len(poll.choices))[:size]) for poll in polls * draws]
    return checked_stack([(poll.choices[rows], poll.predictions[rows]) for poll, rows in drawn])


def lead(player: Player, polls: Answers, rng: Rng) -> float:
    """The players' mean points a poll, less those of the honest members beside them."""
    points = _points(player.join(polls, rng))
    return float(points[:, : player.seats].mean() - points[:, player.seats :].mean())


def gain(player: Player, polls: Answers, rng: Rng) -> float:
    """The player's mean points a poll, less what they would have got by being honest."""
    return float((_points(player.join(polls, rng)) - _points(polls))[:, 0].mean())


def best_ring_rating(size: int = 3) -> float:
    """The top rating from repeating the best of all-or-nothing yes/no polls among friends."""
    seats = np.array(list(product((0, 1), repeat=2 * size))).reshape(-1, 2, size)
    points = _points(Answers(seats[:, 0], np.eye(2)[seats[:, 1]]))
    return rating(_RING_POLLS * float(points.max()), float(_RING_POLLS))


def _points(polls: Answers) -> Floats:
    return np.add(*poll_points(polls))


def report(servers: Sequence[Server], draws: int, rng: Rng) -> Iterator[str]:
    simulated = {
        (size, f"{options} options"): honest_polls(options, size, 100 * draws, rng)
        for size in (5, 10, 30)
        for options in _OPTIONS
    }
    real = {(size, "real"): real_polls(servers, size, draws // 5 + 1, rng) for size in (10, 30)}
    larger = real | {key: polls for key, polls in simulated.items() if key[0] >= 10}
    for title, measure, players, worlds in (
        ("Lead over the honest", lead, SPOILERS | BLOCS, larger),
        ("Gain over honesty", gain, DEVIATORS, simulated),
    ):
        yield header(title, (f"{size}, {kind}" for size, kind in worlds))
        for name, player in players.items():
            yield row(name, (measure(player, polls, rng) for polls in worlds.values()), "+z.3f")

    tops = [score_history(each.polls, each.member_count).ratings.max() for each in servers]
    yield f"\nTop rating in a real file: {min(tops):.3f} to {max(tops):.3f}."
    for size in (3, 4, 5):
        best = best_ring_rating(size)
        yield f"Best rating from {_RING_POLLS} polls among {size} friends: {best:.3f}."
