"""A German server whose members read Discord in Japanese, with the catalogues that ship."""

import re

from bot.wording import joined, language_for, percent
from bot.wording.languages import shipped
from tests.chat.server import buttons, pictures, refusal, text
from tests.chat.tour import speak

JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


async def test_posts_are_in_the_servers_language_and_replies_in_the_members(server):
    await speak(server, "de", members="ja")
    poll, ada = await server.ask("Chicago?", duration="2時間"), server.member("ada")
    assert list(buttons(poll))[:3] == ["Ja", "Nein", "Antworten"]
    for name in ("ada", "ben", "cy"):
        member = server.member(name)
        receipt = await server.fill(member, await server.press(member, poll, "Antworten"), 1, 40)
        assert "あなたの回答：**Nein**" in text(receipt)
    await server.run(server.mod, "close")
    result = server.public()[-1]
    assert JAPANESE.search(text(await server.resolve(poll, "いいえ")))
    assert "Richtige Antwort: Nein" in text(server.fresh(result))
    assert JAPANESE.search(text(await server.press(ada, result, "Wie war ich?")))
    await server.run(ada, "leaderboard")
    for post in (each for each in server.public() if not each.flags.ephemeral):
        assert not JAPANESE.search(" ".join([text(post), *buttons(post), *pictures(post)]))


async def test_a_date_that_could_be_two_is_refused_in_the_members_own_punctuation(server):
    await speak(server, "de", members="ja")
    told = refusal(await server.run(server.mod, "forecast", question="?", duration="03/04/2031"))
    assert "「03/04/2031」" in told
    assert "。 " not in refusal(await server.run(server.mod, "ask", question="?", duration="xyz"))


async def test_a_shared_record_is_posted_in_the_servers_language(server, monkeypatch):
    await speak(server, "de", members="ja")
    ada, file = server.member("ada"), ("mine.csv", b"question,probability,outcome\nRain?,0.7,1\n")
    shown = (await server.run(ada, "record", file=file)).response
    assert JAPANESE.search(text(shown))
    share = next(id_ for id_ in buttons(shown).values() if id_.startswith("share_record"))
    shared = text(await ada.click(shown, custom_id=share))
    assert "0,090" in shared
    assert not JAPANESE.search(shared)
    monkeypatch.setattr("bot.chat.personal.track_record._LATELY_SHOWN", {})  # As a restart does.
    assert "0.090" in text(await ada.click(shown, custom_id=share))


def test_every_promised_language_ships():
    assert " ".join(shipped()) == "en de es-ES es-419 fr it ja ko pl pt-BR ru tr uk zh-CN"


async def test_options_in_a_verdict_are_quoted_once_whether_tied_or_not(server):
    await speak(server, "ja")
    for ayes, said in [(3, "「はい」、「いいえ」"), (4, "過半数が「はい」と")]:
        poll = await server.ask("Chicago?")
        answers = [(0, 50)] * ayes + [(1, 50)] * 3
        members = {server.member(f"m{n}"): answer for n, answer in enumerate(answers)}
        await server.all_answer(poll, members, list(buttons(poll))[2])
        await server.run(server.mod, "close")
        assert said in text(server.public()[-1])


def test_marks_between_parts_are_the_languages_own():
    share = joined(": ", "A", percent(0.3))
    assert share.word(language_for("fr")) == "A\xa0: 30\xa0%"
    assert share.word(language_for("ja")) == "A：30%"
