"""Opening a question."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.domain import limits
from bot.domain.actors import Actor
from bot.domain.deliveries import Delivery, Purpose
from bot.domain.errors import Refusal
from bot.domain.parsing.fields import clean_details, clean_question, clean_topic
from bot.domain.parsing.options import parse_options
from bot.domain.parsing.times import Moment
from bot.domain.questions import Kind, Question, State, check_duration
from bot.domain.settings import Settings
from bot.services.context import Context
from bot.services.questions import practice
from bot.store import guilds, holdovers, outbox, questions
from bot.store.database import Tx
from bot.wording import language_for, tr, trn

PRACTICE_DURATION, FORECAST_DURATION = timedelta(minutes=10), timedelta(weeks=1)
# How long the reply to /ask has to post the question before delivery steps in.
REPLY_GRACE = timedelta(seconds=30)


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """A question as it was typed."""

    kind: Kind
    text: str
    options: str = ""
    details: str = ""
    duration: str = ""
    topic: str = ""
    opens: str = ""
    role_id: int | None = None
    practice: bool = False
    image: bytes | None = None
    truth: int | None = None


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question
    post: Delivery | None  # For the caller to carry out. None if the question opens later.
    assumed_zone: str | None


async def ask(ctx: Context, actor: Actor, request: Request) -> Asked:
    actor.require_asker()
    now = ctx.now()
    question, assumed_zone = _read(request, actor, now)
    async with ctx.write() as tx:
        settings = await guilds.lock(tx, actor.guild_id)
        await require_room(tx, actor, 1)
        question = await questions.add(tx, question, request.image)
        post = None
        if question.state is State.OPEN:
            post = await launch(tx, question, settings, now + REPLY_GRACE)
            await outbox.change(tx, post, tried_at=now)
    return Asked(question, post, assumed_zone)


async def launch(tx: Tx, question: Question, settings: Settings, post_at: datetime) -> Delivery:
    """Do what goes with a question's opening, whoever or whatever opened it."""
    if question.practice:
        await practice.add_simulated_answers(tx, question)
    await plan_reminder(tx, question, settings)
    return await outbox.owe(tx, Purpose.QUESTION, question, post_at)


async def plan_reminder(tx: Tx, question: Question, settings: Settings) -> None:
    lead = settings.reminder_lead
    if lead and not question.practice and question.closes_at - question.opens_at >= 2 * lead:
        await outbox.owe(tx, Purpose.REMINDER, question, question.closes_at - lead)


async def require_room(tx: Tx, actor: Actor, wanted: int) -> None:
    if await questions.count_unfinished(tx, actor.guild_id) + wanted > limits.MAX_OPEN_QUESTIONS:
        raise Refusal(
            trn(
                "A server can have {count} open question. Close some first.",
                "A server can have {count} open questions. Close some first.",
                limits.MAX_OPEN_QUESTIONS,
            )
        )
    if actor.is_moderator:
        return
    limit = actor.settings.open_limit
    who = (actor.guild_id, actor.user_id)
    asked = await questions.count_unfinished(tx, *who) + await holdovers.count_unfinished(tx, *who)
    if asked + wanted > limit:
        raise Refusal(
            tr(
                "You have reached this server's limit of open questions for one member ({limit}). "
                "Close one with /close first.",
                limit=str(limit),
            )
        )


async def role_to_ping(ctx: Context, question: Question, settings: Settings) -> int | None:
    if settings.ping_role_id is None or question.practice:
        return None
    earlier = await ctx.fetch(questions.count_asked_before, question, within=timedelta(hours=1))
    most = 1 if question.author_id is None else limits.MAX_PINGS_AN_HOUR
    return settings.ping_role_id if earlier < most else None


def read_opening(text: str, actor: Actor, now: datetime) -> Moment:
    if not text.strip():
        return Moment(now)
    opening = actor.read_time(text, now, day_start=True)
    if opening.at - now > limits.MAX_POLL_DURATION:
        raise Refusal(tr("A question can open at most a year from now."))
    return opening


def read_deadline(text: str, kind: Kind, actor: Actor, now: datetime, start: datetime) -> Moment:
    """A typed duration from `start`, or a date."""
    deadline = actor.read_time(text, now, start=start)
    check_duration(deadline.at - start, kind)
    return deadline


def default_duration(kind: Kind, is_practice: bool, settings: Settings) -> timedelta:
    usual = PRACTICE_DURATION if is_practice else settings.default_duration
    return FORECAST_DURATION if kind.traits.scored_by_outcome else usual


def _read(request: Request, actor: Actor, now: datetime) -> tuple[Question, str | None]:
    settings = actor.settings
    text = clean_question(request.text)
    options = parse_options(request.options, language_for(settings.language))
    opening = read_opening(request.opens, actor, now)
    deadline = Moment(opening.at + default_duration(request.kind, request.practice, settings), None)
    if request.duration.strip():
        deadline = read_deadline(request.duration, request.kind, actor, now, opening.at)
    question = Question(
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        audience_id=actor.audience_id,
        author_id=actor.user_id,
        kind=request.kind,
        text=text,
        options=options,
        details=clean_details(request.details),
        opens_at=opening.at,
        closes_at=deadline.at,
        state=State.OPEN if opening.at <= now else State.SCHEDULED,
        topic=clean_topic(request.topic),
        role_id=request.role_id,
        has_image=bool(request.image),
        practice=request.practice,
        outcome=request.truth,
        live=settings.live and bool(request.kind.traits.contest) and not request.practice,
    )
    return question, deadline.assumed_zone or opening.assumed_zone
