"""Whose share a survey's column of predictions is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.answers.choices import YES_NO, Options, distinct_options, option_named
from bot.files.answers.fields import SHARE, Field
from bot.files.answers.items import Item
from bot.files.column import Column
from bot.files.numbers import is_number, parse_number
from bot.files.problems import fraction_or_percentage
from bot.files.roles import Naming, UnclearColumns, words
from scoring.accuracy import correlation

_AGREEMENT = re.compile(
    r"\bagree\w* with (?:you\w*|me|\w+ (?:answer|choice))\b|\bsame\b|\b(?:as|like) you\b"
    r"|\byour (?:answer|choice)\b|\bget \w+ (?:right|correct)\b|\bcorrectly\b"
)
_CHOOSE = "(?:answer|say|choose|pick|vote|select|agree|give)"
_THE_REST = re.compile(
    rf"\b(?:not|\w+n t) {_CHOOSE}\b|\b(?:different|opposite|other) (?:answer|option|choice)\b"
    r"|\b(?:disagree\w*(?: with you)?|(?:get|be) (?:it |this )?wrong|differently|incorrectly)\b"
    r"|\b(?:other than(?! you)|anything but)\b"
)
_CLEAR_GAP = 0.1
_STANDARD_ERRORS = 1.5


def with_options(items: Sequence[Item], fields: Sequence[Field], naming: Naming) -> list[Item]:
    """The items, with a role such as `pred_yes` or `agreement` for every share."""
    shared = all_options(items)
    found, unsettled = [], defaultdict[Options, list[int]](list)
    for number, item in enumerate(items):
        options = shared if len(shared) == 2 else item.options
        shares = list(map(_as_shares, item.predictions))
        if shares[0].role == SHARE and len(shares) > 1:
            shares = _one_for_each_option(item, shares, options)
        elif shares[0].role == SHARE and (role := _role_in_heading(item, options)):
            shares = [replace(shares[0], role=role)]
        elif shares[0].role == SHARE:
            unsettled[options].append(number)
        found.append(shares)
    for options, numbers in unsettled.items():
        pairs = [(items[n].answer.column, found[n][0].column) for n in numbers]
        # On one question, a minority that knows it is one would lean just so in its agreement.
        if len(pairs) == 1 or (option := leaning(pairs, options)) is None:
            raise _whose_share([found[n][0] for n in numbers], fields, options, naming)
        for number in numbers:
            found[number] = [replace(found[number][0], role=f"pred_{option}", guessed=True)]
    return [item._replace(predictions=own) for item, own in zip(items, found, strict=True)]


def all_options(items: Sequence[Item]) -> Options:
    return distinct_options(cell for item in items for cell in item.answer.column.distinct)


def leaning(pairs: Sequence[tuple[Column, Column]], options: Options) -> str | None:
    """Which of two options the shares are for, from pairs of answers and predictions.

    People expect others to answer as they do. So it is the option whose supporters put the share
    above a half, if the others put it clearly lower and below a half.
    """
    if len(options) != 2:
        return None
    each = [answer.numbers(lambda cell: option_named(cell, options)) for answer, _ in pairs]
    shares = np.concatenate([predicted.probabilities() for _, predicted in pairs])
    camps = [(np.concatenate(each) == side) & ~np.isnan(shares) for side in (0, 1)]
    if not all(camp.any() for camp in camps):
        return None
    means = [shares[camp].mean() for camp in camps]
    low, high = np.argsort(means).tolist()
    # Those who are used to losing also put their agreement low, but raise it where they are many.
    allies = np.repeat([np.mean(sides == low) for sides in each], len(each[0]))[camps[low]]
    is_agreement = correlation(allies, shares[camps[low]]) * len(allies) ** 0.5 > _STANDARD_ERRORS
    is_clear = means[low] < 0.5 < means[high] and means[high] - means[low] > _CLEAR_GAP
    return options[high] if is_clear and not is_agreement else None


def _as_shares(each: Field) -> Field:
    """A number of people is no percentage: 16 of 20 is 80%."""
    column = each.column
    if each.role == "expected_winner":
        return each
    if size := each.group_size:
        counts = filter(is_number, column.cells)
        shares = {count: f"{100 * parse_number(count) / size:g}%" for count in counts}
        return replace(each, column=column.rewritten(shares))
    if each.role == SHARE and each.counts_people:
        raise Refusal(
            f"{column.filename} does not say out of how many people {quoted(column.name)} is. "
            "Add “out of 20” to its heading, or “%” if it holds percentages."
        )
    typed = column.only(column.numeric & ~column.percent_signs).numbers()
    if (typed > 1).any():  # Among percentages, whoever typed 0.7 hardly meant 7 in 1,000.
        column.refuse((typed > 0) & (typed < 1), fraction_or_percentage)
    return each


def _role_in_heading(item: Item, options: Options) -> str | None:
    heading, column = item.predictions[0].heading, item.predictions[0].column
    for repeated in filter(None, (words(item.answer.caption), item.answer.row)):
        heading = f" {heading} ".replace(f" {repeated} ", " ").strip()
    rest, agrees = _AGREEMENT.subn("", heading)
    spellings = [("yes", "true"), ("no", "false")] if options == YES_NO else [(o,) for o in options]
    named = {
        option: name
        for option, names in zip(options, spellings, strict=True)
        for name in map(words, names)
        if _mentions(rest, name)
    }
    if any(found not in named.values() for found in _THE_REST.findall(heading)):
        raise Refusal(
            f"In {column.filename}, {quoted(column.name)} asks who will not agree, or not choose "
            "an option. Subtract its numbers from 100, and reword it to ask who will."
        )
    if len(named) != 1:
        is_agreement = agrees or (not named and heading.endswith(("agree", "agreement")))
        return "agreement" if is_agreement else None
    [(option, name)] = named.items()
    # "What % of people like you will say Yes?" and "What % think there is no ice?" are unclear.
    if agrees or (name == "no" and not re.search(rf"({_CHOOSE}\w*|pred|%) no\b|no\W*$", rest)):
        return None
    if len(options) > 2:
        raise Refusal(
            f"In {column.filename}, {quoted(column.name)} is the share of one option, but people "
            f"gave {len(options)} different answers: {', '.join(options)}. "
            "Add their shares, or clear the extra ones."
        )
    return f"pred_{option}"


def _mentions(heading: str, name: str) -> bool:
    """A number in a heading is more often the question's, and a lone letter an article."""
    place = "$" if len(name) == 1 else "( |$)"
    return bool(name and not name.isdigit() and re.search(f"(^| ){name}{place}", heading))


def _one_for_each_option(item: Item, shares: Sequence[Field], options: Options) -> list[Field]:
    """The headings differ in the options that they name."""
    parts = [re.findall(r"[^\W_]+|.", each.caption) for each in shares]
    start, end = _common_ends(parts)
    labels = []
    for each in parts:
        label = "".join(each[start : len(each) - end]).strip()
        # Options that start or end alike lose those words with the rest of the heading.
        whole = [o for o in options if label in o and o in "".join(each) and label not in options]
        labels.append(whole[0] if len(whole) == 1 else label)
    if len(set(labels)) < len(labels) or all(option_named(o, tuple(labels)) < 0 for o in options):
        raise UnclearColumns(
            f"{item.answer.column.filename} has several predictions after "
            f"{quoted(item.answer.column.name)}, and their headings do not name its options: "
            f"{', '.join(str(quoted(each.column.name)) for each in shares)}. Put each after its "
            "own question, or say which is for which option.",
            [{"pred_OPTION": ["NAME"]}],
        )
    return [replace(each, role=f"pred_{label}") for each, label in zip(shares, labels, strict=True)]


def _common_ends(texts: Sequence[Sequence[str]]) -> tuple[int, int]:
    """How many items they all start with, and how many more they all end with."""

    def common(each: Sequence[Sequence[str]]) -> int:
        return len([*takewhile(lambda items: len(set(items)) == 1, zip(*each, strict=False))])

    start = common(texts)
    return start, common([text[start:][::-1] for text in texts])


def _whose_share(
    shares: Sequence[Field], fields: Sequence[Field], options: Options, naming: Naming
) -> UnclearColumns:
    names = list(dict.fromkeys(each.column.name for each in shares))
    start, end = _common_ends(names)
    pattern = f"{names[0][:start]}*{names[0][len(names[0]) - end :]}"
    if sum(each.matches(pattern) for each in fields) == len(shares) and len(names) > 1:
        names = [pattern]
    roles = [*(f"pred_{option}" for option in options if len(options) <= 2), "agreement"]
    return UnclearColumns(
        f"{shares[0].column.filename} does not say whose share {quoted(shares[0].column.name)} "
        "is: one option's, or that of the people who give the same answer (agreement). "
        "If it is no prediction, add --column ignore=NAME.",
        [{role: [*naming.get(role, ()), *names]} for role in roles],
    )
