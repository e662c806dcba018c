"""The buttons that start and end a quiz. Answering it is no different from any other question."""

from bot.chat.actions import Action
from bot.chat.cards.listing import extend_form
from bot.chat.cards.phrases import count, zone_note
from bot.chat.cards.quiz import own_results_card
from bot.chat.commands.deck import show
from bot.chat.commands.inputs import confirm
from bot.chat.escape import escape
from bot.chat.forms import Field, Form, Typed
from bot.chat.layout import Card
from bot.chat.routing import on_press, on_submit
from bot.chat.visit import Visit
from bot.services import decks, quizzes


@on_press(Action.START_QUIZ)
async def open_form(visit: Visit, deck_id: int) -> None:
    deck = await decks.inspect(visit.ctx, visit.actor, deck_id)
    intro = f"**{escape(deck.name)}**: all {count(deck.size, 'question')} open now, in one message."
    field = Field("duration", "Open for", "A length like 45m, or a date like friday 6pm.", "1 hour")
    await visit.open(Form(Action.START_QUIZ.id(deck_id), "Start a quiz", intro, [field]))


@on_submit(Action.START_QUIZ)
async def start(visit: Visit, typed: Typed, deck_id: int) -> None:
    deck, zone = await quizzes.start(visit.ctx, visit.actor, deck_id, *typed.texts)
    await show(visit, deck, zone_note(zone))


@on_press(Action.EXTEND_QUIZ)
async def open_extend_form(visit: Visit, deck_id: int) -> None:
    deck, closes_at = await quizzes.still_open(visit.ctx, visit.actor, deck_id)
    await visit.open(extend_form(Action.EXTEND_QUIZ.id(deck_id), deck.name, closes_at))


@on_submit(Action.EXTEND_QUIZ)
async def extend(visit: Visit, typed: Typed, deck_id: int) -> None:
    deck, zone = await quizzes.extend(visit.ctx, visit.actor, deck_id, *typed.texts)
    await show(visit, deck, zone_note(zone))


@on_press(Action.CLOSE_QUIZ)
async def close(visit: Visit, deck_id: int, confirmed: int = 0) -> None:
    if confirmed:
        await quizzes.close(visit.ctx, visit.actor, deck_id)
        await visit.show(Card(["The quiz is closed. Its summary is on the way."]), replace=True)
        return
    deck, _ = await quizzes.still_open(visit.ctx, visit.actor, deck_id)
    progress = await quizzes.progress(visit.ctx, deck)
    warning = (
        f"Close the quiz now? {progress.finished:,} of {progress.started:,} have finished. "
        "Every answer given so far counts."
    )
    await confirm(visit, warning, "Close the quiz", Action.CLOSE_QUIZ.id(deck_id, 1))


@on_press(Action.QUIZ_RESULTS)
async def show_own_results(visit: Visit, deck_id: int, page: int) -> None:
    deck, given = await quizzes.own_answers(visit.ctx, visit.actor, deck_id)
    await visit.show(own_results_card(deck, given, page), replace=True)
