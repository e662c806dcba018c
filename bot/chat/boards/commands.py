"""/leaderboard."""

from discord import app_commands

from bot.chat.boards.cards import board_card, own_place_text
from bot.chat.boards.methods import scoreboard_card
from bot.chat.interactions.localising import choices
from bot.chat.interactions.routing import command, on_press, suggester
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.domain.errors import Refusal
from bot.domain.standings import Board, Contest
from bot.services.questions import viewing
from bot.services.scores import ranking
from bot.wording import tr, trc, word


@suggester
async def suggest_topics(visit: Visit, typed: str) -> dict[str, str]:
    return {topic: topic for topic in await viewing.topics(visit.ctx, visit.actor, typed)}


@suggester
async def _suggest_seasons(visit: Visit, typed: str) -> dict[str, str]:
    seasons = reversed(await ranking.seasons(visit.ctx, visit.actor.guild_id))
    titles = {f"#{season.number}": word(season.title, visit.language) for season in seasons}
    return {value: text for value, text in titles.items() if typed.casefold() in text.casefold()}


@app_commands.autocomplete(topic=suggest_topics, season=_suggest_seasons)
@app_commands.choices(
    board=choices(
        polls=trc("which leaderboard", "polls"),
        forecasts=trc("which leaderboard", "forecasts"),
        methods=trc("which leaderboard", "methods"),
    )
)
@command(
    tr("See who knows the most, and your own rating"),
    board=tr("Polls, forecasts, or which method is right most often"),
    topic=tr("Only questions on this topic"),
    season=tr("An earlier season"),
)
async def leaderboard(visit: Visit, board: str = "", topic: str = "", season: str = "") -> None:
    ctx, actor = visit.ctx, visit.actor
    if board == "methods":
        if topic or season:
            raise Refusal(tr("The methods board covers all topics and seasons. Leave those out."))
        await visit.publish(scoreboard_card(await ranking.scoreboard(ctx, actor.guild_id)))
        return
    contest = Contest(board) if board else await ranking.usual_contest(ctx, actor)
    chosen = await ranking.choose_board(ctx, actor, contest, topic, season)
    await visit.publish(board_card(await ranking.page(ctx, chosen), live=actor.settings.live))
    own = await ranking.own_place(ctx, chosen, actor.user_id)
    await visit.say(own_place_text(chosen, own))


@on_press(Action.BOARD)
async def show_page(
    visit: Visit, contest: Contest, season: int = 0, number: int = 0, topic: str = ""
) -> None:
    actor = visit.actor
    board = Board(actor.guild_id, season or actor.settings.season, contest, topic)
    await _show(visit, board, number, replace=bool(season))


@on_press(Action.FINAL_STANDINGS)
async def show_final_standings(visit: Visit, following_season: int) -> None:
    await show_page(visit, Contest.POLLS, following_season - 1)


@on_press(Action.MY_PLACE)
async def show_own_page(visit: Visit, contest: Contest, season: int, topic: str = "") -> None:
    await _show(visit, Board(visit.actor.guild_id, season, contest, topic), None)


@on_press(Action.QUIZ_BOARD)
async def show_quiz_board(visit: Visit, deck_id: int) -> None:
    await _show(visit, await ranking.quiz_board(visit.ctx, visit.actor, deck_id), 0)


async def _show(visit: Visit, board: Board, number: int | None, *, replace: bool = False) -> None:
    own = await ranking.own_place(visit.ctx, board, visit.actor.user_id)
    number = ranking.page_with(own) if number is None else number
    page = await ranking.page(visit.ctx, board, number)
    await visit.show(board_card(page, live=visit.actor.settings.live, own=own), replace=replace)
