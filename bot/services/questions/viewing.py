"""Finding questions and viewing their results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.domain.actors import Actor
from bot.domain.answers import Answer, Forecast
from bot.domain.errors import Refusal
from bot.domain.parsing.text import question_number, quoted
from bot.domain.questions import UNFINISHED, Question, Search
from bot.domain.results import Result
from bot.domain.standings import Credit
from bot.services.context import Context
from bot.store import answers, finding, ledger, questions, results
from bot.wording import tr

MOST_FOUND = 25  # What a menu holds.


@dataclass(frozen=True, slots=True)
class Report:
    """What anyone who can see a question may know of it."""

    question: Question
    turnout: int
    result: Result | None


@dataclass(frozen=True, slots=True, repr=False)
class OwnPart:
    answer: Answer | None
    credit: Credit | None
    updates: list[answers.Update]


async def question(ctx: Context, actor: Actor, question_id: int) -> Question:
    return actor.require_sight(await ctx.fetch(questions.get, question_id))


async def managed(ctx: Context, actor: Actor, question_id: int) -> Question:
    return actor.require_manager(await question(ctx, actor, question_id))


async def find(
    ctx: Context, actor: Actor, search: Search, *, offset: int = 0, limit: int = MOST_FOUND
) -> list[Question]:
    return await ctx.fetch(finding.find, actor, search, offset=offset, limit=limit)


async def matching(ctx: Context, actor: Actor, typed: str, search: Search) -> list[Question]:
    """What a command's `poll` option means: a question's number, some words, or this channel's."""
    typed = typed.strip()
    if (number := question_number(typed)) is not None:
        try:
            return [await question(ctx, actor, number)]
        except Refusal:
            if not typed.isdecimal():  # A bare number may be a word of a question.
                raise
    if not typed:
        return await find(ctx, actor, replace(search, channel_id=actor.channel_id))
    if found := await find(ctx, actor, replace(search, words=typed)):
        return found
    shown = quoted(typed)
    raise Refusal(
        tr("Nothing here matches {typed}. Pick a suggestion, or look in /polls.", typed=shown)
    )


async def topics(ctx: Context, actor: Actor, typed: str) -> Sequence[str]:
    return await ctx.fetch(finding.topics, actor, typed, MOST_FOUND)


async def report(ctx: Context, subject: Question) -> Report:
    async with ctx.read() as tx:
        result = None if subject.state in UNFINISHED else await results.get(tx, subject)
        turnout = result.turnout if result else await answers.count(tx, subject.id)
    return Report(subject, turnout, result)


async def own_part(ctx: Context, actor: Actor, subject: Question) -> OwnPart:
    key = (subject.id, actor.user_id)
    async with ctx.read() as tx:
        answer = (await answers.current(tx, [key])).get(key)
        updates = await answers.updates(tx, *key) if isinstance(answer, Forecast) else []
        return OwnPart(answer, await ledger.credit_of(tx, *key), updates)
