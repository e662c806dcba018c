"""/leaderboard."""

from typing import Literal

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.cards.leaderboard import board_card, own_place_text, scoreboard_card
from bot.chat.commands.inputs import suggest_topics
from bot.chat.routing import command, on_press, suggester
from bot.chat.visit import Visit
from bot.domain.errors import Refusal
from bot.domain.standings import Board, Contest
from bot.services import ranking


@suggester
async def _suggest_seasons(visit: Visit, typed: str) -> dict[str, str]:
    seasons = reversed(await ranking.seasons(visit.ctx, visit.actor.guild_id))
    return {f"#{s.number}": s.title for s in seasons if typed.casefold() in s.title.casefold()}


@app_commands.command(description="See who knows the most, and your own rating")
@app_commands.describe(
    board="Polls (the usual), forecasts, or which method is right most often",
    topic="Only questions on this topic",
    season="An earlier season",
)
@app_commands.autocomplete(topic=suggest_topics, season=_suggest_seasons)
@command
async def leaderboard(
    visit: Visit,
    board: Literal["polls", "forecasts", "methods"] = "polls",
    topic: str = "",
    season: str = "",
) -> None:
    ctx, actor = visit.ctx, visit.actor
    if board == "methods":
        if topic or season:
            raise Refusal("The methods board covers all topics and seasons. Leave those out.")
        await visit.publish(scoreboard_card(await ranking.scoreboard(ctx, actor.guild_id)))
        return
    chosen = await ranking.choose_board(ctx, actor, Contest(board), topic, season)
    live = actor.settings.live
    await visit.publish(board_card(await ranking.page(ctx, chosen), live=live))
    own = await ranking.own_place(ctx, chosen, actor.user_id)
    await visit.say(own_place_text(chosen, own, live=live))


@on_press(Action.BOARD)
async def show_page(
    visit: Visit, contest: Contest, season: int = 0, number: int = 0, topic: str = ""
) -> None:
    actor = visit.actor
    board = Board(actor.guild_id, season or actor.settings.season, contest, topic)
    page = await ranking.page(visit.ctx, board, number)
    own = await ranking.own_place(visit.ctx, board, actor.user_id)
    await visit.show(board_card(page, live=actor.settings.live, own=own), replace=bool(season))
