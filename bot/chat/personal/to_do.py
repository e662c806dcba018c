"""The part of /me that looks ahead: open forecasts, and what is yet to be answered."""

from collections.abc import Sequence

from bot.chat.interactions.routing import on_press
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import MENU_SIZE, Block, Card, Menu, bold, pager, small
from bot.chat.ui.phrases import and_more, brief, label, short_option, when
from bot.domain.questions import Question
from bot.services.scores import forecasting
from bot.services.scores.forecasting import OpenForecast, ToDo
from bot.wording import Text, facts, lines, percent, sentences, tr, trc
from scoring.forecasts.group import MIN_WHILE_OPEN

_WAITING_NAMED = 5
_OPTIONS_NAMED = 3


@on_press(Action.TO_DO)
async def turn_page(visit: Visit, page: int) -> None:
    blocks = to_do_blocks(await forecasting.to_do(visit.ctx, visit.actor, page))
    done = tr("You have answered everything that is open to you.")
    await visit.show(Card(blocks or [done]), replace=True)


def to_do_blocks(to_do: ToDo) -> list[Block]:
    return [*_open_forecasts(to_do), *_waiting(to_do.waiting)]


def _open_forecasts(to_do: ToDo) -> list[Block]:
    if not to_do.forecasts:
        return []
    note = tr(
        "The community's figure is rough, and changes about once a day. Moving towards it "
        "earns nothing."
    )
    if not any(each.group for each in to_do.forecasts):
        note = tr(
            "Once {least} have forecast, the community's figure appears here within a day.",
            least=MIN_WHILE_OPEN,
        )
    choices = {str(each.question.id): label(each.question) for each in to_do.forecasts}
    return [
        lines(bold(tr("Your open forecasts")), *map(_line, to_do.forecasts)),
        small(note),
        Menu(Action.ANSWER.id(), tr("Update a forecast"), choices),
        pager(to_do.page, to_do.has_next, Action.TO_DO.id),
    ]


def _line(forecast: OpenForecast) -> Text:
    question, own = forecast.question, forecast.own
    likeliest = sorted(range(len(own)), key=lambda option: -own[option])[:_OPTIONS_NAMED]
    options = [0] if len(own) == 2 else sorted(likeliest)

    def chances(shares: Sequence[float]) -> Text:
        return facts(*(sentences(short_option(question, n), percent(shares[n])) for n in options))

    group = None
    if forecast.group:
        taken, shares = forecast.group
        group = tr("Community, {when}: {chances}", when=when(taken), chances=chances(shares))
    return lines(
        brief(question.text, 70),
        small(facts(bold(tr("You: {chances}", chances=chances(own))), group, _closes(question))),
    )


def _waiting(waiting: Sequence[Question]) -> list[Block]:
    if not waiting:
        return []
    rows = (facts(brief(each.text, 70), _closes(each)) for each in waiting[:_WAITING_NAMED])
    rest = and_more(len(waiting), _WAITING_NAMED)
    choices = {str(each.id): label(each) for each in waiting[:MENU_SIZE]}
    # Discord refuses two menus with one custom id.
    menu = Menu(Action.FIRST_ANSWER.id(), trc("menu: pick an open question", "Answer one"), choices)
    return [lines(bold(tr("Yet to answer")), *rows, rest), menu]


def _closes(question: Question) -> Text:
    return tr("Closes {when}", when=when(question.closes_at))
