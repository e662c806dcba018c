"""A poll's result in plain words. Every sentence must be true of the poll at hand."""

from bot.chat.cards.phrases import brief, count, named
from bot.chat.layout import lines
from bot.domain.parsing.shares import whole_percents
from bot.domain.questions import Question
from bot.domain.results import PollResult, chance
from scoring.answers import TIE

_NOTICEABLE = 0.01  # A share that beats its expectation by less could be rounding.


def verdict_text(question: Question, result: PollResult) -> str:
    if not result.verdict:
        return "**No clear answer**\nNo option got more than one vote."
    if len(result.verdict) > 1:
        answer = f"a tie between {named(question, result.verdict)}"
        reason = "Their votes and predictions come out even."
    else:
        answer = brief(question.options[result.verdict[0]], 100)
        reason = _explain(question, result, result.verdict[0])
    reason += _set_aside(question, result)
    if result.in_doubt:
        return lines(
            f"**Truth Serum answer: {answer} (in doubt)**", _doubt(question, result), reason
        )
    return lines(f"**Truth Serum answer: {answer}**", reason, _sureness(result))


def opinion_text(question: Question, result: PollResult) -> str:
    actual, expected = whole_percents(result.actual), whole_percents(result.expected)
    leader, *level = result.majority
    size = f"{count(result.votes[leader], 'vote')} each" if level else f"{actual[leader]}%"
    most = f"**Most chosen: {named(question, result.majority)}** ({size})"
    gains = [got - guess for got, guess in zip(result.actual, result.expected, strict=True)]
    best = [option for option, gain in enumerate(gains) if max(gains) - gain < TIE]
    if max(gains) < _NOTICEABLE or any(actual[option] <= expected[option] for option in best):
        return lines(most, "The vote went about as the group expected.")
    figures = f" ({actual[best[0]]}% where the group expected {expected[best[0]]}%)"
    surprise = f"**More popular than expected: {named(question, best)}**"
    return lines(most, surprise + figures if len(best) == 1 else surprise)


def _sureness(result: PollResult) -> str:
    chances = [result.estimate[option] for option in result.verdict]
    low, high = chance(min(chances)), chance(max(chances))
    if len(chances) == 1:
        return f"Chance that this is right: about {high}."
    return f"Chance that each is right: {f'about {high}' if low == high else f'{low} to {high}'}."


def _doubt(question: Question, result: PollResult) -> str:
    rival = chance(result.estimate[result.likeliest[0]])
    own = chance(max(result.estimate[option] for option in result.verdict))
    odds = f"{rival} against {own}" if rival != own else f"only just, at about {own}"
    verb = "is" if len(result.likeliest) == 1 else "are each"
    return (
        f"**{named(question, result.likeliest)} {verb} more likely to be right** ({odds}), "
        "going by the votes, the predictions and members' earlier polls."
    )


def _set_aside(question: Question, result: PollResult) -> str:
    if set(result.bts) & set(result.verdict):
        return ""
    top = result.bts[0]
    return (
        f" {named(question, [top])} scored higher, but with "
        f"{count(result.votes[top], 'vote')} it had too little support to win."
    )


def _explain(question: Question, result: PollResult, winner: int) -> str:
    got, guess = whole_percents(result.actual)[winner], whole_percents(result.expected)[winner]
    if result.votes[winner] == result.turnout:
        return f"Everyone said {named(question, [winner])}. The group expected {guess}% to say so."
    opening = _show_of_hands(question, result)
    if result.majority != [winner]:
        return f"{opening}, but {_advantage(question, result, winner)}"
    if winner not in result.bts:
        return f"{opening}."
    if got > guess:
        return f"{opening}, more than the {guess}% that the group expected."
    rival = max(range(len(result.votes)), key=lambda option: _surprise(result, option))
    if got == guess or rival == winner:
        return f"{opening}, about as the group expected."
    return (
        f"{opening}. The group expected more ({guess}%), but its supporters predicted the vote "
        f"better than those who said {named(question, [rival])}."
    )


def _show_of_hands(question: Question, result: PollResult) -> str:
    leaders, votes = named(question, result.majority), max(result.votes)
    if len(result.majority) > 1:
        return f"{leaders} got {count(votes, 'vote')} each"
    start = "Most people said" if 2 * votes > result.turnout else "The most common answer was"
    return f"{start} {leaders} ({whole_percents(result.actual)[result.majority[0]]}%)"


def _advantage(question: Question, result: PollResult, winner: int) -> str:
    """Why the winner beat the most common answer: a score is surprise plus good predictions."""
    got, guess = whole_percents(result.actual)[winner], whole_percents(result.expected)[winner]
    name = named(question, [winner])
    rivals = [option for option in result.majority if option != winner]
    rival = max(rivals, key=lambda option: _surprise(result, option))
    if _surprise(result, winner) < _surprise(result, rival) + TIE:
        than = f" than those who said {named(question, [rival])}" if len(rivals) > 1 else ""
        return (
            f"those who said {name} ({got}%) predicted the vote better{than}. "
            "That is a sign that they know something."
        )
    if got <= guess:
        return f"{name} ({got}%) did better against what the group expected."
    return (
        f"{name} got {got}% where the group expected {guess}%. "
        "Beating expectations is a sign that its supporters know something."
    )


def _surprise(result: PollResult, option: int) -> float:
    return result.actual[option] / result.expected[option]
