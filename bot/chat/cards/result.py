"""The announcement of a poll's result or a forecast's outcome."""

from bot.charts.result import result_chart
from bot.chat import pictures
from bot.chat.actions import Action
from bot.chat.cards import verdict
from bot.chat.cards.phrases import SIMULATED, brief, footer, heading, option_list, when
from bot.chat.cards.question import turnout
from bot.chat.escape import escape
from bot.chat.layout import AMBER, GREEN, GREY, PRIMARY, Button, Card, lines
from bot.domain.parsing.shares import percent
from bot.domain.questions import Kind, Question, State
from bot.domain.results import MIN_FORECASTERS, ForecastResult, PollResult
from bot.domain.standings import Contest
from bot.services.practice import SIMULATED_MEMBERS
from bot.services.reading import Report
from scoring import MIN_ANSWERS


async def result_card(report: Report) -> Card:
    question, result = report.question, report.result
    if question.state is State.VOID:
        return _note(question, f"**Voided.** This {question.noun} counts for nothing.")
    if question.state is State.CANCELLED:
        return _note(question, "**Cancelled.** It has no result.")
    if question.state is State.SCHEDULED:
        return _note(question, f"Not open yet. It opens {when(question.opens_at)}.")
    if question.state is State.OPEN:
        return _note(question, f"Still open. It closes {when(question.closes_at)}.")
    if result is None:
        return _note(question, "Closed, and being scored. The result is moments away.")
    if isinstance(result, ForecastResult):
        return await _forecast_card(question, result)
    if not result.votes:
        text = (
            f"**Too few answers to score.** It got {turnout(question, result.turnout)} and needed "
            f"{MIN_ANSWERS}, so there is no tally and there are no points."
        )
        return _note(question, lines(text, true_answer(question)))
    return _poll_card(question, result)


def correction(question: Question) -> Card:
    """Tells the channel that a forecast's announcement has been edited."""
    if question.outcome is not None:
        news = f"The outcome is now **{brief(question.options[question.outcome], 100)}**."
    else:
        news = "It is now void." if question.state is State.VOID else "Its outcome was taken back."
    text = lines(
        f"**Correction: {brief(question.text, 200)}**", f"{news} Scores have been updated."
    )
    return Card([text, [Button("Result", Action.RESULT.id(question.id))]], AMBER)


def true_answer(question: Question, result: PollResult | None = None) -> str | None:
    if question.outcome is None:
        return None
    text = f"**True answer: {brief(question.options[question.outcome], 100)}**"
    if result and len(result.verdict) == 1:
        text += " · Truth Serum was " + (
            "right" if result.verdict == [question.outcome] else "wrong"
        )
    return lines(text, f"> {escape(question.explanation)}" if question.explanation else None)


def cutoff_note(question: Question) -> str | None:
    known_at = question.known_at
    return f"Forecasts after {when(known_at, 'f')} do not count." if known_at else None


def _note(question: Question, text: str) -> Card:
    return Card([lines(heading(question), text, footer(question))], GREY)


def _poll_card(question: Question, result: PollResult) -> Card:
    is_opinion = question.kind is Kind.OPINION
    words = verdict.opinion_text if is_opinion else verdict.verdict_text
    notes = [turnout(question, result.turnout)]
    if question.practice:
        notes.append(f"Practice, with {SIMULATED_MEMBERS} {SIMULATED}")
    settled = is_opinion or (len(result.verdict) == 1 and not result.in_doubt)
    return Card(
        [
            lines(heading(question), words(question, result)),
            true_answer(question, result),
            result_chart(result.actual, result.expected, [] if is_opinion else result.verdict),
            lines(option_list(question.options), footer(question, *notes)),
            _buttons(question),
        ],
        GREEN if settled else AMBER,
    )


async def _forecast_card(question: Question, result: ForecastResult) -> Card:
    final = result.final
    if question.outcome is None:
        status = "**Forecasting has closed.** Once the outcome is known, the author or a "
        status += "moderator records it with `/resolve`."
    else:
        status = f"**Outcome: {brief(question.options[question.outcome], 100)}**"
    if final is None:
        crowd = f"The community's forecast is shown only with {MIN_FORECASTERS} or more people."
    elif question.outcome is None:
        crowd = "Here is where the community ended up."
    else:
        crowd = _community_story(result, question.outcome)
    notes = [f": {percent(share)}" for share in final or ()]
    return Card(
        [
            lines(heading(question), status, crowd, cutoff_note(question)),
            await pictures.evolution(question, result) if final else None,
            lines(
                option_list(question.options, notes),
                footer(question, turnout(question, result.turnout)),
            ),
            _buttons(question),
        ],
        GREY if question.outcome is None else GREEN,
    )


def _community_story(result: ForecastResult, outcome: int) -> str:
    chances = [share for step in result.median if (share := step[outcome]) is not None]
    first, last = percent(chances[0]), percent(chances[-1])
    if first == last:
        return f"The community gave that a chance of {last}."
    return f"The community gave that a chance of {first} at first, and {last} in the end."


def _buttons(question: Question) -> list[Button]:
    own = Button("How did I do?", Action.OWN_RESULT.id(question.id), PRIMARY)
    details = Button("Details", Action.DETAILS.id(question.id))
    if question.is_forecast:
        return [own, Button("Leaderboard", Action.BOARD.id(Contest.FORECASTS))]
    if question.kind is Kind.OPINION:
        return [own]
    board = Action.BOARD.id(Contest.POLLS)
    if question.practice:
        board = Action.PRACTICE_BOARD.id(question.id)
    return [own, details, Button("Leaderboard", board)]
