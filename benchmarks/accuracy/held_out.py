"""Fit the estimate's weights, and score each subject with weights fitted on the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.accuracy.servers import SIZES, Server
from benchmarks.accuracy.tables import header, row
from scoring.accuracy import calibration_error
from scoring.answers import Bools, Floats, Ints, leaders
from scoring.estimate import Clues, Weights, clues
from scoring.history import stacks
from scoring.methods import serum_scores
from scoring.verdict import supported

_FITTED = slice(1, 4)  # The first and last weights are fixed: see `Weights`.
_FIRST_POLL_SHARE = 0.15  # of the fit goes to polls without records, as members come and go
_STEPS, _NUDGE = 8, 1e-4


@dataclass(frozen=True)
class Sample:
    """Every poll of every draw from one file at one size."""

    subject: str
    clues: Clues
    fresh_clues: Clues  # as if each were a server's first poll
    truths: Ints
    majority: Bools
    verdict: Bools
    baseline: Bools


def sample(server: Server, size: int | None, draws: int, rng: np.random.Generator) -> Sample:
    parts, baseline = [], []
    for _ in range(draws):
        group = server.draw(size, rng)
        simple = _baseline(group)
        for places, _, answers, records, _ in stacks(group.polls, group.member_count):
            verdict = leaders(np.where(supported(answers), serum_scores(answers)[0], np.nan))
            found = (*clues(answers, records), *clues(answers, 0 * records))
            parts.append((*found, group.truths[places], leaders(answers.votes), verdict))
            baseline.append(simple[places])
    *signs, truths, majority, verdict = map(np.concatenate, zip(*parts, strict=True))
    known, fresh = Clues(*signs[:2]), Clues(*signs[2:])
    return Sample(server.subject, known, fresh, truths, majority, verdict, np.concatenate(baseline))


def _baseline(server: Server) -> Bools:
    """The picks of a simpler estimate for two options: votes, surprise, and a linear record."""
    agreed, weighed = np.zeros((2, server.member_count))
    log_odds = []
    for members, choices, predictions in server.polls:
        n, first, signs = len(members), np.sum(choices == 0), 1 - 2 * choices
        gaps = (choices == 0) - predictions[:, 0]
        record = agreed[members] / (weighed[members] + 4)
        evidence = 2 * gaps.mean() + 21 * np.mean((record - record.mean()) * signs)
        log_odds.append(0.75 * np.log((first + 1) / (n - first + 1)) + n / (n + 10) * evidence)
        presumed = np.tanh(6 * (gaps.sum() - gaps) / (n - 1))
        agreed[members] += signs * presumed
        weighed[members] += np.abs(presumed)
    return leaders(np.outer(log_odds, [1, 0]))


def fit(samples: Sequence[Sample]) -> Weights:
    """Minimise the Brier score by Gauss-Newton steps, starting from nothing."""
    both = [each.clues for each in samples] + [each.fresh_clues for each in samples]
    found = Clues(*map(np.concatenate, zip(*both, strict=True)))
    is_first = np.concatenate([each.truths for each in samples] * 2) == 0
    importance: Floats = np.repeat(np.sqrt([1, _FIRST_POLL_SHARE]), len(is_first) // 2)

    def misses(weights: Floats) -> Floats:
        gaps: Floats = is_first - found.chances(Weights(*weights))[:, 0]
        return gaps * importance

    weights = np.array(Weights())
    weights[_FITTED] = 0
    for _ in range(_STEPS):
        now = misses(weights)
        slopes = [(now - misses(weights + _NUDGE * unit)) / _NUDGE for unit in np.eye(5)[_FITTED]]
        weights[_FITTED] += np.linalg.lstsq(np.transpose(slopes), now)[0]
    return Weights(*weights.tolist())


def report(servers: Sequence[Server], draws: int, rng: np.random.Generator) -> Iterator[str]:
    by_size = [[sample(server, size, draws, rng) for server in servers] for size in SIZES]
    everything = [each for samples in by_size for each in samples]
    subjects = sorted({server.subject for server in servers})
    without = {
        subject: fit([each for each in everything if each.subject != subject])
        for subject in subjects
    }
    yield header("Fitted without", Weights._fields)
    for subject, weights in {**without, "nothing": fit(everything)}.items():
        yield row(subject, weights, ".1f")

    rows: dict[str, list[float]] = {}
    for samples in by_size:
        for name, value in _figures(samples, without):
            rows.setdefault(name, []).append(value)
    yield header("Group size", SIZES)
    yield from (row(name, values, ".3f") for name, values in rows.items())


def _figures(samples: Sequence[Sample], without: dict[str, Weights]) -> Iterator[tuple[str, float]]:
    truths = np.concatenate([each.truths for each in samples])
    majority = np.concatenate([each.majority for each in samples])
    verdict = np.concatenate([each.verdict for each in samples])
    baseline = np.concatenate([each.baseline for each in samples])
    subjects = np.concatenate([[each.subject] * len(each.truths) for each in samples])
    chances = np.concatenate([each.clues.chances(without[each.subject]) for each in samples])
    fresh = np.concatenate([each.fresh_clues.chances(without[each.subject]) for each in samples])
    right = np.eye(2)[truths]

    def errors(picks: Bools) -> Floats:
        credit: Floats = (picks * right).sum(axis=1) / picks.sum(axis=1)
        return 1 - credit

    missed, likeliest = errors(majority), leaders(chances)
    picks = {"simpler estimate": baseline, "estimate": likeliest}
    for name, pick in {**picks, "estimate without records": leaders(fresh)}.items():
        yield f"Errors, {name}", errors(pick).sum() / missed.sum()
    for subject in without:
        rows = subjects == subject
        yield f"Errors, estimate on {subject}", errors(likeliest)[rows].sum() / missed[rows].sum()
    for name, stated, pick in (
        ("verdict", chances, verdict),
        ("likeliest option", chances, likeliest),
        ("verdict without records", fresh, verdict),
    ):
        yield f"Calibration error, {name}", calibration_error(stated[pick], right[pick])
