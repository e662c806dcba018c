"""The process dies at a chosen moment."""

import pytest

from testbed.standin import polls
from testbed.standin.basics import until


async def kill_during(bot, hang):
    await hang.struck()
    await bot.kill()
    hang.lift()


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_result_appears_once_after_a_long_outage(
    stand_in, bot, books, channel, ada, arrived
):
    poll = await polls.answered_poll(ada, channel)
    hang = stand_in.faults.hang("send", stored=arrived)
    await polls.close(ada, channel)
    await kill_during(bot, hang)
    channel.chatter(250)
    stand_in.forget_nonces()

    await bot.start()
    await books.settled()
    (result,) = polls.results(channel)
    assert await books.column("SELECT result_message_id FROM questions") == [result.id]
    assert polls.shows_closed(poll)


async def test_the_nonce_guards_a_retry_when_history_is_unreadable(
    stand_in, bot, books, channel, ada
):
    await polls.answered_poll(ada, channel)
    hang = stand_in.faults.hang("send", stored=True)
    await polls.close(ada, channel)
    await kill_during(bot, hang)
    channel.deny(channel.guild.bot, "read_message_history")

    await bot.start()
    await books.settled()
    assert len(polls.results(channel)) == 1


async def test_a_result_that_must_be_repeated_shows_the_same_tally(
    stand_in, bot, books, channel, ada
):
    poll = await polls.answered_poll(ada, channel)
    await polls.vote(ada, poll, 1)
    late = await polls.open_form(channel.guild.add_member(), poll)
    hang = stand_in.faults.hang("send", stored=True)
    await polls.close(ada, channel)
    await hang.struck()
    assert "has closed" in (await polls.answer(ada, late).reply()).text
    asked = await ada.click(await ada.slash(channel, "privacy").reply(), "Erase me").reply()
    await ada.click(asked, "Erase in this server").reply()
    assert ada.id not in await books.column("SELECT user_id FROM answers")
    await kill_during(bot, hang)
    channel.deny(channel.guild.bot, "read_message_history")
    stand_in.forget_nonces()

    await bot.start()
    await books.settled()
    first, second = polls.results(channel)
    assert polls.answers_counted(first) == 4
    assert second.text == first.text


async def test_polls_that_fell_due_during_an_outage_are_announced(bot, books, channel, ada):
    poll = await polls.answered_poll(ada, channel, duration="1h")
    await bot.kill()
    await bot.jump(days=3)
    await bot.start()
    assert polls.answers_counted(await polls.announcement(poll)) == 3


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_question_stored_before_a_kill_is_posted_once(
    stand_in, bot, books, channel, ada, arrived
):
    hang = stand_in.faults.hang("callback", stored=arrived)
    ada.slash(channel, "ask", question="Tea?").send()
    await kill_during(bot, hang)
    await bot.jump(minutes=1)

    await bot.start()
    await books.settled()
    (poll,) = channel.messages
    assert polls.is_receipt(await polls.vote(ada, poll))
    await until(lambda: polls.answers_counted(poll) == 1)


async def test_a_question_closed_before_its_message_is_known_still_shows_as_closed(
    stand_in, bot, books, channel, ada
):
    hang = stand_in.faults.hang("callback", stored=True)
    poll = await polls.ask(ada, channel)
    await kill_during(bot, hang)
    await bot.start()
    await polls.close(ada, channel)
    await until(lambda: len(channel.messages) == 2)

    await bot.jump(minutes=1)
    await books.settled()
    assert polls.shows_closed(poll)
    assert len(channel.messages) == 2


async def test_a_form_opened_before_a_kill_still_submits(bot, channel, ada):
    form = await polls.open_form(ada, await polls.ask(ada, channel))
    await bot.restart()
    assert polls.is_receipt(await polls.answer(ada, form).reply())
