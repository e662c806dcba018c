"""How results read, in Discord, in charts and on the command line."""

from bot.wording.figures import number, percent
from bot.wording.messages import Phrase, tr

METHODS: dict[str, Phrase] = {
    "verdict": tr("Truth Serum"),
    "majority": tr("Majority"),
    "surprisingly_popular": tr("Surprisingly popular"),
}


def right_count(right: float) -> Phrase:
    """Ties are shared, so a count of right answers need not be whole."""
    return number(float(right), 1, trim=True)


def tick(pick: int, truth: int | None) -> str:
    return "•" if truth is None else "✅" if pick == truth else "❌"


def chance(probability: float) -> Phrase:
    """Never 0% or 100%: no estimate deserves either."""
    return percent(min(99, max(1, round(100 * probability))) / 100)
