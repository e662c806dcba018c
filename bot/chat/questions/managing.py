"""/close, and what else an author or a moderator can do to a question."""

from datetime import datetime

from discord import app_commands

from bot.chat.interactions.routing import command, on_press, on_submit
from bot.chat.interactions.visit import Visit
from bot.chat.kinds.forecast import RECORD_OUTCOME
from bot.chat.questions import choosing
from bot.chat.questions.card import close_button, question_card
from bot.chat.questions.mentions import as_seen, options_as_seen
from bot.chat.quizzes.commands import close_quiz
from bot.chat.ui.actions import Action
from bot.chat.ui.forms import Form
from bot.chat.ui.layout import DANGER, Button, Card, bold, small
from bot.chat.ui.phrases import brief, channel, zone_note
from bot.chat.ui.prompts import WORDING_FIELDS, confirmation, extend_form
from bot.chat.ui.submits import Typed
from bot.domain.actors import Actor
from bot.domain.questions import UNFINISHED, Question, Search, State
from bot.services.kinds.poll import require_voidable
from bot.services.questions import managing, resolving, viewing
from bot.services.questions.viewing import Report
from bot.wording import Text, lines, tr, trc

_CLOSABLE = Search(states=(State.OPEN,), one_per_quiz=True)


@app_commands.autocomplete(poll=choosing.question_suggester(_CLOSABLE, managed=True))
@command(tr("Close a poll, a forecast or a quiz now"), poll=choosing.WHICH_OPEN_ONE)
async def close(visit: Visit, poll: str = "") -> None:
    search = _CLOSABLE if poll.strip() else choosing.manageable(_CLOSABLE, visit.actor)
    await choosing.with_question(visit, poll, search, Action.CLOSE, close_now)


@on_press(Action.MANAGE)
async def show_question(visit: Visit, question_id: int) -> None:
    question = await viewing.question(visit.ctx, visit.actor, question_id)
    await _show(visit, question, replace=False)  # The list stays, to pick the next one from.


@on_press(Action.CLOSE)
async def close_now(visit: Visit, question_id: int) -> None:
    if quiz_id := (await viewing.question(visit.ctx, visit.actor, question_id)).quiz_id:
        await close_quiz(visit, quiz_id)
        return
    question = await managing.close(visit.ctx, visit.actor, question_id)
    posting = tr("The result is being posted.")
    if question.channel_id != visit.actor.channel_id:
        posting = tr(
            "The result is being posted in {channel}.", channel=channel(question.channel_id)
        )
    await visit.say(lines(tr("Closed: {question}", question=brief(question.text, 150)), posting))


@on_press(Action.CANCEL)
async def cancel(visit: Visit, question_id: int, confirmed: int = 0) -> None:
    if confirmed:
        await _show(visit, await managing.cancel(visit.ctx, visit.actor, question_id))
        return
    question = await viewing.managed(visit.ctx, visit.actor, question_id)
    warning = tr("Cancel it? Its words are taken down, and everyone's answers are lost for good.")
    await _confirm(visit, question, warning, tr("Cancel for everyone"), Action.CANCEL)


@on_press(Action.VOID)
async def void(visit: Visit, question_id: int, confirmed: int = 0) -> None:
    if confirmed:
        await _show(visit, await resolving.void_poll(visit.ctx, visit.actor, question_id))
        return
    visit.actor.require_moderator()
    question = await viewing.managed(visit.ctx, visit.actor, question_id)
    require_voidable(question)
    warning = tr("Void it? Its words are taken down, and its points leave every rating for good.")
    await _confirm(visit, question, warning, tr("Void the poll"), Action.VOID)


@on_press(Action.REOPEN)
async def reopen(visit: Visit, question_id: int) -> None:
    await _show(visit, await resolving.reopen(visit.ctx, visit.actor, question_id))


@on_press(Action.EXTEND)
async def open_extend_form(visit: Visit, question_id: int) -> None:
    question = await viewing.managed(visit.ctx, visit.actor, question_id)
    await visit.open(extend_form(Action.EXTEND.id(question_id), question.text, question.closes_at))


@on_submit(Action.EXTEND)
async def extend(visit: Visit, typed: Typed, question_id: int) -> None:
    question, zone = await managing.extend(visit.ctx, visit.actor, question_id, typed["more"])
    await _show(visit, question, lines(trc("the deadline was", "Extended."), zone_note(zone)))


@on_press(Action.REWORD)
async def open_reword_form(visit: Visit, question_id: int) -> None:
    question = await viewing.managed(visit.ctx, visit.actor, question_id)
    form = Form(Action.REWORD.id(question_id), tr("Fix the wording"), "", WORDING_FIELDS)
    text, options = question.text, "\n".join(question.options)
    await visit.open(form.changed(question=text, options=options, details=question.details))


@on_submit(Action.REWORD)
async def reword(visit: Visit, typed: Typed, question_id: int) -> None:
    text = await as_seen(visit, typed["question"])
    options = await options_as_seen(visit, typed["options"])
    details = await as_seen(visit, typed["details"])
    question = await managing.reword(visit.ctx, visit.actor, question_id, text, options, details)
    await _show(visit, question, trc("the question was", "Reworded."))


async def _confirm(
    visit: Visit, question: Question, warning: Text, verb: Text, action: Action
) -> None:
    text = lines(bold(brief(question.text, 150)), warning)
    await visit.show(confirmation(text, verb, action.id(question.id, 1)), replace=True)


async def _show(
    visit: Visit, question: Question, news: Text | None = None, *, replace: bool = True
) -> None:
    report = await viewing.report(visit.ctx, question)
    await visit.show(_manage_card(report, visit.actor, visit.ctx.now()).then(news), replace=replace)


def _manage_card(report: Report, actor: Actor, now: datetime) -> Card:
    question, traits = report.question, report.question.kind.traits
    cancel = question.kind.choose(poll=tr("Cancel poll"), forecast=tr("Cancel for everyone"))
    running = question.state in UNFINISHED and not question.quiz_id
    closable = running and question.is_open_at(now) and not question.practice  # Its card has one.
    rewordable = running and (question.practice or not report.turnout)
    voidable = question.is_voidable and actor.is_moderator
    ruling = question.kind.choose(poll=tr("Record the true answer"), forecast=RECORD_OUTCOME)
    has_run = question.state in (State.OPEN, State.CLOSED)
    offers = (
        (Button(ruling, Action.RULE.id(question.id)), has_run and traits.has_truth),
        (close_button(question), closable),
        (Button(trc("button: the deadline", "Extend"), Action.EXTEND.id(question.id)), running),
        (Button(tr("Fix wording"), Action.REWORD.id(question.id)), rewordable),
        (Button(cancel, Action.CANCEL.id(question.id), DANGER), running),
        (
            Button(trc("button: a forecast", "Reopen"), Action.REOPEN.id(question.id)),
            question.can_reopen(now),
        ),
        (Button(tr("Void poll"), Action.VOID.id(question.id), DANGER), voidable),
    )
    card = question_card(report)
    buttons = [button for button, applies in offers if applies]
    if question.quiz_id and question.state in UNFINISHED:
        card = card.then(small(tr("It closes with its quiz, which moderators manage in `/deck`.")))
    return card.then(buttons if actor.can_manage(question) else None)
