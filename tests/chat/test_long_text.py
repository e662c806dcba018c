"""The longest text that is accepted fits every message, form and menu, uncut.

simcord counts characters. Discord may count an emoji as two, so these checks do.
"""

import pytest

from bot.chat.ui.escape import escape
from bot.chat.ui.layout import Card
from bot.chat.ui.rendering import MAX_TEXT, render
from bot.domain import limits
from bot.domain.parsing.text import length
from bot.wording import ENGLISH
from tests.chat.server import buttons, components_of, form_values, text, walk


def check_form(opened):
    for part in walk(opened.modal["components"]):
        assert length(part.get("label") or "") <= 45
        assert length(part.get("description") or "") <= 100
        assert length(part.get("value") or "") <= part.get("max_length", 0)
        assert all(length(option["label"]) <= 100 for option in part.get("options", ()))


def check(message):
    assert length(message.content or "") <= 2_000
    parts = list(walk(components_of(message)))
    assert sum(length(part.get("content", "")) for part in parts) <= MAX_TEXT
    assert all(length(each["label"]) <= 100 for part in parts for each in part.get("options", ()))
    assert " …" not in text(message)


def longest(filler, limit, ending=""):
    return filler * ((limit - len(ending)) // length(filler)) + ending


@pytest.mark.parametrize(("filler", "count"), [("*", 10), ("😀", 10), ("`ش", 3), ("_", 2)])
async def test_the_longest_poll_and_forecast_fit_everywhere(server, filler, count):
    question = longest(filler, limits.MAX_QUESTION_LENGTH)
    options = [longest(filler, limits.MAX_OPTION_LENGTH, str(n)) for n in range(count)]
    typed = {"options": "; ".join(options), "topic": longest(filler, limits.MAX_TOPIC_LENGTH)}
    typed["details"] = "d" * limits.MAX_DETAILS_LENGTH
    member, guess = server.member("m1"), "A: 33.333" if count > 3 else "33.333"
    poll = await server.ask(question, **typed)
    forecast = await server.forecast(question, **typed)

    for message, choice in (poll, 0), (forecast, None):
        check_form(await server.press(member, message, next(iter(buttons(message)))))
        await server.crowd(message, (3, choice, guess))
        opened = await server.press(member, message, next(iter(buttons(message))))
        check_form(opened)
        # The form's own starting text has to be readable too.
        filled = {name: value for name, value in form_values(opened).items() if value}
        receipt = await member.submit_modal(opened, filled)
        assert "33.3%" in text(receipt)
    await server.crowd(poll, (2, 0, guess), (2, 1, guess), (1, count - 1, guess))
    await server.answer(member, forecast, None, guess.replace("3", "1"))
    for command in "answer", "polls":
        check((await server.run(member, command)).response)
    for option, given in ("question", {}), ("outcome", {"question": "#1"}):
        choices = await server.mod.autocomplete(server.channel, "resolve", option, "", **given)
        assert choices
        assert all(length(each["name"]) <= 100 >= length(each["value"]) for each in choices)

    await server.run(server.mod, "close", poll="#1")
    for message in poll, forecast:
        await server.resolve(message, options[-1])
    results = server.public()[-2:]
    for result in results:
        assert all(escape(each) in text(result) for each in (question, *options))
        for label in buttons(result):
            await server.press(member, result, label)
    await server.run(member, "me")
    await server.run(member, "leaderboard", topic=typed["topic"])
    for viewer in member, server.mod:
        for message in server.channel.history(viewer=viewer):
            check(server.fresh(message))


async def test_a_card_that_would_overflow_loses_the_end_of_its_longest_text():
    view, _ = await render(Card(["Heading", "😀" * 2_100, "Footer"]), ENGLISH)
    heading, body, footer = (part["content"] for part in view.to_components()[0]["components"])
    assert (heading, footer) == ("Heading", "Footer")
    assert body.endswith("😀 …")
    assert MAX_TEXT - 2 <= length(heading + body + footer) <= MAX_TEXT


async def test_a_card_is_cut_further_if_its_longest_text_is_not_enough():
    view, _ = await render(Card(["😀" * 1_500] * 3), ENGLISH)
    texts = (part["content"] for part in view.to_components()[0]["components"])
    assert MAX_TEXT - 2 <= sum(map(length, texts)) <= MAX_TEXT


async def test_a_plain_reply_is_cut_by_discords_count(server, monkeypatch):
    monkeypatch.setattr("bot.chat.interactions.visit.MAX_CONTENT", 50)
    receipt = await server.answer(server.member("ada"), await server.ask("😀" * 60), 0, 50)
    assert 49 <= length(text(receipt)) <= 50
