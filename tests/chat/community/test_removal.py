"""What becomes of a server's data when the bot leaves it."""

from datetime import timedelta

import pytest
from simcord.backend import serializers

from bot.domain.limits import REMOVAL_GRACE
from tests.chat.community import steps
from tests.chat.community.steps import on_disk, run_poll, traces, wait
from tests.chat.server import Server, text

pytestmark = pytest.mark.sqlite_only

GRACE = REMOVAL_GRACE.days
WORDS = "A question to remember?"


def holds_data(server):
    return WORDS.encode() in on_disk(server)


async def remove(server):
    """Returns the step that invites the bot back."""
    backend = server.env.backend
    guild = backend.guilds.pop(server.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await server.env.settle()

    async def invite_back(unavailable=None):
        backend.guilds[guild.id] = guild
        payload = serializers.guild_create_payload(backend, guild)
        backend.emit("GUILD_CREATE", {**payload, "unavailable": unavailable})
        await server.env.settle()

    return invite_back


async def test_a_servers_data_goes_after_the_grace_period_and_no_others(server):
    neighbour = Server(server.env, server.database_url, "Neighbour")
    await run_poll(neighbour, "The neighbour's?")
    await server.answer(zed := server.member("Zebulon Quax"), await server.ask(WORDS), 0, 50)
    await steps.new_season(server)
    await steps.start_quiz(server, 25)
    await steps.schedule(server, 5)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    await wait(server, seconds=(REMOVAL_GRACE - timedelta(minutes=1)).total_seconds())
    assert holds_data(server)
    await server.restart()  # Which must not start the period again.
    await wait(server, minutes=2)
    assert not holds_data(server)
    assert traces(server, server.guild.id, "daily trivia") == set()
    assert traces(server, zed.id, zed.name) == set()
    assert "Truth Serum answer" in text(await neighbour.run(neighbour.mod, "result", poll="#1"))


@pytest.mark.parametrize("unavailable", [None, False], ids=["as a join", "as an outage's end"])
async def test_a_return_within_the_grace_period_keeps_everything(server, unavailable):
    await run_poll(server, WORDS)
    await steps.schedule(server, 5)
    invite_back = await remove(server)
    await wait(server, days=GRACE - 1)
    await invite_back(unavailable)
    await wait(server, days=GRACE)
    assert WORDS in text(await server.run(server.mod, "polls"))
    overview = (await server.run(server.mod, "deck")).response
    card = await steps.pick(server, server.mod, overview, "deck", "1")
    assert "**Paused**" in text(card)
    assert "0 asked, 5 left" in text(card)


async def test_a_return_after_the_grace_period_starts_afresh(server):
    await steps.set_limits(server, zone="Berlin")
    await run_poll(server, WORDS)
    invite_back = await remove(server)
    await wait(server, days=GRACE + 1)
    await invite_back()
    assert "Nothing here yet" in text(await server.run(server.mod, "polls"))
    assert "**Time zone:** UTC" in text(await steps.panel(server))
    assert "Truth Serum answer" in text(await run_poll(server))


async def test_a_removal_during_downtime_is_noticed_at_the_start(server):
    await run_poll(server, WORDS)
    del server.env.backend.guilds[server.guild.id]
    await server.restart()
    await wait(server, days=GRACE + 1)
    assert not holds_data(server)


async def test_an_outage_is_not_a_removal(server):
    await run_poll(server, WORDS)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()
    assert server.env.bot.get_guild(server.guild.id).unavailable
    server.env.bot.dispatch("ready")  # As after a reconnection during the outage.
    await server.env.settle()
    await wait(server, days=2 * GRACE)
    assert holds_data(server)
