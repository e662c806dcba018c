"""The questions that one member may see."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, select

from bot.domain.actors import Actor
from bot.domain.answers import Forecast, PastAnswer
from bot.domain.parsing.text import one_line, question_number
from bot.domain.questions import FORECAST_KINDS, NO_AUDIENCE, Question, Search, State
from bot.store.database import Tx
from bot.store.questions import COLUMNS, fetch, from_row
from bot.store.schema import answers, questions

# The opposite of `Question.is_taken_down`.
_WORDS_SHOWN = (questions.c.state != State.CANCELLED) & (
    (questions.c.state != State.VOID) | questions.c.kind.in_(FORECAST_KINDS)
)
_earlier = questions.alias()
_LEADS_ITS_QUIZ = (questions.c.quiz_position <= 1) | ~exists().where(
    _earlier.c.deck_id == questions.c.deck_id,
    _earlier.c.quiz_position < questions.c.quiz_position,
    _earlier.c.state != State.VOID,
)


def visible_to(actor: Actor) -> ColumnElement[bool]:
    """`Actor.can_see`, for a query."""
    own, audience = questions.c.author_id == actor.user_id, questions.c.audience_id
    in_view = audience.in_(actor.audiences()) | ((audience == NO_AUDIENCE) & own)
    here = (questions.c.guild_id == actor.guild_id) & in_view
    return here if actor.is_moderator else here & ((questions.c.state != State.SCHEDULED) | own)


async def find(tx: Tx, actor: Actor, search: Search, *, offset: int, limit: int) -> list[Question]:
    """Newest first, after the one whose number was searched for."""
    query = select(*COLUMNS).where(visible_to(actor))
    words = one_line(search.words).casefold().split()[:10]
    matches = [_WORDS_SHOWN & questions.c.folded.contains(word, autoescape=True) for word in words]
    if len(words) == 1 and (number := question_number(words[0])) is not None:
        is_it = questions.c.id == number
        query = query.where(is_it | matches[0]).order_by(is_it.desc())
    else:
        query = query.where(*matches)
    if search.states:
        query = query.where(questions.c.state.in_(search.states))
    if search.kinds:
        query = query.where(questions.c.kind.in_(search.kinds))
    if search.channel_id is not None:
        query = query.where(questions.c.channel_id == search.channel_id)
    if search.author_id is not None:
        query = query.where(questions.c.author_id == search.author_id)
    if search.one_per_quiz:
        query = query.where(_LEADS_ITS_QUIZ)
    return await fetch(tx, query.order_by(questions.c.id.desc()).offset(offset).limit(limit))


async def unanswered(tx: Tx, actor: Actor, now: datetime, deck_id: int | None) -> list[Question]:
    """The oldest open questions that the member may answer and has not, of one quiz if given."""
    answered = exists().where(
        answers.c.question_id == questions.c.id, answers.c.user_id == actor.user_id
    )
    query = select(*COLUMNS).where(
        visible_to(actor), questions.c.state == State.OPEN, questions.c.closes_at > now, ~answered
    )
    if deck_id is not None:
        return await fetch(
            tx, query.where(questions.c.deck_id == deck_id).order_by(questions.c.id).limit(1)
        )
    role_id = questions.c.role_id
    roles = await tx.scalars(query.with_only_columns(role_id).distinct())
    held = [role for role in roles if role is not None and actor.has_role(role)]
    query = query.where(role_id.is_(None) | role_id.in_(held))
    return await fetch(tx, query.order_by(questions.c.id).limit(100))


async def topics(tx: Tx, actor: Actor, typed: str, limit: int) -> Sequence[str]:
    """Of the questions that have opened and are not taken down."""
    query = (
        select(questions.c.topic)
        .where(
            questions.c.guild_id == actor.guild_id,
            questions.c.topic > "",
            questions.c.state != State.SCHEDULED,
            _WORDS_SHOWN,
            questions.c.topic.contains(one_line(typed).casefold(), autoescape=True),
            questions.c.audience_id.in_(actor.audiences()),
        )
        .distinct()
    )
    return (await tx.scalars(query.order_by(questions.c.topic).limit(limit))).all()


async def open_forecasts(tx: Tx, actor: Actor, now: datetime) -> list[PastAnswer[Forecast]]:
    """A member's standing forecasts on open questions, those that close first at the top."""
    query: Select[*tuple[Any, ...]] = (
        select(*COLUMNS, answers.c.shares, answers.c.at)
        .join_from(questions, answers)
        .where(
            visible_to(actor),
            questions.c.state == State.OPEN,
            questions.c.kind.in_(FORECAST_KINDS),
            questions.c.closes_at > now,
            answers.c.user_id == actor.user_id,
        )
        .order_by(questions.c.closes_at, questions.c.id)
    )
    return [PastAnswer(from_row(r), Forecast(r.shares), r.at) for r in await tx.execute(query)]
