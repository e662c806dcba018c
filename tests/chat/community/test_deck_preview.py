"""Seeing how a file was read, and correcting it."""

import pytest

from bot.files.decks.shipped import shipped_deck
from tests.chat.community import steps
from tests.chat.community.steps import pick, posts, press, stamp, submit, utc, wait
from tests.chat.server import buttons, text

UNCLEAR = (
    "question,choice1,choice2,choice3,choice4,answer\n"
    "Which has rings?,Mars,Venus,Saturn,Mercury,2\nWhich is a mammal?,Trout,Newt,Crow,Otter,3"
)
SEASON = (
    "question,options,deadline\nWill it snow?,,2026-01-20\nWho wins?,Ada; Bo,2026-03-01\n"
    "Will it thaw?,,2026-01-03"
)


async def upload(server, content):
    return await steps.upload(server, ("bank.csv", content.encode()))


async def start(server, preview):
    form = {"when": "daily 09:00", "duration": "8h"}
    return await submit(server, server.mod, preview, "Post on a schedule", **form)


async def test_an_unclear_key_is_asked_about_even_across_a_restart(server):
    doubt = await upload(server, UNCLEAR)
    assert "Which has rings? → **Venus**" in text(doubt)
    assert "Which has rings? → **Saturn**" in text(doubt)
    assert "Post on a schedule" not in buttons(doubt)
    await server.restart()
    preview = await press(server, server.mod, doubt, "0 means the first option")
    assert "✅ Saturn" in text(preview)
    await start(server, preview)
    await wait(server, hours=10)
    await server.crowd(posts(server, "Which has rings?")[0], (3, 0, "A: 70"))
    await wait(server, hours=10)
    assert any("true answer" in text(m).lower() for m in posts(server, "Saturn**"))


async def test_any_column_can_be_given_any_role(server):
    preview = await upload(server, "question,x,y,z,notes\nWhich is hot?,Mars,Venus,Pluto,Clouds.")
    assert "Post on a schedule" not in buttons(preview)
    card = await press(server, server.mod, preview, "Change columns")
    for role, *places in (("options", "1", "3"), ("answer", "2"), ("explanation", "4")):
        card = await pick(server, server.mod, card, f"deck_role:1:{role}", *places)
    preview = await pick(server, server.mod, card, "deck_choice:1:key", "apart")
    assert "Options: x, z · True answer: y · Explanation: notes" in text(preview)
    assert "✅ Venus · Clouds." in text(preview)

    card = await press(server, server.mod, preview, "Change columns")
    card = await pick(server, server.mod, card, "deck_role:1:explanation")
    assert "Not used: notes" in text(await press(server, server.mod, card, "Back to the preview"))


async def test_a_row_that_passed_for_a_header_can_be_taken_back(server):
    preview = await upload(server, "Claim,True\nIce is cold,True")
    steps_back = ("Change columns", "There is no header", "Back to the preview", "Use it as shown")
    assert "2 questions" in text(await press(server, server.mod, preview, *steps_back))


async def test_the_order_can_be_kept(server):
    preview = await upload(server, "question,A,B,C,answer\n" + "Which?,right,b,c,A\n" * 9)
    assert "The options are shuffled" in text(preview)
    kept = await press(server, server.mod, preview, "Keep the file's order")
    assert text(kept).count("**A** · right") == 5
    assert "Shuffle the options" in buttons(kept)


async def test_rows_that_cannot_be_used_are_named_and_the_rest_offered(server):
    preview = await upload(server, "question,answer\nIs it?,Yes\n" + "Is it odd?,Perhaps\n" * 9)
    assert "1 question," in text(preview)
    assert "9 rows are left out.\nLine 3 · Is it odd?" in text(preview)
    assert "Line 11" in text(await press(server, server.mod, preview, "Rows left out", "Next"))


async def test_open_questions_get_one_message_and_no_way_to_start_unawares(server):
    card = await upload(server, "question\nWhat did you learn?\nWhich book is best?")
    assert text(card).count("questions have no options") == 1
    assert "Post on a schedule" not in buttons(card)
    label = "Ask those without options as Yes / No"
    card = await press(server, server.mod, card, label)
    assert "2 questions, 0 with a true answer" in text(card)
    card = await press(server, server.mod, card, "Leave out those that Yes / No does not fit")
    assert "no question that can be asked" in text(card)


async def test_answers_that_were_not_read_stop_the_deck(server):
    card = await upload(server, "Is tea good?\nAre bats blind? No")
    assert "Line 2 may hold a true answer that I did not read: “No”" in text(card)
    assert "Post on a schedule" not in buttons(card)


async def test_guessed_columns_are_accepted_before_the_deck_can_start(server):
    card = await upload(server, "Which has rings?,Mars,Saturn,B\nWhich has fur?,Otter,Cod,A")
    assert "**A** · Mars\n**B** · Saturn\n✅ Saturn" in text(card)
    assert list(buttons(card)) == ["Use it as shown", "Change columns"]
    card = await press(server, server.mod, card, "Use it as shown", "Change columns")
    card = await pick(server, server.mod, card, "deck_role:1:answer")
    card = await press(server, server.mod, card, "Back to the preview")
    assert "Post on a schedule" not in buttons(card)


async def test_a_bank_gives_a_topic_or_a_sample(server):
    rows = (f"Is {n} odd?,{n % 2},Topic {n % 30}" for n in range(1_500))
    card = await upload(server, "\n".join(["question,answer,topic", *rows]))
    assert "1,000 questions" in text(card)
    assert "at random from 1,500 rows" in text(card)
    for value in ("more:1", "topic:topic 29"):
        card = await pick(server, server.mod, card, "deck_topic:1", value)
    assert "50 questions" in text(card)
    card = await pick(server, server.mod, card, "deck_choice:1:size", "10")
    await submit(server, server.mod, card, "Start as a quiz", duration="1h")
    assert "10 questions" in text(server.public()[-1])


async def test_the_longest_question_is_shown_in_full(server):
    options = [letter * 90 for letter in "abcdefghij"]
    row = ",".join(["q" * 400, "|".join(options), "J", "e" * 400])
    shown = text(await upload(server, f"question,options,answer,why\n{row}\n{row}"))
    assert all(part in shown for part in ("q" * 400, *options, "e" * 400))


async def test_line_breaks_reach_the_card_and_the_form(server):
    await start(server, await upload(server, 'question,options\n"Prints?\nif a:\n  # b",One; Two'))
    await wait(server, hours=10)
    (card,) = posts(server, "Prints?")
    code = "\nif a:\n\u00a0\u00a0\\# b"
    assert code in text(card)
    opened = await server.run(server.member("Ada"), "answer")
    assert code in opened.modal["components"][0]["content"]


async def test_a_seasons_forecasts_are_one_upload_and_one_ping(server):
    await steps.choose(server, "set_role:ping_role_id", server.managers)
    preview = await upload(server, SEASON)
    assert "Start as a quiz" not in buttons(preview)
    await press(server, server.mod, preview, "Post them all now")
    await wait(server, minutes=1)
    snow, _ping = posts(server, "Will it snow?")
    assert stamp(utc(2026, 1, 20, 23, 59, 59)) in text(snow)
    assert posts(server, "Who wins?")
    assert len(steps.pings(server)) == 1
    assert "Saved" in text(await server.answer(server.member("Ada"), snow, None, 70))
    await server.run(server.mod, "resolve", question="snow", outcome="Yes")
    await wait(server, minutes=1)
    assert any(m.reference for m in posts(server, "Will it snow?"))


async def test_a_schedule_must_reach_each_forecast_in_time(server):
    refusal = await start(server, await upload(server, SEASON.replace("01-03", "01-02")))
    assert "“Will it thaw?” would close before its turn" in text(refusal)


async def test_a_forecast_that_closed_during_downtime_is_passed_over(server):
    await start(server, await upload(server, SEASON))
    await steps.downtime(server, days=30)
    assert posts(server, "Who wins?")
    assert not posts(server, "Will it snow?")


@pytest.mark.parametrize("label", ["Change columns", "0 means the first option"])
async def test_only_a_moderator_corrects_a_reading(server, label):
    host = server.join("Host", roles=[server.managers])
    doubt = (await server.run(host, "deck", file=("bank.csv", UNCLEAR.encode()))).response
    server.env.backend.remove_member_role(server.guild.id, host.id, server.managers.id)
    assert steps.NOT_A_MODERATOR in text(await server.press(host, doubt, label))


async def test_a_ready_made_deck_keeps_its_answers_so_its_moderator_can_play(server):
    overview = (await server.run(server.mod, "deck")).response
    preview = await pick(server, server.mod, overview, "shipped_deck", "misconceptions")
    first = shipped_deck("misconceptions")[0]
    assert "✅" not in text(preview)
    assert first.explanation[:20] not in text(preview)

    await start(server, preview)
    await steps.wait_until(server, utc(2026, 1, 1, 10))
    poll = server.public()[-1]
    await server.crowd(poll, (3, 1 - first.truth, 50))
    await server.answer(server.mod, poll, first.truth, 50)
    assert "for your answer" in text(
        await server.press(server.mod, await server.close(), "How did I do?")
    )
