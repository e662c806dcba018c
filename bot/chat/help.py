"""/help."""

from bot.chat.interactions.routing import command, on_press
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import Card, small
from bot.wording import tr
from scoring.forecasts.group import MIN_FORECASTERS

_HELP = (
    tr(
        "### Serum finds the right answer even when most people are wrong\n"
        "In each poll you privately give **your answer** and **guess how the others will vote**."
    ),
    tr(
        "**Is Chicago the capital of Illinois?**\n"
        "Most people say Yes, and expect nearly everyone to agree. Those who know that it is "
        "Springfield say No, but they also expect most people to say Yes. So No gets more votes "
        "than anyone expected, and that gives it away."
    ),
    tr(
        "A poll gives up to 1000 points: some for guessing the vote, and most for being right. "
        "If no true answer is known, those go to answers that beat expectations."
    ),
    tr(
        "It suits questions of fact where some members know better. Where nobody really knows, "
        "such as the price of a painting, it can do worse than a plain vote."
    ),
    small(
        tr(
            "Serum shows your answer to nobody else, not even moderators, unless its form says "
            "that the quiz is marked. But whoever hosts the bot holds its database, and a tally "
            "of a few votes says a lot. `/privacy` downloads, hides or erases your data."
        )
    ),
)
_COMMANDS = tr(
    "**Commands**\n"
    "`/ask` opens a poll. Alone? Add `practice:True`.\n"
    "Tap an option under a poll to answer, or use `/answer`.\n"
    "`/close` ends yours early, `/result` shows one again, `/polls` lists them.\n"
    "`/leaderboard` names the leaders, and `/me` is your own page.\n"
    "`/forecast` takes probabilities on what will happen, `/resolve` records what did, "
    "and `/record` is your track record.\n"
    "Moderators: `/deck`, `/settings`, `/season`, `/export`."
)
_FORECAST_HELP = (
    tr(
        "### A forecast is about something that time will settle\n"
        "Say how likely you think each outcome is, and update it whenever you change your mind."
    ),
    tr(
        "Once the outcome is known, you score by how much more of a chance you gave it than the "
        "others did, for as long as your forecast stood. So forecast early, and say what you "
        "believe. `/record` keeps your track record."
    ),
    tr(
        "After you have forecast, `/me` shows the community's figure. Moving towards it earns "
        "nothing, so update when you know something that the others do not."
    ),
    small(
        tr(
            "Nobody else sees your numbers. The community's figure and others' scores come from "
            "a blurred copy of your numbers, and only when {least} or more take part.",
            least=MIN_FORECASTERS,
        )
    ),
)


@command(tr("How Serum works, in a minute"))
async def help_(visit: Visit) -> None:
    await visit.show(Card([*_HELP, _COMMANDS]))


@on_press(Action.HELP)
async def show_help(visit: Visit, page: int = 0) -> None:
    await visit.show(Card((_HELP, _FORECAST_HELP)[page]))
