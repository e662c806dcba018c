"""Images, roles, topics, opening times, dates and threads."""

import io

import discord
import pytest
from PIL import Image

from tests.chat.community import steps
from tests.chat.community.steps import WISE_MINORITY, posts, stamp, utc, wait
from tests.chat.server import buttons, text


def photo():
    stream = io.BytesIO()
    Image.new("RGB", (300, 200), "red").save(stream, "PNG")
    return "bird.png", stream.getvalue()


def shown_image(server, message):
    (data,) = steps.files(server, server.fresh(message)).values()
    return Image.open(io.BytesIO(data))


async def test_an_image_stays_through_edits_and_a_restart(server):
    poll = await server.ask("Which bird?", image=photo())
    await server.restart()
    await server.crowd(poll, (1, 0, 50))
    await wait(server, seconds=10)
    assert "1 answer" in text(server.fresh(poll))
    assert shown_image(server, poll).size == (300, 200)


async def test_a_file_that_is_no_image_is_refused(server):
    refusal = await server.run(server.mod, "ask", question="Which?", image=("bird.png", b"text"))
    assert refusal.ephemeral
    assert "image" in text(refusal)
    assert not posts(server)


async def test_only_the_role_may_answer_and_it_is_checked_again_on_submit(server):
    pupils = server.guild.create_role("Pupils")
    pupil = server.join("Pupil", roles=[pupils])
    poll = await server.ask(role=pupils)
    assert pupils.mention in text(poll)
    assert "role" in text(await server.press(server.member("Guest"), poll, "Answer"))
    assert "Saved" in text(await server.answer(pupil, poll, 0, 50))
    opened = await server.press(pupil, poll, "Answer")
    server.env.backend.remove_member_role(server.guild.id, pupil.id, pupils.id)
    assert "role" in text(await server.fill(pupil, opened, 1, 50))
    assert not steps.pings(server)


async def test_a_later_opening_is_secret_until_then_and_runs_its_full_length(server):
    ada, bo = server.member("Ada"), server.member("Bo")
    options = {"opens": "tomorrow 9am", "duration": "2h", "topic": "Surprises", "image": photo()}
    receipt = await server.run(ada, "ask", question="A surprise?", **options)
    assert receipt.ephemeral
    assert stamp(utc(2026, 1, 2, 9)) in text(receipt)
    assert "surprise" in text(await server.run(ada, "polls"))
    assert "surprise" not in text(await server.run(bo, "polls"))
    assert "surprise" not in text(await server.run(bo, "result", poll="#1"))
    assert not await bo.autocomplete(server.channel, "ask", "topic", "")
    await server.restart()
    await wait(server, hours=34)
    (poll,) = posts(server, "A surprise?")
    assert stamp(utc(2026, 1, 2, 11)) in text(poll)
    assert shown_image(server, poll).size == (300, 200)
    assert "Saved" in text(await server.answer(bo, poll, 0, 50))
    topics = await bo.autocomplete(server.channel, "ask", "topic", "sur")
    assert [each["value"] for each in topics] == ["surprises"]


async def test_a_poll_whose_whole_time_fell_in_downtime_still_runs(server):
    await server.run(server.mod, "ask", question="Late?", opens="1h", duration="2h")
    await steps.downtime(server, days=1)
    (poll,) = posts(server)
    assert stamp(utc(2026, 1, 2, 2)) in text(poll)


@pytest.mark.parametrize(
    ("typed", "closes", "names_zone"),
    [
        ("2031-03-05 18:00", utc(2031, 3, 5, 17), True),
        ("5 March 2031", utc(2031, 3, 5, 22, 59, 59), True),
        ("tomorrow 6pm", utc(2031, 2, 2, 17), True),
        ("<t:1930500000:F>", utc(2031, 3, 5, 18), False),
    ],
)
async def test_a_deadline_can_be_a_date(server, typed, closes, names_zone):
    await steps.wait_until(server, utc(2031, 2, 1))
    await steps.set_limits(server, zone="Berlin")
    asked = await server.run(server.mod, "ask", question="When?", duration=typed)
    assert stamp(closes) in text(asked.response)
    assert ("Europe/Berlin" in text(asked)) is names_zone
    await steps.wait_until(server, closes)
    assert "Too few answers" in text(posts(server)[-1])


@pytest.mark.parametrize(("typed", "cause"), [("03/04/2031", "April"), ("2020-01-01", "passed")])
async def test_unclear_and_past_dates_are_refused(server, typed, cause):
    refusal = await server.run(server.mod, "ask", question="When?", duration=typed)
    assert refusal.ephemeral
    assert cause in text(refusal)
    assert "Fix it" in buttons(refusal.response)
    assert not posts(server)


@pytest.mark.parametrize("parent", ["create_text_channel", "create_forum_channel"])
async def test_a_poll_runs_in_a_thread_or_forum_post_that_is_archived_meanwhile(server, parent):
    general, parent = server.channel, getattr(server.guild, parent)("talk")
    await steps.choose(server, "set_channels", parent)
    server.channel = steps.thread(server, parent)
    poll = await server.ask("Threaded?", duration="3d")
    await server.crowd(poll, *WISE_MINORITY)
    await wait(server, days=1)
    backend = server.env.backend
    backend.get_channel(server.channel.id).thread_metadata.archived = True
    backend.get_guild(server.guild.id).thread_ids.clear()  # Discord lists only active threads.
    await server.restart()
    assert server.env.bot.get_channel(server.channel.id) is None
    await wait(server, days=2)
    assert "Truth Serum answer: No" in text(posts(server)[-1])
    assert "Threaded?" in text(await server.member("m1").slash(general, "polls"))


async def test_a_locked_thread_keeps_its_result_for_those_who_ask(server):
    general, server.channel = server.channel, steps.thread(server, server.channel)
    await server.crowd(await server.ask(duration="1h"), *WISE_MINORITY)
    path = f"/channels/{server.channel.id}/messages*"
    server.env.inject_error("*", path, status=403, code=160005, times=None)
    await wait(server, hours=1)
    assert "Truth Serum answer: No" in text(await server.mod.slash(general, "result", poll="#1"))


async def test_a_private_threads_poll_is_seen_only_inside_it(server):
    general, ada = server.channel, server.member("Ada")
    server.channel = steps.thread(server, general, discord.ChannelType.private_thread, [ada])
    poll = await server.ask("Our secret?")
    assert "Saved" in text(await server.answer(ada, poll, 0, 50))
    assert "secret" in text(await server.run(ada, "polls"))
    await server.close()
    outsider = server.member("Bo")
    assert "secret" not in text(await outsider.slash(general, "polls"))
    assert "secret" not in text(await outsider.slash(general, "result", poll="#1"))
    assert not await outsider.autocomplete(general, "result", "poll", "")
