"""Who may change a forecast's outcome, and what a change may give away."""

import pytest

from bot.store import questions, results
from tests.chat.community import steps
from tests.chat.server import refusal, text


async def closed_forecast(server, chances=(10, 60, 90)):
    forecast = await server.forecast(by=server.member("author"))
    for number, chance in enumerate(chances):
        await server.answer(server.member(f"m{number}"), forecast, None, chance)
    await server.skip(3_600)
    return forecast


async def test_a_correction_never_moves_the_board_by_that_question_alone(server):
    forecasts = [await closed_forecast(server, (45, 50, 55)) for _ in range(3)]
    forecasts.append(await closed_forecast(server))
    for forecast in forecasts:
        await server.resolve(forecast, "Yes")
    published = await steps.board(server, board="forecasts")
    assert published == ["m2", "m1", "m0"]
    for outcome in "undo", "No":
        for forecast in forecasts:
            await server.resolve(forecast, outcome)
            assert await steps.board(server, board="forecasts") == published
    assert await steps.rating(server, "m2", board="forecasts") < 0

    for _ in range(4):
        await server.resolve(await closed_forecast(server, (49, 50, 51)), "Yes")
    assert (await steps.board(server, board="forecasts"))[-1] == "m2"


@pytest.mark.parametrize(("outcome", "reason"), [("Yes", "already"), ("No", "Only a moderator")])
async def test_an_author_cannot_rule_again_after_a_moderator(server, outcome, reason):
    forecast = await closed_forecast(server)
    await server.resolve(forecast, "Yes")
    assert reason in refusal(await server.resolve(forecast, outcome, by=server.member("author")))


async def test_an_author_can_correct_their_own_ruling(server):
    forecast, author = await closed_forecast(server), server.member("author")
    await server.resolve(forecast, "Yes", by=author)
    assert "recorded: **No**" in text(await server.resolve(forecast, "No", by=author))


async def test_erasing_and_reopening_does_not_count_a_member_twice(server):
    forecast, twice = await server.forecast(), server.member("twice")
    await server.answer(server.member("other"), forecast, None, 37)
    await server.answer(twice, forecast, None, 2)
    await server.close()
    await steps.erase(server, twice)
    await steps.press(server, server.mod, await steps.manage(server, server.mod, "rain"), "Reopen")
    await server.answer(twice, forecast, None, 98)
    result = await server.close()
    assert "2 forecasters" in text(result)
    assert "37%" not in text(result)


@pytest.mark.parametrize(("count", "shown"), [(3, False), (6, False), (7, True)])
async def test_quartiles_take_seven_forecasters(server, unblurred, count, shown):
    await closed_forecast(server, range(10, 10 + 10 * count, 10))
    async with server.env.bot.ctx.read() as tx:
        result = await results.get(tx, await questions.get(tx, 1))
    low, _, high = result.quartiles
    assert (low[-1] != high[-1]) is shown
