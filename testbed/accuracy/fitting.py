"""Fit the estimate's weights to polls with known answers, and try any weights on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scoring.accuracy import calibration_error
from scoring.answers import Bools, Floats, Ints, leaders
from scoring.decision import contenders, strangers, verdict_of, weigh
from scoring.estimate import Clues, Weights, clues
from scoring.history import Stack, stacks
from scoring.methods import serum_scores
from scoring.records import Records, padded, sums_of
from testbed.accuracy.servers import Server, Setting

FITTED = 4  # The later weights are fixed: see `Weights`.
FITTED_ON = (Setting(), Setting(truths=1), Setting(tapped=True), Setting(truths=1, tapped=True))

_STEPS, _NUDGE = 6, 1e-4


class Outcomes(NamedTuple):
    """An entry for each poll. Ties share the credit."""

    place: Ints
    majority_right: Floats
    right: Floats
    stated: Floats
    """The chance stated for the answer. NaN where there was none."""
    brier: Floats
    """Half the sum of squares over the options, which for two is the usual Brier score."""

    def after(self, polls: int) -> "Outcomes":
        return Outcomes._make(column[self.place >= polls] for column in self)

    @property
    def error_ratio(self) -> float:
        return float((1 - self.right).sum() / (1 - self.majority_right).sum())

    @property
    def calibration_error(self) -> float:
        answered = ~np.isnan(self.stated)
        return calibration_error(self.stated[answered], self.right[answered])


@dataclass(frozen=True)
class Sample:
    """Every poll of several draws from one server, ready for any weights."""

    subject: str
    clues: Clues
    alone: Clues  # as if each were a server's first poll
    places: Ints
    truth: Floats
    majority: Bools
    verdict: Bools
    allowed: Bools

    def outcomes(self, weights: Weights, *, records: bool = True, rules: bool = True) -> Outcomes:
        """Without the `rules` for an answer, the likeliest option is taken, whoever chose it."""
        alone = self.alone.chances(weights)
        informed = self.clues.chances(weights) if records else alone
        answer, chances = leaders(informed), informed
        if rules:
            answer, chances = weigh(self.verdict, self.allowed, informed, alone)
        stated = np.where(answer.any(axis=1), chances.max(axis=1), np.nan)
        brier = ((chances - self.truth) ** 2).sum(axis=1) / 2
        return Outcomes(self.places, self._right(self.majority), self._right(answer), stated, brier)

    def _right(self, pick: Bools) -> Floats:
        credit: Floats = (pick * self.truth).sum(axis=1) / pick.sum(axis=1).clip(min=1)
        return credit


def sample(
    server: Server, size: int | None, setting: Setting, draws: int, rng: np.random.Generator
) -> Sample:
    parts = []
    for _ in range(draws):
        group, revealed = setting.play(server, size, rng)
        found = list(stacks(group.polls, group.member_count, revealed))
        if setting.hindsight:
            found = _with_hindsight(found, group.member_count)
        for places, _, answers, records, _ in found:
            sums = sums_of(records)
            informed, alone = clues(answers, sums, strangers(sums))
            truth = np.eye(answers.option_count)[group.truths[places]]
            picks = leaders(answers.votes), verdict_of(answers, serum_scores(answers)[0])
            parts.append((*informed, *alone, places, truth, *picks, contenders(answers, sums)))
    columns = list(map(np.concatenate, zip(*parts, strict=True)))
    return Sample(server.subject, Clues(*columns[:2]), Clues(*columns[2:4]), *columns[4:])


def _with_hindsight(found: Sequence[Stack], member_count: int) -> list[Stack]:
    """Each poll with the records of every other."""
    records = Records(member_count)
    for each in found:
        for members, findings in zip(each.members, each.findings, strict=True):
            records.add(members, findings)
    return [
        each._replace(records=np.array(list(map(records.of, each.members))) - padded(each.findings))
        for each in found
    ]


def fit(samples: Sequence[Sample]) -> Weights:
    """Minimise the Brier score of yes/no polls by Gauss-Newton steps, starting from nothing.

    Each poll counts twice: with the records, and as if it were a first poll.
    """
    both = [each.clues for each in samples] + [each.alone for each in samples]
    found = Clues(*map(np.concatenate, zip(*both, strict=True)))
    is_first = np.concatenate([each.truth[:, 0] for each in samples] * 2)

    def misses(weights: Floats) -> Floats:
        gaps: Floats = is_first - found.chances(Weights(*weights))[:, 0]
        return gaps

    weights = np.array(Weights())
    weights[:FITTED] = 0
    for _ in range(_STEPS):
        now, units = misses(weights), np.eye(len(weights))[:FITTED]
        slopes = [(now - misses(weights + _NUDGE * unit)) / _NUDGE for unit in units]
        weights[:FITTED] += np.linalg.lstsq(np.transpose(slopes), now)[0]
    return Weights(*weights.tolist())


def pooled(outcomes: Sequence[Outcomes]) -> Outcomes:
    return Outcomes(*map(np.concatenate, zip(*outcomes, strict=True)))


def tried(
    servers: Iterable[Server], size: int | None, setting: Setting, rng: np.random.Generator
) -> Outcomes:
    """One draw from each server, with the weights that Serum uses."""
    return pooled([sample(each, size, setting, 1, rng).outcomes(Weights()) for each in servers])
