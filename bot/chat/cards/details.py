"""The figures behind a poll's verdict, for those who ask."""

from bot.chat.cards.leaderboard import scoreboard_so_far
from bot.chat.cards.phrases import brief, count, heading, named, short_option, signed
from bot.chat.layout import Card, lines, small
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import whole_percents
from bot.domain.questions import Question
from bot.domain.results import PollResult, Scoreboard, chance

_GLOSSARY = (
    "**BTS score** (Bayesian Truth Serum): high for an option that got more votes than expected, "
    "from people who guessed the vote well.",
    "**Verdict**: the top score among the options with enough support.",
    "**Surprisingly popular**: the option that beat its average guess by the most.",
    "**Likeliest option**: the one with the highest chance, which also draws on earlier polls.",
)


def details_card(question: Question, result: PollResult, scoreboard: Scoreboard) -> Card:
    picks = {
        "Truth Serum verdict": result.verdict,
        "Top BTS score": result.bts,
        "Majority": result.majority,
        "Surprisingly popular": result.surprisingly_popular,
    }
    methods = [f"**{method}:** {_pick(question, pick)}" for method, pick in picks.items()]
    if result.panel:
        panel = f"Expert panel (the {result.panel_size} best-rated who answered)"
        methods.append(f"**{panel}:** {_pick(question, result.panel)}")
    else:
        methods.append("**Expert panel:** not shown, as it could give someone's answer away.")
    return Card(
        [
            heading(question),
            lines(*(_option(question, result, n) for n in range(len(question.options)))),
            lines(*methods),
            scoreboard_so_far(scoreboard),
            lines(*map(small, _GLOSSARY)),
        ]
    )


def _pick(question: Question, pick: list[int]) -> str:
    if len(pick) > 1:
        return f"a tie between {named(question, pick)}"
    return short_option(question, pick[0]) if pick else "no clear answer"


def _option(question: Question, result: PollResult, option: int) -> str:
    score = result.bts_scores[option]
    actual, expected = whole_percents(result.actual), whole_percents(result.expected)
    figures = (
        f"{count(result.votes[option], 'vote')} ({actual[option]}%), expected {expected[option]}%",
        "no BTS score, as nobody chose it" if score is None else f"BTS score {signed(score, 2)}",
        f"{chance(result.estimate[option])} chance",
    )
    return f"**{LETTERS[option]} · {brief(question.options[option])}**\n{' · '.join(figures)}"
