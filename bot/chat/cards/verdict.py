"""A poll's result in plain words. Every sentence must be true of the poll at hand."""

from bot.chat.cards.phrases import brief, chance, count, named
from bot.chat.layout import lines
from bot.domain.parsing.shares import whole_percents
from bot.domain.questions import Question
from bot.domain.results import PollResult


def verdict_text(question: Question, result: PollResult) -> str:
    if not result.verdict:
        return "**No clear answer**\nNo option got more than one vote."
    if len(result.verdict) > 1:
        tie = f"**Truth Serum answer: a tie between {named(question, result.verdict)}**"
        reason = "Neither the votes nor the predictions set them apart."
        return lines(tie, _doubt(question, result), reason)
    (winner,) = result.verdict
    answer = f"Truth Serum answer: {brief(question.options[winner], 100)}"
    explanation = _explain(question, result, winner)
    if doubt := _doubt(question, result):
        return lines(f"**{answer} (in doubt)**", doubt, explanation)
    sureness = f"Chance that this is right: about {chance(result.estimate[winner])}."
    return lines(f"**{answer}**", explanation, sureness)


def opinion_text(question: Question, result: PollResult) -> str:
    actual, expected = whole_percents(result.actual), whole_percents(result.expected)
    most = f"**Most chosen: {named(question, result.majority)}** ({actual[result.majority[0]]}%)"
    gains = [got - guess for got, guess in zip(actual, expected, strict=True)]
    if max(gains) <= 0:
        return lines(most, "The vote went just as the group expected.")
    best = gains.index(max(gains))
    return lines(
        most,
        f"**More popular than expected: {named(question, [best])}** "
        f"({actual[best]}% where the group expected {expected[best]}%)",
    )


def in_doubt(result: PollResult) -> bool:
    return bool(result.verdict) and not set(result.likeliest) & set(result.verdict)


def _doubt(question: Question, result: PollResult) -> str | None:
    if not in_doubt(result):
        return None
    rival, own = result.likeliest[0], result.verdict[0]
    rival_chance, own_chance = chance(result.estimate[rival]), chance(result.estimate[own])
    odds = f"{rival_chance} against {own_chance}" if rival_chance != own_chance else "only just"
    return (
        f"**{named(question, [rival])} is more likely to be right** ({odds}), going by the votes, "
        "the predictions and how members did on earlier polls."
    )


def _explain(question: Question, result: PollResult, winner: int) -> str:
    actual, expected = whole_percents(result.actual), whole_percents(result.expected)
    name, got, guess = named(question, [winner]), actual[winner], expected[winner]
    if result.votes[winner] == result.turnout:
        return f"Everyone said {name}, where the group expected {guess}% to."

    leader = result.majority[0]
    if len(result.majority) > 1:
        opening = f"{named(question, result.majority)} got {actual[leader]}% each"
    elif 2 * result.votes[leader] > result.turnout:
        opening = f"Most people said {named(question, [leader])} ({actual[leader]}%)"
    else:
        opening = f"The most common answer was {named(question, [leader])} ({actual[leader]}%)"

    if winner not in result.bts:
        top = result.bts[0]
        aside = (
            f"{named(question, [top])} did better on predictions, but with "
            f"{count(result.votes[top], 'vote')} it had too little support to win."
        )
        if result.majority == [winner]:
            return f"{opening}. {aside}"
        return f"{opening}{_advantage(question, result, winner)} {aside}"
    if result.majority != [winner]:
        return f"{opening}{_advantage(question, result, winner)}"
    if got > guess:
        return f"{opening}, more than the {guess}% that the group expected."
    if got == guess:
        return f"{opening}, just as the group expected."
    rivals = [option for option, votes in enumerate(result.votes) if votes and option != winner]
    if _surprise(result, winner) > max(_surprise(result, rival) for rival in rivals):
        return f"{opening}, and no other answer did better against the group's expectations."
    return (
        f"{opening}. That is less than the {guess}% that the group expected, "
        "but those who said it predicted the vote better than the others."
    )


def _advantage(question: Question, result: PollResult, winner: int) -> str:
    """Why the winner beat the most common answer: a score is surprise plus good predictions."""
    got, guess = whole_percents(result.actual)[winner], whole_percents(result.expected)[winner]
    name = named(question, [winner])
    rivals = [option for option in result.majority if option != winner]
    if _surprise(result, winner) <= max(_surprise(result, rival) for rival in rivals):
        return (
            f", but those who said {name} ({got}%) predicted the vote better. "
            "That is a sign that they know something."
        )
    if got <= guess:
        return f", but {name} ({got}%) came closer to the share that the group expected of it."
    return (
        f", but {name} got {got}% where the group expected {guess}%. "
        "Beating expectations is a sign that its supporters know something."
    )


def _surprise(result: PollResult, option: int) -> float:
    return result.actual[option] / result.expected[option]
