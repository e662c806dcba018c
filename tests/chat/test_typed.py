"""What members type into commands: mentions, times and questions' numbers."""

import re
from gettext import NullTranslations
from pathlib import Path

import pytest
from discord import PermissionOverwrite

from bot.chat.interactions import visit
from bot.domain.parsing.times import parse_schedule
from bot.wording import Language
from tests.chat.server import form_values, refusal, text

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / name).read_text("utf-8") for name in ("moderators.md", "members.md"))
LOCALES = ["de", "es", "fr", "it", "ja", "ko", "pl", "pt_BR", "ru", "tr", "uk", "zh_CN"]


async def offers(server, option, typed, command="ask", **filled):
    found = await server.mod.autocomplete(server.channel, command, option, typed, **filled)
    return {choice["value"]: choice["name"] for choice in found}


def closes(message):
    return int(re.search(r"<t:(\d+):R>", text(message))[1])


def speak(monkeypatch, locale):
    language = Language(locale, NullTranslations())
    monkeypatch.setattr(visit, "language_for", lambda _: language)


async def test_mentions_become_names_and_dates_and_ping_nobody(server):
    ada, role = server.member("Ada; PhD"), server.guild.create_role("Lunch", mentionable=True)
    poll = await server.ask(
        f"Is {ada.mention} in <#{server.channel.id}> on <t:1790000000:D>?",
        options=f"{ada.mention}, {role.mention}, <t:1790000000:R>, <@404>",
        details=f"Ask {role.mention}.",
    )
    assert "Ask @Lunch." in text(poll)
    assert "Is @Ada; PhD in #general on 21 September 2026?" in text(poll)
    assert not server.public()[0].mentions
    assert not server.public()[0].role_mentions

    listed = await server.run(server.mod, "polls")
    managed = await server.mod.select(listed.response, ["1"])
    opened = await server.press(server.mod, managed.response, "Fix wording")
    assert form_values(opened)["options"].splitlines() == [
        "@Ada; PhD",
        "@Lunch",
        "Mon, 21 Sept 2026 14:13 UTC",
        "<@404>",
    ]
    await server.mod.submit_modal(opened, form_values(opened) | {"question": f"{role.mention}?"})
    await server.skip(10)
    assert "@Lunch?" in text(server.fresh(poll))
    await server.close()
    assert "@Lunch" in text(await server.resolve(poll, role.mention))


async def test_a_hidden_channel_keeps_its_name(server):
    hidden = {server.guild.default_role: PermissionOverwrite(view_channel=False)}
    secret = server.guild.create_text_channel("plans", overwrites=hidden)
    poll = await server.ask(f"What is <#{secret.id}>?", by=server.member("ada"))
    assert "plans" not in text(poll)


async def test_deadlines_are_offered_with_the_moment_understood(server):
    assert (await offers(server, "duration", ""))["end of year"].endswith("31 Dec 2026 23:59 UTC")
    assert list(await offers(server, "duration", "end of m")) == ["end of month"]
    (label,) = (await offers(server, "duration", "5 march 6pm EST")).values()
    assert label == "5 march 6pm EST → Thu, 5 Mar 2026 23:00 UTC"
    later = await offers(server, "duration", "2h", opens="5 march 9am")
    assert later["2h"].endswith("5 Mar 2026 11:00 UTC")

    too_far = await offers(server, "duration", "03/04/2031")
    assert "3 April 2031 or 4 March" in too_far["03/04/2031"]
    assert "→" not in (await offers(server, "duration", "2 years"))["2 years"]
    assert "→" in (await offers(server, "duration", "2 years", "forecast"))["2 years"]
    # Discord sends a suggestion's label once the member has gone back into the option.
    assert closes(await server.ask(duration=label)) == 1772751600


async def test_a_time_with_several_meanings_is_offered_in_each(server):
    offered = await offers(server, "duration", "next friday 6pm")
    assert [label.partition("→ ")[2] for label in offered.values()] == [
        "Fri, 2 Jan 2026 18:00 UTC",
        "Fri, 9 Jan 2026 18:00 UTC",
    ]
    assert closes(await server.ask(duration=list(offered)[1])) == 1767981600
    assert len(await offers(server, "opens", "next friday 5:30")) == 4
    assert list(await offers(server, "duration", "1:30")) == ["1 hour 30 minutes", "01:30", "13:30"]


async def test_every_common_time_is_understood_in_every_language(server, monkeypatch):
    options = [("duration", "ask"), ("opens", "ask"), ("known", "resolve")]

    async def moments():
        found = [await offers(server, option, "", command) for option, command in options]
        return [re.findall(r"\d\d:\d\d", label)[-1] for each in found for label in each.values()]

    english = await moments()
    assert len(english) == 14
    for locale in LOCALES:
        speak(monkeypatch, locale)
        assert await moments() == english, locale


async def test_times_are_read_in_the_members_language(server, monkeypatch):
    english = await server.ask(duration="tomorrow 6pm")
    speak(monkeypatch, "pt_BR")
    assert closes(await server.ask(duration="amanhã às 18h")) == closes(english)
    opened = await server.press(
        server.mod, (await server.run(server.mod, "settings")).response, "Change times and limits"
    )
    assert form_values(opened)["duration"] == "1 dia"
    saved = await server.mod.submit_modal(opened, form_values(opened) | {"zone": "Lisboa"})
    assert "Lisbon" in text(saved)


@pytest.mark.parametrize("typed", ["#1", "1"])
async def test_a_question_is_found_by_its_number(server, typed):
    await server.ask("Tea?")
    await server.close()
    await server.ask("Is 1 prime?")
    await server.close()
    assert "Tea?" in text(await server.run(server.mod, "result", poll=typed))
    listed = text(await server.run(server.mod, "polls", search=typed))
    assert "Tea?" in listed
    assert ("prime" in listed) == (typed == "1")


async def test_a_number_that_no_question_has_is_searched_for(server):
    await server.ask("Was 1984 a leap year?")
    await server.close()
    assert "leap year" in text(await server.run(server.mod, "result", poll="1984"))
    assert "find" in refusal(await server.run(server.mod, "result", poll="#1984"))
    assert "Nothing" in text(await server.run(server.mod, "polls", search="9" * 18))


async def test_the_manuals_commands_work(server):
    commands = re.findall(r"`/(ask|forecast) (\w+: ?[^`]+)`", MANUAL)
    assert commands
    for name, typed in commands:
        parts = [part.strip() for part in re.split(r"(?:^| )([a-z]+):", typed)[1:]]
        options = {
            key: value == "True" or value
            for key, value in zip(parts[::2], parts[1::2], strict=True)
        }
        assert "⚠️" not in text(await server.run(server.mod, name, **options)), typed


def test_the_manuals_schedules_are_read():
    examples = re.findall("`(.+?)`", re.search(r"A schedule is [^.]+", MANUAL)[0])
    assert len(set(map(parse_schedule, examples))) >= 3


async def test_the_manuals_values_work(server):
    rows = re.findall(r"^\| `(options|duration|opens|topic)` \| (`.*?`) \|", MANUAL, re.MULTILINE)
    examples = [(option, each) for option, cell in rows for each in re.findall("`(.+?)`", cell)]
    times = MANUAL.partition("### Times")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| [^|]+ \| (`.*?`) \|", times, re.MULTILINE)
    examples += [("duration", each) for cell in cells for each in re.findall("`(.+?)`", cell)]
    assert len(examples) > 15
    for option, example in examples:
        asked = await server.run(server.mod, "ask", question="Tea?", **{option: example})
        assert "⚠️" not in text(asked), text(asked)
