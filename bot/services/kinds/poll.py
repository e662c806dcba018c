"""A poll: members vote and predict the vote, and the close gives them their points."""

from datetime import datetime

from bot.domain.actors import Actor
from bot.domain.errors import NotAllowed
from bot.domain.moderation_log import Deed
from bot.domain.questions import Question, Ruling, State
from bot.domain.results import PollResult
from bot.domain.standings import Board, Contest
from bot.domain.votes import read_vote
from bot.services.context import Context
from bot.services.lifecycle import announce, managed_question, revise, still_closing, take_down
from bot.services.moderation_log import log_about
from bot.services.scores import steps, totals
from bot.services.scores.rulings import Recount
from bot.services.scores.tallying import BallotBox, Voters
from bot.store import guilds, insiders, questions, results
from bot.store.database import Tx
from bot.wording import tr
from scoring import PollScore

# The members, and the ledger rows, of one transaction. Everyone else's answers wait for one.
PORTION, PORTION_ROWS = 500, 2_500


read_answer = read_vote


async def finish(ctx: Context, *asked: Question) -> None:
    """Score a poll, or several of a quiz's in their order.

    An ordinary one takes one transaction. A huge one is announced, then credited in parts.
    A poll that comes here again keeps its result, and has its ledger rows replaced.
    """
    first = asked[0]
    season = (await ctx.settings(first.guild_id)).season
    async with ctx.read() as tx:
        season = await results.season_of(tx, first.id) or season
        boxes = [await BallotBox.read(tx, question) for question in asked]
    voters = Voters(boxes)
    scores = await voters.score(ctx, Board(first.guild_id, season, Contest.POLLS))
    counted = list(zip(boxes, scores, strict=True))
    earning = [(box, score) for box, score in counted if score and first.kind.traits.contest]

    size = min(PORTION, PORTION_ROWS // len(asked))
    credited = len(voters.user_ids) if earning else 0
    for start in range(0, max(credited, 1), size):
        portion = voters.user_ids[start : start + size]
        awards = [
            totals.Award(box.question, box.credits(score, portion), box.turnout)
            for box, score in earning
        ]
        async with ctx.write() as tx:
            settings = await guilds.lock(tx, first.guild_id)
            if not await still_closing(tx, first):
                return
            if start == 0:
                for box, score in counted:
                    await _store_result(tx, box, score, season, ctx.now())
            if awards:
                await totals.credit(tx, season, awards)
            if start + size >= credited:
                for question in asked:
                    await steps.after_question(tx, settings, question, season, ctx.now())
                    await questions.change(tx, question, state=State.CLOSED)


async def _store_result(
    tx: Tx, box: BallotBox, score: PollScore | None, season: int, now: datetime
) -> None:
    if await results.season_of(tx, box.question.id) is None:
        result = PollResult.of(score) if score else PollResult(turnout=box.turnout)
        await results.save(tx, box.question, result, season, now)
        await announce(tx, box.question, now)


async def resolve(
    ctx: Context, actor: Actor, question_id: int, outcome: int | Ruling, _known_at: datetime | None
) -> Question:
    if outcome is Ruling.VOID:
        return await _void(ctx, actor, question_id)
    truth = outcome if isinstance(outcome, int) else None
    async with ctx.write() as tx:
        question = await managed_question(tx, actor, question_id)
        if question.state is State.VOID:
            raise NotAllowed(tr("That poll was voided."))
        if question.trusted_truth is not None and not actor.is_moderator:
            raise NotAllowed(tr("Only a moderator can change a moderator's ruling."))
        await insiders.add(tx, question, actor.user_id)
        await revise(tx, question, ctx.now())
        deed = Deed.REMOVED_TRUTH if truth is None else Deed.RECORDED_TRUTH
        await log_about(ctx, tx, actor, deed, question)
        ruled = await questions.change(
            tx,
            question,
            outcome=truth,
            overruled=question.overruled_by(truth),
            member_ruled=not actor.is_moderator,
        )
        unsettled = ruled.state is State.CLOSED and ruled.trusted_truth != question.trusted_truth
        if unsettled:  # Back to closing, so that its rows are replaced even after a crash.
            await questions.change(tx, ruled, state=State.CLOSING)
    if unsettled:
        await finish(ctx, ruled)
    return ruled


def require_voidable(question: Question) -> None:
    if not question.is_voidable:
        raise NotAllowed(tr("Only a closed poll can be voided."))


async def _void(ctx: Context, actor: Actor, question_id: int) -> Question:
    """Strike a closed poll from the totals. Other polls' results stay as announced."""
    actor.require_moderator()
    async with ctx.write() as tx:
        question = await managed_question(tx, actor, question_id)
        require_voidable(question)
        recount = Recount(ctx, question)
        await recount.begin(tx)
        await revise(tx, question, ctx.now())
        await log_about(ctx, tx, actor, Deed.VOIDED, question)
        question = await take_down(tx, question, State.VOID, ctx.now())
    await recount.finish()
    return question
