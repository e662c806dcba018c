"""/result, and the buttons under every kind of result."""

from discord import app_commands

from bot.chat.interactions.routing import command, on_press
from bot.chat.interactions.visit import Visit
from bot.chat.kinds import cards_of
from bot.chat.questions.card import taken_down_card
from bot.chat.questions.choosing import question_suggester, with_question
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import Card
from bot.chat.ui.phrases import when
from bot.domain.errors import NotAllowed
from bot.domain.questions import Question, Search, State
from bot.domain.results import Result
from bot.services.questions import viewing
from bot.services.questions.viewing import Report
from bot.wording import tr

_ENDED = Search(states=(State.CLOSING, State.CLOSED, State.VOID))


@app_commands.autocomplete(poll=question_suggester(_ENDED))
@command(tr("Show a result again"), poll=tr("Which poll or forecast?"))
async def result(visit: Visit, poll: str = "") -> None:
    await with_question(visit, poll, _ENDED, Action.RESULT, show_result)


@on_press(Action.RESULT)
async def show_result(visit: Visit, question_id: int) -> None:
    """In private: a public copy would outlast a void or a correction."""
    question = await viewing.question(visit.ctx, visit.actor, question_id)
    await visit.show(result_card(await viewing.report(visit.ctx, question)))


@on_press(Action.OWN_RESULT)
async def show_own_result(visit: Visit, question_id: int, animated: int = 0) -> None:
    question, found = await announced(visit, question_id)
    own = await viewing.own_part(visit.ctx, visit.actor, question)
    card = await cards_of(question.kind).own_result(visit, question, found, own, bool(animated))
    await visit.show(card, replace=bool(animated))


def result_card(report: Report) -> Card:
    question, cards = report.question, cards_of(report.question.kind)
    if question.is_taken_down:
        return taken_down_card(question)
    instead = {
        State.VOID: cards.voided,
        State.SCHEDULED: tr("Not open yet. It opens {when}.", when=when(question.opens_at)),
        State.OPEN: tr("Still open. It closes {when}.", when=when(question.closes_at)),
    }
    if question.state in instead:
        return cards.note(question, instead[question.state])
    if report.result is None:
        return cards.note(question, tr("Closed, and being scored. The result is moments away."))
    return cards.result(question, report.result)


async def announced(visit: Visit, question_id: int) -> tuple[Question, Result]:
    """A question with a result that still counts."""
    question = await viewing.question(visit.ctx, visit.actor, question_id)
    if question.state is State.VOID:
        raise NotAllowed(tr("That question was voided, so it counts for nothing."))
    found = (await viewing.report(visit.ctx, question)).result
    if found is None:
        raise NotAllowed(tr("That question has no result yet."))
    return question, found
