"""The list of questions, and one question with what the member may do to it."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.actions import Action
from bot.chat.cards.phrases import brief, deadline, label, when
from bot.chat.cards.question import question_card
from bot.chat.forms import Field, Form
from bot.chat.layout import DANGER, NEWER_OLDER, Button, Card, Menu, lines, pager, small
from bot.domain.actors import Actor
from bot.domain.questions import UNFINISHED, Question, Search, State
from bot.services.reading import Report

PAGE_SIZE = 8


def list_card(found: Sequence[Question], page: int, search: Search) -> Card:
    """`found` holds one more than a page if there is a next page."""
    if not found:
        nothing = "Nothing is open." if search.states == UNFINISHED else "Nothing here yet."
        nothing = "Nothing matches that." if search.words else f"{nothing} Try `/ask`."
        return Card([nothing])
    shown = found[:PAGE_SIZE]
    filters = (int(search.states == UNFINISHED), search.words)
    return Card(
        [
            lines("### Polls and forecasts", *map(_line, shown)),
            Menu(Action.MANAGE.id(), "Pick one", {str(q.id): label(q) for q in shown}),
            pager(page, len(found) > PAGE_SIZE, lambda n: Action.LIST.id(n, *filters), NEWER_OLDER),
        ]
    )


def manage_card(report: Report, actor: Actor, now: datetime) -> Card:
    question = report.question
    running = question.state in UNFINISHED and not question.quiz_id
    voidable = question.state is State.CLOSED and not question.is_forecast and actor.is_moderator
    offers = (
        (Button("Close now", Action.CLOSE.id(question.id)), running and question.is_open_at(now)),
        (Button("Extend", Action.EXTEND.id(question.id)), running),
        (
            Button("Fix wording", Action.REWORD.id(question.id)),
            running and (question.practice or not report.turnout),
        ),
        (Button(f"Cancel {question.noun}", Action.CANCEL.id(question.id), DANGER), running),
        (Button("Reopen", Action.REOPEN.id(question.id)), question.can_reopen(now)),
        (Button("Void poll", Action.VOID.id(question.id), DANGER), voidable),
    )
    card = question_card(report)
    # Discord refuses two buttons with one custom id, and a practice poll has its own Close.
    taken = {b.custom_id for row in card.blocks if isinstance(row, list) for b in row}
    buttons = [button for button, applies in offers if applies and button.custom_id not in taken]
    if question.quiz_id and question.state in UNFINISHED:
        card = card.then(small("It closes with its quiz, which moderators manage in `/deck`."))
    return card.then(buttons if actor.can_manage(question) else None)


def extend_form(custom_id: str, subject: str, closes_at: datetime) -> Form:
    intro = f"**{brief(subject, 150)}**\nIt now closes {deadline(closes_at)}."
    field = Field("more", "Extend by, or until", "A length like 2h, or a date like friday 6pm.")
    return Form(custom_id, "Extend the deadline", intro, [field])


def _line(question: Question) -> str:
    status = {
        State.SCHEDULED: f"opens {when(question.opens_at)}",
        State.OPEN: f"**open**, closes {when(question.closes_at)}",
        State.VOID: "voided",
    }.get(question.state, "awaits its outcome" if question.awaits_outcome else "closed")
    name = f"{question.noun.capitalize()} #{question.id}"
    if question.quiz_id:
        name = (
            f"Quiz #{question.quiz_id}, question {question.quiz_position} of {question.quiz_size}"
        )
    facts = f"{name} · {status} · <#{question.channel_id}>"
    return lines(brief(question.text, 100), small(facts))
