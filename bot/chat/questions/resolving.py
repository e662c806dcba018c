"""/resolve."""

from discord import app_commands

from bot.chat.interactions.routing import command, on_press, suggester
from bot.chat.interactions.visit import Visit
from bot.chat.kinds import cards_of
from bot.chat.questions.choosing import question_suggester
from bot.chat.questions.managing import void
from bot.chat.questions.mentions import as_seen
from bot.chat.questions.moments import suggest_past
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import plain
from bot.chat.ui.layout import Card, Menu, bold
from bot.chat.ui.phrases import brief, heading
from bot.domain.errors import Refusal
from bot.domain.parsing.text import folded
from bot.domain.questions import KINDS_WITH_TRUTH, Question, Ruling, Search, State
from bot.services.questions import resolving, viewing
from bot.wording import examples, tr

_RESOLVABLE = Search(
    states=(State.OPEN, State.CLOSING, State.CLOSED, State.VOID), kinds=KINDS_WITH_TRUTH
)


def _outcomes(question: Question, visit: Visit) -> dict[str, str]:
    outcomes = {option: option for option in question.options}
    if question.kind.traits.scored_by_outcome:
        outcomes[Ruling.VOID] = tr("Void it: it cannot be settled").word(visit.language)
    if question.is_resolved:
        outcomes[Ruling.UNDO] = tr("Undo: remove the recorded outcome").word(visit.language)
    return outcomes


@suggester
async def _suggest_outcomes(visit: Visit, typed: str) -> dict[str, str]:
    question = await _only_match(visit, visit.interaction.namespace.question or "")
    outcomes = _outcomes(question, visit)
    return {value: text for value, text in outcomes.items() if folded(typed) in folded(text)}


@app_commands.autocomplete(
    question=question_suggester(_RESOLVABLE, managed=True),
    outcome=_suggest_outcomes,
    known=suggest_past,
)
@command(
    tr("Record what was true, for a forecast or a poll"),
    question=tr("Which forecast or poll?"),
    outcome=tr("The option that was true, or {void}, or {undo}", void="void", undo="undo"),
    known=tr(
        "For a forecast: when it became known, like {time}. Later ones don't count",
        time=examples.HOURS_AGO,
    ),
)
async def resolve(visit: Visit, question: str, outcome: str, known: str = "") -> None:
    found = await _only_match(visit, question)
    if outcome not in found.options:
        # Discord sometimes sends a suggestion's label in the place of its value.
        values = {plain(label, 100): value for value, label in _outcomes(found, visit).items()}
        outcome = values.get(outcome) or await as_seen(visit, outcome)
    await _record(visit, found, outcome, known)


@on_press(Action.RULE)
async def offer_outcomes(visit: Visit, question_id: int) -> None:
    question = await viewing.managed(visit.ctx, visit.actor, question_id)
    menu = Menu(Action.RESOLVE.id(question.id), tr("What was true?"), _outcomes(question, visit))
    await visit.show(Card([heading(question), menu]))


@on_press(Action.RESOLVE)
async def record_picked(visit: Visit, question_id: int, outcome: str) -> None:
    await _record(visit, await viewing.managed(visit.ctx, visit.actor, question_id), outcome)


async def _record(visit: Visit, found: Question, outcome: str, known: str = "") -> None:
    if found.kind.traits.takes_votes and resolving.read_outcome(outcome, found) is Ruling.VOID:
        await void(visit, found.id)
        return
    resolved, zone = await resolving.resolve(visit.ctx, visit.actor, found.id, outcome, known)
    card = await cards_of(found.kind).resolved(
        visit, resolved, bold(brief(resolved.text, 150)), zone
    )
    await visit.show(card, replace=True)


async def _only_match(visit: Visit, typed: str) -> Question:
    found = await viewing.matching(visit.ctx, visit.actor, typed, _RESOLVABLE)
    if len(found) != 1:
        raise Refusal(tr("That could be more than one question. Pick one of the suggestions."))
    return resolving.require_standing(found[0])
