"""A member's own data, as files that they can take away."""

from collections.abc import Iterator, Sequence

from bot.domain.answers import Forecast, PastAnswer, Vote
from bot.domain.decks import DeckEntry
from bot.domain.parsing.yes_no import is_yes_no, yes_or_no
from bot.domain.questions import State
from bot.domain.standings import shown_points
from bot.files.export import csv_bytes
from bot.services.servers.log_lines import describe
from bot.services.servers.privacy import OwnData
from bot.wording import ENGLISH, Language, joined, percent, tr, trc


def own_files(data: OwnData, language: Language = ENGLISH) -> dict[str, bytes]:
    """File names and contents, leaving out the tables that would be empty."""
    member = data.member
    profile = [(str(member.user_id), member.name, member.hidden, member.barred)]
    files = {"profile.csv": csv_bytes(("user_id", "name", "hidden", "barred"), profile)}
    if data.answers:
        header = ("poll", "question", "answer", "prediction", "time", "points", "confidence")
        rows = (_answer_row(past, language) for past in reversed(data.answers))
        files["answers.csv"] = csv_bytes(header, rows)
    if data.forecasts:
        files["forecasts.csv"] = forecasts_csv(data.forecasts)
    if data.asked:
        asked = ((q.id, q.text, " | ".join(q.options), q.opens_at) for q in data.asked)
        files["asked.csv"] = csv_bytes(("number", "question", "options", "opened"), asked)
    if data.suggested:
        files["suggested.csv"] = csv_bytes(
            ("question", "options", "answer", "explanation"), map(_entry_row, data.suggested)
        )
    if data.standings:
        columns = ("season", "board", "topic", "rating", "questions")
        files["standings.csv"] = csv_bytes(columns, _standing_rows(data))
    if data.logged:
        files["moderation.csv"] = csv_bytes(("time", "action"), _log_rows(data, language))
    return files


def forecasts_csv(forecasts: Sequence[PastAnswer[Forecast]]) -> bytes:
    """A row for each option of each update, which `serum record` reads back as the same record."""
    header = (
        *("question", "forecaster", "option", "probability", "outcome"),
        *("time", "opened", "closed", "scheduled_close"),
    )
    return csv_bytes(header, (row for past in forecasts for row in _forecast_rows(past)))


def _forecast_rows(past: PastAnswer[Forecast]) -> Iterator[Sequence[object]]:
    question = past.question
    is_claim = is_yes_no(question.options) and yes_or_no(question.options[0]) == "yes"
    closed = None if question.state is State.OPEN else question.cutoff
    # In full, as time-averaged scores weigh a forecast by how long it stood.
    times = [
        at and at.isoformat(" ") for at in (past.at, question.opens_at, closed, question.closes_at)
    ]
    for number, option in enumerate(question.options[:1] if is_claim else question.options):
        title = f"#{question.id} {question.text}" + ("" if is_claim else f" [{option}]")
        outcome = None if question.outcome is None else int(question.outcome == number)
        ending = "void" if question.state is State.VOID else outcome
        yield title, "me", option, past.answer.shares[number], ending, *times


def _answer_row(past: PastAnswer[Vote], language: Language) -> Sequence[object]:
    question, answer = past.question, past.answer
    shares = zip(question.options, answer.shares, strict=True)
    expected = (joined(": ", option, percent(share)) for option, share in shares)
    prediction = joined(" | ", *expected).word(language)
    counted = None if question.state is State.VOID else past.points
    points = None if counted is None else shown_points(counted)
    chosen = question.options[answer.choice]
    sure = answer.confidence.name.lower().replace("_", " ") if answer.confidence else None
    return question.id, question.text, chosen, prediction, past.at, points, sure


def _entry_row(entry: DeckEntry) -> Sequence[object]:
    truth = None if entry.truth is None else entry.options[entry.truth]
    return entry.text, " | ".join(entry.options), truth, entry.explanation


def _standing_rows(data: OwnData) -> Iterator[Sequence[object]]:
    for board, standing in sorted(data.standings.items()):
        rating = board.contest.figure(standing.rating)
        yield board.season, board.contest, board.topic, rating, standing.played


def _log_rows(data: OwnData, language: Language) -> Iterator[Sequence[object]]:
    """Nobody else is named: the log is for moderators."""
    me, other = data.member, trc("in a log: the one whom it was done to", "a member")
    for action in data.logged:
        who = me.name if action.actor_id == me.user_id else tr("A moderator")
        whom = me.name if action.target_id == me.user_id else other
        yield action.at, describe(action, who, whom).word(language)
