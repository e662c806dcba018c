"""A quiz after its close: the summary, each player's own results, and a teacher's marks."""

import asyncio

import numpy as np

from bot.domain.actors import Actor
from bot.domain.answers import PastAnswer, Vote
from bot.domain.decks import Deck, DeckState
from bot.domain.deliveries import Purpose
from bot.domain.errors import NotAllowed
from bot.domain.questions import Question, State
from bot.domain.results import QuizSummary
from bot.domain.reviews import Graded, Paper, Review, Scored
from bot.services.context import Context
from bot.services.decks import visible_deck
from bot.services.scores import steps
from bot.store import answers, decks, guilds, outbox, personal, questions, quizzes, results
from bot.store.database import Tx
from bot.wording import tr
from scoring import panel_accuracy

# The score of a smaller panel would say too much about its members.
SMALLEST_PANEL = 3


async def sum_up(ctx: Context, deck: Deck) -> None:
    """Store and announce the summary. The caller holds the server's scoring turn."""
    async with ctx.read() as tx:
        players = len(await answers.quiz_progress(tx, deck.id))
        review = await _review(tx, deck)
        choices = await quizzes.choices(tx, deck.id)
    summary = await asyncio.to_thread(_summarise, players, review, choices)
    async with ctx.write() as tx:
        current = await decks.get(tx, deck.id)
        if current and current.state is DeckState.SCORING:
            settings = await guilds.lock(tx, deck.guild_id)
            await steps.after_quiz(tx, settings, [q for q, _ in review.scored], ctx.now())
            await decks.save_summary(tx, deck.id, summary)
            await decks.change(tx, deck, state=DeckState.FINISHED)
            await outbox.owe(tx, Purpose.QUIZ_SUMMARY, deck, ctx.now())
            await outbox.owe(tx, Purpose.EDIT_QUIZ, deck, ctx.now())


async def summary(ctx: Context, deck: Deck) -> tuple[QuizSummary, Review] | None:
    async with ctx.read() as tx:
        found = await decks.summary(tx, deck.id)
        return (found, await _review(tx, deck)) if found else None


async def details(ctx: Context, actor: Actor, deck_id: int) -> tuple[Deck, QuizSummary, Review]:
    async with ctx.read() as tx:
        deck, found = await _finished(tx, actor, deck_id)
        return deck, found, await _review(tx, deck)


async def own_answers(
    ctx: Context, actor: Actor, deck_id: int
) -> tuple[Deck, list[PastAnswer[Vote]], list[Question]]:
    """With the questions that count, both in the quiz's order."""
    async with ctx.read() as tx:
        deck, _ = await _finished(tx, actor, deck_id)
        given = await personal.past_answers(tx, actor.guild_id, actor.user_id, deck_id=deck_id)
        asked = await _counting(tx, deck)
    return deck, [past for past in reversed(given) if past.question.state is not State.VOID], asked


async def marks(ctx: Context, actor: Actor, deck_id: int) -> tuple[list[Question], list[Paper]]:
    """For the one whom the quiz's card names, for as long as they are a moderator."""
    async with ctx.read() as tx:
        deck, _ = await _finished(tx, actor, deck_id)
        if deck.teacher_id != actor.user_id:
            raise NotAllowed(
                tr(
                    "Only the teacher who started this quiz can see its marks. "
                    "Yours are in My results."
                )
            )
        actor.require_moderator()
        return await _counting(tx, deck), await quizzes.papers(tx, deck.id)


async def _finished(tx: Tx, actor: Actor, deck_id: int) -> tuple[Deck, QuizSummary]:
    """Until then its true answers are secret."""
    deck = await visible_deck(tx, actor, deck_id)
    if found := await decks.summary(tx, deck_id):
        return deck, found
    if deck.state is DeckState.FINISHED:  # A restore has lost them.
        raise NotAllowed(tr("That quiz has no results."))
    raise NotAllowed(tr("The quiz has not been scored yet. Look again in a moment."))


async def _counting(tx: Tx, deck: Deck) -> list[Question]:
    asked = await questions.of_deck(tx, deck.id)
    return [question for question in asked if question.state is not State.VOID]


async def _review(tx: Tx, deck: Deck) -> Review:
    asked = await results.of_quiz(tx, deck.id)
    counting = [each for each in asked if each.question.state is not State.VOID]
    scored = [each for each in counting if each.result.votes]
    said = await quizzes.confidences(tx, deck.id)
    graded = [Graded(q, r, q.outcome, said[q.id]) for q, r in scored if q.outcome is not None]
    graded.sort(key=lambda each: each.share_right)
    return Review(scored, graded, len(counting) - len(scored), len(asked) - len(counting))


def _summarise(players: int, review: Review, choices: list[tuple[int, int, int]]) -> QuizSummary:
    by_size = _panel_scores(review.scored, choices) if review.graded else []
    panel_right = by_size[SMALLEST_PANEL - 1 :]
    return QuizSummary(
        players=players,
        known=len(review.graded),
        right=review.scoreboard.right,
        panel_sizes=list(range(SMALLEST_PANEL, SMALLEST_PANEL + len(panel_right))),
        panel_right=panel_right,
    )


def _panel_scores(scored: list[Scored], given: list[tuple[int, int, int]]) -> list[float]:
    """How many known answers the top 1, 2, ... players got, by the paper's pooled index."""
    table = np.array(list(zip(*given, strict=True)))
    question_ids, user_ids, picks = table[:, np.isin(table[0], [q.id for q, _ in scored])]
    players, columns = np.unique(user_ids, return_inverse=True)
    choices = np.full((len(scored), len(players)), -1)
    pooled = np.full(choices.shape, np.nan)
    for row, (question, result) in enumerate(scored):
        here = question_ids == question.id
        choices[row, columns[here]] = picks[here]
        pooled[row, columns[here]] = np.array(result.bts_scores, dtype=float)[picks[here]]
    known = [row for row, (question, _) in enumerate(scored) if question.outcome is not None]
    truths = np.array([scored[row].question.outcome for row in known])
    right: list[float] = panel_accuracy(choices[known], np.nanmean(pooled, 0), truths).tolist()
    return right
