"""How did I do? One member's vote and points in a poll, for their eyes only."""

from bot.chat.boards.cards import TOO_FEW_TO_RATE
from bot.chat.ui.layout import Block, Card, bold, small
from bot.chat.ui.phrases import full_option, heading, points, share_of, shares_of, short_option
from bot.domain.answers import Vote
from bot.domain.daily import only_one_knew
from bot.domain.questions import Question
from bot.domain.results import PollResult
from bot.domain.standings import Credit, shown_points
from bot.services.questions.viewing import OwnPart
from bot.wording import Text, lines, percent, tr


def own_vote_card(question: Question, result: PollResult, own: OwnPart, *more: Block) -> Card:
    if not isinstance(own.answer, Vote):
        return Card([lines(heading(question), tr("You did not answer this one."))])
    said = lines(
        heading(question),
        tr("Your answer: **{option}**", option=full_option(question, own.answer.choice)),
        _prediction_text(question, result, own.answer),
    )
    return Card([said, *more])


def own_points_card(question: Question, result: PollResult, own: OwnPart, standing: Text) -> Card:
    if own.credit is None or not isinstance(own.answer, Vote):
        waiting = tr("Your points are still being added. Look again in a moment.")
        why = waiting if result.votes else tr("Too few answered for any points.")
        return own_vote_card(question, result, own, why)
    return own_vote_card(
        question,
        result,
        own,
        _truth_text(question, own.answer, own.credit.ranked and only_one_knew(question, result)),
        _points_text(question, own.credit),
        tr("Practice points count for nothing.") if question.practice else standing,
    )


def _prediction_text(question: Question, result: PollResult, vote: Vote) -> Text:
    if not result.votes:
        return tr("You expected: {shares}", shares=shares_of(question, vote.shares))
    rows = (
        tr(
            "{option}: you expected {expected}, it got {share}",
            option=short_option(question, option),
            expected=percent(guess),
            share=share_of(result.actual, option),
        )
        for option, guess in enumerate(vote.shares)
    )
    return lines(*rows)


def _points_text(question: Question, credit: Credit) -> Text:
    if not credit.ranked and not question.practice:
        return tr("You supplied or saw the true answer, so this poll gives you no points.")
    *_, choice_points, _ = credit.detail
    total, for_choice = shown_points(credit.points), shown_points(choice_points or 0)
    by_surprise = tr(
        "With no true answer from a deck or a moderator, an answer earns more when more of the "
        "others gave it than expected."
    )
    return lines(
        bold(points(credit.points)),
        tr(
            "{answer} for your answer, and {prediction} for guessing the vote.",
            answer=for_choice,
            prediction=total - for_choice,  # So that the parts shown add up.
        ),
        small(by_surprise) if question.trusted_truth is None else None,
        small(TOO_FEW_TO_RATE) if credit.ranked and credit.lead is None else None,
    )


def _truth_text(question: Question, vote: Vote, is_alone: bool) -> Text | None:
    if question.outcome is None:
        return None
    if vote.choice == question.outcome:
        return tr("🌟 **Only you knew.**") if is_alone else tr("**You were right.**")
    return tr("**The true answer was {option}.**", option=full_option(question, question.outcome))
