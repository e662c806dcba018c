"""A moderator's first month, as the server's members see it."""

from zoneinfo import ZoneInfo

import pytest

from tests.chat.community import steps
from tests.chat.community.steps import WISE_MINORITY, board, posts, press, utc, wait, wait_until
from tests.chat.server import buttons, text

BERLIN = ZoneInfo("Europe/Berlin")  # Its clocks go forward on 29 March 2026.
DAYS = 28
EXPERTS = {"m1", "m2", "m3"}


async def play_days(server, days):
    """Each day at noon the regulars answer the deck's question, and by evening it has closed."""
    for _ in range(days):
        await wait(server, hours=12)
        await server.crowd(posts(server, "Answers are private")[-1], *WISE_MINORITY)
        await wait(server, hours=12)
        result = text(posts(server, "True answer")[-1])
        assert "Truth Serum answer: No" in result


async def set_up(server):
    fans = server.guild.create_role("Quiz fans", mentionable=True)
    for number in range(1, 8):
        server.member(f"m{number}")
    await wait_until(server, utc(2026, 3, 16))
    await steps.set_limits(server, zone="Berlin", limit="2", tenure="2d", reminder="1h")
    await steps.choose(server, "set_channels", server.channel)
    await steps.choose(server, "set_role:ping_role_id", fans)
    panel = await press(server, server.mod, await steps.panel(server), "Pin a board here")
    assert "✅" in text(panel)
    assert "Running" in text(await steps.schedule(server, DAYS, "daily 9am", "10h"))
    return fans


async def see_off_a_troll(server):
    troll = server.member("Troll")
    spam = await server.ask("@everyone free stuff?", by=troll)
    rigged = await server.ask("Is my number odd?", by=troll, duration="4d")
    assert "limit" in text(await server.run(troll, "ask", question="And another?"))
    assert "2 days" in text(await server.press(troll, rigged, "Answer"))
    card = await steps.manage(server, server.mod, "free stuff")
    await press(server, server.mod, card, "Cancel poll", "Cancel for everyone")
    assert not buttons(server.fresh(spam))
    assert "free stuff" not in text(await server.run(server.member("m1"), "polls"))

    await play_days(server, 3)
    before = await steps.download(server, server.member("m1"))
    await server.crowd(rigged, (5, 0, 95))
    await server.answer(troll, rigged, 1, 80)
    await server.run(troll, "close", poll="number odd")
    result = posts(server)[-1]
    assert (await steps.download(server, server.member("m1")))["standings.csv"] != before[
        "standings.csv"
    ]
    await steps.void(server, "number odd")
    await steps.bar(server, troll)
    assert "Voided" in text(server.fresh(result))
    assert (await steps.download(server, server.member("m1")))["standings.csv"] == before[
        "standings.csv"
    ]
    assert "barred" in text(await server.run(troll, "me"))


@pytest.mark.sqlite_only
async def test_a_moderators_first_month(server):
    fans = await set_up(server)
    (pinned,) = server.channel.pinned_messages()
    await play_days(server, 2)
    assert "No leaders yet" in text(server.fresh(pinned))
    await play_days(server, 5)
    assert set(steps.leaders(server.fresh(pinned))) == EXPERTS

    await see_off_a_troll(server)
    await steps.downtime(server, hours=5)
    await wait_until(server, utc(2026, 3, 26, 10))
    leaver = server.member("Zebulon Quax")
    await wait_until(server, utc(2026, 3, 27))  # Nobody came that day.
    await play_days(server, 5)

    await wait(server, hours=11)
    await server.answer(leaver, posts(server, "Answers are private")[-1], 0, 90)
    await server.crowd(posts(server, "Answers are private")[-1], *WISE_MINORITY)
    await wait(server, hours=13)
    standings, result = (
        await board(server),
        text(await server.run(leaver, "result", poll="claim 17")),
    )
    await steps.erase(server, leaver)
    assert steps.traces(server, leaver.id, leaver.name) == set()
    assert await board(server) == standings
    assert text(await server.run(leaver, "result", poll="claim 17")) == result

    await steps.new_season(server, "April")
    assert set(steps.leaders(posts(server, "Season 1 is over")[0])) == EXPERTS
    await play_days(server, 11)
    await wait(server, days=2)
    assert "April" in text(server.fresh(pinned))
    assert await board(server, season="1") == standings

    asked = [m for m in posts(server, "Answers are private") if "Is claim" in text(m)]
    assert {f"{m.created_at.astimezone(BERLIN):%H:%M}" for m in asked} == {"09:00"}
    assert [m.created_at.hour for m in asked] == [8] * 13 + [7] * 15
    assert all(f"claim {number} " in text(m) for number, m in enumerate(asked, 1))
    assert len(posts(server, "⏰")) == DAYS
    assert len(posts(server, "Too few answers")) == 1
    assert len(posts(server, "The deck")) == 2
    assert steps.pings(server) == [[fans.id]] * (DAYS + 2)  # The troll asked two.

    exported = await steps.export(server)
    assert len(exported["results.csv"]) == 2 * DAYS
    assert {(row["season"], row["member"]) for row in exported["standings.csv"]} == {
        (season, name) for season in ("Season 1", "April") for name in EXPERTS
    }
    methods = text(await server.run(server.mod, "leaderboard", board="methods"))
    assert f"Truth Serum: right on **{DAYS - 1}** of {DAYS - 1}" in methods
    log = await steps.log(server)
    assert all(deed in log for deed in ("cancelled", "voided", "barred", "season 2", "exported"))
