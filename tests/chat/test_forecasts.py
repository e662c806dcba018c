"""A forecast's life: hidden while open, then closed, resolved, corrected or voided."""

import re

import pytest

from tests.chat.community import steps
from tests.chat.server import buttons, form_values, pictures, refusal, text

pytestmark = pytest.mark.usefixtures("unblurred")

CAMPS = (1, None, 90), (1, None, 60), (1, None, 30)


async def scores(server, result):
    """What each of the three forecasters is told about their score, rating and record."""
    told = []
    for member in map(server.member, ("m1", "m2", "m3")):
        own = text(await server.press(member, result, "How did I do?"))
        board = text(await server.run(member, "leaderboard", board="forecasts"))
        score = re.search(r"against the others: (\S+?)\*", own)
        told.append((score and score[1], re.search("Your rating: .*", board)[0]))
    return told


async def test_probabilities_are_read_as_meant(server):
    ada, forecast = server.member("ada"), await server.forecast(duration="3 years")
    understood = {
        "70": "70%", "70%": "70%", "12,5%": "12.5%", "0.5%": "0.5%", "1 in 200": "0.5%",
        "1/200": "0.5%",
    }  # fmt: skip
    for typed, chance in understood.items():
        assert f"**Yes {chance} ·" in text(await server.answer(ada, forecast, None, typed))
    assert "70% or 0.7%" in refusal(await server.answer(ada, forecast, None, "0.7"))
    for typed in "150", "nan":
        assert typed in refusal(await server.answer(ada, forecast, None, typed)).splitlines()[0]
    assert form_values(await server.press(ada, forecast, "Forecast")) == {"share0": "0.5%"}


async def test_the_community_is_hidden_until_the_close(server):
    ada, forecast = server.member("ada"), await server.forecast()
    for camps in CAMPS[:2], CAMPS:
        await server.crowd(forecast, *camps)
        await server.env.advance_time(10)
        assert f"{len(camps)} forecasters" in text(server.fresh(forecast))
        assert form_values(await server.press(ada, forecast, "Forecast")) == {"share0": ""}
        asked = await server.run(ada, "result", poll="#1")
        assert not re.search(r"\d%", text(server.fresh(forecast)) + text(asked))
    assert "**A** · Yes: 60%" in text(await server.close())


async def test_the_crowd_figure_takes_each_members_latest_and_three_members(server):
    for others, figure in ([70], None), ([70, 80], "80%"):
        forecast = await server.forecast()
        await server.crowd(forecast, (1, None, 10), *((1, None, each) for each in others))
        await server.env.advance_time(60)
        await server.answer(server.member("m1"), forecast, None, 90)
        await server.resolve(forecast, "Yes")
        result = server.public()[-1]
        own = await server.press(server.member("m1"), result, "How did I do?")
        assert "You began at: Yes 10% · No 90%\nYou ended at: Yes 90%" in text(own)
        if figure:
            assert "about 70% at first, and 80% in the end" in text(result)
            assert "began at 70% and ended at 80%. Outcome: Yes" in pictures(result)[0]
        else:
            assert "%" not in text(result)
            assert not pictures(result)
            assert "70%" not in text(own) + pictures(own.response)[0]
            assert "takes 3 forecasters" in text(own)


async def test_a_lone_forecaster_gains_accuracy_but_no_score_against_others(server):
    ada, forecast = server.member("ada"), await server.forecast()
    await server.answer(ada, forecast, None, 80)
    await server.skip(1_800)
    await server.resolve(forecast, "Yes")
    record = text(await server.run(ada, "record"))
    assert "1 resolved question" in record
    assert "Brier score: 0.040" in record
    assert "community" not in record
    assert "from 0 forecasts" in text(await server.run(ada, "leaderboard", board="forecasts"))


@pytest.mark.painted
async def test_how_did_i_do_adds_ones_own_line_and_replays_it(server):
    forecast, m1 = await server.forecast(options="Sun; Rain; Snow"), server.member("m1")
    await server.crowd(forecast, (1, None, 10, 80, 10), (2, None, 40, 40, 20))
    await server.skip(1_800)
    await server.resolve(forecast, "rain")
    result = server.public()[-1]
    assert "**Outcome: Rain**" in text(result)
    assert "You" not in pictures(result)[0]

    own = await server.press(m1, result, "How did I do?")
    assert own.ephemeral
    assert "You began at 80%" in pictures(own.response)[0]
    # 100 ln(80 / 40), for half of the planned hour.
    assert "against the others: +35" in text(own)
    assert "stood for 50% of the planned time" in text(own)
    await server.press(m1, own.response, "Replay")
    assert server.fresh(own.response).attachments[0].filename.endswith(".gif")
    assert "did not forecast" in text(await server.press(server.mod, result, "How did I do?"))
    assert "has closed" in refusal(await server.run(m1, "answer", poll="#1"))


async def test_forecasts_after_the_outcome_was_known_do_not_count(server):
    forecast, m3, late = await server.forecast(), server.member("m3"), server.member("late")
    await server.crowd(forecast, *CAMPS)
    await server.skip(1_800)
    for member in m3, late:
        await server.answer(member, forecast, None, 99)
    await server.skip(600)
    assert "before the forecast opened" in refusal(
        await server.resolve(forecast, "Yes", known="2h ago")
    )
    refusal(await server.resolve(forecast, "Yes", known="tomorrow"))
    assert "do not count" in text(await server.resolve(forecast, "Yes", known="25m ago"))

    result = server.public()[-1]
    assert "about 60%." in text(result)
    assert "3 forecasters" in text(result)
    own = text(await server.press(m3, result, "How did I do?"))
    assert "You gave that **30%**" in own
    assert "stood for 25% of the planned time" in own
    assert "do not count" in text(await server.press(late, result, "How did I do?"))
    assert "resolved question" not in text(await server.run(late, "record"))


async def test_undoing_and_correcting_leave_the_scores_of_the_right_outcome(server):
    forecast = await server.forecast()
    await server.crowd(forecast, *CAMPS)
    await server.skip(3_600)
    unscored = await scores(server, server.public()[-1])
    assert unscored == [(None, "Your rating: **+0.0** from 0 forecasts.")] * 3
    assert "no outcome to undo" in refusal(await server.resolve(forecast, "undo"))

    await server.resolve(forecast, "Yes")
    wrong = server.public()[-1]
    await server.resolve(forecast, "undo")
    assert "Outcome" not in text(server.fresh(wrong))
    assert "taken back" in text(server.public()[-1])
    assert await scores(server, wrong) == unscored
    assert "resolved yet" in text(await server.run(server.member("m1"), "record"))

    # 100 ln(own chance of No / the geometric mean of the other two), and that over 30.
    as_if_first = [
        (score, f"Your rating: **{rating}** from 1 forecast.")
        for score, rating in (("−167", "−5.6"), ("+41", "+1.4"), ("+125", "+4.2"))
    ]
    await server.resolve(forecast, "No")
    result = server.public()[-1]
    assert await scores(server, result) == as_if_first
    for outcome in "Yes", "No":
        await server.resolve(forecast, outcome)
        assert f"**Outcome: {outcome}**" in text(server.fresh(result))
        assert f"The outcome is now **{outcome}**" in text(server.public()[-1])
    assert await scores(server, result) == as_if_first
    assert not [message for message in server.public() if "Outcome: Yes" in text(message)]


async def test_a_voided_forecast_counts_for_nothing(server):
    forecast, m1 = await server.forecast(), server.member("m1")
    await server.crowd(forecast, *CAMPS)
    await server.skip(600)
    await server.resolve(forecast, "Yes")
    result = server.public()[-1]
    await server.resolve(forecast, "void")
    assert "Voided" in text(server.fresh(result))
    assert "It is now void" in text(server.public()[-1])
    assert "from 0 forecasts" in text(await server.run(m1, "leaderboard", board="forecasts"))
    assert "resolved question" not in text(await server.run(m1, "record"))
    await server.resolve(forecast, "Yes")
    assert "from 1 forecast" in text(await server.run(m1, "leaderboard", board="forecasts"))


async def test_a_forecast_resolved_by_mistake_can_run_on(server):
    forecast, m1 = await server.forecast(), server.member("m1")
    await server.crowd(forecast, *CAMPS)
    await server.resolve(forecast, "Yes")
    result = server.public()[-1]
    undone = await server.resolve(forecast, "undo")
    await server.press(server.mod, undone.response, "Reopen forecasting")
    assert "%" not in text(server.fresh(result))
    assert "Saved" in text(await server.answer(m1, forecast, None, 40))
    await server.skip(3_600)
    assert "Yes: 40%" in text(server.public()[-1])
    await server.resolve(forecast, "No")
    assert not buttons((await server.resolve(forecast, "undo")).response)


async def test_an_author_who_resolves_earns_no_leaderboard_score(server):
    author, other = server.member("m1"), server.member("m2")
    forecast = await server.forecast(by=author)
    await server.crowd(forecast, *CAMPS)
    await server.skip(1_800)
    assert "author or a moderator" in refusal(await server.resolve(forecast, "Yes", by=other))
    await server.resolve(forecast, "Yes", by=author)
    result = server.public()[-1]
    assert "stays off your leaderboard" in text(await server.press(author, result, "How did I do?"))
    counted = [rating.split(" from ")[1] for _, rating in await scores(server, result)]
    assert counted == ["0 forecasts.", "1 forecast.", "1 forecast."]
    assert "1 resolved question" in text(await server.run(author, "record"))


@pytest.mark.parametrize(("first", "second"), [("No", "Yes"), ("Wahr", "Falsch")])
async def test_a_chart_names_yes_and_no_as_its_card_does(server, first, second):
    forecast = await server.forecast(options=f"{first}; {second}")
    await server.crowd(forecast, *CAMPS)
    await server.skip(1_800)
    await server.resolve(forecast, second)
    (alt,) = pictures(server.public()[-1])
    assert f"chance of {first} over time" in alt
    assert alt.endswith(f"Outcome: {second}")


async def test_an_author_has_no_score_to_shed_by_resolving(server):
    author = server.member("m1")
    forecast = await server.forecast(by=author)
    await server.crowd(forecast, *CAMPS)
    await server.skip(1_800)
    await server.resolve(forecast, "Yes")
    result = server.public()[-1]
    assert "You asked or resolved" in text(await server.press(author, result, "How did I do?"))
    counted = [rating.split(" from ")[1] for _, rating in await scores(server, result)]
    assert counted == ["0 forecasts.", "1 forecast.", "1 forecast."]


async def test_a_moderator_keeps_their_score_whoever_resolves(server):
    author = server.member("author")
    for played, (outcome, by) in enumerate([("No", author), ("No", None), ("Yes", None)], 1):
        forecast = await server.forecast(by=author)
        await server.answer(server.mod, forecast, None, 80)
        await server.crowd(forecast, (2, None, 40))
        await server.skip(3_600)
        await server.resolve(forecast, outcome, by=by)
        board = text(await server.run(server.mod, "leaderboard", board="forecasts"))
        # 100 ln(20 / 60) twice and then 100 ln(80 / 40), over 30.
        rating = ("−3.7", "−7.3", "−5.0")[played - 1]
        assert f"Your rating: **{rating}** from {played} forecast" in board


async def test_the_board_rewards_no_lucky_call_easy_question_or_last_minute_forecast(server):
    async def run(early, last_minute=()):
        forecast = await server.forecast()
        for chances, wait in (early, 3_590), (last_minute, 10):
            for name, chance in dict(chances).items():
                await server.answer(server.member(name), forecast, None, chance)
            await server.skip(wait)
        await server.resolve(forecast, "Yes")

    crowd = {"m1": 50, "m2": 50}
    for _ in range(10):
        await run(crowd | {"steady": 70}, {"sniper": 99})
    for _ in range(5):
        await run({"easy": 98, "m3": 98, "m4": 98})
    # One bold call, and four in the crowd to get placed.
    for chance in 99, 50, 50, 50, 50:
        await run(crowd | {"lucky": chance})

    names = ("steady", "lucky", "easy", "sniper")
    ratings = {name: await steps.rating(server, name, board="forecasts") for name in names}
    assert (await steps.board(server, board="forecasts"))[0] == "steady"
    assert ratings["steady"] > 4 * ratings["lucky"] > 0
    assert ratings["easy"] == 0
    assert ratings["sniper"] < 0.2


async def test_a_club_that_only_forecasts_gets_that_leaderboard_unasked(server):
    forecast = await server.forecast()
    await server.crowd(forecast, (2, None, 60), (2, None, 80))
    await server.resolve(forecast, "Yes")
    assert "Forecasting leaderboard" in text(await server.run(server.mod, "leaderboard"))
    asked = await server.run(server.mod, "leaderboard", board="polls")
    assert "Expertise leaderboard" in text(asked)
