"""A poll's result in plain words. Every sentence must be true of the poll at hand."""

from bot.chat.ui.phrases import full_option, named, share_of
from bot.domain.parsing.shares import whole_percents
from bot.domain.questions import Question
from bot.domain.results import PollResult
from bot.wording import Text, lines, percent, sentences, tr, trn
from bot.wording.results import chance


def verdict_text(question: Question, result: PollResult) -> Text:
    if not result.answer:
        return tr("**No clear answer**\nNo option got more than one vote.")
    stated = chance(max(result.estimate[option] for option in result.answer))
    if len(result.answer) > 1:
        options = named(question, result.answer)
        headline = tr("**Truth Serum answer: a tie between {options}**", options=options)
        sureness = tr("Chance that each is right: about {chance}.", chance=stated)
    else:
        answer = full_option(question, result.answer[0])
        headline = tr("**Truth Serum answer: {answer}**", answer=answer)
        sureness = tr("Chance that this is right: about {chance}.", chance=stated)
        if question.outcome is not None:  # Beside the true answer, a chance is in the past.
            sureness = tr("Before the reveal, Serum was about {chance} sure.", chance=stated)
    close_call = tr("It is a close call.") if result.is_close_call else None
    return lines(headline, _reason(question, result), sentences(close_call, sureness))


def _reason(question: Question, result: PollResult) -> Text:
    votes = _show_of_hands(question, result)
    if result.favoured:
        return lines(votes, _overruled(question, result))
    return sentences(votes, _against_expectations(question, result), _set_aside(question, result))


def _show_of_hands(question: Question, result: PollResult) -> Text:
    leaders, votes = named(question, result.majority), max(result.votes)
    if len(result.majority) > 1:
        return trn(
            "{options} got {count} vote each.",
            "{options} got {count} votes each.",
            votes,
            options=leaders,
        )
    if votes == result.turnout:
        return tr("Everyone said {option}.", option=leaders)
    share = share_of(result.actual, result.majority[0])
    if 2 * votes > result.turnout:
        return tr("Most people said {option} ({share}).", option=leaders, share=share)
    return tr("The most common answer was {option} ({share}).", option=leaders, share=share)


def _against_expectations(question: Question, result: PollResult) -> Text | None:
    winner, *level = result.verdict
    if level:
        return None
    got, guess = whole_percents(result.actual)[winner], whole_percents(result.expected)[winner]
    option, expected = named(question, [winner]), percent(guess / 100)
    if result.majority == [winner]:
        return tr("The group expected {expected} to say so.", expected=expected)
    if got <= guess:
        return tr("But {option} did best against the group's expectations.", option=option)
    return tr(
        "But {option} got {share} where the group expected {expected}. "
        "Beating expectations is a sign that its supporters know something.",
        option=option,
        share=percent(got / 100),
        expected=expected,
    )


def _overruled(question: Question, result: PollResult) -> Text:
    alone, answer = named(question, result.verdict), named(question, result.answer)
    if len(result.verdict) > 1:
        return tr(
            "This poll alone leaves {options} tied, but members' records from earlier polls "
            "favour {answer}.",
            options=alone,
            answer=answer,
        )
    return tr(
        "This poll alone points to {option}, but members' records from earlier polls favour "
        "{answer}.",
        option=alone,
        answer=answer,
    )


def _set_aside(question: Question, result: PollResult) -> Text | None:
    if set(result.bts) & set(result.verdict):
        return None
    top = result.bts[0]
    return trn(
        "The top score went to {option}, but {count} vote is too few to win.",
        "The top score went to {option}, but {count} votes are too few to win.",
        result.votes[top],
        option=named(question, [top]),
    )
