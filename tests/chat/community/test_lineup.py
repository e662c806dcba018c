"""Keeping a daily question stocked: files, single questions and members' suggestions."""

import re

import pytest

from bot.domain import limits
from tests.chat.community import steps
from tests.chat.community.steps import WISE_MINORITY, posts, press, submit, wait
from tests.chat.community.test_daily import NO, daily, next_question
from tests.chat.server import buttons, refusal, text

LINE_UP = "Line up after daily trivia"
MORE = ("more.csv", b"question,answer\nIs claim 1 true?,No\nIs it new?,No\nIs it newer?,No")


def asked(server):
    polls = (m for m in posts(server, "Poll #") if m.reference is None)
    return [
        next(line[4:] for line in text(m).splitlines() if line.startswith("###")) for m in polls
    ]


async def suggest(server, member, poll, question="Do fish sleep?", **values):
    values = {"question": question, "answer": "no"} | values
    return await submit(server, member, poll, "Suggest a question", **values)


async def review(server, label="1 suggested question"):
    return await press(server, server.mod, (await server.run(server.mod, "deck")).response, label)


async def ping_a_role(server):
    await steps.choose(server, "set_role:ping_role_id", server.guild.create_role("Quiz"))


async def test_a_lined_up_deck_follows_with_one_question_and_one_ping_a_day(server):
    await ping_a_role(server)
    await daily(server, 2)
    preview = await steps.upload(server, MORE)
    card = text(await press(server, server.mod, preview, LINE_UP))
    assert "daily trivia\nmore · 2" in card
    assert "2 new questions are lined up" in card
    await server.restart()
    await wait(server, days=6)
    assert asked(server) == ["Is claim 1 true?", "Is claim 2 true?", "Is it new?", "Is it newer?"]
    assert len(steps.pings(server)) == 4
    assert posts(server, "The deck **more** has asked its last")


async def test_two_decks_at_the_same_time_ping_once(server):
    await ping_a_role(server)
    await steps.schedule(server, 5)
    await daily(server, 5)
    assert (len(asked(server)), len(steps.pings(server))) == (2, 1)


async def test_what_is_lined_up_can_be_taken_out_and_is_limited(server, monkeypatch):
    await daily(server, 3)
    card = await press(server, server.mod, await steps.upload(server, MORE), LINE_UP)
    again = await steps.upload(server, MORE)
    assert "already has every" in refusal(await server.press(server.mod, again, LINE_UP))
    assert "1 asked, 2 left" in text(await steps.pick(server, server.mod, card, "take_out:1", "1"))
    assert "Is it new?" in text(await next_question(server))
    larger = await steps.upload(server, steps.deck_file(9))
    monkeypatch.setattr(limits, "MAX_DECK_QUESTIONS", 4)
    pressed = await server.press(server.mod, larger, "Line up after more")
    assert "can have 4 questions" in refusal(pressed)


async def test_single_questions_come_next_in_the_order_added(server):
    card = await steps.schedule(server, 2)
    refused = await submit(server, server.mod, card, "Add a question", question="A?", answer="Eh")
    await submit(server, server.mod, refused.response, "Fix it", answer="")
    await submit(server, server.mod, card, "Add a question", question="B?", options="x\ny")
    await wait(server, days=5)
    assert asked(server) == ["A?", "B?", "Is claim 1 true?", "Is claim 2 true?"]


async def test_an_accepted_suggestion_gives_no_points_to_those_who_saw_its_answer(server):
    ada, bob = server.member("Ada"), server.member("Bob")
    poll = await daily(server)
    await server.answer(ada, poll, NO, 50)
    assert (await suggest(server, ada, poll, explanation="They only rest.")).ephemeral
    await suggest(server, bob, poll, "Is this *spam*?")
    assert not posts(server, "fish")
    card = await review(server, "2 suggested questions")
    assert "✅ No · They only rest." in text(card)
    await press(server, server.mod, card, "Accept", "Decline")

    outcomes = []
    for expected in ("Do fish sleep?", "Is claim 2 true?"):
        poll = await next_question(server)
        assert expected in text(poll)
        await server.crowd(poll, *WISE_MINORITY)
        receipts = [text(await server.answer(who, poll, NO, 50)) for who in (ada, bob, server.mod)]
        result = await server.close()
        own = [await server.press(who, result, "How did I do?") for who in (ada, bob, server.mod)]
        outcomes.append(["no points" in text(each) for each in own])
    assert outcomes == [[True, False, True], [False, False, True]]
    assert "3 answered in a row" in receipts[0]
    assert "Last time" not in receipts[0]


async def test_suggestions_are_limited_and_lapse(server):
    ada, poll = server.member("Ada"), await daily(server, 40)
    for number in range(limits.MAX_OWN_SUGGESTIONS):
        await suggest(server, ada, poll, f"Idea {number}?")
    assert "3 suggestions waiting" in refusal(await server.press(ada, poll, "Suggest a question"))
    await server.skip(31 * 86_400)
    assert "Thank you" in text(await suggest(server, ada, await next_question(server)))
    assert "1 suggested question" in buttons((await server.run(server.mod, "deck")).response)


async def test_the_author_sees_what_became_of_each_suggestion_for_a_while(server):
    ada, poll = server.member("Ada"), await daily(server, 40)

    async def fates(member=ada):
        return re.findall(r"Idea \d\? · ([a-z].*)", text(await server.run(member, "me")))

    for number in range(3):
        await suggest(server, ada, poll, f"Idea {number}?")
    await press(server, server.mod, await review(server, "3 suggested questions"), "Accept")
    await press(server, server.mod, await review(server, "2 suggested questions"), "Decline")
    assert await fates() == ["accepted", "not accepted", "waiting"]
    assert await fates(server.member("Bob")) == []
    await server.skip(31 * 86_400)
    assert await fates() == ["not accepted"]
    await server.skip(31 * 86_400)
    assert await fates() == []
    held = (await steps.download(server, ada))["suggested.csv"]
    assert [row["question"] for row in held] == ["Idea 0?"]


async def test_adding_to_a_deck_loses_nothing_after_an_asked_questions_author_has_left(server):
    ada, poll = server.member("Ada"), await daily(server, 3)
    await suggest(server, ada, poll)
    await press(server, server.mod, await review(server), "Accept")
    await next_question(server)
    await steps.erase(server, ada)
    card = await press(server, server.mod, await steps.upload(server, MORE), LINE_UP)
    assert "2 asked, 4 left" in text(card)


async def test_only_a_moderator_rules_on_a_suggestion(server):
    await suggest(server, server.member("Ada"), await daily(server))
    card = await review(server)
    server.env.backend.remove_member_role(server.guild.id, server.mod.id, server.managers.id)
    for label in ("Accept", "Decline"):
        assert steps.NOT_A_MODERATOR in refusal(await server.press(server.mod, card, label))


@pytest.mark.sqlite_only
async def test_suggestions_are_in_the_download_and_go_with_their_author(server):
    ada, poll = server.member("Ada"), await daily(server)
    await suggest(server, ada, poll, "Do fish sleep?")
    await press(server, server.mod, await review(server), "Accept")
    await suggest(server, ada, poll, "Do crabs dream?", answer="")
    held = (await steps.download(server, ada))["suggested.csv"]
    assert [(row["question"], row["answer"]) for row in held] == [
        ("Do fish sleep?", "No"),
        ("Do crabs dream?", ""),
    ]
    await steps.erase(server, ada)
    assert not steps.traces(server, ada.id, "fish sleep") | steps.traces(server, ada.id, "crabs")
    assert "Is claim 2" in text(await next_question(server))


async def test_what_was_typed_for_a_deck_that_has_since_ended_is_kept(server):
    card = await steps.schedule(server, 5)
    opened = await server.press(server.mod, card, "Add a question")
    await press(server, server.mod, card, "Stop", "Stop the deck")
    refused = refusal(await server.mod.submit_modal(opened, {"question": "Do fish sleep?"}))
    assert "No deck is running" in refused
    assert "Do fish sleep?" in refused
