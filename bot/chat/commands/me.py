"""/me."""

from discord import app_commands

from bot.chat import pictures
from bot.chat.cards.leaderboard import own_place_text
from bot.chat.cards.phrases import brief, named, points
from bot.chat.layout import Card, lines, small
from bot.chat.routing import command
from bot.chat.visit import Visit
from bot.domain.answers import PastAnswer
from bot.domain.questions import State
from bot.services import ranking


@app_commands.command(description="Your own rating, answers and points, in private")
@command
async def me(visit: Visit) -> None:
    profile = await ranking.profile(visit.ctx, visit.actor)
    accuracy = None
    if profile.known:
        right = f"**{profile.right} of {profile.known}** ({profile.right / profile.known:.0%})"
        accuracy = f"Where the true answer is known, you were right on {right}."
    standing = own_place_text(profile.board, profile.place, live=visit.actor.settings.live)
    recent = lines("**Your latest answers**", *map(_line, profile.recent))
    card = Card(
        [
            lines("### Your standing", standing),
            accuracy,
            await pictures.rating_history(profile.history) if profile.history else None,
            recent if profile.recent else "You have not answered a poll yet. `/polls` lists them.",
            small("`/record` has your forecasts, and `/privacy` a download of everything."),
        ]
    )
    await visit.show(card)


def _line(past: PastAnswer) -> str:
    question = past.question
    if question.state is State.VOID:
        earned = "voided"
    elif past.points is None:
        earned = "still open" if question.state is State.OPEN else "no points"
    else:
        earned = f"{points(past.points)} {'practice ' if question.practice else ''}points"
    said = f"You said {named(question, [past.answer.choice or 0])} · {earned}"
    return lines(brief(question.text, 100), small(said))
