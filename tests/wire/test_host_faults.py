"""Trouble on the host's side: the database, the clock, the settings and a shutdown."""

import asyncio
import contextlib
import json
import resource

import psutil
import pytest
from sqlalchemy import text

from testbed.standin import polls
from testbed.standin.basics import run_ahead, until
from testbed.standin.faults import ALWAYS
from testbed.standin.process import SERUM, BotProcess
from tests.wire.forked import ForkedBot

NOT_SAVED = "could not reach its database"
SECRET = (61.73, 38.27)  # A prediction that no log line would hold by chance.
SHORT_LOCK_WAIT = {
    "bot.chat.interactions.visit.PATIENCE": 1.5,  # Less would defer /ask on a busy machine.
    "bot.store.database.LOCK_SECONDS": 2,
}


def holds_no_answer(log):
    return not any(digits in log for digits in ("61.73", "0.617", "38.27", "0.382"))


@pytest.mark.both_databases
@pytest.mark.parametrize("timers", [SHORT_LOCK_WAIT])
async def test_a_locked_database_refuses_answers_until_it_is_free(bot, books, channel, ada):
    form = await polls.open_exact_form(ada, await polls.ask(ada, channel))
    await books.settled()
    async with books.write() as tx:
        await tx.execute(text("UPDATE questions SET revision = revision"))
        submission = polls.answer(ada, form, 0, SECRET)
        refusal = await submission.reply()
    assert NOT_SAVED in refusal.text
    assert submission.acknowledged_at < submission.finished_at  # It showed "thinking" meanwhile.
    assert await books.rows("SELECT * FROM answers") == []
    assert "lock" in bot.log
    assert holds_no_answer(bot.log)

    reopened = await ada.click(refusal, next(iter(refusal.buttons))).form()
    assert polls.is_receipt(await ada.submit(reopened).reply())
    (shares,) = await books.column("SELECT shares FROM answers")
    assert json.loads(shares) == pytest.approx([0.6173, 0.3827])


@pytest.mark.sqlite_only
async def test_a_full_disk_refuses_answers_and_delays_the_close(bot, books, channel, ada):
    poll = await polls.answered_poll(ada, channel, duration="1h")
    form = await polls.open_exact_form(ada, poll)
    process = psutil.Process(bot.pid)
    unlimited = process.rlimit(resource.RLIMIT_FSIZE)
    write_ahead_log = books.path.with_name(f"{books.path.name}-wal")
    process.rlimit(resource.RLIMIT_FSIZE, (write_ahead_log.stat().st_size, unlimited[1]))

    assert NOT_SAVED in (await polls.answer(ada, form, 0, SECRET).reply()).text
    assert "Is Chicago" in (await ada.slash(channel, "polls").reply()).text
    await bot.jump(hours=1)
    await bot.logs("is unavailable", times=2)
    await asyncio.sleep(1)
    assert bot.log.count("is unavailable") < 6  # It rests between tries.
    assert holds_no_answer(bot.log)

    process.rlimit(resource.RLIMIT_FSIZE, unlimited)
    assert polls.answers_counted(await polls.announcement(poll)) == 3


@pytest.mark.both_databases
async def test_an_unforeseen_error_is_logged_without_the_answer(bot, books, channel, ada):
    bot.expects_errors = True
    form = await polls.open_exact_form(ada, await polls.ask(ada, channel))
    async with books.write() as tx:  # PostgreSQL's complaint quotes the row.
        await tx.execute(text("CREATE UNIQUE INDEX trap ON answers (shares)"))
    await polls.answer(channel.guild.add_member("Grace"), form, 0, SECRET).reply()

    assert "Something went wrong" in (await polls.answer(ada, form, 0, SECRET).reply()).text
    await bot.logs("IntegrityError")
    assert holds_no_answer(bot.log)
    assert "interaction-" not in bot.log  # The start of the stand-in's interaction tokens.
    assert polls.is_receipt(await polls.answer(ada, form).reply())


async def test_a_clock_that_is_ahead_closes_nothing_and_a_sleep_closes_what_is_due(
    stand_in, bot, books, channel, ada
):
    soon = await polls.answered_poll(ada, channel, duration="1h")
    later = await polls.answered_poll(ada, channel, duration="1w")
    form = await polls.open_form(ada, soon)
    await bot.misset_clock(days=30)
    await until(lambda: len(stand_in.requests("time", status=200)) == 2)
    assert polls.is_receipt(await polls.answer(ada, form).reply())
    await bot.restart()
    assert polls.is_receipt(await polls.answer(ada, form).reply())

    await bot.jump(days=1)
    await polls.announcement(soon)
    await bot.misset_clock(days=-31)
    assert "has closed" in (await polls.answer(ada, form).reply()).text
    assert polls.is_receipt(await polls.vote(ada, later))
    await bot.jump(days=7)
    assert polls.answers_counted(await polls.announcement(later)) == 4
    await books.settled()
    assert len(polls.results(channel)) == 2


async def test_a_machine_that_wakes_takes_no_late_answer_before_it_learns_the_time(
    stand_in, bot, channel, ada
):
    poll = await polls.answered_poll(ada, channel, duration="1h")
    form = await polls.open_form(ada, poll)
    offline = stand_in.faults.drop("time", times=ALWAYS)
    await bot.jump(hours=2)
    await offline.struck()
    assert "has closed" in (await polls.answer(ada, form).reply()).text
    offline.lift()
    assert polls.answers_counted(await polls.announcement(poll)) == 3


async def test_one_id_from_the_future_closes_nothing(stand_in, bot, channel, ada):
    poll = await polls.answered_poll(ada, channel, duration="1h")
    odd = ada.slash(channel, "polls")
    run_ahead(30 * 86_400)
    odd.send()
    run_ahead(0)
    await odd.reply()
    await until(lambda: len(stand_in.requests("time", status=200)) == 2)
    assert polls.is_receipt(await polls.vote(ada, poll))


async def test_a_start_waits_for_the_time_and_takes_the_hosts_if_none_is_given(
    stand_in, bot, channel, ada, monkeypatch
):
    poll = await polls.answered_poll(ada, channel, duration="1h")
    await bot.misset_clock(days=30)
    await bot.kill()
    stand_in.faults.drop("time", times=4)
    await bot.start()
    assert polls.is_receipt(await polls.vote(ada, poll))

    await bot.kill()
    await bot.misset_clock(days=-30)
    monkeypatch.setattr("testbed.standin.server.formatdate", lambda *_, **__: "")
    await bot.start()
    assert polls.is_receipt(await polls.vote(ada, poll))
    await bot.jump(hours=1)
    await polls.announcement(poll)


async def test_a_clock_that_jumps_back_delays_no_retry(stand_in, bot, books, channel, ada):
    poll = await polls.answered_poll(ada, channel)
    stand_in.faults.refuse("send", 50001)
    await polls.close(ada, channel)
    await bot.logs("trying again in 60 s")
    await bot.misset_clock(days=-1)
    await bot.jump(minutes=1)
    await books.settled()
    assert len(polls.results(channel)) == 1
    assert polls.shows_closed(poll)


async def test_a_clock_that_jumps_back_stops_nothing(bot, books, channel, ada):
    poll = await polls.answered_poll(ada, channel, duration="1h")
    forecast = await ada.slash(channel, "forecast", question="Rain?").reply()
    form = await ada.click(forecast, "Forecast").form()
    await ada.submit(form, share0="10").reply()
    await bot.misset_clock(days=-1)
    assert polls.is_receipt(await polls.vote(ada, poll))
    for member in (ada, *channel.guild.add_members(4)):
        assert polls.is_receipt(await member.submit(form, share0="70").reply())
    first, *_ = await books.column("SELECT shares FROM forecast_updates ORDER BY at")
    assert json.loads(first) == pytest.approx([0.1, 0.9])

    await ada.slash(channel, "close", poll="Chicago").reply()
    assert polls.answers_counted(await polls.announcement(poll)) == 4
    await ada.slash(channel, "resolve", question="Rain", outcome="Yes").reply()
    assert "Outcome: Yes" in (await polls.announcement(forecast)).text


@pytest.mark.both_databases
async def test_a_second_bot_is_refused_before_it_logs_in(
    stand_in, bot, database_url, channel, ada, tmp_path
):
    second = ForkedBot(stand_in, tmp_path, DATABASE_URL=database_url)
    await second.launch()
    assert await second.exited() == 1
    assert "Another Serum is already" in second.log
    assert len(stand_in.requests("login")) == 1
    await polls.ask(ada, channel)


@pytest.mark.parametrize(
    ("token", "advice"), [("", "DISCORD_TOKEN is not set"), ("mistyped.token", "did not accept")]
)
async def test_a_bad_token_is_explained_and_spends_no_session(stand_in, tmp_path, token, advice):
    bot = BotProcess(SERUM, stand_in, tmp_path, env={"DISCORD_TOKEN": token})
    await bot.launch()
    assert await bot.exited() == 1
    assert advice in bot.log
    assert "Reset Token" in bot.log
    assert "Traceback" not in bot.log
    assert "mistyped" not in bot.log
    assert stand_in.gateway.identifies == 0


@pytest.mark.both_databases
async def test_sigterm_in_a_burst_answers_all_that_it_stored(stand_in, bot, books, channel, ada):
    stand_in.latency = 0.05
    form = await polls.open_form(ada, await polls.ask(ada, channel))
    submissions = [polls.answer(member, form) for member in channel.guild.add_members(500)]
    for submission in submissions:
        submission.send()
    await until(lambda: any(each.finished_at for each in submissions))
    assert not all(each.finished_at for each in submissions)

    assert await bot.terminate() == 0
    assert len(await books.rows("SELECT user_id FROM answers")) == 500
    assert all(map(polls.has_receipt, submissions))


@pytest.mark.parametrize("timers", [{"bot.chat.client.LISTEN_SECONDS": 0.5}])
async def test_sigterm_ends_a_steady_stream_cleanly(stand_in, bot, books, channel, ada):
    form = await polls.open_form(ada, await polls.ask(ada, channel))
    stand_in.latency = 0.2  # So that some reply is always on its way.
    submissions = []

    async def stream():
        while True:
            submissions.append(polls.answer(channel.guild.add_member(), form))
            submissions[-1].send()
            await asyncio.sleep(0.02)

    streaming = asyncio.create_task(stream())
    await until(lambda: any(map(polls.has_receipt, submissions)))
    assert await bot.terminate() == 0
    streaming.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await streaming

    told = {each.member.id for each in submissions if polls.has_receipt(each)}
    assert set(await books.column("SELECT user_id FROM answers")) == told
    assert "unanswered" not in bot.log


async def test_sigterm_does_not_wait_for_a_stuck_result(stand_in, bot, books, channel, ada):
    await polls.answered_poll(ada, channel)
    hang = stand_in.faults.hang("send", stored=True)
    await polls.close(ada, channel)
    await hang.struck()
    assert await bot.terminate() == 0
    stand_in.forget_nonces()
    await bot.start()
    await books.settled()
    assert len(polls.results(channel)) == 1
