"""Takes a forecast's outcome, or a void, to the totals in portions, so that nobody waits on it.

The first portion is stored with the ruling. Every portion can be repeated, and a ruling that a
crash cut short is finished before anything else changes the ledger. The caller holds the server's
scoring turn.
"""

import asyncio
from collections.abc import Sequence

from bot.domain.answers import is_member
from bot.domain.questions import Question
from bot.domain.standings import Credit
from bot.services.context import Context
from bot.services.scores import forecasting, steps, totals
from bot.store import answers, guilds, ledger, results
from bot.store.database import Tx

PORTION = 500


class Recount:
    """Makes these credits all of a question's that count."""

    def __init__(self, ctx: Context, question: Question, credits: Sequence[Credit] = ()) -> None:
        self._ctx, self._question = ctx, question
        self._credits = {each.user_id: each for each in credits if is_member(each.user_id)}
        self._left: list[int] = []

    async def begin(self, tx: Tx) -> None:
        self._left = sorted({*self._credits, *await ledger.credited(tx, self._question.id)})
        await results.begin_ruling(tx, self._question)
        await self._portion(tx)

    async def finish(self) -> None:
        while self._left:
            async with self._ctx.write() as tx:
                await self._portion(tx)

    async def _portion(self, tx: Tx) -> None:
        question, credits = self._question, self._credits
        user_ids, self._left = self._left[:PORTION], self._left[PORTION:]
        settings = await guilds.lock(tx, question.guild_id)
        if scored := await results.season_and_turnout(tx, question.id):
            season, turnout = scored
            if dropped := [user_id for user_id in user_ids if user_id not in credits]:
                await totals.take_back(tx, question, season, turnout, dropped)
            if due := [credits[user_id] for user_id in user_ids if user_id in credits]:
                await totals.credit(tx, season, [totals.Award(question, due, turnout)])
            if not self._left:
                await steps.after_question(tx, settings, question, season, self._ctx.now())
        if not self._left:
            await results.end_ruling(tx, question)


async def resume(ctx: Context, guild_id: int) -> None:
    for question in await ctx.fetch(results.unfinished_rulings, guild_id):
        credits: list[Credit] = []
        if question.kind.traits.scored_by_outcome:
            updates = await ctx.fetch(answers.updates, question.id)
            _, credits = await asyncio.to_thread(forecasting.score, question, updates)
        recount = Recount(ctx, question, credits)
        async with ctx.write() as tx:
            await recount.begin(tx)
        await recount.finish()
