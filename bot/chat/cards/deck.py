"""Decks, as moderators see them, and the notice that one is running out."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards.phrases import brief, count, deadline
from bot.chat.escape import escape, plain
from bot.chat.layout import (
    AMBER,
    DANGER,
    PRIMARY,
    Button,
    Card,
    Menu,
    lines,
    pager,
    small,
)
from bot.domain.decks import ACTIVE, Deck, DeckEntry, DeckState
from bot.domain.limits import MAX_QUIZ_QUESTIONS
from bot.domain.parsing.durations import describe_duration
from bot.files.deck import SHIPPED_DECKS

PREVIEW_PAGE = 5

_STATES = {
    DeckState.RUNNING: "running",
    DeckState.PAUSED: "paused",
    DeckState.QUIZ: "open as a quiz",
    DeckState.SCORING: "being scored",
    DeckState.FINISHED: "ended",
}


def overview_card(active: Sequence[Deck]) -> Card:
    labels = {str(d.id): plain(f"{d.name} ({_STATES[d.state]})", 100) for d in active}
    return Card(
        [
            lines(
                "### Decks",
                "A deck is a list of questions that Serum asks for you: one at a time on a "
                "schedule, or all at once as a quiz.",
            ),
            Menu(Action.SHIPPED_DECK.id(), "Try a ready-made deck", dict(SHIPPED_DECKS)),
            lines(
                "For your own, run `/deck file:` with a CSV or xlsx file. It needs a **question** "
                "column, and may have **options**, **answer**, **explanation** and **topic**."
            ),
            Menu(Action.DECK.id(), "Manage a current deck", labels) if active else None,
        ]
    )


def preview_card(deck: Deck, entries: Sequence[DeckEntry], page: int) -> Card:
    known = sum(entry.truth is not None for entry in entries)
    start = page * PREVIEW_PAGE
    shown = list(enumerate(entries, 1))[start : start + PREVIEW_PAGE]
    starts = [Button("Post on a schedule", Action.SCHEDULE_DECK.id(deck.id), PRIMARY)]
    advice = "A schedule posts one question at a time. "
    if deck.size <= MAX_QUIZ_QUESTIONS:
        starts.append(Button("Start as a quiz", Action.START_QUIZ.id(deck.id)))
        advice += "A quiz opens them all at once."
    else:
        advice += f"This deck is too long for a quiz, which takes {MAX_QUIZ_QUESTIONS}."
    return Card(
        [
            lines(
                f"### {escape(deck.name)}",
                f"{count(deck.size, 'question')}, {known:,} with a true answer. "
                f"Nothing is posted until you start it, here in <#{deck.channel_id}>.",
            ),
            lines(*(_entry(number, entry) for number, entry in shown)),
            pager(page, shown[-1][0] < deck.size, lambda n: Action.DECK.id(deck.id, n)),
            small(advice),
            starts,
        ]
    )


def deck_card(deck: Deck, zone_name: str) -> Card:
    status = [f"**{_STATES[deck.state].capitalize()}** in <#{deck.channel_id}>."]
    if deck.schedule:
        status.append(f"{deck.asked:,} asked, {deck.left:,} left.")
    if deck.state in (DeckState.RUNNING, DeckState.PAUSED):
        status.append(
            f"Asks {deck.schedule} ({escape(zone_name)}). "
            f"Each poll stays open for {describe_duration(deck.duration)}."
        )
    if deck.due_at:
        event = "Closes" if deck.state is DeckState.QUIZ else "Next question"
        status.append(f"{event} {deadline(deck.due_at)}.")
    note = (
        small(f"`/deck` brings you back here · Deck #{deck.id}") if deck.state in ACTIVE else None
    )
    return Card([lines(f"### {escape(deck.name)}", *status, note), _buttons(deck)])


def running_low(deck: Deck) -> Card:
    news = (
        f"has {count(deck.left, 'question')} left" if deck.left else "has asked its last question"
    )
    advice = small("A moderator can start another with `/deck`.")
    return Card([lines(f"The deck **{escape(deck.name)}** {news}.", advice)], AMBER)


def _entry(number: int, entry: DeckEntry) -> str:
    notes = [" / ".join(brief(option, 20) for option in entry.options)]
    if entry.truth is not None:
        notes.append(f"answer: ||{brief(entry.options[entry.truth])}||")
    if entry.topic:
        notes.append(escape(entry.topic))
    return lines(f"**{number}. {brief(entry.text, 150)}**", small(" · ".join(notes)))


def _buttons(deck: Deck) -> list[Button]:
    def button(label: str, action: Action) -> Button:
        return Button(label, action.id(deck.id))

    stop = Button("Stop", Action.STOP_DECK.id(deck.id), DANGER)
    reschedule = button("Change schedule", Action.SCHEDULE_DECK)
    return {
        DeckState.RUNNING: [button("Pause", Action.PAUSE_DECK), reschedule, stop],
        DeckState.PAUSED: [button("Resume", Action.RESUME_DECK), reschedule, stop],
        DeckState.QUIZ: [button("Extend", Action.EXTEND_QUIZ), button("Close", Action.CLOSE_QUIZ)],
    }.get(deck.state, [])
