"""Decks, as moderators see them, and the notice that one is running out."""

from collections.abc import Sequence

from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape, plain
from bot.chat.ui.layout import AMBER, DANGER, MENU_SIZE, PRIMARY, Button, Card, Menu, small, title
from bot.chat.ui.phrases import and_more, brief, channel, deadline
from bot.domain.decks import ACTIVE, SCHEDULED, Deck, DeckState
from bot.files.decks.shipped import SHIPPED_DECKS
from bot.services.decks.lineup import Part
from bot.wording import Text, facts, length_of_time, lines, number, tr, trc, trn

START_DAILY = Button(tr("Start a daily question"), Action.DAILY.id(), PRIMARY)
SUGGEST = Button(tr("Suggest a question"), Action.SUGGEST.id(0))

_NAMED_PARTS = 5


def overview_card(active: Sequence[Deck], suggestions: int) -> Card:
    waiting = trn("{count} suggested question", "{count} suggested questions", suggestions)
    labels = {str(deck.id): _label(deck) for deck in active}
    return Card(
        [
            lines(
                title(tr("Decks")),
                tr(
                    "A deck is a list of questions that Serum asks for you: one at a time on a "
                    "schedule, or all at once as a quiz."
                ),
            ),
            None if any(deck.state in SCHEDULED for deck in active) else [START_DAILY],
            Menu(Action.SHIPPED_DECK.id(), tr("Try a ready-made deck (in English)"), SHIPPED_DECKS),
            tr(
                "For your own, run `/deck file:` with a spreadsheet, a list of questions, or a "
                "file from Kahoot, Blooket, Quizizz or Open Trivia DB. You see how it was read "
                "before anything is posted."
            ),
            Menu(Action.DECK.id(), tr("Manage a current deck"), labels) if active else None,
            [Button(waiting, Action.SUGGESTIONS.id())] if suggestions else None,
        ]
    )


def deck_card(deck: Deck, zone_name: str, parts: Sequence[Part]) -> Card:
    status = [_state(deck)]
    if deck.schedule:
        status.append(tr("{asked} asked, {left} left.", asked=deck.asked, left=deck.left))
    if deck.schedule and deck.state in SCHEDULED:
        status.append(
            tr(
                "Asks {schedule} ({zone}). Each poll stays open for {length}.",
                schedule=deck.schedule.describe(),
                zone=escape(zone_name),
                length=length_of_time(deck.duration),
            )
        )
    if deck.due_at and deck.state is DeckState.QUIZ:
        status.append(tr("Closes {when}.", when=deadline(deck.due_at)))
    elif deck.due_at:
        status.append(tr("Next question {when}.", when=deadline(deck.due_at)))
    if deck.state in ACTIVE:
        status.append(small(tr("`/deck` brings you back here · Deck #{id}", id=str(deck.id))))
    return Card([lines(title(escape(deck.name)), *status), *_line_up(deck, parts), _buttons(deck)])


def _line_up(deck: Deck, parts: Sequence[Part]) -> list[Text | Menu]:
    if all(part.deck_id == deck.id for part in parts):
        return []
    named = [facts(brief(p.name, 60), number(p.left) if p.left > 1 else None) for p in parts]
    rest = and_more(len(parts), _NAMED_PARTS)
    listed = lines(tr("**Still to come**"), *named[:_NAMED_PARTS], rest)
    names = {str(part.deck_id): plain(part.name, 100) for part in parts[:MENU_SIZE]}
    menu = Menu(Action.TAKE_OUT.id(deck.id), tr("Remove from the line-up"), names)
    return [listed, menu] if len(parts) > 1 else [listed]


def running_low(deck: Deck) -> Card:
    news = tr("The deck **{deck}** has asked its last question.", deck=escape(deck.name))
    if deck.left:
        news = trn(
            "The deck **{deck}** has {count} question left.",
            "The deck **{deck}** has {count} questions left.",
            deck.left,
            deck=escape(deck.name),
        )
    cure = small(tr("A moderator can add more with `/deck`."))
    return Card([lines(news, cure), [SUGGEST] if deck.state in SCHEDULED else None], AMBER)


def _label(deck: Deck) -> Text:
    return {
        DeckState.RUNNING: tr("{deck} (running)", deck=deck.name),
        DeckState.PAUSED: tr("{deck} (paused)", deck=deck.name),
        DeckState.QUIZ: tr("{deck} (open as a quiz)", deck=deck.name),
    }[deck.state]


def _state(deck: Deck) -> Text:
    place = channel(deck.channel_id)
    return {
        DeckState.RUNNING: tr("**Running** in {channel}.", channel=place),
        DeckState.PAUSED: tr("**Paused** in {channel}.", channel=place),
        DeckState.QUIZ: tr("**Open as a quiz** in {channel}.", channel=place),
        DeckState.SCORING: tr("**Being scored** in {channel}.", channel=place),
        DeckState.FINISHED: tr("**Ended** in {channel}.", channel=place),
    }[deck.state]


def _buttons(deck: Deck) -> list[Button]:
    def button(label: Text, action: Action) -> Button:
        return Button(label, action.id(deck.id))

    stop = Button(trc("button", "Stop"), Action.STOP_DECK.id(deck.id), DANGER)
    reschedule = button(tr("Change schedule"), Action.SCHEDULE_DECK)
    scheduled = [button(tr("Add a question"), Action.SUGGEST), reschedule, stop]
    close = button(trc("button", "Close"), Action.CLOSE_QUIZ)
    return {
        DeckState.RUNNING: [button(trc("button", "Pause"), Action.PAUSE_DECK), *scheduled],
        DeckState.PAUSED: [button(trc("button", "Resume"), Action.RESUME_DECK), *scheduled],
        DeckState.QUIZ: [button(trc("button: the deadline", "Extend"), Action.EXTEND_QUIZ), close],
    }.get(deck.state, [])
