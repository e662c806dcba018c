"""/polls and /close, and what an author or a moderator can do to a question."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.cards.listing import PAGE_SIZE, extend_form, list_card, manage_card
from bot.chat.cards.phrases import brief, zone_note
from bot.chat.commands import quiz
from bot.chat.commands.inputs import confirm, manageable, question_suggester, with_question
from bot.chat.forms import Field, Form, Typed
from bot.chat.layout import lines
from bot.chat.routing import command, on_press, on_submit
from bot.chat.visit import Visit
from bot.domain import limits
from bot.domain.questions import UNFINISHED, Question, Search, State
from bot.services import managing, quizzes, reading, resolving

_CLOSABLE = Search(states=(State.OPEN,), per_quiz=0)
# Cancelling is how moderators take a question down, so the list leaves those out.
_LISTED = tuple(state for state in State if state is not State.CANCELLED)


@app_commands.command(description="Close a poll, a forecast or a quiz now")
@app_commands.describe(poll="Which one? Not needed if this channel has only one open")
@app_commands.autocomplete(poll=question_suggester(_CLOSABLE, managed=True))
@command
async def close(visit: Visit, poll: str = "") -> None:
    if not poll.strip() and (quiz_id := await quizzes.only_open_here(visit.ctx, visit.actor)):
        await quiz.close(visit, quiz_id)
    else:
        search = _CLOSABLE if poll.strip() else manageable(_CLOSABLE, visit.actor)
        await with_question(visit, poll, search, Action.CLOSE, close_now)


@app_commands.command(description="List and search polls and forecasts, and manage your own")
@app_commands.describe(search="Words from the question or its topic", open="Only the open ones")
@command
async def polls(
    visit: Visit, search: app_commands.Range[str, 0, 60] = "", open: bool = False
) -> None:
    await show_list(visit, 0, int(open), search)


@on_press(Action.LIST)
async def show_list(visit: Visit, page: int, only_open: int, words: str) -> None:
    states = UNFINISHED if only_open else _LISTED
    search = Search(words=words, states=states, per_quiz=None if words else 1)
    found = await reading.find(
        visit.ctx, visit.actor, search, offset=page * PAGE_SIZE, limit=PAGE_SIZE + 1
    )
    await visit.show(list_card(found, page, search), replace=True)


@on_press(Action.MANAGE)
async def show_question(visit: Visit, question_id: int) -> None:
    question = await reading.question(visit.ctx, visit.actor, question_id)
    await _show(visit, question, replace=False)  # The list stays, to pick the next one from.


@on_press(Action.CLOSE)
async def close_now(visit: Visit, question_id: int) -> None:
    question = await managing.close(visit.ctx, visit.actor, question_id)
    elsewhere = question.channel_id != visit.actor.channel_id
    place = f" in <#{question.channel_id}>" if elsewhere else ""
    await visit.say(f"Closed: {brief(question.text, 150)}\nThe result is being posted{place}.")


@on_press(Action.CANCEL)
async def cancel(visit: Visit, question_id: int, confirmed: int = 0) -> None:
    if confirmed:
        await _show(visit, await managing.cancel(visit.ctx, visit.actor, question_id))
        return
    question = await reading.managed(visit.ctx, visit.actor, question_id)
    warning = f"**{brief(question.text, 150)}**\nCancel it? Its answers are discarded for good."
    await confirm(visit, warning, f"Cancel the {question.noun}", Action.CANCEL.id(question_id, 1))


@on_press(Action.VOID)
async def void(visit: Visit, question_id: int, confirmed: int = 0) -> None:
    if confirmed:
        voided = await resolving.void_poll(visit.ctx, visit.actor, question_id)
        await _show(visit, voided, "**Voided.** Its points have left every rating.")
        return
    visit.actor.require_moderator()
    question = await reading.managed(visit.ctx, visit.actor, question_id)
    warning = f"**{brief(question.text, 150)}**\nVoid it? Its points leave every rating for good."
    await confirm(visit, warning, "Void the poll", Action.VOID.id(question_id, 1))


@on_press(Action.REOPEN)
async def reopen(visit: Visit, question_id: int) -> None:
    await _show(visit, await resolving.reopen(visit.ctx, visit.actor, question_id))


@on_press(Action.EXTEND)
async def open_extend_form(visit: Visit, question_id: int) -> None:
    question = await reading.managed(visit.ctx, visit.actor, question_id)
    await visit.open(extend_form(Action.EXTEND.id(question_id), question.text, question.closes_at))


@on_submit(Action.EXTEND)
async def extend(visit: Visit, typed: Typed, question_id: int) -> None:
    question, zone = await managing.extend(visit.ctx, visit.actor, question_id, *typed.texts)
    await _show(visit, question, lines("Extended.", zone_note(zone)))


@on_press(Action.REWORD)
async def open_reword_form(visit: Visit, question_id: int) -> None:
    question = await reading.managed(visit.ctx, visit.actor, question_id)
    limit, options = limits.MAX_QUESTION_LENGTH, "\n".join(question.options)
    fields = [
        Field("question", "Question", value=question.text, paragraph=True, limit=limit),
        Field("options", "Options", "One a line.", options, paragraph=True, limit=1_500),
    ]
    await visit.open(Form(Action.REWORD.id(question_id), "Fix the wording", "", fields))


@on_submit(Action.REWORD)
async def reword(visit: Visit, typed: Typed, question_id: int) -> None:
    question = await managing.reword(visit.ctx, visit.actor, question_id, *typed.texts)
    await _show(visit, question, "Reworded.")


async def _show(
    visit: Visit, question: Question, news: str | None = None, *, replace: bool = True
) -> None:
    report = await reading.report(visit.ctx, question)
    await visit.show(manage_card(report, visit.actor, visit.ctx.now()).then(news), replace=replace)
