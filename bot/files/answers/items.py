"""A survey's questions: which of its columns go together."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.domain.limits import MAX_OPTIONS
from bot.domain.parsing.text import quoted
from bot.files.answers.choices import Options, distinct_options
from bot.files.answers.fields import SHARE, Field
from bot.files.roles import Naming, UnclearColumns

_EXTRAS = ("confidence", "truth")


class Item(NamedTuple):
    answer: Field
    predictions: list[Field]
    extras: list[Field]
    """Its confidence and its truth, if it has them."""

    @property
    def options(self) -> Options:
        return distinct_options(self.answer.column.distinct)


def items_of(fields: Sequence[Field]) -> list[Item]:
    """A field goes with the answer whose name is like its own, or else the nearest on its left."""
    answers = [each for each in fields if each.role == "answer"]
    others, nearest = defaultdict[int, list[Field]](list), None
    for each in fields:
        if each.role == "answer":
            nearest = each
            continue
        alike = [answer for answer in answers if answer.stem == each.stem]
        alike = alike or [answer for answer in answers if each.row and answer.row == each.row]
        others[id(alike[0] if len(alike) == 1 else nearest)].append(each)
    items = (_item(answer, others[id(answer)]) for answer in answers)
    return [item for item in items if item.predictions and _offers_options(item)]


def _item(answer: Field, others: Sequence[Field]) -> Item:
    """Named fields go before inferred ones, and shares before an expected winner."""
    predictions = [each for each in others if each.role not in _EXTRAS]
    named = [each for each in predictions if each.named]
    shares = [each for each in predictions if each.role != "expected_winner"]
    ranked = sorted(others, key=lambda each: not each.named)
    extras = (next((each for each in ranked if each.role == role), None) for role in _EXTRAS)
    return Item(answer, named or shares or predictions[:1], [*filter(None, extras)])


def _offers_options(item: Item) -> bool:
    return item.answer.named or 0 < len(item.options) <= 2 * MAX_OPTIONS


def check_pairs(items: Sequence[Item], fields: Sequence[Field], naming: Naming) -> None:
    """Refuse the layouts in which the nearest answer on a prediction's left is not its own."""

    def unclear(each: Field, problem: str, *roles: str) -> UnclearColumns:
        namings = [{role: [*naming.get(role, ()), each.caption]} for role in roles]
        where = f"In {each.column.filename}, {quoted(each.caption)}"
        return UnclearColumns(f"{where} {problem}", namings)

    first = items[0]
    if fields[-1].role == "answer" and first.answer.stem != first.predictions[0].stem:
        for each in takewhile(lambda each: each is not first.answer, fields):
            if each.role == SHARE or (each.named and each.role == first.predictions[0].role):
                raise unclear(
                    each,
                    "seems to be a prediction, but comes before any question. Put each after its "
                    "question, or name them alike: Q1_vote, Q1_others. Otherwise leave it out.",
                    "ignore",
                )
    # Such as "Have you seen this before?" between each question and its prediction.
    preceded = {id(each) for before, each in pairwise(fields) if before.role == "answer"}
    worded = defaultdict[str, list[Field]](list)
    for item in items:
        worded[item.answer.caption].append(item.answer)
    for alike in worded.values():
        if len(alike) > 1 and all(id(each) in preceded and not each.named for each in alike):
            problem = "always follows another question. Is it what the predictions are about?"
            raise unclear(alike[0], problem, "ignore", "answer")
