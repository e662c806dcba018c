"""/answer, the private form behind it, and the receipt."""

from functools import lru_cache

from discord import app_commands

from bot.chat.interactions.routing import command, on_press, on_submit
from bot.chat.interactions.visit import Visit
from bot.chat.kinds import cards_of
from bot.chat.questions.answer_forms import typed_form, usual_form
from bot.chat.questions.choosing import WHICH_OPEN_ONE, question_suggester, with_question
from bot.chat.questions.look_back import run_text
from bot.chat.quizzes.cards import own_results_button
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import PRIMARY, Button, small
from bot.chat.ui.phrases import brief, shares_of, when
from bot.chat.ui.submits import Typed
from bot.domain.answers import Answer, Saving
from bot.domain.parsing.shares import Shares
from bot.domain.questions import Question, Search, State
from bot.services.decks import quizzes
from bot.services.questions import answering
from bot.wording import Language, Text, joined, lines, number, tr, trc, word

_OPEN = Search(states=(State.OPEN,))
_NONE_LEFT = tr("You have no questions left in this quiz. Its results come when it closes.")


@app_commands.autocomplete(poll=question_suggester(_OPEN))
@command(tr("Answer a poll or a forecast, in private"), poll=WHICH_OPEN_ONE)
async def answer(visit: Visit, poll: str = "") -> None:
    await with_question(visit, poll, _OPEN, Action.ANSWER, open_form)


@on_press(Action.FIRST_ANSWER)
@on_press(Action.ANSWER)
async def open_form(visit: Visit, question_id: int, revision: int = -1) -> None:
    """With a revision, this is the custom id of the form in which percentages are typed."""
    question, earlier = await _begin(visit, question_id, revision)
    await visit.open((usual_form if revision < 0 else typed_form)(question, earlier))


@on_press(Action.VOTE)
async def open_with_choice(visit: Visit, question_id: int, revision: int, choice: int = -1) -> None:
    """An option's button. Without a choice, a refusal is reopening the whole form."""
    question, earlier = await _begin(visit, question_id, revision)
    if choice < 0:
        await visit.open(usual_form(question, None))
    else:
        is_current = revision == question.revision  # Or that number may be another option by now.
        await visit.open(usual_form(question, earlier, choice if is_current else None))


@on_submit(Action.VOTE)
@on_submit(Action.ANSWER)
async def submit(
    visit: Visit, typed: Typed, question_id: int, revision: int, choice: str = ""
) -> None:
    values = typed.values | {"choice": choice} if choice else typed.values
    receipt, given, shares = await answering.submit(
        visit.ctx, visit.actor, question_id, revision, values
    )
    visit.client.counts["answers_stored"] += 1
    text, buttons = _receipt(
        receipt.question, receipt.saving, receipt.others_open, given, shares, visit.language
    )
    told = joined("\n\n", text, run_text(receipt.run)) if receipt.run else text
    # Replacing the last receipt keeps a quiz to one private message.
    await visit.say(told, *buttons, replace=True)


@on_press(Action.NEXT)
async def next_question(visit: Visit, quiz_id: int) -> None:
    question = await answering.next_unanswered(visit.ctx, visit.actor, quiz_id or None)
    if question:
        await open_form(visit, question.id)
    elif quiz_id and await quizzes.has_closed(visit.ctx, visit.actor, quiz_id):
        await visit.say(tr("This quiz has closed."), own_results_button(quiz_id), replace=True)
    elif quiz_id:
        await visit.say(_NONE_LEFT, replace=True)
    else:
        await visit.say(tr("You have answered everything that is open to you."))


@on_press(Action.WITHDRAW)
async def withdraw(visit: Visit, question_id: int) -> None:
    receipt = await answering.withdraw(visit.ctx, visit.actor, question_id)
    question = receipt.question
    text = tr("Your answer is withdrawn: {question}", question=brief(question.text, 150))
    if receipt.saving is Saving.OVERTAKEN:
        text = tr("You answered again right after withdrawing, and that answer counts.")
    await visit.say(text, cards_of(question.kind).answer_button(question), replace=True)


async def _begin(visit: Visit, question_id: int, revision: int) -> tuple[Question, Answer | None]:
    question, earlier = await answering.begin(visit.ctx, visit.actor, question_id)
    if revision != question.revision:
        visit.refill = None  # What a refusal kept was about other words.
    return question, earlier


@lru_cache(maxsize=1_024)
def _receipt(
    question: Question,
    saving: Saving,
    more: bool,
    given: Answer,
    shares: Shares,
    language: Language,
) -> tuple[str, tuple[Button, ...]]:
    """A few taps make only a few dozen different receipts, so each is worded once."""
    done = _NONE_LEFT if question.quiz_id and not more else None
    text = joined("\n\n", _saved(question, saving, given, shares), done)
    return word(text, language), _buttons(question, more)


def _saved(question: Question, saving: Saving, given: Answer, shares: Shares) -> Text:
    if saving is Saving.OVERTAKEN:
        return tr(
            "You sent another answer right after this one. That later one is the one that counts."
        )
    understood = shares_of(question, given.shares)
    if shares.rescaled_from is not None:
        total = number(shares.rescaled_from, 4, trim=True)
        understood = tr(
            "{shares} (rescaled from a total of {total})", shares=understood, total=total
        )
    place = f"{question.quiz_position}/{question.quiz_size} " if question.quiz_id else ""
    asked = place + brief(question.text, 150)
    return lines(
        tr("✅ Saved in place of your earlier one: {question}", question=asked)
        if saving is Saving.REPLACED
        else tr("✅ Saved: {question}", question=asked),
        cards_of(question.kind).understood(question, given, understood),
        small(tr("You can change it until {time}.", time=when(question.closes_at, "f"))),
    )


@lru_cache(maxsize=1_024)
def _buttons(question: Question, more: bool) -> tuple[Button, ...]:
    exact = Button(tr("Exact percentages"), Action.ANSWER.id(question.id, question.revision))
    withdraw = Button(trc("button: my answer", "Withdraw"), Action.WITHDRAW.id(question.id))
    offers = (
        (Button(tr("Next question"), Action.NEXT.id(question.quiz_id or 0), PRIMARY), more),
        (Button(trc("button", "Change"), Action.ANSWER.id(question.id)), True),
        (exact, question.kind.traits.takes_votes),
        (withdraw, not question.kind.traits.scored_by_outcome),
    )
    return tuple(button for button, applies in offers if applies)
