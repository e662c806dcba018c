"""A ruling that reaches its members in portions ends the same wherever it is cut short."""

from datetime import timedelta

import pytest

from bot.domain.questions import Kind
from bot.services import deadlines
from bot.services.questions import resolving
from bot.services.questions.resolving import void_poll
from bot.services.scores import auditing
from bot.services.servers import moderation, privacy
from tests.services.scene import Scene

pytestmark = pytest.mark.both_databases

TURNOUT, RESOLVER = 25, 17
PLAYED = "SELECT user_id FROM standings WHERE played = 1 ORDER BY user_id"
SCORED = [(user_id,) for user_id in range(2, TURNOUT + 1)]  # 1 asked.


@pytest.fixture(autouse=True)
def small_portions(monkeypatch):
    monkeypatch.setattr("bot.services.scores.rulings.PORTION", 10)


@pytest.fixture
async def rule(scene):
    forecast = await scene.ask(kind=Kind.FORECAST)
    for user_id in range(1, TURNOUT + 1):
        await scene.answer(forecast, user_id, share=3 * user_id)
    scene.now += timedelta(days=1)
    return lambda typed: resolving.resolve(scene.ctx, scene.member(RESOLVER), forecast.id, typed)


async def resume(scene):
    assert not (await auditing.check_totals(scene.ctx)).wrong
    assert (await deadlines.advance(scene.ctx)).guilds_to_settle == [scene.guild_id]
    await scene.settle()
    assert (await deadlines.advance(scene.ctx)).guilds_to_settle == []
    assert await scene.totals_match_ledger()


@pytest.mark.parametrize("commits", [2, 3])
async def test_a_correction_cut_short_is_finished_with_the_same_scores(scene, rule, commits):
    await rule("Yes")
    right = await scene.totals()
    assert await scene.rows(PLAYED) == SCORED
    await rule("No")
    with scene.crash_after(commits):
        await rule("Yes")
    assert await scene.totals() != right
    await resume(scene)
    assert await scene.totals() == right


@pytest.mark.parametrize("typed", ["undo", "void"])
async def test_an_outcome_half_taken_back_leaves_no_score(scene, rule, typed):
    await rule("Yes")
    with scene.crash_after(2):
        await rule(typed)
    await resume(scene)
    assert await scene.rows(PLAYED) == await scene.rows("SELECT 1 FROM ledger") == []


async def test_a_season_ends_only_once_everyone_is_scored(scene, rule):
    with scene.crash_after(2):
        await rule("Yes")
    await moderation.start_season(scene.ctx, scene.member(), ending=1, name="")
    assert await scene.rows(PLAYED) == SCORED


async def test_those_erased_in_the_middle_stay_erased(scene, rule):
    with scene.crash_after(2):
        await rule("Yes")
    for user_id in (RESOLVER, TURNOUT):
        await privacy.erase(scene.ctx, scene.member(user_id), everywhere=False)
    await resume(scene)
    assert await scene.rows(PLAYED) == [each for each in SCORED[:-1] if each != (RESOLVER,)]


async def test_a_void_cut_short_takes_each_members_points_once(scene):
    await scene.stopped_poll(TURNOUT, seed=1)
    await scene.settle()
    without = await scene.totals()
    poll = await scene.stopped_poll(TURNOUT)
    await scene.settle()
    with scene.crash_after(2):
        await void_poll(scene.ctx, scene.member(), poll.id)
    assert await scene.totals() != without
    await resume(scene)
    assert await scene.totals() == without


async def test_a_crowd_gets_the_same_rows_in_large_portions_as_in_small(scene, monkeypatch):
    async def play(each):
        poll = await each.stopped_poll(120)
        await each.settle()
        await resolving.resolve(each.ctx, each.member(999), poll.id, "Yes")
        columns = "user_id, name, named_at, record, points, lead, ranked, split, detail, evidence"
        theirs = f"guild_id = {each.guild_id} AND question_id = {poll.id}"
        query = f"SELECT {columns} FROM members JOIN ledger USING (user_id) WHERE {theirs}"
        return sorted(await each.rows(query)), await each.totals()

    rows, totals = await play(scene)
    monkeypatch.setattr("bot.services.kinds.poll.PORTION", 40)  # Too few to be bound in runs.
    twins_rows, twins_totals = await play(Scene(scene.database, guild_id=2, channel_id=20))
    assert len(rows) == 120
    assert rows == [pytest.approx(row) for row in twins_rows]
    assert totals == twins_totals


async def test_a_forecast_leaves_members_records_as_they_were(scene, rule):
    await scene.stopped_poll(TURNOUT)
    await scene.settle()
    query = "SELECT user_id, record FROM members WHERE record IS NOT NULL ORDER BY user_id"
    records = await scene.rows(query)
    assert len(records) == TURNOUT
    for typed in ("Yes", "No", "undo"):
        await rule(typed)
        assert await scene.rows(query) == records
