"""A quiz: its one message, its summary, and a player's own results."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat import pictures
from bot.chat.actions import Action
from bot.chat.cards.leaderboard import scoreboard_lines
from bot.chat.cards.phrases import brief, count, deadline, named, points, when
from bot.chat.escape import escape, plain
from bot.chat.layout import (
    BLUE,
    GREEN,
    GREY,
    PRIMARY,
    Button,
    Card,
    Menu,
    lines,
    pager,
    small,
)
from bot.domain.answers import PastAnswer
from bot.domain.decks import Deck, DeckState
from bot.domain.results import QuizSummary, Scoreboard
from bot.domain.standings import Contest
from bot.services.quizzes import Progress, Scored
from scoring import MIN_ANSWERS

OVERTURNS_SHOWN = 10
RESULTS_PAGE = 10


def quiz_card(progress: Progress) -> Card:
    deck = progress.deck
    is_open = deck.state is DeckState.QUIZ
    turnout = f"**{progress.finished:,} finished** · {progress.started:,} started"
    status = f"Closes {deadline(deck.due_at)}" if deck.due_at else "Closed"
    buttons = [_start(deck.id), Button("Close", Action.CLOSE_QUIZ.id(deck.id))]
    invitation = " Join at any time, and carry on where you left off." if is_open else ""
    return Card(
        [
            lines(
                f"### Quiz: {escape(deck.name)}",
                f"{count(deck.size, 'question')}. For each, pick an answer and guess how the "
                f"others will vote.{invitation}",
            ),
            lines(f"{turnout} · {status}", small(f"Answers are private · Quiz #{deck.id}")),
            buttons if is_open else [_my_results(deck)],
        ],
        BLUE if is_open else GREY,
    )


def reminder(deck: Deck, closes_at: datetime) -> Card:
    return Card([f"⏰ Closing {when(closes_at)}: **{escape(deck.name)}**", [_start(deck.id)]])


async def summary_card(deck: Deck, summary: QuizSummary, overturned: Sequence[Scored]) -> Card:
    title = f"### Quiz results: {escape(deck.name)}"
    note = small(f"{count(summary.players, 'player')} · Quiz #{deck.id}")
    if not summary.scored:
        return Card(
            [lines(title, f"No question got the {MIN_ANSWERS} answers needed.", note)], GREY
        )
    methods = scoreboard_lines(Scoreboard(summary.known, summary.right)) if summary.known else []
    if skipped := deck.size - summary.scored:
        methods.append(small(f"{count(skipped, 'question')} had too few answers to score."))
    if summary.panel_sizes:
        methods.append(
            f"Expert panel of the top {summary.panel_sizes[0]} players: "
            f"right on **{round(summary.panel_right[0], 1):g}** of {summary.known}"
        )
    return Card(
        [
            lines(title, *methods),
            _overturns(overturned),
            await pictures.expert_panel(summary) if len(summary.panel_sizes) > 1 else None,
            note,
            [_my_results(deck), Button("Leaderboard", Action.BOARD.id(Contest.POLLS))],
        ],
        GREEN,
    )


def own_results_card(deck: Deck, given: Sequence[PastAnswer], page: int) -> Card:
    title = f"### Your results: {escape(deck.name)}"
    if not given:
        return Card([lines(title, "You did not answer any of its questions.")])
    known = [past for past in given if past.question.outcome is not None]
    right = sum(past.answer.choice == past.question.outcome for past in known)
    totals = f"You answered {len(given)} of {deck.size}"
    totals += f", got **{right} of {len(known)}** right" if known else ""
    totals += f" and scored **{points(sum(past.points or 0 for past in given))}** points."
    start = page * RESULTS_PAGE
    shown = given[start : start + RESULTS_PAGE]
    menu = {
        str(p.question.id): plain(f"{p.question.quiz_position}. {p.question.text}", 100)
        for p in shown
    }
    has_more = start + RESULTS_PAGE < len(given)
    return Card(
        [
            lines(title, totals),
            lines(*map(_own_line, shown)),
            Menu(Action.RESULT.id(), "See a question's result", menu) if menu else None,
            pager(page, has_more, lambda n: Action.QUIZ_RESULTS.id(deck.id, n)),
        ]
    )


def _start(deck_id: int) -> Button:
    return Button("Start / Resume", Action.NEXT.id(deck_id), PRIMARY)


def _my_results(deck: Deck) -> Button:
    return Button("My results", Action.QUIZ_RESULTS.id(deck.id, 0), PRIMARY)


def _mark(pick: int | None, truth: int | None) -> str:
    return "•" if truth is None else "✅" if pick == truth else "❌"


def _overturns(overturned: Sequence[Scored]) -> str:
    if not overturned:
        return "Truth Serum did not overturn the majority on any question."
    rows = [
        f"{_mark(result.verdict[0], question.outcome)} {brief(question.text, 90)} "
        f"**{named(question, result.verdict)}** (majority: {named(question, result.majority[:1])})"
        for question, result in overturned[:OVERTURNS_SHOWN]
    ]
    more = len(overturned) - len(rows)
    return lines(
        f"**Truth Serum overturned the majority on {count(len(overturned), 'question')}**",
        *rows,
        small(f"And {more} more. `/result` shows any question.") if more else None,
    )


def _own_line(past: PastAnswer) -> str:
    question, choice = past.question, past.answer.choice or 0
    notes = [f"You said {named(question, [choice])}"]
    if question.outcome not in (None, choice):
        notes.append(f"true answer {named(question, [question.outcome or 0])}")
    if past.points is not None:
        notes.append(f"{points(past.points)} points")
    mark = _mark(choice, question.outcome)
    return lines(f"{mark} {brief(question.text, 90)}", small(" · ".join(notes)))
