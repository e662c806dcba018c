"""What the guide says. To add a journey, write its steps here and list it in `JOURNEYS`."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.demo import scenes
from bot.demo.server import DemoServer
from bot.wording import Phrase, tr, trc


class Step(NamedTuple):
    """It ends when `until` holds or, without that, once the visitor has run its command."""

    text: Phrase
    command: str = ""
    until: Callable[[DemoServer], Awaitable[object]] | None = None
    scene: Callable[[DemoServer], Awaitable[object]] | None = None  # What happens as it begins.


_ANSWERED, _OVER = DemoServer.featured_is_answered, DemoServer.featured_is_over
_RAIN = tr("Will it rain here this weekend? (model-written)")

FIRST_STEPS = (
    Step(
        tr("Tap your answer in the poll above. The bot is real; the other members are simulated."),
        until=_ANSWERED,
    ),
    Step(tr("Close the poll to get the verdict."), "/close", until=_OVER),
    Step(
        tr("The capital is Springfield, so most were wrong. Now see who knows best."),
        "/leaderboard",
    ),
)


_FORECASTING = (
    Step(
        tr("Give your forecast for the question above."),
        scene=lambda server: server.feature("forecast", _RAIN),
        until=_ANSWERED,
    ),
    Step(
        tr("Two hours have passed. See your forecast beside the community's."),
        "/me",
        scene=scenes.hours_pass,
    ),
    Step(tr("Only those who have forecast see that figure. On to the deadline.")),
    Step(
        tr("It has closed, and the channel is reminded. Record any outcome."),
        scene=scenes.deadline_passes,
        until=scenes.is_resolved,
    ),
    Step(tr("See your track record. Your past here is simulated."), "/record"),
)
_CLASS = (
    Step(
        tr("You are the teacher, and the class has answered. Try the quiz's first question."),
        scene=lambda server: server.feature_quiz(tr("Five state capitals")),
        until=_ANSWERED,
    ),
    Step(tr("Close the quiz."), "/close", until=_OVER),
    Step(tr("See what the class got wrong. Then press Marks for your spreadsheet.")),
)
_DAILY = (
    Step(
        tr("Serum greets a new server like this. Start a daily question from it."),
        scene=scenes.welcome,
        until=scenes.running_deck,
    ),
    Step(
        tr("Here is the first morning's question. Answer it."),
        scene=scenes.next_day,
        until=_ANSWERED,
    ),
    Step(
        tr("It is the next day. Answer, and your receipt says how the last one went."),
        scene=scenes.next_day,
        until=_ANSWERED,
    ),
    Step(tr("Your receipt is above. On to Monday.")),
    Step(tr("Each week ends with a recap."), scene=scenes.next_monday),
)

# What the guide says and offers between journeys.
MENU = tr(
    "You are a moderator here. Simulated members think as the method assumes, so they flatter it."
)
JOURNEYS = {
    tr("A daily question"): _DAILY,
    trc("a journey in the demo", "Forecasting"): _FORECASTING,
    trc("a journey in the demo: a school class", "A class"): _CLASS,
}
COMMANDS = ("/ask", "/close", "/deck", "/settings")

CANNOT_READ = tr(
    "The simulated members cannot read. They answered that at random, so do not trust the result."
)
