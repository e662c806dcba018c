"""Generated files for the commands that read them."""

import csv
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from bot.files.answers import AnswerTable, TablePoll, write_answers
from scoring import simulate_poll


def answers(path: Path, rows: int, turnout: int, *, decimals: int = 2) -> None:
    """Yes/no polls with known answers, among a twentieth as many respondents as rows."""
    rng, people = np.random.default_rng(0), max(turnout, rows // 20)
    polls = []
    for number in range(max(1, rows // turnout)):
        poll = simulate_poll(2, turnout, rng)
        polls.append(
            TablePoll(
                question=f"Is statement {number} true?",
                options=("Yes", "No"),
                respondents=rng.choice(people, turnout, replace=False),
                choices=poll.choices,
                predictions=poll.predictions.round(decimals),
                truth=poll.truth,
            )
        )
    with path.open("w", newline="", encoding="utf-8") as stream:
        write_answers(AnswerTable(tuple(f"r{n}" for n in range(people)), polls), stream)


def forecasts(path: Path, rows: int, questions: int, people: int, *, timed: bool) -> None:
    """A tidy table of forecasts that lean towards the outcome."""
    rng = np.random.default_rng(0)
    asked = np.sort(rng.integers(questions, size=rows))
    chances = rng.random(questions)
    outcomes = (rng.random(questions) < chances).astype(int)
    columns = {
        "question": [f"q{n}" for n in asked.tolist()],
        "forecaster": [f"f{n:04}" for n in rng.integers(people, size=rows).tolist()],
        "probability": rng.normal(chances[asked], 0.15).clip(0.01, 0.99).round(2).tolist(),
        "outcome": outcomes[asked].tolist(),
    }
    if timed:
        start = datetime(2020, 1, 1, tzinfo=UTC)
        for name, days in ("time", 30 * rng.random(rows)), ("opened", 0), ("closed", 30):
            moments = (start + timedelta(day) for day in (asked / 100 + days).tolist())
            columns[name] = [moment.isoformat(timespec="seconds") for moment in moments]
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([columns, *zip(*columns.values(), strict=True)])
