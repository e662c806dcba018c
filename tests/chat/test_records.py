"""/record: one's own, an uploaded one, and sharing."""

import asyncio
import csv
import io
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bot.chat.personal import track_record as record
from bot.cli.main import serum
from bot.domain.limits import MAX_UPLOAD_BYTES
from tests.chat.server import pictures, refusal, text
from tests.files.records.exports import FATEBOOK, metaculus, zipped

TIDY = b"question,forecaster,probability,outcome\nRain?,ada,0.7,1\nRain?,bo,0.4,1\nSun?,ada,0.2,\n"


@pytest.mark.painted
async def test_a_record_counts_each_forecast_once_and_comes_with_ones_own_table(server):
    ada, chances = server.member("ada"), [5, 30, 35, 45, 95]
    assert "no forecasts here" in text(await server.run(ada, "record"))
    for chance in chances:
        forecast = await server.forecast(f"At {chance}?")
        await server.answer(ada, forecast, None, chance)
        await server.answer(server.member("bo"), forecast, None, 77)
        await server.resolve(forecast, "Yes" if chance > 40 else "No")

    shown = await server.run(ada, "record")
    assert shown.ephemeral
    assert "Better than guessing so far" in text(shown)
    assert len(text(shown)) < 250
    details = await server.press(ada, shown.response, "Details")
    assert "Log score" in text(details)
    assert "with a histogram" in pictures(details.response)[0]
    assert pictures(shown.response)[0].endswith(
        "Said about 5%: 0 of 1 came true; Said about 32%: 0 of 2 came true; "
        "Said about 45%: 1 of 1 came true; Said about 95%: 1 of 1 came true"
    )
    download = await server.press(ada, shown.response, "Download as CSV")
    assert download.ephemeral
    (table,) = download.response.attachments
    rows = list(csv.DictReader(io.StringIO((await table.read()).decode("utf-8-sig"))))
    assert {row["question"].split(" ", 1)[1] for row in rows} == {
        f"At {chance}?" for chance in chances
    }
    assert not any("0.77" in cell for row in rows for cell in row.values())
    assert "private to its owner" in refusal(await server.run(ada, "record", forecaster="bo"))


@pytest.mark.parametrize(
    ("name", "data", "forecaster", "note"),
    [
        ("tidy.csv", TIDY, "ada", "skipped: 1 unresolved"),
        ("fatebook-forecasts.csv", FATEBOOK.encode(), "Ada", "ambiguous"),
        ("user_data.zip", metaculus(), "ada", "continuous"),
    ],
    ids=["tidy", "fatebook", "metaculus"],
)
async def test_an_upload_gets_the_command_lines_report_and_is_not_kept(
    server, tmp_path, name, data, forecaster, note
):
    (tmp_path / name).write_bytes(data)
    printed = CliRunner().invoke(
        serum, ["record", str(tmp_path / name), "--forecaster", forecaster]
    )
    member = server.member("m1")
    shown = await server.run(member, "record", file=(name, data), forecaster=forecaster)
    assert shown.ephemeral
    assert note in text(shown)
    assert pictures(shown.response)
    lines = [line.strip() for line in printed.output.splitlines() if line.startswith("  ")]
    assert len(lines) > 5
    whole = text(shown) + text(await server.press(member, shown.response, "Details"))
    assert all(line in whole for line in lines)

    assert "no forecasts here" in text(await server.run(member, "record"))
    assert "from 0 forecasts" in text(await server.run(member, "leaderboard", board="forecasts"))


async def test_the_summary_can_be_shared_even_after_a_restart(server):
    ada = server.member("ada")
    shown = await server.run(ada, "record", file=("t.csv", TIDY), forecaster="ada")
    await server.restart()
    (welcome,) = server.public()
    assert "try a practice poll" in text(welcome)
    await server.press(ada, shown.response, "Share the summary")
    _, shared = server.public()
    assert text(shared).startswith("**ada** shared this.")
    assert "from an uploaded file" in text(shared)
    assert "Brier score: 0.090" in text(shared)
    assert "Calibration" not in text(shared)


async def test_bad_uploads_are_refused_by_cause(server):
    bomb = zipped({"question_data.csv": "x" * (MAX_UPLOAD_BYTES + 1), "forecast_data.csv": "x"})
    cases = [
        (b"x" * (MAX_UPLOAD_BYTES + 1), "10 MB"),
        (bomb, "10 MB"),
        (TIDY.replace(b"0.4", b"**lots**"), "line 3"),
        (TIDY, "has 2 forecasters. Name a forecaster"),
        (b"", "no header"),
        (b"a,b\n1,2\n", "question"),
    ]
    for data, cause in cases:
        said = refusal(await server.run(server.mod, "record", file=("upload", data)))
        assert cause.casefold() in said.casefold()


async def test_uploads_are_fetched_and_scored_one_at_a_time(monkeypatch):
    # simcord runs one interaction at a time, so this calls the step that they would share.
    steps, read_record_file = [], record.read_record_file

    async def fetch():
        steps.append("fetch")
        await asyncio.sleep(0)
        return TIDY

    def read(*arguments):
        steps.append("score")
        return read_record_file(*arguments)

    monkeypatch.setattr(record, "read_record_file", read)
    file = SimpleNamespace(size=len(TIDY), filename="t.csv", read=fetch)
    await asyncio.gather(*(record.score_upload(file, "ada") for _ in range(3)))
    assert steps == ["fetch", "score"] * 3
