"""Simulated members, for someone who is trying the bot alone."""

from __future__ import annotations  # Naming numpy.random would load it, at 3 MB.

import numpy as np

from bot.domain.answers import Submission, Vote
from bot.domain.questions import Question
from bot.services.context import Context
from bot.store import answers, ledger
from bot.store.database import Tx
from bot.wording import Phrase, tr
from scoring import SimulatedPoll, simulate_poll

SIMULATED_MEMBERS = 24
_LEAST_OPPOSITION = 7


def simulate(option_count: int, rng: np.random.Generator) -> SimulatedPoll:
    """A poll worth looking at: most are tempted by a wrong answer, and a fair few know better."""
    while True:
        poll = simulate_poll(option_count, SIMULATED_MEMBERS, rng, misleading=True)
        knowing = np.count_nonzero(poll.choices == poll.truth)
        if _LEAST_OPPOSITION <= knowing < SIMULATED_MEMBERS / 2:
            return poll


async def add_simulated_answers(tx: Tx, question: Question) -> None:
    # Not seeded: anyone who could repeat the draw could subtract it from the tally.
    poll = simulate(len(question.options), np.random.default_rng())
    shift = 0 if question.outcome is None else question.outcome - poll.truth
    choices = (poll.choices + shift) % len(question.options)
    given = zip(choices.tolist(), np.roll(poll.predictions, shift, axis=1).tolist(), strict=True)
    votes = enumerate((Vote(choice, tuple(shares)) for choice, shares in given), 1)
    await answers.save(tx, [Submission(question, -n, "", v, question.opens_at) for n, v in votes])


async def simulated_points(ctx: Context, question: Question) -> list[tuple[Phrase, float]]:
    """A closed practice poll's simulated members, best first."""
    credits = await ctx.fetch(ledger.simulated_credits, question.id)
    return [
        (tr("Simulated member {number}", number=-credit.user_id), credit.points)
        for credit in sorted(credits, key=lambda credit: -credit.points)
        if credit.user_id >= -SIMULATED_MEMBERS
    ]
