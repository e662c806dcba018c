"""No control acts on what has taken its subject's number. tests/cli/hosting has real restores."""

import inspect

from bot.chat.interactions import routing
from bot.chat.interactions.sealing import SORTS
from tests.chat.community import steps
from tests.chat.server import refusal
from tests.store.history import sql


def test_every_handler_names_its_subject_first_and_by_a_name_that_gets_it_sealed():
    for route in (*routing._PRESSES.values(), *routing._SUBMITS.values()):
        names = [
            n for n in inspect.signature(route.handler).parameters if n not in ("visit", "typed")
        ]
        subjects = [name for name in names if name in SORTS]
        assert names[: len(subjects)] == subjects
        assert {name for name in names if name.endswith("_id")} <= {*SORTS, "role_id", "user_id"}


async def test_a_menu_and_a_quizs_button_are_refused_once_their_numbers_mean_others(server):
    await server.ask("One?")
    await server.ask("Two?")
    which = (await server.run(server.mod, "close")).response
    _, quiz = await steps.start_quiz(server, 1)
    await sql(
        server.database_url, *(f"UPDATE {t} SET seal = 'new'" for t in ("questions", "decks"))
    )
    await server.restart()

    assert "no longer works" in refusal(await steps.select(server.mod, which, "close", "1"))
    assert "no longer works" in refusal(await server.press(server.mod, quiz, "Start / Resume"))
