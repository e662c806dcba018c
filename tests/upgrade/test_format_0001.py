"""A server that release 0.1.0 left in mid-flight goes on as if nothing had happened.

Cards may be reworded, so these tests look at what is stored, and at members' own words in cards.
"""

import json
import logging
from collections import Counter
from datetime import UTC, datetime
from random import Random

import numpy as np
import pytest
from sqlalchemy import text as sql

from bot.chat.client import Serum
from bot.services.scores import auditing, forecasting
from bot.store import answers, questions, results
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.chat import quick
from tests.chat.community.steps import posts, utc, void, wait, wait_until
from tests.chat.server import text
from tests.upgrade.recording import Recording
from tests.upgrade.stage import Stage, set_clock, worked

pytestmark = pytest.mark.both_databases

OLD = Recording("format_0001")
STOPPED = 118_865  # Seconds into 2026: Friday 2 January, just after 09:01 UTC.
SYDNEY, OLDEST, WINNER = 17, 18, 19

# Every other column of every table must keep its name and its values.
RENAMED = {"deliveries.errand": "purpose", "deliveries.mark": "tracer"}
REWRITTEN = {
    "alembic_version",
    "standings",  # Sums of the ledger, like a member's record: the audit checks them.
    "members.record",
    "members.stale",
    "ledger.evidence",
    "results.rule",
    "decks.schedule",  # The deck's and the log's own tests check these two.
    "moderation_log.deed",
}
# These may gain keys, and lose only copies of what the results hold.
COPIES = {"scored", "overturned"}
DOCUMENTS = {"results.body", "decks.summary"}


async def rows(database, query):
    async with database.read() as tx:
        return [dict(row) for row in (await tx.execute(sql(query))).mappings()]


@pytest.fixture
def simcord_bot(tmp_path):
    """Looks after an empty database while the server is being rebuilt."""
    return Serum(f"sqlite:///{tmp_path / 'empty.db'}")


@pytest.fixture
async def stage(simcord_env, database_url, caplog, monkeypatch):
    quick.skip_overhead(monkeypatch)
    simcord_env.settle_timeout = 30
    await OLD.restore(database_url)
    stage = Stage(simcord_env, database_url)
    assert stage.guild.id == OLD.tables["guilds"][0]["guild_id"]
    await simcord_env.settle()
    for channel in (stage.channel, stage.backroom):
        simcord_env.backend.messages[channel.id].clear()
    for saved in OLD.messages.values():
        stage.put_back(saved)
    set_clock(simcord_env, STOPPED)
    await stage.restart()
    yield stage
    await simcord_env.bot.ctx.database.close()
    records = (*caplog.get_records("setup"), *caplog.get_records("call"))
    assert not [each for each in records if each.levelno >= logging.ERROR]


async def stored(stage, query):
    return await rows(stage.env.bot.ctx.database, query)


def new_posts(stage, words, channel=None):
    return [each for each in posts(stage, words, channel) if each.id not in OLD.messages]


async def test_every_result_point_and_setting_is_kept(database_url):
    await OLD.restore(database_url)
    async with Database(database_url) as database:
        await migrate(database)
        for table in OLD.tables.keys() - REWRITTEN:
            old, new = OLD.tables[table], await rows(database, f"SELECT * FROM {table}")
            kept = [name for name in old[0] if f"{table}.{name}" not in REWRITTEN | DOCUMENTS]
            now = [name if name in new[0] else RENAMED[f"{table}.{name}"] for name in kept]
            before = Counter(tuple(row[name] for name in kept) for row in old)
            after = Counter(tuple(row[name] for name in now) for row in new)
            assert not before - after, f"{table} lost or changed rows of {kept}"
        for table, column in (each.split(".") for each in DOCUMENTS):
            new = {row["id"]: row[column] for row in await rows(database, f"SELECT * FROM {table}")}
            for row in OLD.tables[table]:
                before, after = (json.loads(each or "{}") for each in (row[column], new[row["id"]]))
                assert all(after[key] == before[key] for key in before.keys() - COPIES)


async def test_the_past_reads_as_it_was(stage):
    audit = await auditing.check_totals(stage.env.bot.ctx)
    assert audit.checked >= 7
    assert not audit.wrong
    for question in OLD.tables["questions"]:
        if question["state"] in ("closed", "void"):
            shown = await stage.run(stage.mod, "result", poll=f"#{question['id']}")
            is_struck = (question["state"], question["kind"]) == ("void", "poll")
            assert ("Voided" if is_struck else question["text"]) in text(shown)

    first_season = text(await stage.run(stage.mod, "leaderboard", season="1"))
    assert "m1" in first_season
    assert not [name for name in ("Shy", "Troll", "Zebulon") if name in first_season]
    assert "Spring" in text(await stage.run(stage.mod, "leaderboard"))

    pages = {custom_id: message for custom_id, message, _ in OLD.presses}
    log = [text(await stage.use(OLD.messages[pages[page]], page)) for page in ("log:0", "log:1")]
    for value in (
        stage.member("Troll").mention,
        stage.roles["asker"].id,
        "#14",
        "1 hour",
        "Rigged?",
    ):
        assert str(value) in "\n".join(log)


@pytest.mark.parametrize("crowd", [0, 5, 700])
async def test_an_old_forecast_shows_what_a_new_one_would(database_url, crowd):
    """The crowd's updates come from 30 more members, several at one moment."""
    await OLD.restore(database_url)
    rng, first = Random(crowd), OLD.tables["forecast_updates"][0]
    async with Database(database_url) as database:
        async with database.write() as tx:
            for number in range(crowd):
                yes, at = rng.random(), first["at"] + 10**6 * rng.randrange(2_500)
                await tx.exec_driver_sql(
                    f"INSERT INTO forecast_updates VALUES ({100 + number}, {first['question_id']},"
                    f" {1 + number % 30}, '[{yes},{1 - yes}]', {at})"
                )
        await migrate(database)
        async with database.read() as tx:
            question = await questions.get(tx, first["question_id"])
            shown = await results.get(tx, question)
            today, _ = forecasting.score(question, await answers.updates(tx, question.id))
    assert shown.moments == today.moments
    np.testing.assert_allclose(np.array(shown.quartiles, float), today.quartiles)


async def test_an_old_forecasts_exact_figure_leaves_its_message(stage):
    rain = next(row for row in OLD.tables["questions"] if row["text"] == "Will it rain?")
    assert "75%" in json.dumps(OLD.messages[rain["result_message_id"]])
    await wait(stage, minutes=5)
    (card,) = (each for each in posts(stage, "rain") if each.id == rain["result_message_id"])
    assert "The community gave that about" in text(card)
    assert "75%" not in text(card)


async def test_an_old_quiz_summary_follows_a_void(stage):
    deck = next(row for row in OLD.tables["decks"] if row["summary"])
    asked = [row for row in OLD.tables["questions"] if row["deck_id"] == deck["id"]]
    await void(stage, f"#{asked[0]['id']}")
    (summary,) = new_posts(stage, "Quiz results")
    assert "of answers were right" in text(summary)
    assert f"voided · Quiz #{deck['id']}" in text(summary)
    assert "Majority" in text(await stage.press(stage.mod, summary, "Details"))


async def test_every_button_and_menu_still_works(stage):
    broken = {}
    for custom_id, message_id, worked_then in OLD.presses:
        result = await stage.use(OLD.messages[message_id], custom_id)
        if worked_then and not worked(result):
            broken[custom_id] = text(result)
    assert not broken


async def test_open_forms_are_read_as_they_were_filled_in(stage):
    for form in OLD.forms.values():
        result = await stage.send(form)
        assert worked(result), text(result)
    given = await stored(stage, f"SELECT * FROM answers WHERE user_id = {stage.member('Ada').id}")
    assert {row["question_id"]: json.loads(row["shares"]) for row in given} == {
        SYDNEY: pytest.approx([0.8, 0.2]),
        OLDEST: pytest.approx([0.2, 0.3, 0.5]),
        WINNER: pytest.approx([0.2, 0.3, 0.5]),
    }
    assert {(SYDNEY, 1), (OLDEST, 2)} <= {(row["question_id"], row["choice"]) for row in given}
    (asked,) = await stored(stage, "SELECT id FROM questions WHERE text = 'Is it new?'")
    assert asked["id"] > max(each["id"] for each in OLD.tables["questions"])
    assert await stored(stage, "SELECT open_limit, zone_name FROM guilds") == [
        {"open_limit": 7, "zone_name": "Europe/Berlin"}
    ]


async def test_what_was_owed_or_under_way_is_carried_out(stage):
    await wait(stage, minutes=5)
    assert len(new_posts(stage, "Is the result owed?", stage.backroom)) == 1

    await wait(stage, hours=6)
    assert len(new_posts(stage, "Is it noon?")) == 2  # The question and its ping.
    assert len(new_posts(stage, "Sydney")) == 2  # The reminder and the result.
    (result,) = await stored(stage, f"SELECT body FROM results WHERE question_id = {SYDNEY}")
    assert json.loads(result["body"])["votes"] == [4, 3]
    assert await stored(stage, "SELECT state FROM decks WHERE id = 5") == [{"state": "finished"}]

    await wait_until(stage, utc(2026, 1, 6, 9))
    asked = await stored(stage, "SELECT * FROM questions WHERE id > 23 ORDER BY id")
    assert [(row["text"], datetime.fromtimestamp(row["opens_at"] / 1e6, UTC)) for row in asked] == [
        ("Is claim 3 true?", utc(2026, 1, 5, 8)),  # Weekdays at nine in Berlin.
        ("Is claim 4 true?", utc(2026, 1, 6, 8)),
    ]
    assert not (await auditing.check_totals(stage.env.bot.ctx)).wrong


@pytest.fixture(params=["sent", "owed"])
def direct_message(request, monkeypatch):
    """The recording's author had their direct message. In the other case it was in flight."""
    restore = OLD.restore

    async def restore_owing(database_url):
        await restore(database_url)
        async with Database(database_url) as database, database.write() as tx:
            await tx.exec_driver_sql(
                "INSERT INTO deliveries SELECT 100, guild_id, channel_id, 'outcome_due', id, NULL,"
                " closed_at, 4321, 1, 1, closed_at FROM questions WHERE id = 13"
            )

    if request.param == "owed":
        monkeypatch.setattr(OLD, "restore", restore_owing)


async def test_an_unresolved_forecast_is_brought_up_in_its_channel(direct_message, stage):
    await wait(stage, minutes=5)
    (reminder,) = new_posts(stage, "awaits its outcome")
    assert "Will it ship?" in text(reminder)
    await stage.run(stage.mod, "resolve", question="#13", outcome="Yes")
    assert new_posts(stage, "The community gave that about")
