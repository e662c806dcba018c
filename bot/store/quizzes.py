"""The answers to a whole quiz."""

from collections import Counter, defaultdict

from sqlalchemy import func, select

from bot.domain.reviews import Paper
from bot.store.database import Tx
from bot.store.rows import paged
from bot.store.schema import answers, questions

_ANSWERS = answers.join(questions)


async def choices(tx: Tx, deck_id: int) -> list[tuple[int, int, int]]:
    """Each answer's question, member and choice."""
    query = select(answers.c.question_id, answers.c.user_id, answers.c.choice)
    return await paged(tx, query.select_from(_ANSWERS).where(questions.c.deck_id == deck_id))


async def confidences(tx: Tx, deck_id: int) -> dict[int, dict[int, Counter[int]]]:
    """How many said that they were how sure, by question and then by option."""
    key = (answers.c.question_id, answers.c.choice, answers.c.confidence)
    query = select(*key, func.count()).select_from(_ANSWERS).group_by(*key)
    query = query.where(questions.c.deck_id == deck_id, answers.c.confidence.is_not(None))
    counts: dict[int, dict[int, Counter[int]]] = defaultdict(dict)
    for question_id, choice, confidence, count in await tx.execute(query):
        counts[question_id].setdefault(choice, Counter())[confidence] = count
    return counts


async def papers(tx: Tx, deck_id: int) -> list[Paper]:
    """Only from questions that were asked as marked, and none of a member who erased themselves."""
    query = (
        select(answers.c.user_id, answers.c.name, answers.c.question_id, answers.c.choice)
        .select_from(_ANSWERS)
        .where(questions.c.deck_id == deck_id, questions.c.marked, answers.c.user_id > 0)
        .order_by(answers.c.at.desc())  # So that a paper bears its writer's latest name.
    )
    found: dict[int, Paper] = {}
    for user_id, name, question_id, choice in await paged(tx, query):
        if user_id not in found:
            found[user_id] = Paper(user_id, name, {})
        found[user_id].choices[question_id] = choice
    return list(found.values())
