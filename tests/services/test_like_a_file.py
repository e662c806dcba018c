"""The bot and `serum score --learn` agree, whoever comes and however few."""

import asyncio
import random

import numpy as np
import pytest

from bot.domain.decks import DeckEntry
from bot.services import decks
from bot.services.decks import quizzes
from bot.services.questions import managing
from bot.store import questions, results
from scoring import score_history

pytestmark = pytest.mark.both_databases

FRIENDS, CLUB, EVERYONE = [1, 2, 3], [1, 2, 3, 4], list(range(1, 13))
# Who came to each poll of /ask, or to each question of a quiz, which has true answers.
EVENTS = [
    FRIENDS,
    (FRIENDS, CLUB, FRIENDS),
    *[EVERYONE, CLUB, (EVERYONE, [1, 2]), FRIENDS, EVERYONE[2:]],
    *[(FRIENDS, CLUB), FRIENDS, CLUB, [1, 2, 5]],
]


async def test_every_chance_and_rating_is_that_of_the_file(scene):
    ctx, moderator, draw = scene.ctx, scene.member(99), random.Random(0)
    asked, polls = [], []

    async def vote(question, came):
        votes = [(user_id, draw.randint(0, 1), draw.randint(5, 95)) for user_id in came]
        await asyncio.gather(*(scene.answer(question, *each) for each in votes))
        members, choices, first = np.transpose(votes)
        polls.append((members, choices, np.transpose([first, 100 - first]) / 100))
        asked.append(question)

    for event in EVENTS:
        if isinstance(event, list):
            await vote(await scene.ask(), event)
            await managing.close(ctx, moderator, asked[-1].id)
        else:
            entries = [DeckEntry(f"Claim {n}?", ("Yes", "No"), n % 2) for n in range(len(event))]
            deck = await decks.draft(ctx, moderator, "Quiz", entries)
            await quizzes.start(ctx, moderator, deck.id, "1h")
            async with ctx.read() as tx:
                quiz = await questions.of_deck(tx, deck.id)
            for question, came in zip(quiz, event, strict=True):
                await vote(question, came)
            await quizzes.close(ctx, moderator, deck.id)
        await scene.settle()

    history = score_history(polls, 13, truths=[question.outcome for question in asked])
    async with ctx.read() as tx:
        for question, score in zip(asked, history.polls, strict=True):
            if (result := await results.get(tx, question)).turnout > 2:
                assert result.estimate == pytest.approx(score.estimate.tolist())
    stored = await scene.rows("SELECT rating, played FROM standings ORDER BY user_id")
    ratings, played = np.transpose(stored)
    assert ratings == pytest.approx(history.ratings[1:])
    assert played[0] == 9  # Four that were asked among three fell below the quorum.
    assert await scene.totals_match_ledger()
