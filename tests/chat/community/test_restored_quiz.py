"""A quiz that closed between a backup and its restore."""

import pytest

from bot.store import backups, restoring
from tests.chat.community import steps
from tests.chat.community.steps import play, posts, wait
from tests.chat.server import text

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("at_hand", [True, False])
async def test_it_is_summed_up_once(server, tmp_path, at_hand):
    database = server.env.bot.ctx.database
    _, quiz = await steps.start_quiz(server, 2)
    for name in ("m1", "m2", "m3"):
        await play(server, server.member(name), quiz, [(0, 50)] * 2)
    await backups.back_up(database, tmp_path / "good.bak")
    await play(server, server.member("late"), quiz, [(1, 50)] * 2)
    await wait(server, hours=2)
    announced = [text(each) for each in posts(server)]

    await server.env.bot.scheduler.stop()
    await database.close()
    if not at_hand:
        database.path.unlink()
    async with backups.at(tmp_path / "good.bak") as backup:
        await restoring.restore(backup, database.path, tmp_path / "serum.erasures")
    await server.restart()
    await wait(server, hours=2)

    assert [text(each) for each in posts(server)] == announced
    own = text(await server.press(server.member("m1"), quiz, "My results"))
    assert ("⚠️" not in own) if at_hand else ("has no results" in own)
    own = text(await server.press(server.member("m1"), posts(server)[-1], "My results"))
    assert ("Your results" in own) if at_hand else ("has no results" in own)
    shown = text(await server.run(server.mod, "result", poll="#1"))
    assert ("4 answers" if at_hand else "Cancelled") in shown
