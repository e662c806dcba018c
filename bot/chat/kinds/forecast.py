"""Forecasts: a chance for each option, scored once the outcome is known."""

from collections.abc import Sequence

from bot.chat.boards.cards import leaderboard_button
from bot.chat.interactions.visit import Visit
from bot.chat.kinds.base import KindCards, own_result_button, result_button
from bot.chat.kinds.own_forecast import own_forecast_card
from bot.chat.kinds.share_fields import ShareFields
from bot.chat.ui import pictures
from bot.chat.ui.actions import Action
from bot.chat.ui.forms import Fields
from bot.chat.ui.layout import AMBER, GREEN, GREY, MENU_SIZE, Button, Card, Menu, bold, small
from bot.chat.ui.phrases import brief, full_option, heading, label, option_list, when, zone_note
from bot.domain.answers import Forecast
from bot.domain.questions import Question, State
from bot.domain.results import ForecastResult
from bot.domain.standings import Contest
from bot.services.questions.viewing import OwnPart
from bot.wording import Text, facts, lines, percent, sentences, tr, trc, trn
from scoring.forecasts.group import MIN_FORECASTERS

_AWAITED_NAMED = 5
RECORD_OUTCOME = tr("Record the outcome")
_CHANCES = ShareFields(
    ask_for_one=lambda option: tr("Chance of “{option}”, in %", option=option),
    ask_for_all=tr("Your chance for each, in %"),
)


class ForecastCards(KindCards[Forecast, ForecastResult]):
    new_title = tr("New forecast")
    purpose = tr("Forecasts are private")
    answer_label = trc("button", "Forecast")
    form_title = tr("Your private forecast")
    voided = tr("**Voided.** This forecast counts for nothing.")
    help_page = 1

    def name(self, question: Question) -> Text:
        return tr("Forecast #{id}", id=str(question.id))

    def turnout(self, count: int) -> Text:
        return trn("{count} forecaster", "{count} forecasters", count)

    def typed_fields(self, question: Question, earlier: Forecast | None) -> Fields:
        return [*_CHANCES(question.options, earlier.shares if earlier else None)]

    def understood(self, question: Question, answer: Forecast, shares: Text) -> Text:
        return lines(
            tr("Your forecast: {chances}", chances=bold(shares)),
            small(tr("`/me` keeps your open forecasts beside the community's figure.")),
        )

    def result(self, question: Question, result: ForecastResult) -> Card:
        status = tr(
            "**Forecasting has closed.** Once the outcome is known, the author or a moderator "
            "records it with `/resolve`."
        )
        if question.outcome is not None:
            status = tr("**Outcome: {option}**", option=full_option(question, question.outcome))
        board = leaderboard_button(Action.BOARD.id(Contest.FORECASTS))
        return Card(
            [
                lines(heading(question), status, _community(question, result), _cutoff(question)),
                pictures.evolution(question, result) if result.final else None,
                lines(
                    option_list(question.options, result.final or ()),
                    self.footer(question, self.turnout(result.turnout)),
                ),
                [own_result_button(question), board],
            ],
            GREY if question.outcome is None else GREEN,
        )

    async def own_result(
        self, visit: Visit, question: Question, result: ForecastResult, own: OwnPart, animated: bool
    ) -> Card:
        return own_forecast_card(question, result, own, animated)

    async def resolved(
        self, visit: Visit, question: Question, opening: Text, zone: str | None
    ) -> Card:
        reopen = [Button(tr("Reopen forecasting"), Action.REOPEN.id(question.id))]
        buttons = reopen if question.can_reopen(visit.ctx.now()) else None
        return Card([lines(opening, _ruling(question), zone_note(zone)), buttons])


def outcome_due(awaited: Sequence[Question]) -> Card:
    opening = trn(
        "⏳ **{count} forecast awaits its outcome.**",
        "⏳ **{count} forecasts await their outcomes.**",
        len(awaited),
    )
    rows = (
        facts(brief(each.text, 100), tr("Closed {when}", when=when(each.closed_at or each.cutoff)))
        for each in awaited[:_AWAITED_NAMED]
    )
    who = small(tr("Its author or a moderator can record what happened, or void it."))
    choices = {str(each.id): label(each) for each in awaited[:MENU_SIZE]}
    menu = Menu(Action.RULE.id(), RECORD_OUTCOME, choices)
    return Card([lines(opening, *rows, who), menu], AMBER)


def reopened(question: Question) -> Card:
    """Takes the place of a result for good, so it says nothing that could still change."""
    note = tr("This result was taken back when forecasting reopened.")
    name = small(ForecastCards().name(question))
    return Card([lines(note, name), [result_button(question)]], GREY)


def correction(question: Question) -> Card:
    """Tells the channel that a forecast's announcement has been edited."""
    if question.outcome is not None:
        news = tr(
            "The outcome is now **{option}**.", option=full_option(question, question.outcome)
        )
    elif question.state is State.VOID:
        news = tr("It is now void.")
    else:
        news = tr("Its outcome was taken back.")
    text = lines(
        tr("**Correction: {question}**", question=brief(question.text, 200)),
        sentences(news, tr("Scores have been updated.")),
    )
    return Card([text, [result_button(question)]], AMBER)


def _community(question: Question, result: ForecastResult) -> Text:
    if result.final is None:
        return tr(
            "The community's figure is shown only with {least} or more people.",
            least=MIN_FORECASTERS,
        )
    if question.outcome is None:
        return tr("Here is about where the community ended up.")
    chances = [share for step in result.median if (share := step[question.outcome]) is not None]
    first, last = percent(chances[0]), percent(chances[-1])
    if str(first) == str(last):
        return tr("The community gave that about {chance}.", chance=last)
    return tr(
        "The community gave that about {first} at first, and {last} in the end.",
        first=first,
        last=last,
    )


def _cutoff(question: Question) -> Text | None:
    if question.known_at is None:
        return None
    return tr("Forecasts after {time} do not count.", time=when(question.known_at, "f"))


def _ruling(question: Question) -> Text:
    if question.state is State.VOID:
        return tr("Voided: nobody gains or loses. `/resolve` can undo that.")
    if question.outcome is None:
        return tr("The outcome is removed, and its scores with it.")
    recorded = tr(
        "Outcome recorded: **{option}**. `/resolve` can correct or undo it.",
        option=full_option(question, question.outcome),
    )
    return lines(recorded, _cutoff(question))
