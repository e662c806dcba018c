import discord
import pytest

from tests.chat.community import steps
from tests.chat.server import refusal, text


@pytest.mark.both_databases
@pytest.mark.parametrize("is_thread", [False, True])
async def test_what_ran_there_ends_and_only_its_author_and_administrators_see_it(server, is_thread):
    author, home = server.member("author"), server.channel
    admins = server.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    admin = server.join("Admin", roles=[admins])
    await steps.set_limits(server, limit="1")
    private = discord.ChannelType.private_thread
    server.channel = doomed = (
        steps.thread(server, home, private, [author, server.mod])
        if is_thread
        else server.guild.create_text_channel("doomed")
    )
    await server.env.settle()
    forecast = await server.forecast("Rain?", by=author, duration="300d")
    await steps.schedule(server, 3)
    server.env.backend.delete_channel(doomed.id)
    await server.env.settle()
    server.channel = home

    await server.ask("Room for another?", by=author)
    await steps.wait(server, days=4)
    assert "claim" not in text(await server.run(admin, "polls"))
    for member, sees in (author, True), (admin, True), (server.mod, False):
        assert ("Rain?" in text(await server.run(member, "polls"))) is sees
    assert "can't find" in refusal(await server.resolve(forecast, "Yes"))
    assert "Outcome recorded" in text(await server.resolve(forecast, "Yes", by=author))
