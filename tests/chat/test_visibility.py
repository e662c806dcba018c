"""Answers stay with their authors, and questions with those who can see their channel."""

import json
import logging

import pytest
from discord import PermissionOverwrite

from tests.chat.server import Server, buttons, form_values, refusal, text

SECRET = "Merger with Acme?"


async def test_nobody_but_its_author_is_shown_an_answer(server, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    zelda, mod = server.member("zelda"), server.mod
    poll = await server.ask()
    await server.crowd(poll, (3, 0, 80), (2, 1, 40))
    refusal(await server.answer(zelda, poll, 1, "37.3 or so"))
    assert "37.3" in text(await server.answer(zelda, poll, 1, "37.3"))
    assert not any(form_values(await server.press(mod, poll, "Answer")).values())
    result = await server.close()
    assert "37.3" in text(await server.press(zelda, result, "How did I do?"))

    for onlooker in mod, server.member("m1"):
        for label in buttons(result):
            await server.press(onlooker, result, label)
        for command in "result", "leaderboard", "me", "polls", "record":
            await server.run(onlooker, command)
        seen = json.dumps([(m.content, text(m)) for m in server.channel.history(viewer=onlooker)])
        assert "Your standing" in seen
        for clue in "37.3", "62.7", "zelda", str(zelda.id):
            assert clue not in seen
    assert "37.3" not in caplog.text


def hidden_channel(server):
    overwrites = {
        server.guild.default_role: PermissionOverwrite(view_channel=False),
        server.env.bot.user: PermissionOverwrite(view_channel=True),
        **{
            insider: PermissionOverwrite(view_channel=True)
            for insider in (server.mod, *(server.member(f"m{n}") for n in (1, 2, 3)))
        },
    }
    return server.guild.create_text_channel("board-room", overwrites=overwrites)


@pytest.mark.parametrize("place", ["hidden channel", "other server"])
async def test_a_question_out_of_sight_is_in_no_command_button_or_suggestion(server, place):
    general = server.channel
    if place == "hidden channel":
        there, server.channel = server, hidden_channel(server)
    else:
        there = Server(server.env, server.database_url, "Elsewhere")
    await there.crowd(await there.ask(SECRET, options="Acme; Other", topic="acme"), (3, 0, 50))
    result = await there.close()
    poll = await there.ask(SECRET, options="Acme; Other")
    server.channel = general
    # A moderator, so that only the question's place can be the reason for a refusal.
    outsider = server.join("outsider", roles=[server.guild.roles["Managers"]])

    for number in "#1", "#2":
        for command, option in ("answer", "poll"), ("close", "poll"), ("result", "poll"):
            for typed in "", "merger", number:
                assert not await outsider.autocomplete(general, command, option, typed)
            for typed in "merger", number:
                assert "Acme" not in refusal(await server.run(outsider, command, poll=typed))
        assert not await outsider.autocomplete(general, "resolve", "question", number)
        assert not await outsider.autocomplete(general, "resolve", "outcome", "", question=number)
        hidden, missing = [
            refusal(await server.run(outsider, "resolve", question=each, outcome="A"))
            for each in (number, "#99")
        ]
        assert hidden == missing
    assert not await outsider.autocomplete(general, "ask", "topic", "")
    assert "Nothing here yet" in text(await server.run(outsider, "polls"))

    own = await server.ask("Lunch?")
    receipt = (await server.answer(outsider, own, 0, 50)).response
    if "Next question" in buttons(receipt):
        assert "answered everything" in text(await server.press(outsider, receipt, "Next question"))
    # Buttons that outlive the access: a copy of each, where the outsider can press it.
    stale = [buttons(poll)["Answer"], buttons(result)["Details"], buttons(result)["How did I do?"]]
    stale += [stale[1].replace("details", "result")]
    stale += [stale[0].replace("answer", action) for action in ("withdraw", "close", "manage")]
    for custom_id in stale:
        server.env.backend.messages[general.id][own.id].components = [
            {"type": 1, "components": [{"type": 2, "style": 2, "custom_id": custom_id}]}
        ]
        assert refusal(await outsider.click(own, custom_id=custom_id)) == missing


async def test_a_result_from_a_hidden_channel_is_repeated_elsewhere_only_in_private(server):
    general, server.channel = server.channel, hidden_channel(server)
    await server.crowd(await server.ask(SECRET), (3, 0, 50))
    await server.close()
    server.channel = general
    shown = await server.run(server.mod, "result", poll="merger")
    assert shown.ephemeral
    assert SECRET in text(shown)


async def test_one_person_in_two_servers_has_two_separate_records(server):
    other = Server(server.env, server.database_url, "Elsewhere")
    await server.crowd(await server.ask(SECRET), (2, 0, 50), (1, 1, 80))
    await server.resolve(await server.close(), "Yes")
    await server.crowd(forecast := await server.forecast(), (3, None, 70))
    await server.resolve(forecast, "Yes")

    m1 = other.guild.add_member(server.member("m1").user)
    assert "from 1 poll" in text(await server.run(server.member("m1"), "me"))
    me = text(await other.run(m1, "me"))
    assert "from 0 polls" in me
    assert SECRET not in me
    assert "no forecasts here" in text(await other.run(m1, "record"))
    assert "still placing" not in text(await other.run(m1, "leaderboard"))
    assert "No poll here" in text(await other.run(m1, "leaderboard", board="methods"))
