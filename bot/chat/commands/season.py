"""/season."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.escape import escape
from bot.chat.forms import Field, Form, Typed
from bot.chat.permissions import require_posting
from bot.chat.routing import command, on_press, on_submit
from bot.chat.visit import Visit
from bot.domain import limits
from bot.services import moderation

_EFFECT = (
    "This announces the winners here and starts everyone level. Earlier seasons stay in "
    "`/leaderboard season:`, and open questions count for the new one. It cannot be undone."
)


@app_commands.command(description="Moderators: announce the winners and start a new leaderboard")
@command
async def season(visit: Visit) -> None:
    await open_form(visit, visit.actor.settings.season)


@on_press(Action.SEASON)
async def open_form(visit: Visit, ending: int) -> None:
    visit.actor.require_moderator()
    require_posting(visit)
    name = Field(
        "name",
        "Name of the new season",
        example=f"Season {ending + 1}",
        required=False,
        limit=limits.MAX_NAME_LENGTH,
    )
    await visit.open(Form(Action.SEASON.id(ending), "Start a new season", _EFFECT, [name]))


@on_submit(Action.SEASON)
async def start(visit: Visit, typed: Typed, ending: int) -> None:
    started = await moderation.start_season(visit.ctx, visit.actor, ending, *typed.texts)
    await visit.say(f"**{escape(started.title)}** has started.")
