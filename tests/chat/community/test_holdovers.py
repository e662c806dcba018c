"""What is left after an erasure, and what the log says of bars, polls and decks."""

import pytest

from tests.chat.community import steps
from tests.chat.community.steps import board, erase, press, run_poll, wait
from tests.chat.server import buttons, refusal, text

pytestmark = pytest.mark.both_databases


async def privacy(server, member):
    return (await server.run(member, "privacy")).response


async def let_back(server, member):
    bars = await press(server, server.mod, await steps.panel(server), "Bar a member")
    return await server.mod.select(server.fresh(bars), [member], custom_id="bar:0")


async def test_after_an_erasure_privacy_and_its_download_hold_nothing(server):
    await run_poll(server)
    m1 = server.member("m1")
    before = await privacy(server, m1)
    await erase(server, m1)
    for shown in await privacy(server, m1), await press(server, m1, before, "Download"):
        assert text(shown) == "Serum has no id, name or answers of yours in this server."
        assert not shown.attachments
        assert "Download" not in buttons(shown)


@pytest.mark.parametrize(("days", "lifted"), [(179, False), (181, True)])
async def test_a_bar_outlasts_an_erasure_for_half_a_year(server, days, lifted):
    await steps.go_live(server)
    m1 = server.member("m1")
    await steps.bar(server, m1)
    assert "a code stands in" in text(await erase(server, m1))
    await erase(server, m1)
    await server.skip(days * 86_400)
    assert ("a code stands in" not in text(await privacy(server, m1))) is lifted
    await run_poll(server)
    assert ("m1" in await board(server)) is lifted


async def test_only_a_barred_member_can_be_let_back_even_an_erased_one(server):
    await steps.go_live(server)
    m1 = server.member("m1")
    assert "not barred" in refusal(await let_back(server, m1))
    assert "back on the boards" not in await steps.log(server)
    await steps.bar(server, m1)
    await erase(server, m1)
    await let_back(server, m1)
    await run_poll(server)
    assert "m1" in await board(server)


async def test_questions_asked_before_an_erasure_count_until_they_end(server):
    ada = server.member("ada")
    await steps.set_limits(server, limit="1")
    await server.ask(by=ada, duration="1h")
    await erase(server, ada)
    assert "limit" in refusal(await server.run(ada, "ask", question="Another?"))
    await wait(server, hours=1)
    assert "a code stands in" not in text(await privacy(server, ada))
    await server.ask(by=ada)


async def test_whoever_knew_the_answer_gains_nothing_by_an_erasure(server):
    poll = await server.ask()
    await server.resolve(poll, "No")
    await erase(server, server.mod)
    await server.crowd(poll, *steps.WISE_MINORITY)
    await server.answer(server.mod, poll, 1, 60)
    await server.close()
    assert "from 0 polls" in text(await server.run(server.mod, "leaderboard"))
    assert "from 1 poll" in text(await server.run(server.member("m1"), "leaderboard"))


async def test_the_log_names_only_what_its_reader_can_see(server):
    insider = server.join("Insider", roles=[server.managers])
    room = steps.hidden_channel(server, insider)
    await insider.slash(room, "ask", question="Secret plan?")
    await insider.slash(room, "resolve", question="Secret", outcome="Yes")
    await server.resolve(await server.ask("Public **plan**?"), "Yes")
    await steps.start_quiz(server, 2)
    log = await steps.log(server)
    assert r"poll #2 · Public \*\*plan\*\*?" in log
    assert "deck #1 · " in log
    assert "poll #1" in log
    assert "Secret" not in log
    assert "Secret" in text(
        await press(server, insider, await steps.panel(server, insider), "Moderator log")
    )
