"""The forecasts in a file, and the reports that can be drawn from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.options import spelt_alike
from bot.domain.parsing.text import quoted
from bot.files.grouping import identity
from bot.files.records.batch import ForecastBatch
from bot.files.records.outcomes import skipped_note, skipped_questions
from bot.wording import Phrase, joined, tr, trn
from scoring import forecasts
from scoring.answers import Floats, Ints
from scoring.forecasts import CommunityPath, ForecastScores, Standing, TrackRecord, Updates

_NAMES_SHOWN = 5
_PORTION = 2**15  # updates


@dataclass(frozen=True)
class Evolution:
    """One question's history: the others' forecasts, and one forecaster's own."""

    title: str
    path: CommunityPath
    own: tuple[Floats, Floats]
    outcome: int
    options: Sequence[str] | None
    """None for Yes and No."""


@dataclass(frozen=True)
class RecordFile:
    """Forecasters are numbered by their place in `names`."""

    filename: str
    names: Sequence[str]
    batches: Sequence[ForecastBatch]
    outcomes: Ints
    """Of the questions in the file, including those that cannot be scored."""
    remarks: Sequence[Phrase] = ()
    owner: str | None = None
    """Whose export this is, or "" if it is unclear whose. None if it is nobody's own."""
    min_forecasters: int = 2
    """Nobody is compared while fewer forecasts stand."""

    def __post_init__(self) -> None:
        if not self.forecasters:
            cause = tr("{file} has no forecast on a resolved question.", file=self.filename)
            raise Refusal(cause, *self.notes)

    @cached_property
    def forecasters(self) -> dict[str, int]:
        """Those with a forecast that counts, busiest first, and their numbers."""
        counts = np.zeros(len(self.names), dtype=np.int64)
        for batch in self.batches:
            np.add.at(counts, batch.updates.forecasters[~batch.updates.published], 1)
        busiest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return {self.names[number]: number for number in busiest.tolist()}

    @property
    def skipped(self) -> dict[str, int]:
        """How many questions could not be scored, by reason."""
        return skipped_questions(self.outcomes)

    @property
    def notes(self) -> list[Phrase]:
        """What was skipped and how the file was read. They may quote its headings."""
        notes = [skipped_note(self.outcomes)] if self.skipped else []
        if late := sum(batch.late for batch in self.batches):
            notes.append(
                tr("Forecasts skipped as made after their question ended: {number}.", number=late)
            )
        return [*notes, *self.remarks]

    def forecaster(self, name: str | None = None) -> str:
        """The name as the file spells it; with none given, that of the only or obvious person."""
        known = self.forecasters
        if name is None:
            matches = list(known) if self.owner is None else [n for n in known if n == self.owner]
            problem = trn(
                "{file} has {count} forecaster.",
                "{file} has {count} forecasters.",
                len(known),
                file=self.filename,
            )
        else:
            name, everyone = identity(name), list(known)
            matches = [everyone[at] for at in spelt_alike(name, everyone, str, str.casefold)]
            problem = tr(
                "{file} has no resolved forecasts by {name}.", file=self.filename, name=quoted(name)
            )
        if len(matches) != 1:
            examples = joined(", ", *map(quoted, list(known)[:_NAMES_SHOWN]))
            raise Refusal(problem, tr("Name a forecaster, such as {names}.", names=examples))
        return matches[0]

    def record(self, name: str | None = None) -> TrackRecord:
        """The track record of `self.forecaster(name)`."""
        return forecasts.track_record(self.scores_of(self.forecaster(name)))

    def scores_of(self, name: str) -> ForecastScores:
        number, parts = self.forecasters[name], []
        for batch in self.batches:
            updates = batch.updates
            joined = np.isin(updates.questions, updates.questions[updates.forecasters == number])
            portions = self._scores(batch, updates[joined])
            parts += [scores[scores.forecasters == number] for scores in portions]
        return ForecastScores.joined(parts)

    def ranking(self) -> list[Standing]:
        parts = [part for batch in self.batches for part in self._scores(batch, batch.updates)]
        return forecasts.ranking(ForecastScores.joined(parts))

    def evolution(self, name: str | None = None, title: str | None = None) -> Evolution:
        """The question with this title; by default the one that the forecaster updated most."""
        name = self.forecaster(name)
        number = self.forecasters[name]
        candidates = []
        for batch in self.batches:
            updates, size = batch.updates, len(batch.titles)
            timed = ~np.isnan(updates.times)
            own = timed & (updates.forecasters == number)
            mine = np.bincount(updates.questions[own], minlength=size)
            everyones = np.bincount(updates.questions[timed], minlength=size)
            candidates += [
                ((everyones[q] > mine[q], mine[q], everyones[q]), batch, q)
                for q in np.flatnonzero(mine).tolist()
                if title is None or batch.titles[q].casefold() == identity(title).casefold()
            ]
        if not candidates:
            where = "any question" if title is None else quoted(title)
            raise Refusal(
                f"{self.filename} has no forecast with a time by {quoted(name)} on {where}, "
                "so there is no history to draw."
            )
        _, batch, question = max(candidates, key=lambda candidate: candidate[0])
        return _evolution(batch, question, number)

    def _scores(self, batch: ForecastBatch, updates: Updates) -> Iterator[ForecastScores]:
        """Some questions at a time, which bounds the memory that scoring takes."""
        portions = (np.bincount(updates.questions).cumsum() // _PORTION)[updates.questions]
        for portion in np.unique(portions):
            own, fewest = updates[portions == portion], self.min_forecasters
            yield forecasts.score_questions(batch.questions, own, min_forecasters=fewest)


def _evolution(batch: ForecastBatch, question: int, forecaster: int) -> Evolution:
    updates = batch.updates[batch.updates.questions == question]
    opened = np.nan_to_num(batch.questions.opened[question], nan=np.nanmin(updates.times))
    ended = np.nan_to_num(batch.questions.ended[question], nan=np.nanmax(updates.times))
    times = np.nan_to_num(updates.times, nan=opened)
    order = np.argsort(times, kind="stable")
    updates, times = updates[order], times[order]
    own = updates.forecasters == forecaster
    crowd = updates.published if updates.published.any() else ~own
    path = forecasts.community_path(
        *(updates.forecasters[crowd], times[crowd], updates.probabilities[crowd]),
        opened=float(opened),
        ended=float(ended),
        min_forecasters=1,
        withdrawn=updates.withdrawn[crowd],
    )
    outcome = int(batch.questions.outcomes[question])
    options = batch.options[question] if batch.options else None
    given = times[own], updates.probabilities[own]
    return Evolution(batch.titles[question], path, given, outcome, options)
