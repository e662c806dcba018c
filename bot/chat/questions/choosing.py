"""Which question a command means."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.chat.interactions.routing import suggester
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import Card, Menu
from bot.chat.ui.phrases import label
from bot.domain.actors import Actor
from bot.domain.errors import NotAllowed
from bot.domain.questions import Question, Search, State
from bot.services.decks import quizzes
from bot.services.questions import viewing
from bot.wording import Text, sentences, tr

WHICH_OPEN_ONE = tr("Which one? Not needed if this channel has only one open")


def manageable(search: Search, actor: Actor) -> Search:
    return search if actor.is_moderator else replace(search, author_id=actor.user_id)


def question_suggester(search: Search, *, managed: bool = False) -> Any:
    """Autocomplete for a question; with `managed`, only those that the member may manage."""

    async def suggest(visit: Visit, typed: str) -> dict[str, Text]:
        actor = visit.actor
        wanted = manageable(search, actor) if managed else search
        if typed.strip():
            found = await viewing.matching(visit.ctx, actor, typed, wanted)
        else:
            found = await viewing.find(visit.ctx, actor, wanted)
        return {f"#{number}": text for number, text in await _labels(visit, found, search)}

    return suggester(suggest)


async def with_question(
    visit: Visit,
    typed: str,
    search: Search,
    action: Action,
    act: Callable[[Visit, int], Awaitable[None]],
) -> None:
    """Act on the question meant, or offer a menu of `action` if it could be one of several."""
    found = await viewing.matching(visit.ctx, visit.actor, typed, search)
    if not found:
        raise NotAllowed(sentences(_nothing(search), tr("Look in /polls, or start one with /ask.")))
    if len(found) == 1:
        await act(visit, found[0].id)
    else:
        options = {str(number): text for number, text in await _labels(visit, found, search)}
        await visit.show(
            Card([tr("Which one?"), Menu(action.id(), tr("Pick a question"), options)])
        )


async def _labels(visit: Visit, found: list[Question], search: Search) -> list[tuple[int, Text]]:
    """Where a quiz is found by its first question, that stands for the whole quiz."""
    names = await quizzes.names(visit.ctx, found) if search.one_per_quiz else {}

    def named(question: Question) -> Text:
        if question.quiz_id not in names:
            return label(question)
        return sentences(f"#{question.id}", tr("Quiz: {name}", name=names[question.quiz_id]))

    return [(question.id, named(question)) for question in found]


def _nothing(search: Search) -> Text:
    if State.OPEN not in search.states:
        return tr("Nothing has closed yet in this channel.")
    if search.author_id:
        return tr("Nothing that you asked is open in this channel.")
    return tr("Nothing is open in this channel.")
