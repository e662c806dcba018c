"""Decks, as moderators see them, and the notice that one is running out."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards.phrases import brief, count, deadline
from bot.chat.escape import escape, plain
from bot.chat.layout import AMBER, DANGER, PRIMARY, Button, Card, Menu, lines, small
from bot.domain.decks import Deck, DeckEntry, DeckState
from bot.domain.parsing.times import describe_duration
from bot.files.deck import SHIPPED_DECKS

PREVIEWED = 3

_STATES = {
    DeckState.DRAFT: "not started",
    DeckState.RUNNING: "running",
    DeckState.PAUSED: "paused",
    DeckState.QUIZ: "open as a quiz",
    DeckState.SCORING: "being scored",
    DeckState.FINISHED: "finished",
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


def deck_card(deck: Deck, upcoming: Sequence[DeckEntry], zone_name: str) -> Card:
    title = f"### {escape(deck.name)}"
    if deck.state is DeckState.DRAFT:
        known = sum(entry.truth is not None for entry in upcoming)
        facts = (
            f"{count(deck.size, 'question')}, {known:,} with a true answer. Nothing is posted yet."
        )
        preview = lines(*map(_entry, upcoming[:PREVIEWED]))
        more = small(f"And {deck.size - PREVIEWED:,} more.") if deck.size > PREVIEWED else None
        return Card([lines(title, facts), lines(preview, more), _buttons(deck)])
    status = [f"**{_STATES[deck.state].capitalize()}** in <#{deck.channel_id}>."]
    if deck.state in (DeckState.RUNNING, DeckState.PAUSED):
        status += [
            f"{deck.asked:,} asked, {deck.left:,} left.",
            f"Schedule: {deck.schedule} ({escape(zone_name)}), "
            f"each open for {describe_duration(deck.duration)}.",
        ]
    if deck.due_at:
        event = "Closes" if deck.state is DeckState.QUIZ else "Next question"
        status.append(f"{event} {deadline(deck.due_at)}.")
    return Card([lines(title, *status), _buttons(deck)])


def running_low(deck: Deck) -> Card:
    news = (
        f"has {count(deck.left, 'question')} left" if deck.left else "has asked its last question"
    )
    advice = small("A moderator can start another with `/deck`.")
    return Card([lines(f"The deck **{escape(deck.name)}** {news}.", advice)], AMBER)


def _entry(entry: DeckEntry) -> str:
    notes = [" / ".join(brief(option, 20) for option in entry.options)]
    if entry.truth is not None:
        notes.append(f"answer: ||{brief(entry.options[entry.truth])}||")
    if entry.topic:
        notes.append(escape(entry.topic))
    return lines(f"**{brief(entry.text, 150)}**", small(" · ".join(notes)))


def _buttons(deck: Deck) -> list[Button]:
    def button(label: str, action: Action) -> Button:
        return Button(label, action.id(deck.id))

    stop = Button("Stop", Action.STOP_DECK.id(deck.id), DANGER)
    reschedule = button("Change schedule", Action.SCHEDULE_DECK)
    return {
        DeckState.DRAFT: [
            Button("Post on a schedule", Action.SCHEDULE_DECK.id(deck.id), PRIMARY),
            button("Start as a quiz", Action.START_QUIZ),
        ],
        DeckState.RUNNING: [button("Pause", Action.PAUSE_DECK), reschedule, stop],
        DeckState.PAUSED: [button("Resume", Action.RESUME_DECK), reschedule, stop],
        DeckState.QUIZ: [button("Close", Action.CLOSE_QUIZ)],
    }.get(deck.state, [])
