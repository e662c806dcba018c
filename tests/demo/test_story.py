"""The demo's server, driven as its visitor drives it."""

import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from bot.demo import crowd
from bot.demo.guide import Guide
from bot.demo.server import CHICAGO, demo_server
from bot.demo.simulator import running_bot
from bot.domain.deliveries import Purpose
from bot.store import outbox
from scoring import score_poll
from tests.chat.community.steps import select
from tests.chat.server import buttons, text, walk

PLAYERS = [crowd.Player(n, "", skill) for n, skill in enumerate(np.linspace(0, 1, 40))]


async def press(member, message, label):
    return await member.click(message, custom_id=buttons(message)[label])


async def test_chicago_is_overturned_even_if_both_viewers_work_against_it():
    async with demo_server("UTC") as demo:
        for viewer in (demo.visitor, demo.friend):
            form = await viewer.slash(demo.channel, "answer")
            saved = await viewer.submit_modal(form, {"choice": "0", "expected": "10"})
            assert str(CHICAGO) in text(saved)
        await demo.visitor.slash(demo.channel, "close")
        result = text(demo.channel.last_message)
    assert "**Truth Serum answer: No**" in result
    assert "Most people said Yes" in result
    assert "42 answers" in result


async def test_simulated_members_join_whatever_the_visitor_opens():
    async with demo_server("Europe/Berlin") as demo:
        visitor, channel = demo.visitor, demo.channel

        async def latest():
            await demo.catch_up()
            return channel.last_message

        await demo.catch_up()
        assert abs(demo.env.now() - datetime.now(UTC)) < timedelta(minutes=1)
        assert "Europe/Berlin" in text(await visitor.slash(channel, "settings"))

        await visitor.slash(channel, "ask", question="Which?", options="a|b|c|d|e|f|g|h|i|j")
        assert "40 answers" in text(await latest())
        await visitor.slash(channel, "forecast", question="When?", options="now|later|never")
        assert "40 forecasters" in text(await latest())
        await visitor.slash(channel, "ask", question="Alone?", practice=True)
        assert "**24 answers" in text(await latest())
        moderators = demo.env.guild.roles["Moderators"]
        await visitor.slash(channel, "ask", question="Staff only?", role=moderators)
        assert "**40" not in text(await latest())
        assert "Staff only?" in text(channel.last_message)

        table = ("deck.csv", b"question,answer\nIs ice cold?,Yes\nIs fire cold?,No\n")
        preview = await visitor.slash(channel, "deck", file=table)
        await visitor.submit_modal(
            await press(visitor, preview.response, "Start as a quiz"),
            {"duration": "1h", "marked": "0"},
        )
        assert "40 finished" in text(await latest())

        preview = await visitor.slash(channel, "deck", file=table)
        form = await press(visitor, preview.response, "Post on a schedule")
        fields = re.findall(r"'custom_id': '(\w+)'", str(form.modal["components"]))
        await visitor.submit_modal(form, dict(zip(fields, ["daily 9am", "2 days"], strict=True)))
        await demo.env.advance_time(25 * 3600)  # The longest that a day can be.
        await demo.catch_up()
        asked = [text(m) for m in channel.history() if "### Is ice cold?" in text(m)]
        assert "40 answers" in asked[-1]
        demo.env.raise_errors()


async def test_the_bot_hears_the_demo_s_language():
    async with running_bot(datetime.now(UTC), "de") as (env, _):
        heard = []
        env.backend.subscribers.append(lambda _, payload: heard.append(payload.get("locale")))
        guild = env.create_guild("Demo")
        await guild.add_member(env.create_user("Ada")).slash(guild.create_text_channel("a"), "help")
    assert "de" in heard


async def test_the_first_screen_has_the_turnout_and_the_language_s_yes_and_no():
    async with demo_server("UTC", "de") as demo:
        forecast, poll = map(text, demo.channel.history())
    assert "40 Antworten" in poll
    assert "Nein" in forecast
    assert "Yes" not in forecast


@pytest.mark.parametrize("seed", range(5))
def test_a_misled_crowd_is_overturned_whatever_is_added(seed):
    rng = np.random.default_rng(seed)
    answers = crowd.misled_answers(PLAYERS, 1, rng)
    for _ in range(40):
        yes = rng.choice([0, 1, rng.random()], 2)
        score = score_poll(
            [*(a.choice for a in answers), *rng.integers(2, size=2)],
            [*(a.shares for a in answers), *np.column_stack([yes, 1 - yes])],
        )
        assert (score.majority, score.verdict) == ((0,), (1,))


@pytest.mark.parametrize("truth", range(4))
def test_members_know_something_of_a_deck_s_true_answer(truth):
    answers = crowd.poll_answers(PLAYERS * 10, 4, truth, np.random.default_rng(0), misleading=False)
    score = score_poll([a.choice for a in answers], [a.shares for a in answers])
    assert score.majority == score.surprisingly_popular == (truth,)


def test_simulated_forecasts_are_calibrated():
    rng = np.random.default_rng(0)
    outcomes = rng.integers(3, size=3_000)
    said = np.array(
        [crowd.forecasts(PLAYERS[-1:], 3, o, [0.5], rng)[0][0].shares for o in outcomes]
    )
    happened = np.eye(3)[outcomes]
    for band in (said < 0.2, (said > 0.3) & (said < 0.6), said > 0.7):
        assert happened[band].mean() == pytest.approx(said[band].mean(), abs=0.04)


@pytest.fixture
def midweek(monkeypatch):
    """So that neither the deck's own hour nor a Monday comes during the test."""
    offset = datetime(2027, 1, 6, 12, tzinfo=UTC) - datetime.now(UTC)
    clock = SimpleNamespace(now=lambda zone: datetime.now(zone) + offset)
    monkeypatch.setattr("bot.demo.server.datetime", clock)


@pytest.mark.parametrize("skips_the_form", [False, True])
async def test_the_daily_question_runs_from_the_welcome_to_the_recap(skips_the_form, midweek):
    async with demo_server("UTC") as demo:
        visitor, channel, guide = demo.visitor, demo.channel, Guide(demo)
        await guide.choose("0")
        if skips_the_form:
            await guide.choose("skip")
        else:
            form = await press(visitor, channel.last_message, "Start a daily question")
            typed = {"deck": "words", "when": "daily 9am", "zone": "Lima", "channel": [channel]}
            await visitor.submit_modal(form, typed)
            await guide.follow()
        for _ in range(2):
            poll = next(m for m in channel.history()[::-1] if "Suggest a question" in buttons(m))
            form = await press(visitor, poll, "Answer")
            receipt = await visitor.submit_modal(form, {"choice": "0", "expected": expected(form)})
            await guide.follow()
        assert "Last time:" in text(receipt)
        await guide.choose("skip")
        assert "of 2**" in text(channel.last_message)
        assert "**Leaders**" in text(channel.last_message)


async def test_a_forecast_runs_from_the_communitys_figure_to_its_outcome(monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.pacer.BURST", 0)  # As after a dozen messages.
    async with demo_server("UTC") as demo:
        visitor, channel, guide = demo.visitor, demo.channel, Guide(demo)
        await guide.choose("1")
        form = await press(visitor, channel.last_message, "Forecast")
        await visitor.submit_modal(form, {"share0": "35"})
        # An edit falls due as the scene skips time. Sent on the real clock, it would wait a year.
        forecast = await demo.featured()
        await demo.env.advance_time(10)
        async with demo.ctx.database.write() as tx:
            await outbox.owe(tx, Purpose.EDIT_QUESTION, forecast, demo.ctx.now())
        await guide.follow()
        assert "**You: Yes 35%** · Community" in text(await visitor.slash(channel, "me"))
        await guide.follow("/me")
        await guide.choose("skip")
        (_, question_id, *_) = form.modal["custom_id"].split(":")
        offer = await select(visitor, channel.last_message, "rule", question_id)
        await select(visitor, offer.response, f"resolve:{question_id}", "No")
        await guide.follow()
        assert guide.view().buttons[0].key == "/record"
        assert "41 resolved questions" in text(await visitor.slash(channel, "record"))
        demo.env.raise_errors()


def expected(form):
    field = next(c for c in walk(form.modal["components"]) if c.get("custom_id") == "expected")
    return field["options"][0]["value"]
