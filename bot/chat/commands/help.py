"""/help."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.layout import Card, small
from bot.chat.routing import command, on_press
from bot.chat.visit import Visit

_HELP = (
    "### Serum finds the right answer even when most people are wrong\n"
    "In each poll you privately give **your answer** and **guess how the others will vote**.",
    "**Is Chicago the capital of Illinois?**\n"
    "Most people say Yes, and expect nearly everyone to agree. Those who know that it is "
    "Springfield say No, but they also expect most people to say Yes. So No gets more votes than "
    "anyone expected, and that gives it away. You earn points in the same way: for answers that "
    "are more common than expected, and for guessing the vote well.",
    "It suits questions of fact on which some members know better, and on questions that nobody "
    "has real knowledge of, such as the price of a painting, it can do worse than a plain vote.",
    "**Commands**\n"
    "`/ask` opens a poll. Alone? Add `practice:True`.\n"
    "`/answer` or the Answer button opens your form, also to change an answer. "
    "The receipt has a Withdraw button.\n"
    "`/close` ends yours early, `/result` shows one again, `/polls` lists them.\n"
    "`/leaderboard` ranks members, and `/me` is your own page.\n"
    "`/forecast` takes probabilities on what will happen, `/resolve` records what did, "
    "and `/record` is your track record.\n"
    "Moderators: `/deck`, `/settings`, `/season`, `/export`.",
    small(
        "Serum shows your answer to nobody else, not even moderators. But whoever hosts the bot "
        "holds its database, and a tally of a few votes says a lot. `/privacy` downloads, hides "
        "or erases your data."
    ),
)


@app_commands.command(name="help", description="How Serum works, in a minute")
@command
async def help_(visit: Visit) -> None:
    await show_help(visit)


@on_press(Action.HELP)
async def show_help(visit: Visit) -> None:
    await visit.show(Card(_HELP))
