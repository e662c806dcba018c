"""/season, and the announcement of its winners."""

from collections.abc import Sequence

from bot.chat.boards.cards import TITLES, podium
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.routing import command, on_press, on_submit
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escaped
from bot.chat.ui.forms import Field, Form
from bot.chat.ui.layout import GREEN, Button, Card, bold, title
from bot.chat.ui.submits import Typed
from bot.domain import limits
from bot.domain.settings import Season
from bot.services.scores.ranking import Page
from bot.services.servers import moderation
from bot.wording import lines, tr

_EFFECT = tr(
    "This announces the winners here and starts everyone level. Earlier seasons stay in "
    "`/leaderboard season:`, and open questions count for the new one. It cannot be undone."
)


@command(tr("Moderators: announce the winners and start a new leaderboard"))
async def season(visit: Visit) -> None:
    await open_form(visit, visit.actor.settings.season)


@on_press(Action.SEASON)
async def open_form(visit: Visit, ending: int) -> None:
    visit.actor.require_moderator()
    require_posting(visit)
    name = Field(
        "name",
        tr("Name of the new season"),
        example=Season(ending + 1).title,
        required=False,
        limit=limits.MAX_NAME_LENGTH,
    )
    await visit.open(Form(Action.SEASON.id(ending), tr("Start a new season"), _EFFECT, [name]))


@on_submit(Action.SEASON)
async def start(visit: Visit, typed: Typed, ending: int) -> None:
    started = await moderation.start_season(visit.ctx, visit.actor, ending, typed["name"])
    await visit.say(tr("**{season}** has started.", season=escaped(started.title)))


def season_end(pages: Sequence[Page], following: Season) -> Card:
    ended = pages[0].season
    podiums = [lines(bold(TITLES[p.board.contest]), *podium(p)) for p in pages if p.places]
    return Card(
        [
            title(tr("🏆 {season} is over", season=escaped(ended.title))),
            *(podiums or [tr("Nobody played enough to place.")]),
            tr("**{season}** starts now, with everyone level.", season=escaped(following.title)),
            [Button(tr("Final standings"), Action.FINAL_STANDINGS.id(following.number))],
        ],
        GREEN,
    )
