"""/result, and the buttons under a result."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.cards.details import details_card
from bot.chat.cards.leaderboard import own_place_text, practice_board
from bot.chat.cards.own_result import own_forecast_card, own_poll_card
from bot.chat.cards.result import result_card
from bot.chat.commands.inputs import question_suggester, with_question
from bot.chat.routing import command, on_press
from bot.chat.visit import Visit
from bot.domain.errors import NotAllowed
from bot.domain.questions import Kind, Question, Search, State
from bot.domain.results import ForecastResult, PollResult, Result
from bot.services import practice, ranking, reading

_ENDED = Search(states=(State.CLOSING, State.CLOSED, State.VOID))


@app_commands.command(description="Show a result again")
@app_commands.describe(poll="Which poll or forecast?")
@app_commands.autocomplete(poll=question_suggester(_ENDED))
@command
async def result(visit: Visit, poll: str = "") -> None:
    await with_question(visit, poll, _ENDED, Action.RESULT, _repeat)


async def _repeat(visit: Visit, question_id: int) -> None:
    question = await reading.question(visit.ctx, visit.actor, question_id)
    report = await reading.report(visit.ctx, question)
    card = await result_card(report)
    # Elsewhere, some of those reading might not be allowed to see it.
    if report.result and question.channel_id == visit.actor.channel_id:
        await visit.publish(card)
    else:
        await visit.show(card)


@on_press(Action.RESULT)
async def show_result(visit: Visit, question_id: int) -> None:
    question = await reading.question(visit.ctx, visit.actor, question_id)
    await visit.show(await result_card(await reading.report(visit.ctx, question)))


@on_press(Action.DETAILS)
async def show_details(visit: Visit, question_id: int) -> None:
    question, found = await _standing_result(visit, question_id)
    if not isinstance(found, PollResult) or not found.votes or question.kind is not Kind.POLL:
        raise NotAllowed("That one has no details to show.")
    scoreboard = await ranking.scoreboard(visit.ctx, question.guild_id)
    await visit.show(details_card(question, found, scoreboard))


@on_press(Action.OWN_RESULT)
async def show_own_result(visit: Visit, question_id: int, animated: int = 0) -> None:
    question, found = await _standing_result(visit, question_id)
    own = await reading.own_part(visit.ctx, visit.actor, question)
    if isinstance(found, ForecastResult):
        card = await own_forecast_card(question, found, own, animated=bool(animated))
    else:
        board = ranking.current_board(visit.actor)
        place = await ranking.own_place(visit.ctx, board, visit.actor.user_id)
        standing = own_place_text(board, place, live=visit.actor.settings.live)
        card = own_poll_card(question, found, own, standing)
    await visit.show(card, replace=bool(animated))


@on_press(Action.PRACTICE_BOARD)
async def show_practice_board(visit: Visit, question_id: int) -> None:
    question, _ = await _standing_result(visit, question_id)
    credit = (await reading.own_part(visit.ctx, visit.actor, question)).credit
    simulated = await practice.simulated_points(visit.ctx, question)
    await visit.show(practice_board(simulated, credit.points if credit else None))


async def _standing_result(visit: Visit, question_id: int) -> tuple[Question, Result]:
    question = await reading.question(visit.ctx, visit.actor, question_id)
    if question.state is State.VOID:
        raise NotAllowed(f"That {question.noun} was voided, so it counts for nothing.")
    found = (await reading.report(visit.ctx, question)).result
    if found is None:
        raise NotAllowed(f"That {question.noun} has no result yet.")
    return question, found
