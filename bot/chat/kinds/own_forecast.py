"""How did I do? One member's forecasts on a question, for their eyes only."""

from bot.chat.boards.cards import TOO_FEW_TO_RATE
from bot.chat.ui import pictures
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import Button, Card, small
from bot.chat.ui.phrases import full_option, heading, shares_of
from bot.domain.questions import Question
from bot.domain.results import ForecastResult
from bot.domain.standings import Credit
from bot.services.questions.viewing import OwnPart
from bot.wording import Text, lines, percent, signed, tr, trc, trn
from scoring.forecasts.group import MIN_FORECASTERS


def own_forecast_card(
    question: Question, result: ForecastResult, own: OwnPart, animated: bool
) -> Card:
    counted = [(update.at, update.shares) for update in own.updates if update.at <= question.cutoff]
    if not counted:
        late = tr("Your forecasts came after the outcome was known, so they do not count.")
        why = late if own.updates else tr("You did not forecast this.")
        return Card([lines(heading(question), why)])
    first, last = counted[0][1], counted[-1][1]
    said = [tr("Your forecast: {chances}", chances=shares_of(question, last))]
    if first != last:
        said = [
            tr("You began at: {chances}", chances=shares_of(question, first)),
            tr("You ended at: {chances}", chances=shares_of(question, last)),
            small(tr("Moving towards the community's figure does not change your score.")),
        ]
    if len(counted) < len(own.updates):
        said.append(tr("Your updates after the outcome was known do not count."))
    if question.outcome is not None:
        said.append(
            tr(
                "Outcome: **{option}**. You gave that **{chance}**.",
                option=full_option(question, question.outcome),
                chance=percent(last[question.outcome]),
            )
        )
    replay = trc("button: an animation of the forecasts", "Replay")
    return Card(
        [
            lines(heading(question), *said),
            _peer_text(result, own.credit) if own.credit else tr("Scores come with the outcome."),
            pictures.evolution(question, result, counted, animated=animated),
            None if animated else [Button(replay, Action.OWN_RESULT.id(question.id, 1))],
        ]
    )


def _peer_text(result: ForecastResult, credit: Credit) -> Text:
    if result.turnout < MIN_FORECASTERS:
        return trn(
            "A score against others takes {count} forecaster. "
            "This still counts for your accuracy in `/record`.",
            "A score against others takes {count} forecasters. "
            "This still counts for your accuracy in `/record`.",
            MIN_FORECASTERS,
        )
    unranked = tr("You asked or resolved this one, so it stays off your leaderboard score.")
    return lines(
        tr("**Score against the others: {score}**", score=signed(credit.points)),
        tr(
            "A score above 0 means giving the outcome more of a chance than they did. Early "
            "forecasts count for more: yours stood for {share} of the planned time.",
            share=percent(round(credit.weight, 2)),
        ),
        small(tr("The others' forecasts are blurred for privacy, which shifts every score alike.")),
        None if credit.lead is not None else TOO_FEW_TO_RATE if credit.ranked else unranked,
    )
