"""Opinion polls: answered like a poll, with no right answer and no points."""

from bot.chat.interactions.visit import Visit
from bot.chat.kinds.base import own_result_button
from bot.chat.kinds.own_points import own_vote_card
from bot.chat.kinds.poll import PollCards
from bot.chat.ui import pictures
from bot.chat.ui.layout import GREEN, Card
from bot.chat.ui.phrases import heading, named, share_of
from bot.domain.parsing.shares import whole_percents
from bot.domain.questions import Question
from bot.domain.results import PollResult
from bot.services.questions.viewing import OwnPart
from bot.wording import Text, lines, percent, tr, trn
from scoring.answers import TIE

_NOTICEABLE = 0.01  # A share that beats its expectation by less could be rounding.


class OpinionCards(PollCards):
    purpose = tr("Opinion poll: no right answer, no points · Answers are private")

    async def own_result(
        self, visit: Visit, question: Question, result: PollResult, own: OwnPart, animated: bool
    ) -> Card:
        return own_vote_card(question, result, own, tr("Opinion polls give no points."))

    def _tallied(self, question: Question, result: PollResult) -> Card:
        return Card(
            [
                lines(heading(question), opinion_text(question, result)),
                pictures.tally(question, result, ()),
                self._key(question, result),
                [own_result_button(question)],
            ],
            GREEN,
        )


def opinion_text(question: Question, result: PollResult) -> Text:
    return lines(_most_chosen(question, result), _surprise(question, result))


def _most_chosen(question: Question, result: PollResult) -> Text:
    leader, *level = result.majority
    options = named(question, result.majority)
    if level:
        return trn(
            "**Most chosen: {options}** ({count} vote each)",
            "**Most chosen: {options}** ({count} votes each)",
            result.votes[leader],
            options=options,
        )
    share = share_of(result.actual, leader)
    return tr("**Most chosen: {option}** ({share})", option=options, share=share)


def _surprise(question: Question, result: PollResult) -> Text:
    actual, expected = whole_percents(result.actual), whole_percents(result.expected)
    gains = [got - guess for got, guess in zip(result.actual, result.expected, strict=True)]
    best = [option for option, gain in enumerate(gains) if max(gains) - gain < TIE]
    if max(gains) < _NOTICEABLE or any(actual[option] <= expected[option] for option in best):
        return tr("The vote went about as the group expected.")
    if len(best) > 1:
        return tr("**More popular than expected: {options}**", options=named(question, best))
    return tr(
        "**More popular than expected: {option}** ({share} where the group expected {expected})",
        option=named(question, best),
        share=percent(actual[best[0]] / 100),
        expected=percent(expected[best[0]] / 100),
    )
