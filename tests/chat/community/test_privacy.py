"""/privacy: downloading, hiding and erasing."""

import sqlite3
from contextlib import closing

import pytest

from tests.chat.community import steps
from tests.chat.community.steps import board, download, erase, press, run_poll, traces, wait
from tests.chat.server import Server, text


async def forecast(server, question, *members):
    asked = (await server.run(server.mod, "forecast", question=question, duration="1d")).response
    for number, member in enumerate(members):
        await server.answer(member, asked, None, 20 + 15 * number)
    return asked


async def test_a_download_holds_ones_own_data_and_nobody_elses(server):
    member = server.member("m1")
    await run_poll(server, "=Mine?", by=member)
    await forecast(server, "Rain?", member, server.member("m2"))
    await steps.bar(server, member)
    own = await download(server, member)
    assert own["profile.csv"] == [
        {"user_id": str(member.id), "name": "m1", "hidden": "False", "barred": "True"}
    ]
    (answer,) = own["answers.csv"]
    assert (answer["answer"], answer["prediction"]) == ("No", "Yes: 60% | No: 40%")
    assert int(answer["points"]) > 0
    assert [row["probability"] for row in own["forecasts.csv"]] == ["0.2"]
    assert [row["question"] for row in own["asked.csv"]] == ["'=Mine?"]
    assert [row["questions"] for row in own["standings.csv"]] == ["1"]
    assert [row["action"] for row in own["moderation.csv"]] == [
        "A moderator barred m1 from the boards"
    ]


async def test_a_hidden_member_keeps_earning_and_can_come_back(server):
    await steps.go_live(server)
    member = server.member("m1")
    page = await press(server, member, (await server.run(member, "privacy")).response, "Hide me")
    await run_poll(server)
    assert "m1" not in await board(server)
    assert "m1" not in str(await steps.export(server))
    assert "hidden" in text(await server.run(member, "me"))
    await press(server, member, page, "Show me")
    assert "m1" in await board(server)
    assert await steps.rating(server, "m1") == await steps.rating(server, "m2") > 1000


async def test_erasing_asks_first(server):
    await run_poll(server)
    assert "Your data" in text(await erase(server, server.member("m1"), "Keep my data"))
    assert "answers.csv" in await download(server, server.member("m1"))


@pytest.mark.sqlite_only
async def test_after_an_erasure_no_byte_of_the_database_holds_the_id_or_the_name(server):
    zed = server.join("Zebulon Quax", roles=[server.guild.roles["Managers"]])
    crowd = [server.member(f"A member with a long name, {number}") for number in range(12)]
    _, quiz = await steps.start_quiz(server, 25)
    players = enumerate([zed, *crowd])
    await steps.all_play(server, quiz, {each: [(n % 2, 30 + n)] * 25 for n, each in players})
    await wait(server, hours=1)
    await forecast(server, "Rain?", zed, *crowd[:3])
    await server.run(zed, "resolve", question="rain", outcome="yes")
    await forecast(server, "Snow?", zed)
    await server.answer(zed, await server.ask("His own?", by=zed), 0, 50)
    await steps.bar(server, zed)
    with closing(sqlite3.connect(server.env.bot.ctx.database.path)) as connection:
        split = connection.execute("SELECT name FROM dbstat WHERE pagetype = 'internal'").fetchall()
    assert {("answers",), ("answers_by_user",), ("ledger",), ("ledger_by_user",)} <= set(split)
    assert traces(server, zed.id, zed.name) == {"integer", "name"}

    assert "Erased" in text(await erase(server, zed))
    assert traces(server, zed.id, zed.name) == set()
    await wait(server, days=2)
    await steps.void(server, "claim 25")
    await server.restart()
    assert traces(server, zed.id, zed.name) == set()
    assert traces(server, crowd[0].id, crowd[0].name) == {"integer", "name"}
    assert "An erased member resolved" in await steps.log(server)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("bot.store.upkeep.SCRUB_PATIENCE", 0.1)


@pytest.mark.sqlite_only
async def test_an_erasure_during_a_backup_succeeds_and_is_scrubbed_after_it(impatient, server):
    zed = server.join("Zebulon Quax")
    await server.answer(zed, await server.ask(), 0, 50)
    with closing(sqlite3.connect(server.env.bot.ctx.database.path)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM answers")
        reply = text(await erase(server, zed))
    assert "Erased" in reply
    assert "last traces" in reply
    await wait(server, minutes=6)
    assert traces(server, zed.id, zed.name) == set()


@pytest.mark.both_databases
async def test_results_and_other_members_ratings_stand(server):
    await steps.go_live(server)
    await run_poll(server, "Kept?")
    members = [server.member(f"m{number}") for number in range(1, 6)]
    await forecast(server, "Rain?", *members)
    await wait(server, days=1)
    await server.run(server.mod, "resolve", question="rain", outcome="yes")
    still_open = await server.ask("Open?")
    await server.crowd(still_open, (2, 0, 50))

    async def public_record():
        exported = await steps.export(server)
        places = [(row["board"], row["member"]) for row in exported["standings.csv"]]
        ratings = [await steps.rating(server, "m3", board=each) for each in ("polls", "forecasts")]
        return exported["results.csv"], places, ratings

    results, places, ratings = await public_record()
    assert ("polls", "m2") in places
    expected = results, [place for place in places if "m2" not in place], ratings
    await erase(server, members[1])
    assert await public_record() == expected
    assert not await download(server, members[1])
    await wait(server, seconds=10)
    assert "1 answer" in text(server.fresh(still_open))

    for outcome in ("no", "undo", "yes"):
        await server.run(server.mod, "resolve", question="rain", outcome=outcome)
    assert await public_record() == expected


@pytest.mark.sqlite_only
async def test_an_erased_members_answer_loses_its_time(server):
    poll = await server.ask()
    await wait(server, hours=1)
    await server.crowd(poll, (3, 0, 50))
    await server.close()
    await erase(server, server.member("m1"))
    with closing(sqlite3.connect(server.env.bot.ctx.database.path)) as connection:
        query = "SELECT user_id < 0, at = opens_at FROM answers, questions ORDER BY user_id"
        assert connection.execute(query).fetchall() == [(1, 1), (0, 0), (0, 0)]


async def test_an_erased_member_can_start_afresh(server):
    await run_poll(server)
    await erase(server, server.member("m1"))
    await run_poll(server)
    own = await download(server, server.member("m1"))
    assert [row["poll"] for row in own["answers.csv"]] == ["2"]
    assert [row["questions"] for row in own["standings.csv"]] == ["1"]


@pytest.mark.parametrize(
    ("button", "kept"), [("Erase in this server", True), ("Erase in every server", False)]
)
async def test_an_erasure_reaches_one_server_or_all(server, button, kept):
    other, here = Server(server.env, server.database_url, "Other"), server.member("Ada")
    there = other.guild.add_member(here.user)
    await server.answer(here, await server.ask(), 0, 50)
    await other.answer(there, await other.ask(), 0, 50)
    await erase(server, here, button)
    assert "answers.csv" not in await download(server, here)
    assert ("answers.csv" in await download(other, there)) is kept
