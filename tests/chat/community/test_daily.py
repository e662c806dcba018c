"""A hobby server's daily question, from the welcome to the weekly recap."""

import aiohttp
import pytest
from babel.messages import Catalog
from simcord.backend import serializers
from sqlalchemy import event

from bot.chat.delivery.sending import Sender
from bot.files.decks.shipped import shipped_deck
from bot.wording import language_for, languages
from tests.catalogues import only
from tests.chat.community import steps
from tests.chat.community.steps import WISE_MINORITY, posts, press, stamp, submit, utc, wait
from tests.chat.server import buttons, form_values, refusal, text
from tests.chat.tour import speak_as

WELCOME = "Serum finds the right answer"
YES, NO = 0, 1


async def invite(server, **changes):
    """Discord's word that the bot has joined, as opposed to a server coming back online."""
    backend = server.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    backend.emit("GUILD_CREATE", {**payload, "unavailable": None, **changes})
    await server.env.settle()
    return next(iter(posts(server, WELCOME)), None)


async def start(server, welcome, channel=None, **values):
    values = {"zone": "Berlin", "channel": [channel or server.channel]} | values
    return await submit(server, server.mod, welcome, "Start a daily question", **values)


async def next_question(server):
    await wait(server, days=1)
    return next(m for m in reversed(posts(server)) if "Suggest a question" in buttons(m))


async def daily(server, size=30):
    await steps.schedule(server, size)
    await wait(server, hours=10)
    return posts(server, "Is claim")[-1]


@pytest.fixture
def catalogues(tmp_path):
    made = [Catalog(locale) for locale in ("de", "es", "pt_BR")]
    for catalogue, name in zip(made, ("Deutsch", "Español", "Português (Brasil)"), strict=True):
        catalogue.add("English", name, context=languages.OWN_NAME[0])
        catalogue.add("Try a practice poll", f"Practice in {catalogue.locale_identifier}")
    with only(tmp_path, *made):
        yield


async def language_of(server):
    return (await server.env.bot.ctx.settings(server.guild.id)).language


async def test_one_form_takes_a_moderator_from_the_welcome_to_a_daily_question(server):
    welcome = await invite(server)
    trivia = server.guild.create_text_channel("trivia")
    card = text(await start(server, welcome, channel=trivia))
    assert "0 asked, 234 left" in card
    assert stamp(utc(2026, 1, 1, 8)) in card
    await wait(server, hours=9)
    (poll,) = posts(server, channel=trivia)
    first = shipped_deck("mixed")[0]
    assert first.text in text(poll)
    assert first.explanation not in card
    assert "already has a deck" in text(await start(server, welcome, channel=trivia))
    assert steps.pings(server) == []


async def test_a_refused_form_keeps_its_channel_and_starts_nothing(server):
    welcome = await invite(server)
    trivia = server.guild.create_text_channel("trivia")
    refused = await start(server, welcome, channel=trivia, zone="Atlantis")
    opened = await server.press(server.mod, refused.response, "Fix it")
    assert form_values(opened)["zone"] == "Atlantis"
    assert str(trivia.id) in str(opened.modal)
    await steps.deny_bot(server, trivia, "attach_files")
    assert "Attach Files" in text(await start(server, welcome, channel=trivia))
    pressed = await server.press(server.member("Ada"), welcome, "Start a daily question")
    assert steps.NOT_A_MODERATOR in refusal(pressed)
    assert "deck" not in steps.menus((await server.run(server.mod, "deck")).response)


async def test_the_welcome_comes_once_and_where_serum_may_post(server):
    await steps.deny_bot(server, server.channel, "send_messages")
    hidden, lounge = steps.hidden_channel(server), server.guild.create_text_channel("lounge")
    await invite(server)
    await server.restart()
    await invite(server)
    assert [len(posts(server, WELCOME, each)) for each in (server.channel, lounge)] == [0, 1]
    assert not server.env.backend.messages.get(hidden.id)


async def test_a_server_that_added_serum_while_it_was_offline_is_welcomed_once(server):
    for _ in range(2):
        await steps.downtime(server, days=1)
        assert len(posts(server, WELCOME)) == 1


async def test_a_server_that_already_has_serum_is_not_welcomed_and_stays_english(
    server, catalogues
):
    await steps.downtime(server, days=8)
    speak_as(server, "de")
    await server.ask()
    assert await invite(server, preferred_locale="de") is None
    assert await language_of(server) == "en"


async def test_anyone_tries_a_practice_poll_and_closes_it(server):
    welcome, ada = await invite(server), server.member("Ada")
    poll = await press(server, ada, welcome, "Try a practice poll")
    assert (await server.press(ada, welcome, "Try a practice poll")).modal
    await server.answer(ada, poll, NO, 70)
    await server.press(ada, poll, "Close now")
    assert "True answer: No" in text(posts(server, "Sydney")[-1])
    assert len(posts(server, "Sydney")) == 2


async def test_a_community_server_starts_in_its_own_language(server, catalogues):
    assert "Practice in es" in buttons(await invite(server, preferred_locale="es-419"))
    speak_as(server, "de")
    await steps.panel(server)
    assert await language_of(server) == "es-419"


async def test_another_takes_its_first_moderators_until_one_chooses(server, catalogues):
    welcome = await invite(server)
    speak_as(server, "de")
    await server.run(server.member("Ada"), "help")
    assert language_for(await language_of(server)) is languages.ENGLISH
    await server.run(server.mod, "help")
    assert await language_of(server) == "de"

    names = [each["label"] for each in steps.menus(welcome)["set_language"]["options"]]
    assert names == [
        "English",
        "Deutsch",
        "Español (España)",
        "Español (Latinoamérica)",
        "Português (Brasil)",
    ]
    refused = await steps.pick(server, server.member("Ada"), welcome, "set_language", "de")
    assert steps.NOT_A_MODERATOR in text(refused)
    await steps.pick(server, server.mod, welcome, "set_language", "pt-BR")
    assert "Practice in pt_BR" in buttons(server.fresh(welcome))
    await steps.choose(server, "set_language", "en")
    assert "set the language to English" in await steps.log(server)


async def test_the_receipt_tells_of_the_last_one_and_the_streak(server):
    ada, bob, cy = map(server.member, ("Ada", "Bob", "Cy"))

    async def answer(poll, member, choice):
        return text(await server.answer(member, poll, choice, 60))

    poll = await daily(server)
    assert "Last time" not in await answer(poll, ada, NO)
    await answer(poll, bob, YES)
    await answer(poll, cy, YES)
    await server.crowd(await server.ask("Between?", duration="1h"), (1, YES, 50))

    poll = await next_question(server)
    assert "How did I do?" in buttons(result := posts(server, "True answer")[-1])
    assert "Only you knew" in text(await server.press(ada, result, "How did I do?"))
    assert (await answer(poll, ada, NO)).endswith(
        "Last time: Is claim 1 true?\n🌟 **Only you knew.**\n🔥 2 answered in a row"
    )
    assert "Last time" not in await answer(poll, ada, NO)  # A change is no second visit.
    assert "You said Yes, but it was **No**." in await answer(poll, bob, NO)

    poll = await next_question(server)
    assert "You said **No**, and you were right.\n🔥 3 answered in a row" in await answer(
        poll, ada, NO
    )
    back = await answer(poll, cy, NO)
    assert "Last time: Is claim 1 true?" in back
    assert "in a row" not in back
    assert not posts(server, "Only you")


async def test_a_receipt_never_tells_of_a_poll_that_is_still_open(server):
    await steps.schedule(server, 9, duration="3d")
    for _ in range(2):
        receipt = text(
            await server.answer(server.member("Ada"), await next_question(server), NO, 60)
        )
    assert "2 answered in a row" in receipt
    assert "Last time" not in receipt


async def test_other_polls_pay_nothing_for_the_receipts_look_back(server):
    await server.crowd(await daily(server), (3, NO, 60))
    polls = (await server.ask("Plain?", duration="1w"), await next_question(server))
    seen, costs = [], []
    engine = server.env.bot.ctx.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *event: seen.append(event[2]))
    for poll in polls:
        seen.clear()
        await server.answer(server.member("m1"), poll, NO, 60)
        costs.append(sum("ledger" in sql for sql in seen))
    assert costs == [0, 1]


async def play_three_days(server):
    poll = await daily(server)  # On a Thursday.
    for camps in (WISE_MINORITY, ((1, NO, 80), (6, YES, 80)), ((7, NO, 20),)):
        await server.crowd(poll, *camps)
        poll = await next_question(server)


async def test_a_week_ends_with_one_recap_that_pings_nobody(server):
    await play_three_days(server)
    await wait(server, days=15)  # In which nobody plays.
    (recap,) = posts(server, "Last week")
    assert f"{recap.created_at:%a %H:%M}" == "Mon 08:59"
    assert "majority was right on **1 of 3**" in text(recap)
    assert "upset:** Is claim 2 true?\nIt was **No**. Only 1 of 7 knew." in text(recap)
    assert steps.pings(server) == []


@pytest.mark.both_databases
async def test_a_posted_recap_follows_a_void_and_a_correction(server):
    await play_three_days(server)
    await wait(server, days=2)
    await server.crowd(posts(server, "Is claim")[-1], (7, YES, 80))  # Next week's upset.
    await wait(server, days=1)
    (recap,) = posts(server, "Last week")
    await steps.void(server, "claim 4")  # Nobody answered it.
    await server.skip(60)
    assert not [each for each in server.env.http_requests if each.path.endswith(f"/{recap.id}")]

    await steps.void(server, "claim 2")
    await server.skip(60)
    assert not posts(server, "Is claim 2")
    assert "majority was right on **1 of 2**" in text(server.fresh(recap))
    assert "upset:** Is claim 1 true?" in text(server.fresh(recap))

    await server.run(server.mod, "resolve", question="claim 1", outcome="Yes")
    await server.skip(60)
    assert "majority was right on **2 of 2**" in text(server.fresh(recap))
    assert "upset" not in text(server.fresh(recap))

    for words in ("claim 1", "claim 3"):
        await steps.void(server, words)
    await server.skip(60)
    assert "questions were voided" in text(server.fresh(recap))
    assert buttons(server.fresh(recap)).keys() == buttons(recap).keys()


@pytest.mark.both_databases
async def test_a_void_reaches_a_recap_whose_arrival_is_in_doubt(server, monkeypatch):
    async def lose_the_reply(*arguments):
        await transmit(*arguments)
        monkeypatch.setattr(Sender, "transmit", transmit)
        raise aiohttp.ClientError

    transmit = Sender.transmit
    await play_three_days(server)
    await steps.wait_until(server, utc(2026, 1, 5, 8, 58))
    monkeypatch.setattr(Sender, "transmit", lose_the_reply)
    await steps.wait_until(server, utc(2026, 1, 5, 8, 59, 1))
    assert posts(server, "upset:** Is claim 2")
    await steps.void(server, "claim 2")
    await server.skip(60)
    (recap,) = posts(server, "Last week")
    assert "upset:** Is claim 1" in text(recap)


async def test_the_recaps_leaders_are_the_public_boards(server):
    await steps.go_live(server)
    await steps.wait_until(server, utc(2026, 1, 5))
    poll = await daily(server)
    for _ in range(7):
        await server.crowd(poll, *WISE_MINORITY)
        poll = await next_question(server)
    leaders = text(posts(server, "Last week")[0]).partition("**Leaders**\n")[2]
    leaders, note = leaders.split("-# ")
    assert "🥇" in leaders
    assert "it moves after every poll" in note
    assert leaders in text((await server.run(server.mod, "leaderboard")).response)
