"""Voiding a poll and barring a member."""

import random

import pytest

from scoring.boards import SHORT_STEP
from tests.chat.community import steps
from tests.chat.community.steps import board, run_poll
from tests.chat.server import Server, refusal, text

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
    assert "Nothing matches" in text(await server.run(m1, "polls", search="Bob"))
    assert "voided" in text(await server.run(m1, "polls", search="#1"))


async def test_a_rewording_reaches_the_ping_and_the_reminder(server):
    fans = server.guild.create_role("Fans", mentionable=True)
    await steps.choose(server, "set_role:ping_role_id", fans)
    await steps.set_limits(server, reminder="1h")
    await server.ask("Is Bob rude?", duration="4h")
    await steps.wait(server, hours=3, minutes=5)
    assert len(steps.posts(server, "rude")) == 3
    card = await steps.manage(server, server.mod, "Bob")
    await steps.submit(server, server.mod, card, "Fix wording", question="Is Bob kind?")
    await server.skip(60)
    assert not steps.posts(server, "rude")
    assert len(steps.posts(server, "kind")) == 3


async def test_a_reopened_forecasts_words_leave_the_channel_when_it_is_cancelled(server):
    forecast = await server.forecast("Will Bob fail?", duration="1w")
    await server.crowd(forecast, (3, None, 60))
    await server.close()
    for labels in ["Reopen"], ["Cancel for everyone"] * 2:
        await steps.press(
            server, server.mod, await steps.manage(server, server.mod, "Bob"), *labels
        )
        await server.skip(60)
    assert not steps.posts(server, "Bob")


async def test_an_open_poll_is_refused_a_void_before_it_is_confirmed(server):
    await server.ask("Rigged?")
    asked = await server.run(server.mod, "resolve", question="#1", outcome="void")
    assert "Only a closed poll" in refusal(asked)


@pytest.mark.both_databases
async def test_a_quiz_is_listed_and_marked_by_the_questions_that_stand(server):
    _, quiz = await steps.start_quiz(server, 3)
    await steps.all_play(server, quiz, {server.member(name): [(1, 40)] * 3 for name in MEMBERS})
    await steps.wait(server, hours=1)
    await steps.void(server, "claim 1")
    listed = text(await server.run(server.member("m1"), "polls"))
    assert "claim 2" in listed
    assert "claim 3" not in listed

    for words in ("claim 2", "claim 3"):
        await steps.void(server, words)
    own = await server.press(server.member("m1"), server.public()[-1], "My results")
    assert "questions were voided" in text(own)


@pytest.mark.both_databases
@pytest.mark.parametrize("slip", ["Yes", "undo"])
async def test_an_explanation_comes_back_with_the_answer_that_it_explains(server, slip):
    await steps.schedule(server, 1)
    await steps.wait(server, hours=10)
    await server.crowd(steps.posts(server, "claim 1")[0], *steps.WISE_MINORITY)
    await steps.wait(server, hours=8)
    for outcome in (slip, "undo", "Yes", "No", slip, "No"):
        await server.run(server.mod, "resolve", question="#1", outcome=outcome)
        await server.skip(60)
        assert bool(steps.posts(server, "Because of reason 1.")) is (outcome == "No")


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
