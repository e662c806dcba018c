"""/polls: finding questions and managing them."""

import re

import pytest

from bot.chat.questions.listing import PAGE_SIZE
from bot.store import backups, restoring
from tests.chat.community import steps
from tests.chat.community.steps import manage, posts, press, stamp, submit, utc, wait
from tests.chat.server import Server, buttons, text


def numbers(message):
    return [int(number) for number in re.findall(r"Poll #(\d+)", text(message))]


async def test_the_list_pages_and_keeps_its_search(server):
    await server.ask("Cats?")
    for number in range(PAGE_SIZE + 2):
        await server.ask(f"Dogs: {number}?")
    ada = server.member("Ada")
    first = (await server.run(ada, "polls", search="DOGS:")).response
    assert first.ephemeral
    assert numbers(first) == list(range(PAGE_SIZE + 3, 3, -1))
    second = await press(server, ada, first, "Older")
    assert numbers(second) == [3, 2]
    assert list(buttons(second)) == ["Newer"]


async def test_search_reads_words_topics_and_states(server):
    ada = server.member("Ada")
    assert "Nothing here yet" in text(await server.run(ada, "polls"))
    await server.ask("Is 100% of Straße wet?", topic="Weather")
    await server.close()
    assert "Nothing is open" in text(await server.run(ada, "polls", open=True))
    await server.ask("Is it 100 dry?")
    for words, found in {
        "100": [2, 1],
        "100%": [1],
        "wet STRASSE": [1],
        "weather": [1],
        "_": [],
    }.items():
        assert numbers(await server.run(ada, "polls", search=words)) == found
    assert numbers(await server.run(ada, "polls", open=True)) == [2]


async def test_the_list_holds_only_what_the_caller_may_see(server):
    await server.mod.slash(steps.hidden_channel(server, server.mod), "ask", question="Staff only?")
    await Server(server.env, server.database_url, "Another").ask("Elsewhere?")
    await server.ask("Public?")
    assert numbers(await server.run(server.member("Ada"), "polls")) == [3]
    assert numbers(await server.run(server.mod, "polls")) == [3, 1]


async def test_only_the_author_and_moderators_get_the_buttons(server):
    ada = server.member("Ada")
    await server.ask("Mine?", by=ada)
    managing = {"Close now", "Extend", "Fix wording", "Cancel poll"}
    assert managing <= set(buttons(await manage(server, ada, "mine")))
    assert managing <= set(buttons(await manage(server, server.mod, "mine")))
    assert not managing & set(buttons(await manage(server, server.member("Bo"), "mine")))
    await server.close()
    assert "Void poll" not in buttons(await manage(server, ada, "mine"))


async def test_extending_by_a_length_or_to_a_date(server):
    ada = server.member("Ada")
    poll = await server.ask("Longer?", by=ada, duration="1d")
    card = await manage(server, ada, "longer")
    await submit(server, ada, card, "Extend", more="2h")
    assert stamp(utc(2026, 1, 2, 2)) in text(server.fresh(poll))
    earlier = await submit(server, ada, card, "Extend", more="2026-01-01 12:00")
    assert "no later than the present deadline" in text(earlier)
    assert "time zone, UTC" in text(await submit(server, ada, card, "Extend", more="3 January 6pm"))
    await steps.wait_until(server, utc(2026, 1, 3, 17, 59))
    assert "Saved" in text(await server.answer(ada, poll, 0, 50))
    await wait(server, minutes=1)
    assert "Too few" in text(posts(server)[-1])
    assert "no longer open" in text(await submit(server, ada, card, "Extend", more="2h"))


async def test_cancelling_asks_first_and_leaves_no_result_no_points_and_no_listing(server):
    poll = await server.ask("Rude?", topic="rude")
    await server.crowd(poll, *steps.WISE_MINORITY)
    warning = await press(
        server, server.mod, await manage(server, server.mod, "rude"), "Cancel poll"
    )
    assert "Answer" in buttons(server.fresh(poll))
    await press(server, server.mod, warning, "Cancel for everyone")
    await wait(server, days=2)
    assert [text(each) for each in posts(server)] == [text(server.fresh(poll))]
    assert "Cancelled" in text(server.fresh(poll))
    member = server.member("m1")
    assert await steps.download(server, member) == {}
    assert "Rude" not in text(await server.run(member, "polls"))
    assert not await member.autocomplete(server.channel, "ask", "topic", "")


async def test_a_cancelled_polls_words_are_shown_nowhere_but_in_the_log(server):
    await steps.choose(server, "set_role:ping_role_id", server.guild.create_role("Quiz"))
    await steps.set_limits(server, reminder="2h")
    words = {"options": "Rude one; Rude two", "details": "Rude", "topic": "rude"}
    await server.run(server.member("Bo"), "ask", question="Rude?", **words)
    await wait(server, hours=23)
    poll, _ping, _reminder = posts(server, "Rude?")
    card = await manage(server, server.mod, "rude")
    await press(server, server.mod, card, "Cancel poll", "Cancel for everyone")
    await wait(server, minutes=1)
    ada = server.member("Ada")
    shown = [
        *(text(each) + each.content for each in posts(server)),
        text(await server.run(ada, "result", poll="#1")),
        text(await server.run(ada, "answer", poll="#1")),
        text(await server.run(ada, "resolve", question="#1", outcome="?")),
        str(await ada.autocomplete(server.channel, "result", "poll", "#1")),
    ]
    assert "rude" not in str(shown).lower()
    assert not buttons(server.fresh(poll))
    log = await press(server, server.mod, await steps.panel(server), "Moderator log")
    assert "Rude?" in text(log)


@pytest.mark.sqlite_only
async def test_a_restore_keeps_the_edit_that_takes_a_ping_down(server, tmp_path):
    database = server.env.bot.ctx.database
    await steps.choose(server, "set_role:ping_role_id", server.guild.create_role("Quiz"))
    await server.ask("Rude?")
    await backups.back_up(database, tmp_path / "good.bak")
    await server.env.bot.scheduler.stop()
    card = await manage(server, server.mod, "rude")
    await press(server, server.mod, card, "Cancel poll", "Cancel for everyone")
    assert len(posts(server, "Rude?")) == 2
    await database.close()
    async with backups.at(tmp_path / "good.bak") as backup:
        await restoring.restore(backup, database.path, tmp_path / "serum.erasures")
    await server.restart()
    await wait(server, minutes=1)
    assert not posts(server, "Rude?")


async def test_a_poll_cancelled_before_it_opens_is_never_seen(server):
    await server.run(server.mod, "ask", question="Layoffs?", opens="1h")
    card = await manage(server, server.mod, "layoffs")
    assert "Cancelled" in text(
        await press(server, server.mod, card, "Cancel poll", "Cancel for everyone")
    )
    await wait(server, days=2)
    assert not posts(server)
    assert "Layoffs" not in text(await server.run(server.member("Ada"), "result", poll="#1"))


async def test_wording_can_be_fixed_only_before_the_first_answer(server):
    ada = server.member("Ada")
    poll = await server.ask("Tee?")
    old_form = await server.press(ada, poll, "Answer")
    card = await manage(server, server.mod, "tee")
    await submit(server, server.mod, card, "Fix wording", question="Drink?", options="Tea\nCoffee")
    assert "Drink?" in text(server.fresh(poll))
    assert list(buttons(server.fresh(poll)))[:2] == ["Tea", "Coffee"]
    assert "reworded" in text(await server.fill(ada, old_form, 0, 50))

    await server.answer(ada, poll, 0, 50)
    assert "already answered" in text(
        await submit(server, server.mod, card, "Fix wording", question="X?")
    )
    assert "Fix wording" not in buttons(await manage(server, server.mod, "drink"))


async def test_the_true_answer_follows_its_option_through_a_rewording(server):
    await server.ask("Capital?", options="Sydney | Canbera")
    await server.run(server.mod, "resolve", question="#1", outcome="Canbera")
    card = await manage(server, server.mod, "capital")
    for options in ("Sydney\nCanberra", "Canberra\nPerth\nSydney"):
        assert "Reworded" in text(
            await submit(server, server.mod, card, "Fix wording", options=options)
        )
    assert "cannot tell" in text(
        await submit(server, server.mod, card, "Fix wording", options="A\nB\nC")
    )
    assert "True answer: Canberra" in text(await server.close())
