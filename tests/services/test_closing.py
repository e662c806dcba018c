"""A close or a rebuild that is repeated or cut short ends as one that ran once."""

import asyncio
from datetime import timedelta

import pytest

from bot.domain.questions import Kind
from bot.services import closing, deadlines
from bot.services.questions import managing, resolving
from bot.services.questions.resolving import void_poll
from bot.services.scores import rebuilding
from bot.services.servers import moderation, privacy
from tests.services.scene import Scene

pytestmark = pytest.mark.both_databases

TURNOUT = 25


@pytest.fixture(autouse=True)
def small_portions(monkeypatch):
    monkeypatch.setattr("bot.services.kinds.poll.PORTION", 10)
    monkeypatch.setattr(rebuilding, "PORTION", 10)


@pytest.fixture
def twin(scene):
    """Another server, where the same happens without a fault."""
    return Scene(scene.database, guild_id=2, channel_id=20)


async def with_a_past(scene):
    """A stopped poll whose members already have records, which its scores rest on."""
    for seed in (1, 2):
        await scene.stopped_poll(TURNOUT, seed)
        await scene.settle()
    return await scene.stopped_poll(TURNOUT)


async def announcements(scene, poll):
    owed = f"SELECT id FROM deliveries WHERE purpose = 'result' AND subject_id = {poll.id}"
    return len(await scene.rows(owed))


@pytest.mark.parametrize("kind", [Kind.POLL, Kind.FORECAST])
async def test_a_member_keeps_the_name_of_their_latest_answer(scene, kind):
    async def answered(name, kind=Kind.POLL):
        scene.now += timedelta(minutes=1)
        question = await scene.ask(kind=kind, by=9)  # Its author would earn no score.
        for user_id in (1, 2, 3):
            await scene.answer(question, user_id, name=name)
        return question

    async def names_after_scoring(question):
        scene.now += timedelta(minutes=1)
        await managing.close(scene.ctx, scene.member(), question.id)
        await scene.settle()
        await resolving.resolve(scene.ctx, scene.member(9), question.id, "Yes")
        return await scene.rows("SELECT DISTINCT name FROM members")

    early, later = await answered("Old", kind), await answered("New")
    assert await names_after_scoring(later) == [("New",)]
    assert await names_after_scoring(early) == [("New",)]
    assert await names_after_scoring(await answered("Newest", kind)) == [("Newest",)]


async def test_closing_again_changes_nothing(scene):
    poll = await scene.stopped_poll(TURNOUT)
    await scene.settle()
    once = await scene.totals()
    await closing.finish(scene.ctx, poll.id)
    await scene.settle()
    assert len(once) == TURNOUT
    assert await scene.totals() == once
    assert await announcements(scene, poll) == 1


async def test_two_closers_at_once_count_every_point_once(scene, rival, twin):
    poll, _ = await with_a_past(scene), await with_a_past(twin)
    await asyncio.gather(scene.settle(), rival.settle())
    await twin.settle()
    assert await scene.totals() == await twin.totals()
    assert await announcements(scene, poll) == 1


@pytest.mark.parametrize("commits", range(3))
async def test_a_close_cut_short_is_finished_with_the_same_points(scene, twin, commits):
    poll, _ = await with_a_past(scene), await with_a_past(twin)
    await twin.settle()
    with scene.crash_after(commits):
        await scene.settle()
    assert await scene.totals() != await twin.totals()

    assert (await deadlines.advance(scene.ctx)).guilds_to_settle == [scene.guild_id]
    await scene.settle()
    assert (await deadlines.advance(scene.ctx)).guilds_to_settle == []
    assert await scene.totals() == await twin.totals()
    assert await scene.totals_match_ledger()
    assert await announcements(scene, poll) == 1


@pytest.mark.parametrize("erased", [1, TURNOUT], ids=["already credited", "not yet credited"])
async def test_a_member_erased_in_the_middle_of_a_close_stays_erased(scene, erased):
    poll = await with_a_past(scene)
    with scene.crash_after(2):
        await scene.settle()
    await privacy.erase(scene.ctx, scene.member(erased), everywhere=False)
    await scene.settle()

    played = {user_id: sums[-1] for user_id, sums in (await scene.totals()).items()}
    assert played == {user_id: 3 for user_id in range(1, TURNOUT + 1) if user_id != erased}
    for table in ("answers", "ledger", "members"):
        assert await scene.rows(f"SELECT 1 FROM {table} WHERE user_id = {erased}") == []
    assert await scene.totals_match_ledger()
    assert await announcements(scene, poll) == 1


async def test_a_season_begun_in_the_middle_of_a_close_gets_none_of_its_points(scene):
    await scene.stopped_poll(TURNOUT)
    with scene.crash_after(2):
        await scene.settle()
    await moderation.start_season(scene.ctx, scene.member(), ending=1, name="")
    await scene.settle()
    assert await scene.rows("SELECT season, played FROM standings") == [(1, 1)] * TURNOUT
    assert await scene.totals_match_ledger()


async def test_a_void_cut_short_changes_nothing(scene, twin):
    voided, _ = await with_a_past(scene), await with_a_past(twin)
    await scene.settle()
    await twin.settle()
    with scene.crash_after(0):
        await void_poll(scene.ctx, scene.member(), voided.id)
    assert await scene.totals() == await twin.totals()
    await void_poll(scene.ctx, scene.member(), voided.id)
    assert await scene.totals() != await twin.totals()
    assert await scene.totals_match_ledger()


async def test_a_close_cancelled_at_any_moment_leaves_the_database_usable(scene, twin):
    poll, _ = await with_a_past(scene), await with_a_past(twin)
    await twin.settle()
    pause = 0.001
    while not (await asyncio.wait([task := asyncio.create_task(scene.settle())], timeout=pause))[0]:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        pause *= 1.2
    await task
    assert await scene.totals() == await twin.totals()
    assert await announcements(scene, poll) == 1
