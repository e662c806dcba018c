"""How a deck's file was read: its columns, a doubt about its answers, and the rows left out."""

from bot.chat.decks.entry_text import entry_text, pages_of
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape, escaped
from bot.chat.ui.layout import (
    AMBER,
    MENU_SIZE,
    PRIMARY,
    Block,
    Button,
    Card,
    Menu,
    bold,
    pager,
    small,
    title,
)
from bot.chat.ui.phrases import brief
from bot.domain.decks import Deck
from bot.domain.limits import MAX_OPTIONS
from bot.domain.parsing.text import shorten
from bot.files.decks.cells import cell
from bot.files.decks.doubts import KEYS, Doubt
from bot.files.decks.draft import Draft, LeftOut
from bot.files.decks.names import without_hint
from bot.files.decks.reading import Role
from bot.wording import Text, facts, joined, lines, tr, trc

_LEFT_OUT_A_PAGE = 8
_ROLES = {
    Role.QUESTION: tr("Question"),
    Role.OPTIONS: tr("Options"),
    Role.ANSWER: tr("True answer"),
    Role.EXPLANATION: tr("Explanation"),
    Role.TOPIC: tr("Topic"),
    Role.DEADLINE: tr("Forecast's deadline"),
}


def doubt_card(deck: Deck, draft: Draft, doubt: Doubt) -> Card:
    blocks: list[Block] = [lines(title(escape(deck.name)), bold(escaped(doubt.question)))]
    blocks += [entry_text(at + 1, doubt.shown[at]) for at in pages_of(doubt.shown)[0]]
    for value, label, examples in doubt.choices:
        given = (f"{brief(text, 100)} → **{brief(answer) or '—'}**" for text, answer in examples)
        action = Action.DECK_CHOICE.id(deck.id, doubt.setting, value)
        blocks += [lines(*given), [Button(label, action, PRIMARY)]]
    return Card([*blocks, small(columns_summary(draft)), [columns_button(deck)]], AMBER)


def columns_card(deck: Deck, draft: Draft) -> Card:
    reading = draft.reading
    labels = {str(at): _column_label(draft, at) for at in _columns(draft)}
    blocks: list[Block] = [title(tr("Which column is what?"))]
    for role, name in _ROLES.items():
        chosen = [str(at) for at in reading.columns.get(role, ())]
        most = min(len(labels), max(MAX_OPTIONS, len(chosen))) if role is Role.OPTIONS else 1
        menu = Menu(Action.DECK_ROLE.id(deck.id, role), tr("No column"), labels, chosen, 0, most)
        blocks += [bold(name), menu]
    keys = {key.value: label for key, label in KEYS.items()}
    used = [draft.key] if draft.key and not draft.doubt else []
    headed = reading.header is not None
    header = tr("There is no header") if headed else tr("The first row is a header")
    return Card(
        [
            *blocks,
            Menu(
                Action.DECK_CHOICE.id(deck.id, "key"), tr("How the answers are written"), keys, used
            ),
            entry_text(1, draft.entries[0]) if draft.entries else None,
            [_back(deck), Button(header, Action.DECK_HEADER.id(deck.id, int(not headed)))],
        ]
    )


def left_out_card(deck: Deck, draft: Draft, page: int) -> Card:
    rows, start = draft.left_out, page * _LEFT_OUT_A_PAGE
    end = start + _LEFT_OUT_A_PAGE
    return Card(
        [
            lines(title(tr("Rows left out")), *map(left_out_text, rows[start:end])),
            pager(page, end < len(rows), lambda n: Action.DECK_LEFT_OUT.id(deck.id, n)),
            [_back(deck)],
        ],
        AMBER,
    )


def left_out_text(row: LeftOut) -> Text:
    place = tr("Line {line}", line=str(row.line))
    return lines(facts(place, brief(row.question, 60)), small(escaped(row.reason)))


def columns_summary(draft: Draft) -> Text:
    """Each role with its columns, and then those that have none."""
    columns = draft.reading.columns
    used = {at for places in columns.values() for at in places}
    groups = [(name, columns.get(role, [])) for role, name in _ROLES.items()]
    groups.append(
        (trc("a file's columns", "Not used"), [at for at in _columns(draft) if at not in used])
    )
    return facts(*(joined(": ", name, _names(draft, places)) for name, places in groups if places))


def columns_button(deck: Deck) -> Button:
    return Button(tr("Change columns"), Action.DECK_COLUMNS.id(deck.id))


def _back(deck: Deck) -> Button:
    return Button(tr("Back to the preview"), Action.DECK.id(deck.id), PRIMARY)


def _columns(draft: Draft) -> list[int]:
    """As many as a menu holds: those with a role, and then those with anything in them."""
    rows = draft.sheet.rows[draft.reading.header or 0 :][:200]
    used = [at for places in draft.reading.columns.values() for at in places]
    filled = sorted({at for row in rows for at, text in enumerate(row) if text})
    return sorted(list(dict.fromkeys(used + filled))[:MENU_SIZE])


def _heading(draft: Draft, at: int) -> str:
    return shorten(without_hint(cell(draft.sheet.names(draft.reading.header), at)), 24)


def _numbered(at: int) -> Text:
    return tr("Column {number}", number=str(at + 1))


def _names(draft: Draft, places: list[int]) -> Text:
    names = [escape(_heading(draft, at)) or _numbered(at) for at in places]
    return joined(" … ", names[0], names[-1]) if len(names) > 4 else joined(", ", *names)


def _column_label(draft: Draft, at: int) -> Text:
    rows = draft.sheet.rows[draft.reading.start :][:200]
    example = next(filter(None, (cell(row, at) for row in rows)), "")
    return facts(_heading(draft, at) or _numbered(at), shorten(example, 50))
