"""Keeps members' totals and records equal to the sums of the ledger.

Every change is applied as a difference, so it reads and writes only that question's members and
never their history. The caller holds the server's lock, and then lets `steps` move the boards.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.domain.answers import is_member
from bot.domain.questions import Question
from bot.domain.standings import Board, Credit, Member, Standing
from bot.services.scores import quorums
from bot.store import guilds, ledger, members, standings
from bot.store.database import Tx
from scoring.boards import is_rated
from scoring.records import is_circle


class Award(NamedTuple):
    """Ledger rows for some of a question's members, in order of id."""

    question: Question
    credits: Sequence[Credit]
    turnout: int


async def credit(tx: Tx, season: int, awards: Sequence[Award]) -> None:
    """Give a portion of members these rows, in place of any that they had. Twice is as once.

    A member's totals are written once, for however many questions there are.
    Anyone who has erased themselves meanwhile is passed over.
    """
    present: dict[int, Member] = {}
    for question, credits, _ in reversed(awards):  # The last answer has the latest name.
        if missing := [each.user_id for each in credits if each.user_id not in present]:
            present = await ledger.answerers(tx, question, missing[0], missing[-1]) | present
    playing = {each.user_id for award in awards for each in award.credits if each.ranked}
    joining = set(filter(is_member, playing & present.keys()))
    needed = await quorums.settle(tx, board_of(awards[0].question, season), joining)

    stored = await ledger.credits_in(tx, [award.question.id for award in awards], present)
    given, taken = [], []
    for question, credits, turnout in awards:
        old, due = stored[question.id], [each for each in credits if each.user_id in present]
        if old and question.kind.traits.takes_votes and not question.practice:
            # Whoever supplies a poll's true answer after its close keeps the points that they had.
            due = [
                new if new.ranked else old.get(new.user_id, new)._replace(evidence=new.evidence)
                for new in due
            ]
        if not is_rated(turnout, needed, from_deck=question.deck_id is not None):
            due = [each._replace(lead=None) for each in due]
        given.append(Award(question, due, turnout))
        taken.append(Award(question, [old[n.user_id] for n in due if n.user_id in old], turnout))
    await ledger.add(tx, {award.question.id: award.credits for award in given})
    await _apply(tx, season, present, given, taken)


async def take_back(
    tx: Tx, question: Question, season: int, turnout: int, user_ids: list[int]
) -> None:
    """A forecast's rows go. A voided poll's keep their points, and count no more."""
    for_good = not question.kind.traits.scored_by_outcome
    old = (await ledger.credits_in(tx, [question.id], user_ids))[question.id]
    found = {each.user_id: each for each in await members.by_id(tx, question.guild_id, old)}
    taken = Award(question, [old[user_id] for user_id in found], turnout)
    await _apply(tx, season, found, [], [taken], for_good=for_good)
    await (ledger.strike if for_good else ledger.remove)(tx, question.id, user_ids)


def board_of(question: Question, season: int) -> Board:
    contest = question.kind.traits.contest
    if contest is None:
        raise ValueError(f"a question of the kind {question.kind} counts for no board")
    return Board(question.guild_id, season, contest, question.topic)


async def _apply(
    tx: Tx,
    season: int,
    known: Mapping[int, Member],
    given: Sequence[Award],
    taken: Sequence[Award],
    *,
    for_good: bool = False,
) -> None:
    guild_id = taken[0].question.guild_id
    # An ended season's board is final, even a live one.
    may_move = any(award.question.live for award in taken) and (
        season == (await guilds.lock(tx, guild_id)).season
    )
    evidence: dict[int, list[list[float]]] = defaultdict(list)
    changes: dict[Board, list[tuple[Credit, int, bool]]] = defaultdict(list)
    for sign, awards in (-1, taken), (1, given):
        for question, credits, turnout in awards:
            ranked = [each for each in credits if each.ranked and is_member(each.user_id)]
            for board in board_of(question, season).with_overall():
                changes[board] += [(each, sign, may_move and question.live) for each in ranked]
            for each in ranked if not is_circle(turnout) else ():
                if row := each.evidence:
                    evidence[each.user_id].append(row if sign > 0 else [-part for part in row])

    credited = {each.user_id for own in changes.values() for each, _, _ in own}
    changed = (known[user_id].with_evidence(evidence.get(user_id)) for user_id in sorted(credited))
    await members.save_credited(tx, guild_id, changed, records=bool(evidence))
    for board, own in changes.items():
        stored = await standings.of_members(tx, board, {each.user_id for each, _, _ in own})
        totals = defaultdict(Standing, stored)
        for each, sign, live in own:
            totals[each.user_id].add(board, each, sign, live=live, for_good=for_good)
        rows = ((board, known[user_id], standing) for user_id, standing in totals.items())
        await standings.save(tx, rows, snapshots=may_move)
