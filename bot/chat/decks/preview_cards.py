"""The preview of a deck: its questions, what was decided about them, and the ways to start it."""

from collections.abc import Sequence

from bot.chat.decks.entry_text import entry_text, pages_of
from bot.chat.decks.reading_cards import columns_button, columns_summary, left_out_text
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape, escaped, plain
from bot.chat.ui.layout import (
    AMBER,
    BUTTONS_IN_ROW,
    PRIMARY,
    Button,
    Card,
    Menu,
    pager,
    small,
    title,
)
from bot.chat.ui.phrases import channel
from bot.domain.decks import Deck, DeckEntry
from bot.domain.limits import MAX_DECK_QUESTIONS, MAX_QUIZ_QUESTIONS
from bot.files.decks.doubts import ALL_YES_NO
from bot.files.decks.draft import Draft
from bot.files.decks.order import can_shuffle
from bot.wording import Text, joined, lines, number, sentences, tr, trc, trn

MORE_TOPICS = "more"

_SIZES = (10, 20, 30, 50, 100, MAX_QUIZ_QUESTIONS, 365, MAX_DECK_QUESTIONS)
_TOPICS_A_PAGE = 22  # A menu also holds "all", "more" and the one chosen.
_BANK = 20  # A longer file is worth taking a part of.
_NAMED_AT_ONCE = 2


def preview_card(
    deck: Deck,
    entries: Sequence[DeckEntry],
    draft: Draft | None,
    scheduled: Sequence[Deck],
    page: int,
    topic_page: int,
) -> Card:
    if draft and not entries:
        return _unusable_card(deck, draft, topic_page)
    pages = pages_of(entries)
    page = min(page, len(pages) - 1)
    size = trn(
        "{count} question, {known} with a true answer.",
        "{count} questions, {known} with a true answer.",
        deck.size,
        known=sum(entry.truth is not None for entry in entries),
    )
    waits = tr(
        "Nothing is posted until you start it, here in {channel}.", channel=channel(deck.channel_id)
    )
    shown = (entry_text(at + 1, entries[at], covered=draft is None) for at in pages[page])
    advice, starts = _starts(deck, entries)
    return Card(
        [
            lines(title(escape(deck.name)), sentences(size, waits)),
            _decisions(draft) if draft and not page else None,
            joined("\n\n", *shown),
            pager(page, page + 1 < len(pages), lambda n: Action.DECK.id(deck.id, n)),
            *(_part_menus(deck, draft, topic_page) if draft else ()),
            _corrections(deck, draft) if draft else None,
            small(advice),
            starts,
            [_line_up_button(deck, each) for each in scheduled[:BUTTONS_IN_ROW]],
        ]
    )


def _line_up_button(deck: Deck, scheduled: Deck) -> Button:
    label = tr("Line up after {deck}", deck=plain(scheduled.name, 30))
    return Button(label, Action.LINE_UP.id(scheduled.id, deck.id), PRIMARY)


def _starts(deck: Deck, entries: Sequence[DeckEntry]) -> tuple[Text, list[Button]]:
    advice = tr("A schedule posts one question at a time.")
    schedule = Button(tr("Post on a schedule"), Action.SCHEDULE_DECK.id(deck.id), PRIMARY)
    fits = deck.size <= MAX_QUIZ_QUESTIONS
    if any(entry.closes_at for entry in entries):
        now = [Button(tr("Post them all now"), Action.POST_DECK.id(deck.id))] if fits else []
        return advice, [schedule, *now]
    if not fits:
        quiz = tr("This deck is too long for a quiz, which takes {most}.", most=MAX_QUIZ_QUESTIONS)
        return sentences(advice, quiz), [schedule]
    start = Button(tr("Start as a quiz"), Action.START_QUIZ.id(deck.id))
    return sentences(advice, tr("A quiz opens them all at once.")), [schedule, start]


def _unusable_card(deck: Deck, draft: Draft, topic_page: int) -> Card:
    reasons = {str(row.reason): row.reason for row in draft.left_out}
    why = escaped(*reasons.values()) if len(reasons) == 1 else _first_left_out(draft)
    cure = tr("Correct the file, or change which column is what.")
    return Card(
        [
            lines(title(escape(deck.name)), tr("**I found no question that can be asked.**"), why),
            lines(cure, small(columns_summary(draft))),
            *(_part_menus(deck, draft, topic_page) if draft.reading.topic else ()),
            _corrections(deck, draft),
        ],
        AMBER,
    )


def _decisions(draft: Draft) -> Text:
    """What a moderator would not want to find out later."""
    is_shuffled = draft.shuffled and any(map(can_shuffle, draft.entries))
    sampled = len(draft.entries) + len(draft.left_out) < draft.rows
    bank = trn(
        "They were picked at random from {count} row.",
        "They were picked at random from {count} rows.",
        draft.rows,
    )
    left_out = trn(
        "⚠️ {count} row is left out.", "⚠️ {count} rows are left out.", len(draft.left_out)
    )
    return lines(
        bank if sampled else None,
        tr("The options are shuffled.") if is_shuffled else None,
        lines(left_out, _first_left_out(draft)) if draft.left_out else None,
        small(columns_summary(draft)),
    )


def _first_left_out(draft: Draft) -> Text:
    return lines(*map(left_out_text, draft.left_out[:_NAMED_AT_ONCE]))


def _corrections(deck: Deck, draft: Draft) -> list[Button]:
    buttons = [columns_button(deck)]
    if any(map(can_shuffle, draft.entries)):
        label = tr("Keep the file's order") if draft.shuffled else tr("Shuffle the options")
        buttons.append(Button(label, Action.DECK_CHOICE.id(deck.id, "shuffle", not draft.shuffled)))
    if len(draft.left_out) > _NAMED_AT_ONCE:
        buttons.append(Button(tr("Rows left out"), Action.DECK_LEFT_OUT.id(deck.id, 0)))
    if (chosen := draft.reading.all_yes_no) is not None:
        action = Action.DECK_CHOICE.id(deck.id, "all_yes_no", not chosen)
        buttons.append(Button(ALL_YES_NO[not chosen], action))
    return buttons


def _part_menus(deck: Deck, draft: Draft, page: int) -> list[Menu]:
    reading, menus = draft.reading, []
    if len(draft.topics) > 1 and draft.topics.total() > _BANK:
        start = page * _TOPICS_A_PAGE
        ranked = [topic for topic, _ in draft.topics.most_common(start + _TOPICS_A_PAGE)]
        topics: dict[str, Text] = {"topic:": tr("All topics")}
        for topic in filter(None, [reading.topic, *ranked[start:]]):
            topics[f"topic:{topic}"] = joined(" · ", topic, number(draft.topics[topic]))
        if len(draft.topics) > _TOPICS_A_PAGE:
            following = page + 1 if len(ranked) < len(draft.topics) else 0
            topics[f"{MORE_TOPICS}:{following}"] = tr("Other topics…")
        chosen = [f"topic:{reading.topic}"]
        menus.append(Menu(Action.DECK_TOPIC.id(deck.id), tr("Topic"), topics, chosen))
    if draft.rows > _BANK or reading.size:
        sizes = {"0": tr("Every question")} if draft.rows <= MAX_DECK_QUESTIONS else {}
        for size in _SIZES:
            if size < draft.rows:
                label = trn("{count} question at random", "{count} questions at random", size)
                sizes[str(size)] = label
        taken = min(reading.size or draft.rows, MAX_DECK_QUESTIONS)
        chosen = [str(taken if taken < draft.rows else 0)]
        how_many = trc("questions to take from a file", "How many")
        menus.append(Menu(Action.DECK_CHOICE.id(deck.id, "size"), how_many, sizes, chosen))
    return menus
