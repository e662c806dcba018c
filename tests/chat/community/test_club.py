"""A forecasting club: keeping up in /me, being reminded, and learning nobody's number."""

import re
from functools import partial

import pytest

from bot.store import answers
from tests.chat.community import steps
from tests.chat.community.steps import menus, pick, posts, press, select, wait
from tests.chat.server import buttons, form_values, refusal, text

CLUB = (1, None, 60), (1, None, 68), (1, None, 74), (1, None, 90)


def _next_of(copies, chances):
    return next(copies)


async def me(server, name):
    return (await server.run(server.member(name), "me")).response


async def test_me_lists_open_forecasts_to_update_and_what_is_yet_to_answer(server):
    ada = server.member("ada")
    for number in range(13):
        forecast = await server.forecast(f"Ship {number}?", duration=f"{number + 1}d")
        await server.answer(ada, forecast, None, 20 + number)
    await server.forecast("Snow?")
    page = await me(server, "ada")
    assert re.findall(r"You: Yes (\d+)%", text(page)) == [str(20 + n) for n in range(12)]
    assert "Snow?" in text(page).split("Yet to answer")[1]
    assert "poll" not in text(page)

    opened = await select(ada, page, "answer", "3")
    assert form_values(opened) == {"share0": "22"}
    await server.fill(ada, opened, None, 55)
    page = await me(server, "ada")
    assert "Ship 2?\n-# **You: Yes 55%" in text(page)
    opened = await select(ada, page, "first_answer", "14")
    assert form_values(opened) == {"share0": ""}
    assert "Ship 12?" in text(await press(server, ada, page, "Next"))


@pytest.mark.both_databases
async def test_the_groups_figure_is_for_those_who_have_forecast(server, unblurred):
    forecast, late = await server.forecast(duration="1w"), server.member("late")
    await server.crowd(forecast, *CLUB)
    assert "Community," not in text(await me(server, "m1"))
    await wait(server, minutes=61)
    assert re.search(r"Community, \S+: Yes 70%", text(await me(server, "m1")))
    assert "%" not in text(await me(server, "late")) + text(server.fresh(forecast))

    await server.answer(late, forecast, None, 1)
    assert "Community," not in text(await me(server, "late"))
    for _ in range(3):  # Two friends cannot move it.
        await server.answer(late, forecast, None, 1)
        await server.answer(server.member("m4"), forecast, None, 1)
        await wait(server, days=1)
        assert re.search(r"Community, \S+: Yes 70%", text(await me(server, "late")))


async def test_no_command_tells_a_forecast_from_another_with_the_same_copy(server, monkeypatch):
    """An author and a friend try everything, on twins that differ only in the others' numbers."""
    author, friend, seen = server.member("author"), server.member("friend"), []
    for chances in (64, 5, 37), (45, 12, 55):
        copies = iter([(0.5, 0.5), (0.4, 0.6), (0.55, 0.45), (0.08, 0.92), (0.45, 0.55)])
        monkeypatch.setattr("bot.store.answers.blurred", partial(_next_of, copies))
        forecast = await server.forecast(by=author, duration="1d")
        for member, chance in zip(
            (author, friend, *map(server.member, "abc")), (50, 50, *chances), strict=True
        ):
            await server.answer(member, forecast, None, chance)
            await wait(server, hours=2)
        shown = re.findall(r"Yes \d+%", text(await me(server, "author")))
        for outcome, known in ("Yes", "5h ago"), ("No", "3h ago"), ("Yes", "1h ago"):
            await server.resolve(forecast, outcome, by=author, known=known)
            result = (await server.run(friend, "result", poll=server.number(forecast))).response
            own = (await server.press(friend, result, "How did I do?")).response
            record = (await server.run(friend, "record")).response
            board = (await server.run(friend, "leaderboard", board="forecasts")).followups[0]
            cards = result, own, record, await press(server, friend, record, "Details"), board
            shown += [re.sub(r"<t:\d+|#\d+", "", text(card)) for card in cards]
            shown += [row["chance"] for row in (await steps.export(server))["results.csv"]]
        await server.resolve(forecast, "void")
        seen.append(shown)
    assert seen[0] == seen[1]
    assert len(set(re.findall(r"against the others: (\S+)", str(seen[0])))) > 1


async def test_a_club_of_four_has_a_board_in_the_order_of_merit(server):
    for _ in range(4):
        forecast = await server.forecast()
        await server.crowd(forecast, *CLUB)
        await server.skip(3_600)
        await server.resolve(forecast, "Yes")
    assert await steps.board(server, board="forecasts") == ["m4", "m3", "m2"]


@pytest.mark.both_databases
async def test_a_channel_is_reminded_of_all_its_outcomes_at_growing_intervals(server):
    ada = server.member("ada")
    await server.resolve(await server.forecast("Settled?", by=ada), "Yes")
    waiting = [await server.forecast(each, by=ada) for each in ("Rain?", "Snow?")]
    await steps.erase(server, ada)  # Like a deck's, these now have no author.
    await wait(server, hours=1)
    days = []
    for day in range(1, 17):
        await wait(server, days=1)
        days += [day] * (len(posts(server, "await their outcomes")) - len(days))
    assert days == [1, 3, 7, 15]
    reminder = posts(server, "await their outcomes")[-1]
    assert "Settled?" not in text(reminder)
    assert not ada.user.dm_channel.history()

    assert "author or a moderator" in refusal(await select(ada, reminder, "rule", "2"))
    offer = await pick(server, server.mod, reminder, "rule", "2")
    assert "recorded: **No**" in text(await pick(server, server.mod, offer, *menus(offer), "No"))
    await server.resolve(waiting[1], "void")
    await server.skip(60 * 86_400)
    assert len(posts(server, "⏳")) == 4
    await server.resolve(waiting[0], "undo")
    await wait(server, days=1)
    assert posts(server, "1 forecast awaits its outcome")


async def test_a_poll_found_in_the_list_offers_to_record_its_true_answer(server):
    await steps.run_poll(server, "Lost?")
    found = {}
    for member in server.member("m1"), server.mod:
        listing = (await server.run(member, "polls")).response
        found[member] = await pick(server, member, listing, "manage", "1")
    assert "Record the true answer" not in buttons(found[server.member("m1")])
    offer = await press(server, server.mod, found[server.mod], "Record the true answer")
    await pick(server, server.mod, offer, *menus(offer), "No")
    assert "right on **1 of 1**" in text(await me(server, "m1"))


async def test_no_card_outlives_what_it_says(server):
    forecast = await server.forecast()
    await server.crowd(forecast, *CLUB)
    await server.resolve(forecast, "Yes")
    undone = await server.resolve(forecast, "undo")
    await server.press(server.mod, undone.response, "Reopen forecasting")
    await wait(server, hours=2)
    assert not posts(server, "Still open") + posts(server, "you can update")


@pytest.mark.parametrize("reopens", [False, True])
async def test_a_forecast_stays_in_the_season_of_its_first_ruling(server, reopens):
    author = server.member("author")
    forecast = await server.forecast(by=author, duration="1d")
    await server.crowd(forecast, *CLUB)
    await wait(server, hours=12)
    await server.resolve(forecast, "Yes", by=author)
    await steps.new_season(server)
    undone = await server.resolve(forecast, "undo", by=author)
    if reopens:
        await server.press(author, undone.response, "Reopen forecasting")
        await wait(server, days=1)
    await server.resolve(forecast, "No", by=author)
    for season, counted in ("1", "from 1 forecast"), ("2", "from 0 forecasts"):
        shown = await server.run(
            server.member("m1"), "leaderboard", board="forecasts", season=season
        )
        assert counted in text(shown)


@pytest.mark.both_databases
async def test_repeating_a_forecast_gives_no_second_copy_to_average(server):
    forecast, ada = await server.forecast(), server.member("ada")
    for chance in 64, 64, 30, 64:
        await server.answer(ada, forecast, None, chance)
    async with server.env.bot.ctx.read() as tx:
        first, again, other, back = (update.blurred for update in await answers.updates(tx, 1))
    assert first == again == back != other
