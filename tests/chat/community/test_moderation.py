"""Voiding a poll and barring a member."""

import random

import pytest

from scoring.boards import SHORT_STEP
from tests.chat.community import steps
from tests.chat.community.steps import board, run_poll
from tests.chat.server import Server, text

MEMBERS = [f"m{number}" for number in range(1, 8)]


def random_camps(rng):
    return [(1, rng.randrange(2), rng.randrange(10, 91)) for _ in MEMBERS]


async def totals(server):
    own = [await steps.download(server, server.member(name)) for name in MEMBERS]
    return {
        "own": [each["standings.csv"] for each in own],
        "methods": text(await server.run(server.mod, "leaderboard", board="methods")),
    }


@pytest.mark.both_databases
async def test_after_a_void_the_totals_are_those_of_a_server_that_never_had_the_poll(server):
    twin, rng = Server(server.env, server.database_url, "Twin"), random.Random(1)
    for number in range(SHORT_STEP + 1):
        camps, name = random_camps(rng), "Rigged?" if number == 1 else f"Fair {number}?"
        for each in [server] if number == 1 else [server, twin]:
            await run_poll(each, name, camps, topic="space")
            await each.run(each.mod, "resolve", question=name, outcome="no")
    assert await totals(server) != await totals(twin)
    await steps.void(server, "rigged")
    assert await totals(server) == await totals(twin)

    # The estimate draws on members' records, so the next poll shows that those were rebuilt too.
    camps, details = random_camps(rng), []
    for each in (server, twin):
        result = await run_poll(each, "Next?", camps)
        details.append(text(await steps.press(each, each.mod, result, "Details")))
    assert details[0] == details[1]


async def test_a_voided_poll_says_so_wherever_it_shows(server):
    result, member = await run_poll(server, "Rigged?"), server.member("m1")
    assert "Voided" in text(await steps.void(server, "rigged"))
    assert "Voided" in text(server.fresh(result))
    assert not server.fresh(result).attachments
    assert "Voided" in text(await server.run(member, "result", poll="#1"))
    assert "voided" in text(await server.run(member, "polls"))
    assert "voided" in text(await server.run(member, "me"))
    assert (await steps.download(server, member))["answers.csv"][0]["points"] == ""
    assert (await steps.export(server))["results.csv"] == []


async def test_a_voided_polls_words_leave_all_that_members_can_open(server):
    await steps.choose(
        server, "set_role:ping_role_id", server.guild.create_role("Fans", mentionable=True)
    )
    await run_poll(server, "Is Bob a fool?", options="A fool; No fool", topic="fools")
    assert len(steps.posts(server, "fool")) == 3
    await steps.void(server, "Bob")
    await server.skip(60)
    assert not steps.posts(server, "fool")
    for command in ("polls", "me", "result"):
        shown = (await server.run(server.member("m1"), command)).response
        assert "fool" not in text(shown) + str(steps.menus(shown))
    assert "Is Bob a fool?" in await steps.log(server)
    m1, poll = server.member("m1"), {"question": "#1"}
    assert not await m1.autocomplete(server.channel, "leaderboard", "topic", "")
    assert not await m1.autocomplete(server.channel, "resolve", "outcome", "", **poll)
    assert "was voided" in text(await server.run(m1, "resolve", outcome="?", **poll))


async def test_the_list_of_the_barred_says_when_it_is_cut(server, monkeypatch):
    monkeypatch.setattr("bot.chat.moderation.cards._BARRED_NAMED", 2)
    for name in ("ada", "ben", "cy"):
        page = await steps.bar(server, server.member(name))
    assert (text(page).count("<@"), "And 1 more" in text(page)) == (2, True)


async def test_a_void_changes_ratings_in_an_earlier_season_but_not_its_standings(server):
    await steps.go_live(server)
    await run_poll(server, "Fair?")
    fair = await steps.rating(server, "m1")
    await run_poll(server, "Rigged?", ((4, 0, 66), (3, 1, 90)))
    await steps.new_season(server)
    final = await board(server, season="1")
    assert await steps.rating(server, "m1", season="1") != fair
    await steps.void(server, "rigged")
    assert await steps.rating(server, "m1", season="1") == fair
    assert await board(server, season="1") == final


async def test_a_barred_member_is_on_no_board_until_let_back(server):
    await steps.go_live(server)
    troll = server.member("m1")
    await run_poll(server, topic="space")
    assert troll.mention in text(await steps.bar(server, troll))
    await run_poll(server, topic="space")
    privacy = (await server.run(troll, "privacy")).response
    assert "barred" in text(await steps.press(server, troll, privacy, "Hide me", "Show me"))
    assert await board(server) == await board(server, topic="space") == ["m3", "m2", "m7"]
    assert "barred" in text(await server.run(troll, "me"))
    await steps.bar(server, troll, barred=False)
    assert await board(server) == ["m3", "m2", "m1", "m7"]


async def test_a_member_can_be_barred_before_they_first_answer(server):
    await steps.go_live(server)
    await steps.bar(server, server.member("m1"))
    await run_poll(server)
    assert await board(server) == ["m3", "m2", "m7"]
