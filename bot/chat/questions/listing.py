"""/polls."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.interactions.routing import command, on_press
from bot.chat.interactions.visit import Visit
from bot.chat.kinds import cards_of
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import NEWER_OLDER, Card, Menu, pager, small, title
from bot.chat.ui.phrases import brief, channel, label, when
from bot.domain.questions import UNFINISHED, Question, Search, State
from bot.services.questions import viewing
from bot.wording import Text, facts, lines, tr, trc

PAGE_SIZE = 8
_LISTED = tuple(state for state in State if state is not State.CANCELLED)


@command(
    tr("List and search polls and forecasts, and manage your own"),
    search=tr("Words from the question or its topic"),
    open=tr("Only the open ones"),
)
async def polls(
    visit: Visit, search: app_commands.Range[str, 0, 60] = "", open: bool = False
) -> None:
    await show_list(visit, 0, int(open), search)


@on_press(Action.LIST)
async def show_list(visit: Visit, page: int, only_open: int, words: str) -> None:
    states = UNFINISHED if only_open else _LISTED
    search = Search(words=words, states=states, one_per_quiz=not words)
    found = await viewing.find(
        visit.ctx, visit.actor, search, offset=page * PAGE_SIZE, limit=PAGE_SIZE + 1
    )
    await visit.show(_list_card(found, page, search), replace=True)


def _list_card(found: Sequence[Question], page: int, search: Search) -> Card:
    """`found` holds one more than a page if there is a next page."""
    if not found:
        return Card([_nothing(search)])
    shown = found[:PAGE_SIZE]
    filters = (int(search.states == UNFINISHED), search.words)
    return Card(
        [
            lines(title(tr("Polls and forecasts")), *map(_line, shown)),
            Menu(Action.MANAGE.id(), tr("Pick one"), {str(q.id): label(q) for q in shown}),
            pager(page, len(found) > PAGE_SIZE, lambda n: Action.LIST.id(n, *filters), NEWER_OLDER),
        ]
    )


def _nothing(search: Search) -> Text:
    if search.words:
        return tr("Nothing matches that.")
    if search.states == UNFINISHED:
        return tr("Nothing is open. Try `/ask`.")
    return tr("Nothing here yet. Try `/ask`.")


def _line(question: Question) -> Text:
    ended = tr("awaits its outcome") if question.awaits_outcome else trc("question", "closed")
    status = {
        State.SCHEDULED: tr("opens {when}", when=when(question.opens_at)),
        State.OPEN: tr("**open**, closes {when}", when=when(question.closes_at)),
        State.VOID: trc("a poll in a list", "voided"),
    }.get(question.state, ended)
    name = cards_of(question.kind).name(question)
    if question.quiz_id:
        name = tr(
            "Quiz #{id}, question {number} of {total}",
            id=str(question.quiz_id),
            number=question.quiz_position,
            total=question.quiz_size,
        )
    words = None if question.is_taken_down else brief(question.text, 100)
    return lines(words, small(facts(name, status, channel(question.channel_id))))
