"""Running ratings, the board's steps, and the expert panel."""

import re

import pytest

from tests.chat.community import steps
from tests.chat.community.steps import leaders
from tests.chat.server import buttons, pictures, text


async def play(server, *camps):
    await server.crowd(await server.ask(), *camps)
    return await server.close()


async def board_and_own(server, name):
    shown = await server.run(server.member(name), "leaderboard")
    (own,) = shown.followups
    assert own.ephemeral
    assert not shown.ephemeral
    return text(shown.response), text(own)


def rating_in(own):
    return int(re.search(r"Your rating: \*\*(\d+)\*\*", own)[1])


@pytest.mark.painted
async def test_own_ratings_move_with_each_poll_and_the_board_at_steps(server):
    boards, owns = [], []
    for camps in [((1, 0, 90), (3, 1, 30))] * 3 + [((3, 1, 30), (1, 0, 90))] * 12:
        await play(server, *camps)
        board, own = await board_and_own(server, "m4")
        boards.append(board)
        owns.append(own)
    assert len({1000, *map(rating_in, owns[:3])}) == 4
    assert "No leaders yet.\n-# 4 members have played" in boards[0]
    assert "next moves after 2 more polls" in boards[0]
    assert "Keep playing to get a place" in owns[0]
    assert all("\n🥇 m4\n🥈 m3\n🥉 m2\n-#" in board for board in boards[2:14])
    assert "You were **#1** when the leaderboard last moved" in owns[13]
    assert "\n🥇 m3\n🥈 m2\n🥉 m1\n-#" in boards[14]

    me = await server.run(server.member("m4"), "me")
    assert me.ephemeral
    assert rating_in(text(me)) == rating_in(owns[-1])
    assert len(re.findall(r"You said Yes · \d+ points", text(me))) == 5
    assert pictures(me.response)


async def test_a_large_board_has_pages_and_its_polls_an_expert_panel(server):
    camps = (20, 0, 90), (16, 1, 60)
    first = await play(server, *camps)
    for _ in range(4):
        latest = await play(server, *camps)
    unanimous = await play(server, (36, 0, 90))
    m1 = server.member("m1")
    assert re.search(
        r"Expert panel \(the \d+ best-rated who answered\):\*\* No",
        text(await server.press(m1, latest, "Details")),
    )
    for result in first, await play(server, (2, 0, 90), (2, 1, 60)):
        assert "Expert panel" not in text(await server.press(m1, result, "Details"))

    page = (await server.press(m1, unanimous, "Leaderboard")).response
    assert "You were **#36** when" in text(page)
    assert leaders(page) == [f"m{number}" for number in range(36, 26, -1)]
    await server.press(m1, page, "Next")
    assert leaders(server.fresh(page)) == ["m26", "m25"]
    assert list(buttons(server.fresh(page))) == ["Previous"]

    public = (await server.run(m1, "leaderboard")).response
    assert "`12` **m25**" in text(await server.press(server.member("m25"), public, "My place"))


async def test_a_quiz_is_one_step_on_its_own_seasons_board_and_gives_its_uploader_nothing(server):
    _, quiz = await steps.start_quiz(server, 5)
    await steps.play(server, server.mod, quiz, [(1, 50)] * 5)
    for name, answers in {"m1": "11011", "m2": "11100", "m3": "00000", "m4": "00100"}.items():
        await steps.play(server, server.member(name), quiz, [(int(a), 50) for a in answers])
    await steps.wait(server, hours=1)
    summary = server.public()[-1]
    assert await steps.board(server) == ["m1", "m2", "m4"]
    assert "**1000** from 0 polls" in text(await server.run(server.mod, "me"))

    await steps.new_season(server)
    shown = (await server.press(server.member("m2"), summary, "Leaderboard")).response
    assert leaders(shown) == ["m1", "m2", "m4"]
    assert "Season 1\n" in text(shown)
    assert "This season is over" in text(shown)
    assert "You finished **#2** of 4." in text(shown)


async def test_only_the_main_board_of_an_ended_season_is_called_final(server):
    await steps.go_live(server)
    await steps.run_poll(server, topic="space")
    await steps.new_season(server)
    for options, is_final in ({}, True), ({"topic": "space"}, False):
        shown = await server.run(server.member("m1"), "leaderboard", season="1", **options)
        assert "This season is over" in text(shown.response)
        assert ("standings are final" in text(shown.response)) == is_final
        assert ("You finished" in text(shown.followups[0])) == is_final
