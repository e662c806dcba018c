"""A question as the channel sees it: its turnout, and nothing else about the answers."""

from bot.charts import photo
from bot.charts.theme import Chart
from bot.chat.actions import Action
from bot.chat.cards.phrases import (
    SIMULATED,
    brief,
    count,
    deadline,
    footer,
    heading,
    option_list,
    when,
)
from bot.chat.layout import BLUE, GREY, PRIMARY, Button, Card, lines
from bot.domain.questions import UNFINISHED, Kind, Question, State
from bot.services.practice import SIMULATED_MEMBERS
from bot.services.reading import Report
from scoring import MIN_ANSWERS

_PURPOSE = {
    Kind.POLL: "Answers are private",
    Kind.OPINION: "Opinion poll: no right answer, no points · Answers are private",
    Kind.FORECAST: "Forecasts are private, and you can update yours until the close",
}


def question_card(report: Report, image: bytes | None = None) -> Card:
    question = report.question
    role = f"For <@&{question.role_id}> only." if question.role_id else None
    practice = f"Practice poll, joined by {SIMULATED_MEMBERS} {SIMULATED}."
    return Card(
        [
            lines(heading(question), option_list(question.options)),
            Chart(image, "The image for this question", photo.EXTENSION) if image else None,
            lines(
                practice if question.practice else None,
                role,
                _status(report),
                footer(question, _PURPOSE[question.kind]),
            ),
            _buttons(question),
        ],
        BLUE if question.state in UNFINISHED else GREY,
    )


def answer_button(question: Question) -> Button:
    label = "Forecast" if question.is_forecast else "Answer"
    return Button(label, Action.ANSWER.id(question.id), PRIMARY)


def turnout(question: Question, answers: int) -> str:
    return count(answers, "forecaster" if question.is_forecast else "answer")


def reminder(report: Report) -> Card:
    question = report.question
    text = f"⏰ Closing {when(question.closes_at)}: **{brief(question.text, 200)}**"
    return Card([lines(text, _open_turnout(report)), [answer_button(question)]])


def outcome_due(question: Question) -> Card:
    return Card(
        [
            lines(
                f"The forecast that you opened in <#{question.channel_id}> awaits its outcome.",
                heading(question),
                f"Once you know it, run `/resolve` there and pick #{question.id}.",
            )
        ]
    )


def _open_turnout(report: Report) -> str:
    text = f"**{turnout(report.question, report.turnout)}**"
    short = report.turnout < MIN_ANSWERS and not report.question.is_forecast
    return f"{text}, {MIN_ANSWERS} needed" if short else text


def _status(report: Report) -> str:
    question = report.question
    match question.state:
        case State.SCHEDULED:
            return f"Opens {deadline(question.opens_at)}\nCloses {deadline(question.closes_at)}"
        case State.OPEN:
            return f"{_open_turnout(report)} · Closes {deadline(question.closes_at)}"
        case State.CANCELLED:
            return "**Cancelled.** Its answers were discarded."
        case _:
            closed = when(question.closed_at or question.closes_at)
            return f"**Closed** {closed} · {turnout(question, report.turnout)}"


def _buttons(question: Question) -> list[Button]:
    if question.state in (State.SCHEDULED, State.CANCELLED):
        return []
    if question.state is not State.OPEN:
        return [Button("Result", Action.RESULT.id(question.id))]
    if question.practice:
        return [answer_button(question), Button("Close now", Action.CLOSE.id(question.id))]
    how = Button("How it works", Action.HELP.id(int(question.is_forecast)))
    return [answer_button(question), how]
