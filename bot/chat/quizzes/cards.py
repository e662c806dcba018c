"""A quiz's one message, and what its other cards share."""

from datetime import datetime

from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.layout import BLUE, GREY, PRIMARY, Button, Card, small, title
from bot.chat.ui.phrases import MARKED, deadline, when
from bot.domain.decks import Deck, DeckState
from bot.domain.questions import Question
from bot.services.decks.quizzes import Progress
from bot.wording import Text, facts, lines, sentences, tr, trc, trn


def quiz_card(progress: Progress) -> Card:
    deck = progress.deck
    is_open = deck.state is DeckState.QUIZ
    task = trn(
        "{count} question. For each, pick an answer and guess how the others will vote.",
        "{count} questions. For each, pick an answer and guess how the others will vote.",
        deck.size,
    )
    invitation = tr("Join at any time, and carry on where you left off.") if is_open else None
    status = facts(
        tr(
            "**{finished} finished** · {started} started",
            finished=progress.finished,
            started=progress.started,
        ),
        tr("Closes {when}", when=deadline(deck.due_at)) if deck.due_at else trc("quiz", "Closed"),
    )
    buttons = [start_button(deck), Button(trc("button", "Close"), Action.CLOSE_QUIZ.id(deck.id))]
    return Card(
        [
            lines(title(tr("Quiz: {name}", name=escape(deck.name))), sentences(task, invitation)),
            _marking(deck),
            lines(status, footer(deck, None if deck.marked else tr("Answers are private"))),
            buttons if is_open else closed_buttons(deck),
        ],
        BLUE if is_open else GREY,
    )


def reminder(deck: Deck, closes_at: datetime) -> Card:
    text = tr("⏰ Closing {when}: **{name}**", when=when(closes_at), name=escape(deck.name))
    return Card([lines(text, _marking(deck)), [start_button(deck)]])


def footer(deck: Deck, *notes: Text | None) -> Text:
    return small(facts(*notes, tr("Quiz #{id}", id=str(deck.id))))


def numbered(question: Question) -> str:
    return f"{question.quiz_position}. {question.text}"


def own_results_button(deck_id: int) -> Button:
    return Button(tr("My results"), Action.QUIZ_RESULTS.id(deck_id, 0), PRIMARY)


def closed_buttons(deck: Deck) -> list[Button]:
    label = trc("button: a spreadsheet of pupils' grades", "Marks")
    marks = [Button(label, Action.QUIZ_MARKS.id(deck.id))] if deck.teacher_id else []
    return [own_results_button(deck.id), *marks]


def _marking(deck: Deck) -> Text | None:
    if not deck.marked:
        return None
    teacher = tr("Teacher: {member}", member=f"<@{deck.teacher_id}>")
    return lines(MARKED, teacher if deck.teacher_id else None)


def start_button(deck: Deck) -> Button:
    return Button(tr("Start / Resume"), Action.NEXT.id(deck.id), PRIMARY)
