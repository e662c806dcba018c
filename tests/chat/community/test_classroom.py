"""A quiz as a teacher and a class use it."""

import pytest

from bot.store import decks
from tests.chat.community import steps
from tests.chat.community.steps import play, posts, press, submit, wait
from tests.chat.server import buttons, form_values, refusal, text, walk

YES, NO = 0, 1  # No is true of every claim.
GUESSING, SURE = "1", "3"
TOLD = "the teacher sees each pupil's answers"


async def start(server, file, *, marked=False):
    preview = await steps.upload(server, file)
    await submit(server, server.mod, preview, "Start as a quiz", marked=str(int(marked)))
    return server.public()[-1]


async def sit(server, name, quiz, *answers):
    """Answers are (choice, how sure)."""
    pupil = server.member(name)
    for choice, sure in answers:
        opened = await server.press(pupil, quiz, "Start / Resume")
        values = {"choice": str(choice), "expected": "70"} | ({"sure": sure} if sure else {})
        await pupil.submit_modal(opened, values)


async def finish(server):
    await wait(server, minutes=61)
    return posts(server, "Quiz results")[-1]


async def lesson(server, *, marked=False):
    """Of seven, five are sure and wrong on claim 2, six doubt and err on 3, and all know 1."""
    quiz = await start(server, steps.deck_file(3), marked=marked)
    for n in range(7):
        second, third = (YES if n < 5 else NO), (YES if n < 6 else NO)
        await sit(server, f"p{n}", quiz, (NO, SURE), (second, SURE), (third, GUESSING))
    return quiz, await finish(server)


async def marks(server, summary):
    found = steps.files(server, await press(server, server.mod, summary, "Marks"))
    return {row["Pupil"]: row for row in steps.rows(found["marks.csv"])}


async def test_the_summary_leads_with_the_score_and_the_misconceptions(server):
    _, summary = await lesson(server)
    assert text(summary).splitlines()[1:8] == [
        "**48% of answers were right.** On 2 questions of 3, most players were wrong.",
        "😮 **Sure and wrong**",
        "2\\. Is claim 2 true?",
        "❌ **Yes** 71% · ✅ **No** 29%",
        "🤔 **Saw it coming: wrong, but with doubts**",
        "3\\. Is claim 3 true?",
        "❌ **Yes** 86% · ✅ **No** 14%",
    ]
    assert text(summary).count("right on") == 1
    assert not summary.attachments
    assert list(buttons(summary)) == ["My results", "Details", "Leaderboard"]
    details = await press(server, server.member("p0"), summary, "Details")
    assert details.ephemeral
    assert "Surprisingly popular: right on" in text(details)
    assert "Expert panel" not in text(details)  # Three questions would show its answers.


async def test_the_confidence_of_a_few_is_not_told(server):
    quiz = await start(server, steps.deck_file(1))
    for n in range(4):
        await sit(server, f"p{n}", quiz, (YES, SURE))
    await sit(server, "p4", quiz, (YES, None))
    shown = text(await finish(server))
    assert "Sure" not in shown
    assert "(expected: 70%)" in shown


async def test_my_results_go_through_the_mistakes_first(server):
    _, summary = await lesson(server)
    own = await press(server, server.member("p0"), summary, "My results")
    assert "You got **1 of 3** right." in text(own)
    assert "❌ You were sure of: Yes\n✅ True answer: **No**\n> Because of reason 2." in text(own)
    assert "❌ You said: Yes\n✅ True answer: **No**\n> Because of reason 3." in text(own)
    assert "claim 1" not in text(own)
    assert "claim 1" in text(await press(server, server.member("p0"), own, "Next"))


async def test_the_summary_and_the_marks_follow_a_correction_an_undo_and_a_void(server):
    _, summary = await lesson(server, marked=True)

    async def after(change):
        await change
        await wait(server, seconds=6)
        own = await press(server, server.member("p0"), summary, "My results")
        mark = (await marks(server, summary))["p0"]
        assert f"**{mark['Mark']} of {mark['Out of']}** right" in text(own)
        return text(server.fresh(summary)), f"{mark['Mark']}/{mark['Out of']}"

    shown, mark = await after(server.run(server.mod, "resolve", question="#3", outcome="Yes"))
    assert ("**71% of answers" in shown, "claim 3" in shown, mark) == (True, False, "2/3")
    shown, mark = await after(server.run(server.mod, "resolve", question="#3", outcome="undo"))
    assert ("**64% of answers" in shown, mark) == (True, "1/2")
    shown, mark = await after(steps.void(server, "claim 2"))
    assert ("**100% of answers" in shown, "1 question voided" in shown, mark) == (True, True, "1/1")
    assert len(posts(server, "Quiz results")) == 1


async def test_a_summary_that_cannot_be_edited_is_posted_again(server):
    await lesson(server)
    async with server.env.bot.ctx.database.write() as tx:  # As the first release left it.
        await decks.change(tx, await decks.get(tx, 1), summary_message_id=None)
    await steps.void(server, "claim 2")
    assert "1 question voided" in text(posts(server, "Quiz results")[-1])


async def test_nothing_public_outlasts_a_void(server):
    await steps.run_poll(server)
    again = await server.run(server.mod, "result")
    assert again.ephemeral
    assert "Truth Serum answer" in text(again)
    await steps.void(server, "Is it so")
    await wait(server, seconds=6)
    assert ["Voided" in text(each) for each in posts(server, "Poll #1")] == [True, True]


async def test_the_leaderboard_button_opens_the_quizs_own_season(server):
    await steps.new_season(server, "Autumn")
    _, summary = await lesson(server)
    await steps.new_season(server, "Spring")
    assert "Autumn" in text(await press(server, server.member("p0"), summary, "Leaderboard"))


@pytest.mark.parametrize("options", ["a|b", "a|b|c", "a|b|c|d|e"])
async def test_every_way_of_answering_a_marked_quiz_says_so(server, options):
    await steps.choose(
        server, "set_role:ping_role_id", server.guild.create_role("Class", mentionable=True)
    )
    await steps.set_limits(server, reminder="10m")
    await start(
        server, ("test.csv", f"question,options,answer\nWhy?,{options},a".encode()), marked=True
    )
    await wait(server, minutes=51)
    quiz, ping, reminder = posts(server)
    assert server.mod.mention in text(quiz)
    ada = server.member("Ada")
    listed = await steps.manage(server, ada, "Why")
    forms = [await server.press(ada, each, "Start / Resume") for each in (quiz, ping, reminder)]
    forms += [await server.run(ada, "answer"), await server.press(ada, listed, "a")]
    values = {"choice": "0", "expected": "70" if options == "a|b" else "0"}
    receipt = (await ada.submit_modal(forms[0], values)).response
    forms += [await server.press(ada, receipt, each) for each in ("Change", "Exact percentages")]
    refused = await ada.submit_modal(forms[-1], {"choice": "0", "share0": "lots"})
    forms.append(await server.press(ada, refused.response, "Fix it"))

    for form in forms:
        labels = [each.get("label") for each in walk(form.modal["components"])]
        assert "Your answer (the teacher will see it)" in labels
        assert "private" not in str(form.modal)
    for message in (quiz, ping, reminder, listed):
        assert TOLD in text(message)
        assert "private" not in text(message)


async def test_the_spreadsheet_has_a_row_a_pupil_and_no_formula(server):
    file = ("sums.csv", b"question,options,answer\n=1+1?,=2|1/2,=2\nBest?,tea|milk,\nLast?,a|b,b")
    quiz = await start(server, file, marked=True)
    await sit(server, "=SUM(A1)", quiz, (0, None), (1, None), (0, None))
    await sit(server, "Bo", quiz, (1, None))
    await server.crowd(await server.ask("A secret?"), (3, YES, 50))
    found = await marks(server, await finish(server))  # Too few to score are still marked.
    assert list(found["Bo"]) == [
        *("Pupil", "Mark", "Out of", "Answered", "Discord id"),
        *("1. =1+1? [=2]", "2. Best?", "3. Last? [b]"),
    ]
    assert [list(row.values()) for row in found.values()] == [
        ["'=SUM(A1)", "1", "2", "3", server.member("=SUM(A1)").mention, "✅ =2", "• milk", "❌ a"],
        ["Bo", "0", "2", "1", server.member("Bo").mention, "❌ 1/2", "", ""],
    ]


async def forge(server, member, message, action):
    """Press a button that the message does not offer, for the same quiz."""
    offered = next(iter(buttons(server.fresh(message)).values()))
    custom_id = f"{action}~{offered.partition('~')[2].partition(':')[0]}:1"
    stored = server.env.backend.messages[server.channel.id][message.id]
    next(each for each in walk(stored.components) if each["type"] == 2)["custom_id"] = custom_id
    return await member.click(server.fresh(message), custom_id=custom_id)


async def test_only_the_teacher_gets_the_marks_and_only_after_the_close(server):
    quiz = await start(server, steps.deck_file(1), marked=True)
    await sit(server, "Ada", quiz, (NO, None))
    assert "not been scored" in refusal(await forge(server, server.mod, quiz, "quiz_marks"))
    summary = await finish(server)
    colleague = server.join("Colleague", roles=[server.managers])
    for member in (colleague, server.member("Ada")):
        assert "Only the teacher" in refusal(await server.press(member, summary, "Marks"))
    assert (await press(server, server.mod, summary, "Marks")).ephemeral
    server.env.backend.remove_member_role(server.guild.id, server.mod.id, server.managers.id)
    await server.env.settle()
    assert steps.NOT_A_MODERATOR in refusal(await server.press(server.mod, summary, "Marks"))


async def test_an_unmarked_quiz_never_becomes_marked(server):
    preview = await steps.upload(server, steps.deck_file(1))
    first, second = [await server.press(server.mod, preview, "Start as a quiz") for _ in range(2)]
    await server.mod.submit_modal(first, form_values(first))
    quiz = server.public()[-1]
    await play(server, server.member("Ada"), quiz, [(NO, 50)])
    late = await server.mod.submit_modal(second, form_values(second) | {"marked": "1"})
    assert "already been done" in refusal(late)
    summary = await finish(server)
    assert "Marks" not in buttons(summary)
    assert "Only the teacher" in refusal(await forge(server, server.mod, summary, "quiz_marks"))


async def test_erasure_takes_a_pupil_off_the_marks_and_the_marks_from_a_teacher(server):
    _, summary = await lesson(server, marked=True)
    await steps.erase(server, server.member("p0"))
    assert list(await marks(server, summary)) == [f"p{n}" for n in range(1, 7)]
    await steps.erase(server, server.mod)
    assert "Only the teacher" in refusal(await server.press(server.mod, summary, "Marks"))


async def test_a_bare_close_offers_the_quiz_and_the_poll(server):
    await steps.start_quiz(server, 2)
    poll = await server.ask("Lunch?")
    offer = (await server.run(server.mod, "close")).response
    labels = [option["label"] for option in steps.menus(offer)["close"]["options"]]
    assert labels == ["#3 Lunch?", "#1 Quiz: daily trivia"]
    warning = await steps.pick(server, server.mod, offer, "close", "1")
    await press(server, server.mod, warning, "Close the quiz")
    assert posts(server, "Quiz results")
    assert "Answer" in buttons(server.fresh(poll))


async def test_next_question_after_the_close_leads_to_the_results(server):
    _, quiz = await steps.start_quiz(server, 2)
    ada = server.member("Ada")
    receipt = await play(server, ada, quiz, [(YES, 50)])
    await finish(server)
    told = await press(server, ada, receipt, "Next question")
    assert text(told) == "This quiz has closed."
    assert "Because of reason 1." in text(await press(server, ada, told, "My results"))


async def test_the_last_receipt_offers_a_next_question_only_if_one_is_left(server):
    _, quiz = await steps.start_quiz(server, 2)
    receipt = await play(server, server.member("Ada"), quiz, [(YES, 50)] * 2)
    assert "Next question" not in buttons(receipt)
    assert "no questions left" in text(receipt)
    ben = server.member("Ben")
    skipping = await server.fill(ben, await server.run(ben, "answer", poll="#2"), YES, 50)
    assert "Next question" in buttons(skipping.response)
    assert "no questions left" not in text(skipping)
