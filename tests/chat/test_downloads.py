"""A member's own forecasts, taken away and brought back."""

import pytest

from bot.files.records import read_record_file
from bot.files.source import Source
from tests.chat.server import refusal, text


async def test_a_download_gives_the_same_record_when_uploaded(server):
    ada = server.member("ada")
    for options, updates, outcome in [
        ("Red; Green; Blue", [(50, 30, 20), (20, 70, 10)], "Red"),
        ("Tea; Coffee", [(30,)], "Coffee"),
        ("Yes; No", [(80,), (60,)], "Yes"),
        ("Up; Down; Level", [(10, 10, 80)], "void"),
    ]:
        forecast = await server.forecast("=Which?", options=options)
        for shares in updates:
            await server.answer(ada, forecast, None, *shares)
            await server.skip(300)
        await server.resolve(forecast, outcome)

    shown = await server.run(ada, "record")
    (table,) = (await server.press(ada, shown.response, "Download as CSV")).response.attachments
    data = await table.read()
    uploaded = await server.run(ada, "record", file=("forecasts.csv", data))
    _, *own = text(shown).splitlines()
    assert set(own) <= set(text(uploaded).splitlines())
    assert "skipped: 1 ambiguous or annulled." in text(uploaded)
    record = read_record_file(Source(data, "forecasts.csv")).record()
    assert record.final.brier.value == pytest.approx((0.57 + 0.09 + 0.16) / 3)
    assert record.time_averaged.questions == 3


async def test_an_uploads_bad_rows_are_named_on_a_line_each(server):
    table = "question,probability,outcome\n" + "".join(f"q{n},**likely**,1\n" for n in range(40))
    said = refusal(await server.run(server.mod, "record", file=("my_journal.csv", table.encode())))
    assert len(said.splitlines()) == 16
    assert said.endswith("More rows need fixing than fit here.")
