"""A question as the channel sees it: its turnout, and nothing else about the answers."""

from bot.chat.decks.cards import SUGGEST
from bot.chat.kinds import cards_of
from bot.chat.kinds.base import result_button
from bot.chat.kinds.poll import PRACTICE
from bot.chat.ui import pictures
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape_lines
from bot.chat.ui.layout import BLUE, BUTTONS_IN_ROW, GREY, Button, Card, small
from bot.chat.ui.phrases import MARKED, brief, deadline, heading, option_list, when
from bot.domain.parsing.yes_no import is_yes_no
from bot.domain.questions import UNFINISHED, Question, State
from bot.services.questions.viewing import Report
from bot.wording import Text, facts, lines, tr


def question_card(report: Report, image: bytes | None = None) -> Card:
    question, cards = report.question, cards_of(report.question.kind)
    if question.is_taken_down:
        return taken_down_card(question)
    options = cards.option_buttons(question) if question.state is State.OPEN else []
    labels = tuple(button.label for button in options)
    spelt_out = labels == question.options or (not options and is_yes_no(question.options))
    return Card(
        [
            heading(question),
            escape_lines(question.details),
            pictures.illustration(image) if image else None,
            None if spelt_out else option_list(question.options),
            options[:BUTTONS_IN_ROW],
            options[BUTTONS_IN_ROW:],
            lines(
                PRACTICE if question.practice else None,
                tr("For {role} only.", role=f"<@&{question.role_id}>")
                if question.role_id
                else None,
                _status(report),
                MARKED if question.marked else None,
                cards.footer(question, None if question.marked else cards.purpose),
            ),
            _buttons(question, has_options=bool(options)),
        ],
        BLUE if question.state in UNFINISHED else GREY,
    )


def taken_down_card(question: Question) -> Card:
    cards, cancelled = cards_of(question.kind), tr("**Cancelled.** Its answers were discarded.")
    fate = cards.voided if question.state is State.VOID else cancelled
    return Card([lines(fate, small(cards.name(question)))], GREY)


def reminder(report: Report) -> Card:
    question, cards = report.question, cards_of(report.question.kind)
    if question.is_taken_down:
        return taken_down_card(question)
    text = tr(
        "⏰ Closing {when}: **{name}**",
        when=when(question.closes_at),
        name=brief(question.text, 200),
    )
    return Card(
        [lines(text, cards.turnout_while_open(report.turnout)), [cards.answer_button(question)]]
    )


def close_button(question: Question) -> Button:
    return Button(tr("Close now"), Action.CLOSE.id(question.id))


def _status(report: Report) -> Text:
    question, cards = report.question, cards_of(report.question.kind)
    closes = tr("Closes {when}", when=deadline(question.closes_at))
    match question.state:
        case State.SCHEDULED:
            return lines(tr("Opens {when}", when=deadline(question.opens_at)), closes)
        case State.OPEN:
            return facts(cards.turnout_while_open(report.turnout), closes)
        case State.VOID:
            return cards.voided
        case _:
            closed = tr("**Closed** {when}", when=when(question.closed_at or question.closes_at))
            return facts(closed, cards.turnout(report.turnout))


def _buttons(question: Question, *, has_options: bool) -> list[Button]:
    if question.state is State.SCHEDULED:
        return []
    if question.state is not State.OPEN:
        return [result_button(question)]
    cards = cards_of(question.kind)
    how = Button(tr("How it works"), Action.HELP.id(cards.help_page))
    answer = cards.answer_button(question)
    if has_options:
        answer = Button(answer.label, answer.custom_id)  # Grey, so as not to look like an option.
    more = [SUGGEST] if question.is_daily else []
    return [answer, close_button(question) if question.practice else how, *more]
