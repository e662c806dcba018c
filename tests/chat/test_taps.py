"""Answering without typing, and never mistaking whose share is meant."""

import json
from unittest.mock import Mock

import pytest

from bot.domain.errors import StorageUnavailable
from bot.store import answers
from tests.chat.server import buttons, form_values, refusal, text, walk

ALIKE = [
    f"The treaty that ended the long war was finally signed in {city}"
    for city in ("Paris", "Rome", "Ghent", "Vienna")
]


def radios(opened, name):
    """A group's values by label."""
    group = next(c for c in walk(opened.modal["components"]) if c.get("custom_id") == name)
    return {option["label"]: option["value"] for option in group["options"]}


async def tap(member, opened, **labels):
    """Tap radio buttons by their labels, and then Submit."""
    tapped = {name: radios(opened, name)[label] for name, label in labels.items()}
    made = {name: value for name, value in form_values(opened).items() if value}
    return await member.submit_modal(opened, made | tapped)


async def test_an_option_a_prediction_and_submit_make_an_answer(server):
    ada, poll = server.member("ada"), await server.ask()
    for label, shares in {
        "Nearly all others will pick “Yes” · 90%": "Yes 90% · No 10%",
        "Most others will pick “Yes” · 70%": "Yes 70% · No 30%",
        "The others will split evenly": "Yes 50% · No 50%",
        "Most others will pick “No” · 70%": "Yes 30% · No 70%",
        "Nearly all others will pick “No” · 90%": "Yes 10% · No 90%",
    }.items():
        receipt = await tap(ada, await server.press(ada, poll, "No"), expected=label)
        assert receipt.ephemeral
        assert f"Your answer: **No**\nYou expect the others to vote: {shares}\n" in text(receipt)


@pytest.mark.parametrize(("count", "share"), [(3, 60), (4, 55), (10, 46)])
async def test_with_more_options_the_prediction_is_the_winner(server, count, share):
    options = [f"o{number}" for number in range(count)]
    ada, poll = server.member("ada"), await server.ask(options="|".join(options))
    assert list(buttons(poll))[:count] == options
    opened = await server.press(ada, poll, options[-1])
    assert form_values(opened) == {"expected": "", "sure": ""}
    assert f"Your answer: **{options[-1]}**" in opened.modal["components"][0]["content"]
    receipt = text(await tap(ada, opened, expected="Most others will pick “o1”"))
    assert f"**{options[-1]}**" in receipt
    assert f"o1 {share}%" in receipt


@pytest.mark.both_databases
async def test_confidence_is_kept_with_the_answer_that_it_was_given_for(server):
    ada, poll = server.member("ada"), await server.ask()
    opened = await server.press(ada, poll, "No")
    receipt = await tap(ada, opened, expected="Most others will pick “Yes” · 70%", sure="Sure")
    assert "**No** · Sure" in text(receipt)
    await server.restart()
    for message, label, values in (
        (receipt.response, "Change", {"choice": "1", "expected": "70", "sure": "3"}),
        (poll, "No", {"expected": "70", "sure": "3"}),
        (poll, "Yes", {"expected": "70", "sure": ""}),
    ):
        assert form_values(await server.press(ada, message, label)) == values


@pytest.mark.parametrize("options", ["a|b", "a|b|c", "a|b|c|d"])
async def test_exact_percentages_start_from_the_taps(server, options):
    ada, poll = server.member("ada"), await server.ask("Which one?", options=options)
    opened = await server.press(ada, poll, "b")
    first = await tap(ada, opened, expected=next(iter(radios(opened, "expected"))), sure="Guessing")
    understood = text(first).splitlines()[1:]
    exact = await server.press(ada, first.response, "Exact percentages")
    assert "Which one?" in json.dumps(exact.modal)
    assert text(await tap(ada, exact)).splitlines()[1:] == understood


async def test_80_typed_for_the_second_option_is_its_share_and_is_never_rounded(server):
    ada, poll = server.member("ada"), await server.ask()
    opened = await server.press(ada, poll, "No")
    receipt = (await tap(ada, opened, expected="The others will split evenly")).response
    exact = await server.press(ada, receipt, "Exact percentages")
    assert form_values(exact) == {"choice": "1", "share0": "", "share1": "50", "sure": ""}
    assert "Yes 20% · No 80%" in text(await server.fill(ada, exact, 1, "", 80))
    changing = await server.press(ada, receipt, "Change")
    assert form_values(changing)["share1"] == "80"
    switching = form_values(await server.press(ada, poll, "Yes"))
    assert (switching["choice"], switching["share1"]) == ("0", "80")
    assert "add up to 160%" in refusal(await server.fill(ada, changing, 1, 80, 80))


async def test_a_refusal_keeps_the_option_that_was_pressed(server, monkeypatch):
    ada, poll = server.member("ada"), await server.ask()
    opened = await server.press(ada, poll, "No")
    with monkeypatch.context() as patch:
        patch.setattr(answers, "save", Mock(side_effect=StorageUnavailable("locked")))
        refused = await tap(ada, opened, expected="The others will split evenly")
    receipt = await tap(ada, await server.press(ada, refused.response, "Fix it"))
    assert "Your answer: **No**\nYou expect the others to vote: Yes 50%" in text(receipt)


async def test_a_button_from_before_a_rewording_picks_nothing(server):
    ada, poll = server.member("ada"), await server.ask(options="Tea|Coffee")
    refused = await server.answer(ada, poll, 0, "many")
    await server.env.bot.scheduler.stop()  # So the poll's message keeps its old buttons.
    panel = await server.mod.select((await server.run(server.mod, "polls")).response, ["1"])
    form = await server.press(server.mod, panel.response, "Fix wording")
    await server.mod.submit_modal(form, form_values(form) | {"options": "Coffee\nTea"})
    assert list(buttons(server.fresh(poll)))[:2] == ["Tea", "Coffee"]
    for message, label in (poll, "Tea"), (refused.response, "Fix it"):
        assert form_values(await server.press(ada, message, label))["choice"] == ""


@pytest.mark.parametrize("count", [2, 3, 4])
async def test_options_that_start_alike_are_told_apart_everywhere(server, count):
    ada, options = server.member("ada"), "|".join(ALIKE[:count])
    poll, forecast = await server.ask(options=options), await server.forecast(options=options)
    opened = await server.press(ada, poll, "Answer")
    predictions = list(radios(opened, "expected"))
    receipt = await tap(ada, opened, choice=f"A · {ALIKE[0]}", expected=predictions[0])
    exact = await server.press(ada, receipt.response, "Exact percentages")
    typed = [each for each in exact.modal["components"] if "share" in json.dumps(each)]
    chances = await server.press(ada, forecast, "Forecast")
    asked = json.dumps(chances.modal)
    given = await server.fill(ada, chances, None, " ".join([str(100 // count)] * count))
    shown = [buttons(poll), predictions, text(receipt).splitlines()[2], typed, text(given)]
    for option in ALIKE[:count]:
        assert all(option.split()[-1] in str(each) for each in shown)
    assert all(option.split()[-1] in asked for option in ALIKE[: 1 if count == 2 else count])


async def test_a_form_has_another_id_whenever_it_has_other_contents(server):
    ada, poll = server.member("ada"), await server.ask()
    forms = [await server.press(ada, poll, label) for label in ("Answer", "Yes", "No", "No")]
    for typed in "70", "71", "lots", "many":
        reply = (await server.answer(ada, poll, 0, typed)).response
        forms.append(await server.press(ada, reply, "Change" if typed.isdigit() else "Fix it"))
    forms += [await server.run(server.mod, "ask", duration=length) for length in ("1h", "2h")]
    contents = {json.dumps(form.modal["components"]) for form in forms}
    assert len({form.modal["custom_id"] for form in forms}) == len(contents) == len(forms) - 1


async def test_a_quiz_question_takes_four_taps_and_one_private_message(server):
    rows = "".join(f"Question {n}?,a|b|c|d,a\n" for n in range(20))
    deck = ("quiz.csv", f"question,options,answer\n{rows}".encode())
    preview = (await server.run(server.mod, "deck", file=deck)).response
    start = next(id_ for id_ in buttons(preview).values() if id_.startswith("start_quiz"))
    await tap(server.mod, await server.mod.click(preview, custom_id=start))
    ada, message = server.member("ada"), server.public()[-1]
    label, receipts = next(iter(buttons(message))), set()
    for number in range(1, 21):
        opened = await server.press(ada, message, label)
        choice = next(iter(radios(opened, "choice")))
        receipt = await tap(ada, opened, choice=choice, expected="Most others will pick “a”")
        assert f"Saved: {number}/20" in text(receipt)
        message, label = receipt.response, "Next question"
        receipts.add(message.id)
    assert len(receipts) == 1
