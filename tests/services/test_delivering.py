from datetime import timedelta

import pytest

from bot.domain.deliveries import EDIT_INTERVAL, Purpose, Shards
from bot.domain.questions import Kind
from bot.services import deadlines, delivering
from bot.services.context import Context
from bot.services.questions import asking, managing, resolving
from tests.services.scene import Scene

pytestmark = pytest.mark.both_databases

MINUTE = timedelta(minutes=1)


async def next_delivery(scene):
    return await delivering.next_for(scene.ctx, scene.channel_id)


async def posted_poll(scene):
    poll = await scene.ask()
    scene.now += asking.REPLY_GRACE
    await delivering.note_sent(scene.ctx, await next_delivery(scene), message_id=100)
    return poll


async def test_an_answer_during_an_edit_gets_an_edit_of_its_own_after_a_rest(scene):
    poll = await posted_poll(scene)
    await scene.answer(poll, 1)
    edit = await next_delivery(scene)
    await scene.answer(poll, 2)
    await delivering.note_edited(scene.ctx, edit)
    await scene.answer(poll, 3)
    assert await next_delivery(scene) is None
    assert (await deadlines.advance(scene.ctx)).next_due == scene.now + EDIT_INTERVAL

    scene.now += EDIT_INTERVAL
    await delivering.note_edited(scene.ctx, await next_delivery(scene))
    scene.now += EDIT_INTERVAL
    assert await next_delivery(scene) is None
    assert await scene.rows("SELECT id FROM deliveries") == []


async def test_an_edit_waits_for_the_message_that_it_is_for(scene):
    await scene.answer(await scene.ask(), 1)
    assert await next_delivery(scene) is None
    assert (await deadlines.advance(scene.ctx)).channels_to_serve == set()

    scene.now += asking.REPLY_GRACE
    await delivering.note_sent(scene.ctx, await next_delivery(scene), message_id=100)
    assert (await next_delivery(scene)).purpose is Purpose.EDIT_QUESTION


async def test_the_wait_after_a_failure_doubles_up_to_an_hour(scene):
    await scene.answer(await posted_poll(scene), 1)
    waits = []
    for _ in range(8):
        failed = await next_delivery(scene)
        waits.append(await delivering.postpone(scene.ctx, failed, MINUTE, whole_channel=True))
        assert await next_delivery(scene) is None
        scene.now += waits[-1]
    assert [wait / MINUTE for wait in waits] == [1, 2, 4, 8, 16, 32, 60, 60]


async def test_a_retry_leaves_a_new_question_to_the_reply_that_is_posting_it(scene):
    await scene.answer(await posted_poll(scene), 1)
    await delivering.postpone(scene.ctx, await next_delivery(scene), MINUTE, whole_channel=True)
    await scene.ask()
    await delivering.retry_failed(scene.ctx, scene.guild_id)

    edit = await next_delivery(scene)
    assert edit.purpose is Purpose.EDIT_QUESTION
    await delivering.note_edited(scene.ctx, edit)
    assert await next_delivery(scene) is None


async def test_a_forecast_resolved_while_its_close_waits_is_announced_once(scene):
    forecast = await scene.ask(kind=Kind.FORECAST)
    await managing.close(scene.ctx, scene.member(), forecast.id)
    await scene.settle()
    taken = await next_delivery(scene)
    assert taken.purpose is Purpose.RESULT
    await resolving.resolve(scene.ctx, scene.member(), forecast.id, "Yes")
    assert len(await scene.rows("SELECT id FROM deliveries WHERE purpose = 'result'")) == 1
    assert not await delivering.note_attempt(scene.ctx, taken)


async def test_a_process_takes_up_only_the_servers_on_its_shards(scene):
    guild_ids = [2**63 - 1 - (n << 22) for n in range(6)] + [(2**53 | 2**22) - 1]
    for guild_id in guild_ids:
        poll = await Scene(scene.database, guild_id, channel_id=guild_id).ask()

    for shard in range(3):
        ctx = Context(scene.database, lambda: poll.closes_at, Shards(3, (shard,)))
        own = {guild_id for guild_id in guild_ids if (guild_id >> 22) % 3 == shard}
        workload = await deadlines.advance(ctx)
        channels = {queue.channel_id for queue in workload.channels_to_serve}
        assert set(workload.guilds_to_settle) == channels == own
