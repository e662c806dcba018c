"""What leaves the database in bulk: totals for moderators, and answers for the host."""

from dataclasses import dataclass

from bot.domain.actors import Actor
from bot.domain.errors import Refusal
from bot.domain.moderation_log import Deed
from bot.domain.questions import Question
from bot.domain.results import PollResult, Result
from bot.domain.settings import Season
from bot.domain.standings import Board, Contest, Place
from bot.services.context import Context
from bot.services.moderation_log import log_action
from bot.store import answers, decks, guilds, results, standings


@dataclass(frozen=True, slots=True)
class ServerTotals:
    results: list[tuple[Question, Result]]
    boards: list[tuple[Season, Contest, list[Place]]]


async def totals(ctx: Context, actor: Actor) -> ServerTotals:
    """No more than the moderator could read in Discord, one message at a time."""
    actor.require_moderator()
    async with ctx.write() as tx:
        await guilds.lock(tx, actor.guild_id)
        await log_action(ctx, tx, actor, Deed.EXPORTED)
    async with ctx.read() as tx:
        boards = [
            (season, each, await standings.places(tx, Board(actor.guild_id, season.number, each)))
            for season in await guilds.seasons_of(tx, actor.guild_id)
            for each in Contest
        ]
        return ServerTotals(await results.seen_by(tx, actor), boards)


async def scored_polls(
    ctx: Context, guild_id: int | None, quiz_id: int | None
) -> list[tuple[Question, list[answers.Ballot]]]:
    """A server's or one quiz's scored polls with their answers, in the order of scoring."""
    async with ctx.read() as tx:
        known = sorted(await guilds.purge_times(tx, ctx.shards))
        if guild_id is None and len(known) == 1:
            guild_id = known[0]
        if guild_id is None or guild_id not in known:
            examples = ", ".join(map(str, known[:20])) or "none yet"
            raise Refusal(f"Give --server one of the ids in this database: {examples}.")
        deck = await decks.get(tx, quiz_id) if quiz_id else None
        if quiz_id is not None and not (deck and deck.guild_id == guild_id):
            raise Refusal(f"Server {guild_id} has no quiz {quiz_id}. Its summary shows the number.")
        polls = [
            (question, await answers.ballots(tx, question.id))
            for question, result in await results.of_guild(tx, guild_id, quiz_id)
            if question.kind.traits.has_truth and isinstance(result, PollResult) and result.votes
        ]
    if not polls:
        raise Refusal("There are no scored polls to export yet.")
    return polls
