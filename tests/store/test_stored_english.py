"""The first format stored English, which must read the same once it is codes and values."""

from datetime import timedelta

import pytest
from alembic import command
from sqlalchemy import text

from bot.domain.decks import DeckState
from bot.domain.moderation_log import Deed, LoggedAction
from bot.domain.parsing.times import parse_schedule
from bot.services.servers import moderation
from bot.services.servers.log_lines import describe
from bot.store import decks, guilds, migrate
from bot.store.database import Database
from tests.store import history

pytestmark = pytest.mark.sqlite_only

BIG = 2**62 + 1
SCHEDULES = ["daily at 00:00", "weekdays at 09:05", "weekends at 23:59", "Mon, Wed, Sun at 18:30"]
CHANGES = [
    ("members_may_ask", False, "turned asking by members off"),
    ("members_may_ask", True, "turned asking by members on"),
    ("live", True, "turned the live leaderboard on"),
    ("live", False, "turned the live leaderboard off"),
    ("asker_role_id", BIG, f"set the role that may ask to <@&{BIG}>"),
    ("asker_role_id", None, "turned the role that may ask off"),
    ("moderator_role_id", 7, "set the moderator role to <@&7>"),
    ("moderator_role_id", None, "turned the moderator role off"),
    ("ping_role_id", 7, "set the role to ping to <@&7>"),
    ("ping_role_id", None, "turned the role to ping off"),
    ("channel_ids", (BIG,), f"limited asking to <#{BIG}>"),
    ("channel_ids", (1, 2, 3, 4, 5), "limited asking to <#1> <#2> <#3> and 2 more"),
    ("channel_ids", (), "turned the limit on channels off"),
    ("zone_name", "America/Port_of_Spain", "set the time zone to America/Port of Spain"),
    ("open_limit", 1, "set the limit of open questions to 1"),
    ("open_limit", 2000, "set the limit of open questions to 2000"),
    (
        "default_duration",
        timedelta(366, 61),
        "set the default duration to 1 year 1 day 1 minute 1 second",
    ),
    ("min_tenure", timedelta(hours=2), "set the time in the server before answering to 2 hours"),
    ("min_tenure", timedelta(0), "turned the time in the server before answering off"),
    ("reminder_lead", timedelta(minutes=10), "set the reminder to 10 minutes"),
    ("reminder_lead", timedelta(0), "turned the reminder off"),
]
SENTENCES = [
    *(sentence for _, _, sentence in CHANGES),
    *(
        f"{verb} {noun} #1234"
        for verb in ("closed", "cancelled", "extended", "reworded", "voided")
        for noun in ("poll", "forecast")
    ),
    *(f"{verb} the true answer of poll #2" for verb in ("recorded", "removed")),
    *(f"{verb} forecast #3" for verb in ("resolved", "undid the outcome of", "reopened")),
    *(f"{verb} deck #4" for verb in ("scheduled", "paused", "resumed", "stopped")),
    *(f"{verb} quiz from deck #5" for verb in ("started a", "extended the", "closed the")),
    "started season 2",
    "barred {member} from the boards",
    "let {member} back on the boards",
    "pinned a board",
    "stopped the pinned board",
    "exported results and standings",
]
GUILD = """INSERT INTO guilds (guild_id, members_may_ask, channel_ids, zone_name, default_duration,
    open_limit, min_tenure, reminder_lead, live, season)
    VALUES (1, true, '[]', 'UTC', 60, 10, 0, 0, false, 1)"""
DEED = "INSERT INTO moderation_log (guild_id, at, deed) VALUES (1, 0, :deed)"
DECK = """INSERT INTO decks (guild_id, channel_id, audience_id, name, size, state, asked, schedule,
    duration) VALUES (1, 1, 1, 'Deck', 1, 'paused', 0, :schedule, 60)"""


@pytest.fixture(params=["database_url", "postgres_url"])
def url(request):
    return request.getfixturevalue(request.param)


async def test_every_old_sentence_and_schedule_reads_as_before(url):
    async with Database(url) as database, database.write() as tx:
        await tx.run_sync(lambda connection: command.upgrade(migrate._config(connection), "0001"))
        await tx.execute(text(GUILD))
        await tx.execute(text(DEED), [{"deed": sentence} for sentence in SENTENCES])
        await tx.execute(text(DECK), [{"schedule": each} for each in ("", *SCHEDULES)])

    async with history.context(url) as ctx:
        async with ctx.read() as tx:
            old = (await guilds.logged(tx, 1, offset=0, limit=100))[::-1]
            paused = await decks.of_guild(tx, 1, DeckState.PAUSED)
        for setting, value, _ in CHANGES:
            await moderation.configure(ctx, await history.actor(ctx), **{setting: value})
        async with ctx.read() as tx:
            new = await guilds.logged_about(tx, history.GUILD, history.MODERATOR)
        assert (await ctx.settings(1)).language == "en"

    assert [deck.schedule for deck in paused] == [None, *map(parse_schedule, SCHEDULES)]
    assert [str(describe(action, "Ada", "Bao")) for action in old] == [
        f"Ada {sentence.format(member='Bao')}" for sentence in SENTENCES
    ]
    assert len({action.deed for action in old}) == 24  # Every deed of the release.
    assert [action.details for action in new] == [each.details for each in old[: len(CHANGES)]]


def test_every_deed_has_a_sentence_of_its_own():
    details = {"id": 1, "kind": "poll", "setting": "live", "value": True}
    logged = (LoggedAction(guild_id=1, at=None, actor_id=1, deed=d, details=details) for d in Deed)
    assert len({str(describe(action, "Ada", "Bao")) for action in logged}) == len(Deed)
