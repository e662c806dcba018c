"""/resolve."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.cards.leaderboard import scoreboard_so_far
from bot.chat.cards.phrases import brief, zone_note
from bot.chat.cards.result import cutoff_note
from bot.chat.commands import polls
from bot.chat.commands.inputs import question_suggester
from bot.chat.layout import Button, Card, lines
from bot.chat.routing import command, suggester
from bot.chat.visit import Visit
from bot.domain.errors import Refusal
from bot.domain.questions import UNFINISHED, Kind, Question, Search, State
from bot.services import ranking, reading, resolving
from bot.services.resolving import Ruling

_RESOLVABLE = Search(
    states=(State.OPEN, State.CLOSING, State.CLOSED, State.VOID), kinds=(Kind.POLL, Kind.FORECAST)
)


@suggester
async def _suggest_outcomes(visit: Visit, typed: str) -> dict[str, str]:
    question = await _only_match(visit, visit.interaction.namespace.question or "")
    outcomes = {option: option for option in question.options}
    if question.is_forecast:
        outcomes[Ruling.VOID] = "Void it: it cannot be settled"
    if question.is_resolved:
        outcomes[Ruling.UNDO] = "Undo: remove the recorded outcome"
    return {value: text for value, text in outcomes.items() if typed.casefold() in text.casefold()}


@app_commands.command(description="Record what was true, for a forecast or a poll")
@app_commands.describe(
    question="Which forecast or poll?",
    outcome="The option that was true, or void, or undo",
    known="For a forecast: when the outcome became known, like 2h ago. Later forecasts don't count",
)
@app_commands.autocomplete(
    question=question_suggester(_RESOLVABLE, managed=True), outcome=_suggest_outcomes
)
@command
async def resolve(visit: Visit, question: str, outcome: str, known: str = "") -> None:
    found = await _only_match(visit, question)
    if not found.is_forecast and resolving.read_outcome(outcome, found) is Ruling.VOID:
        await polls.void(visit, found.id)
        return
    resolved, zone = await resolving.resolve(visit.ctx, visit.actor, found.id, outcome, known)
    title = f"**{brief(resolved.text, 150)}**"
    if resolved.is_forecast:
        reopen = [Button("Reopen forecasting", Action.REOPEN.id(resolved.id))]
        buttons = reopen if resolved.can_reopen(visit.ctx.now()) else None
        await visit.show(Card([lines(title, _forecast_news(resolved), zone_note(zone)), buttons]))
        return
    scoreboard = await ranking.scoreboard(visit.ctx, resolved.guild_id)
    await visit.show(Card([lines(title, _poll_news(resolved)), scoreboard_so_far(scoreboard)]))


async def _only_match(visit: Visit, typed: str) -> Question:
    found = await reading.matching(visit.ctx, visit.actor, typed, _RESOLVABLE)
    if len(found) != 1:
        raise Refusal("That could be more than one question. Pick one of the suggestions.")
    return found[0]


def _forecast_news(question: Question) -> str:
    if question.state is State.VOID:
        return "Voided: nobody gains or loses. `/resolve` can undo that."
    if question.outcome is None:
        return "The outcome is removed, and its scores with it."
    return lines(
        f"Outcome recorded: **{brief(question.options[question.outcome], 100)}**. "
        "`/resolve` can correct or undo it.",
        cutoff_note(question),
    )


def _poll_news(question: Question) -> str:
    if question.outcome is None:
        return "The true answer is removed."
    effect = "Nobody's points change."
    if question.state in UNFINISHED:
        effect = "It stays secret until the close."
    return f"True answer recorded: **{brief(question.options[question.outcome], 100)}**. {effect}"
