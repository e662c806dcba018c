"""/answer, the Answer button, and the form behind both."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.cards.answer import answer_form, receipt_buttons, receipt_text
from bot.chat.cards.phrases import brief
from bot.chat.cards.question import answer_button
from bot.chat.commands.inputs import question_suggester, with_question
from bot.chat.forms import Typed
from bot.chat.routing import command, on_press, on_submit
from bot.chat.visit import Visit
from bot.domain.answers import Fate
from bot.domain.questions import Search, State
from bot.services import answering

_OPEN = Search(states=(State.OPEN,))


@app_commands.command(description="Answer a poll or a forecast, in private")
@app_commands.describe(poll="Which one? Not needed if this channel has only one open")
@app_commands.autocomplete(poll=question_suggester(_OPEN))
@command
async def answer(visit: Visit, poll: str = "") -> None:
    await with_question(visit, poll, _OPEN, Action.ANSWER, open_form)


@on_press(Action.ANSWER)
async def open_form(visit: Visit, question_id: int, _revision: int = 0) -> None:
    await visit.open(answer_form(*await answering.begin(visit.ctx, visit.actor, question_id)))


@on_submit(Action.ANSWER)
async def submit(visit: Visit, typed: Typed, question_id: int, revision: int) -> None:
    receipt, given, shares = await answering.submit(
        visit.ctx, visit.actor, question_id, revision, typed.choice, typed.texts
    )
    visit.interaction.client.counts["answers_stored"] += 1
    # Replacing the last receipt keeps a quiz to one private message.
    await visit.say(receipt_text(receipt, given, shares), *receipt_buttons(receipt), replace=True)


@on_press(Action.NEXT)
async def next_question(visit: Visit, quiz_id: int) -> None:
    question = await answering.next_unanswered(visit.ctx, visit.actor, quiz_id or None)
    if question:
        await open_form(visit, question.id)
    elif quiz_id:
        await visit.say(
            "You have no questions left in this quiz. Its results come when it closes.",
            replace=True,
        )
    else:
        await visit.say("You have answered everything that is open to you.")


@on_press(Action.WITHDRAW)
async def withdraw(visit: Visit, question_id: int) -> None:
    receipt = await answering.withdraw(visit.ctx, visit.actor, question_id)
    text = f"Your answer is withdrawn: {brief(receipt.question.text, 150)}"
    if receipt.fate is Fate.OVERTAKEN:
        text = "You answered again right after withdrawing, and that answer counts."
    await visit.say(text, answer_button(receipt.question), replace=True)
