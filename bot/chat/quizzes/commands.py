"""The buttons that start, end and review a quiz. Its questions are answered like any other."""

from dataclasses import replace
from datetime import timedelta

from bot.chat.decks.commands import show
from bot.chat.interactions.routing import on_press, on_submit
from bot.chat.interactions.uploads import send_files
from bot.chat.interactions.visit import Visit
from bot.chat.quizzes.own_results import own_results_card
from bot.chat.quizzes.summary import details_card
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.forms import Choice, Form
from bot.chat.ui.layout import Card, small
from bot.chat.ui.phrases import zone_note
from bot.chat.ui.prompts import DURATION_FIELD, confirmation, extend_form
from bot.chat.ui.submits import Typed
from bot.files.marks import marks_files
from bot.services import decks
from bot.services.decks import quiz_results, quizzes
from bot.wording import length_of_time, lines, tr, trc, trn


@on_press(Action.START_QUIZ)
async def open_form(visit: Visit, deck_id: int) -> None:
    deck = await decks.inspect(visit.ctx, visit.actor, deck_id)
    intro = trn(
        "**{name}**: all {count} question open now, in one message.",
        "**{name}**: all {count} questions open now, in one message.",
        deck.size,
        name=escape(deck.name),
    )
    field = replace(DURATION_FIELD, value=length_of_time(timedelta(hours=1)))
    ways = {
        "0": tr("Private: nobody sees a player's answers"),
        "1": tr("Marked: I get each pupil's answers, and they are told so"),
    }
    marked = Choice(
        "marked",
        trc("whether a quiz's are private or marked", "Answers"),
        ways,
        tr("This cannot be changed later."),
        "0",
    )
    await visit.open(
        Form(Action.START_QUIZ.id(deck_id), tr("Start a quiz"), intro, [field, marked])
    )


@on_submit(Action.START_QUIZ)
async def start(visit: Visit, typed: Typed, deck_id: int) -> None:
    deck, zone = await quizzes.start(
        visit.ctx, visit.actor, deck_id, typed["duration"], marked=typed["marked"] == "1"
    )
    later = tr("After the close, press **Marks** under the results for your spreadsheet.")
    await show(visit, deck, lines(later if deck.marked else None, zone_note(zone)))


@on_press(Action.EXTEND_QUIZ)
async def open_extend_form(visit: Visit, deck_id: int) -> None:
    deck, closes_at = await quizzes.still_open(visit.ctx, visit.actor, deck_id)
    await visit.open(extend_form(Action.EXTEND_QUIZ.id(deck_id), deck.name, closes_at))


@on_submit(Action.EXTEND_QUIZ)
async def extend(visit: Visit, typed: Typed, deck_id: int) -> None:
    deck, zone = await quizzes.extend(visit.ctx, visit.actor, deck_id, typed["more"])
    await show(visit, deck, zone_note(zone))


@on_press(Action.CLOSE_QUIZ)
async def close_quiz(visit: Visit, deck_id: int, confirmed: int = 0) -> None:
    if confirmed:
        await quizzes.close(visit.ctx, visit.actor, deck_id)
        await visit.show(Card([tr("The quiz is closed. Its summary is on the way.")]), replace=True)
        return
    deck, _ = await quizzes.still_open(visit.ctx, visit.actor, deck_id)
    progress = await quizzes.progress(visit.ctx, deck)
    warning = tr(
        "Close the quiz now? {finished} of {started} have finished. "
        "Every answer given so far counts.",
        finished=progress.finished,
        started=progress.started,
    )
    card = confirmation(warning, tr("Close the quiz"), Action.CLOSE_QUIZ.id(deck_id, 1))
    await visit.show(card, replace=True)


@on_press(Action.QUIZ_RESULTS)
async def show_own_results(visit: Visit, deck_id: int, page: int) -> None:
    deck, given, asked = await quiz_results.own_answers(visit.ctx, visit.actor, deck_id)
    await visit.show(own_results_card(deck, given, asked, page), replace=True)


@on_press(Action.QUIZ_DETAILS)
async def show_details(visit: Visit, deck_id: int) -> None:
    await visit.show(details_card(*await quiz_results.details(visit.ctx, visit.actor, deck_id)))


@on_press(Action.QUIZ_MARKS)
async def send_marks(visit: Visit, deck_id: int) -> None:
    asked, papers = await quiz_results.marks(visit.ctx, visit.actor, deck_id)
    text = lines(
        trn(
            "The answers and mark of {count} pupil.",
            "The answers and marks of {count} pupils.",
            len(papers),
        ),
        small(tr("After a void or a correction, press **Marks** again.")),
    )
    await send_files(visit, text, lambda: marks_files(asked, papers, visit.language))
