"""Recording what was true, and taking it back. Every score follows."""

from bot.domain.actors import Actor
from bot.domain.deliveries import Purpose
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.moderation_log import Deed
from bot.domain.parsing.options import match_option
from bot.domain.questions import Question, Ruling, State
from bot.domain.results import ForecastResult
from bot.services.context import Context
from bot.services.kinds import poll, rules_of
from bot.services.lifecycle import managed_question
from bot.services.moderation_log import log_about
from bot.services.questions import asking, viewing
from bot.services.scores import rebuilding
from bot.store import answers, outbox, questions, results
from bot.wording import tr

_RULING_WORDS = {
    **dict.fromkeys(("void", "ambiguous", "annul", Ruling.VOID), Ruling.VOID),
    **dict.fromkeys(("undo", "remove", "unresolve", Ruling.UNDO), Ruling.UNDO),
}


async def resolve(
    ctx: Context, actor: Actor, question_id: int, typed: str, known: str = ""
) -> tuple[Question, str | None]:
    """Returns the question as it now stands, and the time zone if `known` was read in it."""
    question = require_standing(await viewing.managed(ctx, actor, question_id))
    if not question.kind.traits.has_truth:
        raise NotAllowed(tr("An opinion poll has no true answer to record."))
    outcome = read_outcome(typed, question)
    known_at = zone = None
    if known.strip():
        if not question.kind.traits.scored_by_outcome:
            raise Refusal(tr("The time at which it became known only applies to forecasts."))
        moment = actor.read_time(known, ctx.now(), past=True)
        known_at, zone = moment.at, moment.assumed_zone
        if known_at < question.opens_at:
            raise Refusal(tr("That is before the forecast opened. Give a later time, or void it."))
    async with rebuilding.turn(ctx, actor.guild_id):  # No close may go on with the old truth.
        ruled = await rules_of(question.kind).resolve(ctx, actor, question_id, outcome, known_at)
    return ruled, zone


async def void_poll(ctx: Context, actor: Actor, question_id: int) -> Question:
    async with rebuilding.turn(ctx, actor.guild_id):
        return await poll.resolve(ctx, actor, question_id, Ruling.VOID, None)


async def reopen(ctx: Context, actor: Actor, question_id: int) -> Question:
    """Let a forecast that ended early by mistake run on to its deadline."""
    async with ctx.scoring_turn(actor.guild_id), ctx.write() as tx:
        question = await managed_question(tx, actor, question_id)
        if not question.can_reopen(ctx.now()):
            raise NotAllowed(
                tr("Only an unresolved forecast whose deadline is still ahead can reopen.")
            )
        await asking.require_room(tx, actor, 1)
        # Erased members could forecast again, and count twice.
        await answers.discard(tx, question.id, only_erased=True)
        await outbox.owe(tx, Purpose.EDIT_RESULT, question, ctx.now())
        await outbox.redraw(tx, question, ctx.now())
        await log_about(ctx, tx, actor, Deed.REOPENED, question)
        result = await results.get(tx, question)
        shown = question.closed_at if isinstance(result, ForecastResult) and result.final else None
        since = question.published_at or shown
        return await questions.change(
            tx, question, state=State.OPEN, closed_at=None, published_at=since
        )


def require_standing(question: Question) -> Question:
    """Call it before anything that quotes the options: they are taken down with the question."""
    if question.state is State.CANCELLED:
        raise NotAllowed(tr("This question was cancelled."))
    if question.is_taken_down:
        raise NotAllowed(tr("That poll was voided."))
    return question


def read_outcome(typed: str, question: Question) -> int | Ruling:
    word = typed.strip().casefold()
    if word in _RULING_WORDS and word not in (option.casefold() for option in question.options):
        return _RULING_WORDS[word]
    return match_option(typed, question.options)
