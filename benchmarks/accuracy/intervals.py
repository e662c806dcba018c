"""How often a short track record's 95% intervals hold the figure of a very long one."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.accuracy.tables import header, row
from bot.files.records import read_record_file
from bot.files.source import Source
from scoring.answers import Floats
from scoring.forecasts import (
    Figure,
    ForecastScores,
    Questions,
    TrackRecord,
    Updates,
    score_questions,
    track_record,
)
from testbed.accuracy.players import Rng

_LENGTHS = (10, 20, 50, 200)
_FORECASTERS = 10
_CAREER = 50_000
_FIGURES: dict[str, Callable[[TrackRecord], Figure | None]] = {
    "Brier": lambda record: record.final.brier,
    "Log": lambda record: record.final.log,
    "Peer": lambda record: record.peer,
    "Skill": lambda record: record.final.skill,
    "Information": lambda record: record.information and record.information.total,
}


def report(path: Path, draws: int, rng: Rng) -> Iterator[str]:
    """`path` is a table of forecasts, whose busiest forecasters are sampled."""
    file = read_record_file(Source(path.read_bytes(), path.name, most_rows=None))
    careers = [_career(rng) for _ in range(_FORECASTERS)]
    careers += map(file.scores_of, list(file.forecasters)[:_FORECASTERS])
    held = [[_held(each, length, 5 * draws, rng) for each in careers] for length in _LENGTHS]
    yield header("Intervals that hold, mean and worst %, by questions", _LENGTHS)
    for name in _FIGURES:
        yield row(name, (_cell([each[name] for each in length]) for length in held), "")


def _career(rng: Rng) -> ForecastScores:
    """A forecaster with their own questions, noise, boldness, bias, rounding and slips."""
    truth = rng.beta(*rng.uniform(0.3, 2.5, 2), _CAREER).clip(1e-6, 1 - 1e-6)
    odds = np.log(truth / (1 - truth))
    noise = rng.uniform(0.3, 1.2) * rng.standard_t(4, _CAREER) + rng.normal(0, 0.4)
    step = rng.choice([0.01, 0.05, 0.1])
    own = (_chance(2 ** rng.uniform(-1, 1) * (odds + noise)) / step).round() * step
    own = np.where(rng.random(_CAREER) < rng.uniform(0, 0.02), 1 - own, own)
    yes = np.append(own, _chance(odds + rng.normal(0, rng.uniform(0.3, 0.8), _CAREER)))
    unknown = np.full(_CAREER, np.nan)
    scores = score_questions(
        Questions((rng.random(_CAREER) > truth).astype(np.int64), unknown, unknown, unknown),
        Updates.of(
            np.repeat([0, 1], _CAREER),
            np.tile(unknown, 2),
            np.column_stack([yes, 1 - yes]),
            questions=np.tile(np.arange(_CAREER), 2),
        ),
    )
    return scores[scores.forecasters == 0]


def _chance(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _held(career: ForecastScores, length: int, draws: int, rng: Rng) -> dict[str, list[bool]]:
    """For each figure, whether its interval held the career's, whenever it was shown."""
    whole = track_record(career)
    records = [track_record(career[rng.integers(len(career), size=length)]) for _ in range(draws)]
    return {
        name: [
            figure.interval[0] <= truth.value <= figure.interval[1]
            for figure in map(figure_of, records)
            if figure and figure.interval and truth
        ]
        for name, figure_of in _FIGURES.items()
        for truth in [figure_of(whole)]
    }


def _cell(forecasters: list[list[bool]]) -> str:
    shares = [100 * np.mean(held) for held in forecasters if len(held) >= 50]
    return f"{np.mean(shares):.0f}, {min(shares):.0f}" if shares else ""
