"""From stored votes to the scores in `scoring`."""

import asyncio
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bot.domain.questions import Question
from bot.domain.standings import Board, Credit
from bot.services.context import Context
from bot.store import answers, insiders, ledger
from bot.store.database import Tx
from bot.store.rows import PAGE
from scoring import MIN_ANSWERS, RECORD_WIDTH, PollScore, rating, score_poll
from scoring.answers import Ints
from scoring.boards import is_split
from scoring.records import Records, is_circle
from scoring.taps import UNSTATED


class BallotBox:
    """A poll's votes as arrays, in order of their members' ids."""

    def __init__(
        self, question: Question, ballots: Sequence[answers.Ballot], knowing: Collection[int]
    ) -> None:
        user_ids, choices, shares, confidence = list(zip(*ballots, strict=True)) or [()] * 4
        self.question, self.turnout = question, len(ballots)
        self.user_ids = np.array(user_ids, np.int64)
        self.informed = np.isin(self.user_ids, list(knowing))
        self._choices, self._shares = np.array(choices), np.array(shares)
        self._confidence = np.array([level or UNSTATED for level in confidence])

    @classmethod
    async def read(cls, tx: Tx, question: Question) -> "BallotBox":
        ballots = await answers.ballots(tx, question.id)
        return cls(question, ballots, await insiders.of(tx, question))

    def score(
        self,
        records: ArrayLike | None = None,
        ratings: ArrayLike | None = None,
        barred: ArrayLike | None = None,
    ) -> PollScore:
        return score_poll(
            self._choices,
            self._shares,
            confidence=self._confidence,
            truth=self.question.trusted_truth,
            informed=self.informed,
            records=records,
            ratings=ratings,
            barred=barred,
        )

    def credits(self, score: PollScore, among: Ints | None = None) -> list[Credit]:
        """Of everyone, or of the members from the first to the last of these."""
        portion = slice(None)
        if among is not None:
            place_of = self.user_ids.searchsorted
            portion = slice(place_of(among[0]), place_of(among[-1], side="right"))
        rows = zip(
            self.user_ids[portion].tolist(),
            score.points[portion].tolist(),
            (~self.informed[portion] & (not self.question.practice)).tolist(),
            np.transpose([score.choice_points[portion], score.prediction_points[portion]]).tolist(),
            score.findings[portion].tolist(),
            score.lead[portion].tolist(),
            strict=True,
        )
        weight, split = score.weight, is_split(score.votes)
        return [
            Credit(user_id, points, weight, ranked, detail, found, lead if ranked else None, split)
            for user_id, points, ranked, detail, found, lead in rows
        ]


class Voters:
    """All who voted in some polls, in order of id, and what each brings from earlier ones."""

    def __init__(self, boxes: Sequence[BallotBox]) -> None:
        self._boxes = boxes
        self.user_ids = np.unique(np.concatenate([box.user_ids for box in boxes]))
        self._records = Records(len(self.user_ids))
        self._barred = np.zeros(len(self.user_ids), bool)
        self._leads, self._weights = np.zeros((2, len(self.user_ids)))

    async def score(self, ctx: Context, board: Board) -> list[PollScore | None]:
        """Each poll is scored with what the ones before it showed."""
        async with ctx.read() as tx:
            await self._read_pasts(tx, board)
            await self._read_circles(tx, board.guild_id)
        return await asyncio.to_thread(lambda: [self._score(box) for box in self._boxes])

    async def _read_pasts(self, tx: Tx, board: Board) -> None:
        for start in range(0, len(self.user_ids), PAGE):
            if pasts := await ledger.pasts(tx, board, self.user_ids[start : start + PAGE].tolist()):
                user_ids, records, *rest = zip(*pasts, strict=True)
                rows, blank = self.user_ids.searchsorted(user_ids), [0.0] * RECORD_WIDTH
                self._records.sums[rows] = [each.row if each else blank for each in records]
                self._barred[rows], self._leads[rows], self._weights[rows] = rest

    async def _read_circles(self, tx: Tx, guild_id: int) -> None:
        small = (
            box for box in self._boxes if box.turnout >= MIN_ANSWERS and is_circle(box.turnout)
        )
        for circle in {tuple(box.user_ids.tolist()) for box in small}:
            if shown := await ledger.shown_among(tx, guild_id, circle):
                user_ids, evidence = zip(*shown, strict=True)
                sums = np.equal.outer(circle, user_ids) @ np.array(evidence)
                self._records.add(self.user_ids.searchsorted(circle), sums)

    def _score(self, box: BallotBox) -> PollScore | None:
        if box.turnout < MIN_ANSWERS:
            return None
        rows, ranked = self.user_ids.searchsorted(box.user_ids), ~box.informed
        rated = rating(self._leads[rows], self._weights[rows]).round(11)  # As a board rounds them.
        score = box.score(
            records=self._records.of(rows),
            ratings=np.where(self._weights[rows] > 0, rated, np.nan),
            barred=self._barred[rows],
        )
        self._records.add(rows, score.findings * ranked[:, np.newaxis])
        self._leads[rows] += score.lead
        self._weights[rows] += score.weight * ranked
        return score
