"""Predicted shares and probabilities: from the form's fields, and back into them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.domain.errors import Refusal
from bot.domain.parsing.numbers import (
    read_number,
    read_odds,
    read_ratio,
    spell_fractions,
    split_numbers,
    standard_marks,
)
from bot.domain.parsing.share_lines import option_lines, read_lines
from bot.domain.parsing.text import Ambiguous, quoted
from bot.wording import percent, tr, trn

_MIN_TOTAL, _MAX_TOTAL = 90, 110
_MAX_PLACES = 8


@dataclass(frozen=True, slots=True)
class Shares:
    """Fractions that add up to 1, and the total typed, in percent, if that was not 100."""

    values: tuple[float, ...]
    rescaled_from: float | None = None


def field_count(option_count: int) -> int:
    """How many fields the form gives to the prediction."""
    return 3 if option_count == 3 else 1


def typed_shares(values: Mapping[str, str], option_count: int) -> list[str]:
    """The prediction's fields among a form's. Two options may have a field each."""
    has_both = option_count == 2 and values.get("share1", "").strip()
    count = 2 if has_both else field_count(option_count)
    return [values.get(f"share{n}", "") for n in range(count)]


def parse_shares(
    fields: Sequence[str], options: Sequence[str], *, forecast: bool = False
) -> Shares:
    """Read a prediction. A forecast may also be given as fractions, such as `1 in 200`."""
    count = len(options)
    if count == 2 and len(fields) == 1:
        text = fields[0].strip()
        if text.isdecimal():
            return _first_of_two(read_number(text) / 100)
        if forecast and (odds := read_odds(text)) is not None:
            return _first_of_two(odds)
        names_option = text.partition(":")[0].strip() in options
        if not names_option and (ratio := read_ratio(text)) is not None:
            return _first_of_two(ratio)

    typed = [standard_marks(field) for field in fields]
    if len(typed) == 1:
        typed = read_lines(typed[0], options)
    if forecast:
        typed = list(map(spell_fractions, typed))
    items = _item_per_option(typed, count)
    numbers = [read_number(item) if item else None for item in items]
    total = math.fsum(filter(None, numbers))
    if 0 < total <= count and "%" not in "".join(typed):
        numbers = _from_fractions(numbers, items, total)
    return _fill_and_rescale(numbers)


def format_fields(shares: Sequence[float] | None, options: Sequence[str]) -> tuple[str, ...]:
    """What the form's fields open with: an earlier prediction, or blanks for a first one."""
    numbers = [""] * len(options) if shares is None else _editable_numbers(shares)
    if len(options) <= 3:
        return tuple(numbers[: field_count(len(options))])
    return ("\n".join(map(str.__add__, option_lines(options), numbers)),)


def whole_percents(shares: Sequence[float]) -> list[int]:
    """Whole percentages that add up to 100, unless equal shares would then look unequal."""
    parts = _apportion(shares, 100)
    if len(set(zip(shares, parts, strict=True))) > len(set(shares)):
        return [round(100 * share) for share in shares]
    return parts


def _first_of_two(share: float) -> Shares:
    return Shares((share, 1 - share))


def _item_per_option(typed: list[str], count: int) -> list[str]:
    """Spread a whole list over the options, in whichever field or line it was typed."""
    filled = [text for text in typed if text]
    if len(filled) > 1:
        return typed
    items = split_numbers(filled[0], count) if filled else []
    if not items:
        raise Refusal(tr("The percentages are missing. Try {example}.", example=_example(count)))
    if len(items) == count:  # A pair starts with the option that its field asks about.
        return items[::-1] if len(typed) == 2 and typed[1] else items
    if len(typed) == count:
        return typed
    if count == 2:
        return [filled[0].strip(), ""]
    for item in items:
        read_number(item)  # a word is a likelier cause than the count
    raise Refusal(
        trn(
            "There is {count} option, so a list needs {count} number, and {typed} has {found}. "
            "Try {example}, or give letters, as in A: 40.",
            "There are {count} options, so a list needs {count} numbers, and {typed} has {found}. "
            "Try {example}, or give letters, as in A: 40.",
            count,
            typed=quoted(filled[0]),
            found=len(items),
            example=_example(count),
        )
    )


def _from_fractions(
    numbers: list[float | None], items: list[str], total: float
) -> list[float | None]:
    """Small numbers are fractions if several add up to about 1, and unclear if they might be."""
    given, largest = list(filter(None, items)), max(filter(None, numbers))
    are_whole = all(item.rstrip("., ").isdecimal() for item in given)
    are_fractions = len(given) > 1 and _MIN_TOTAL <= round(100 * total, _MAX_PLACES) <= _MAX_TOTAL
    if are_fractions and not (are_whole and None in numbers):  # A blank after 1 and 0 may be 99.
        return [None if number is None else 100 * number for number in numbers]
    if None in numbers and largest <= 1 and (are_fractions or not are_whole):
        raise Ambiguous(items[numbers.index(largest)], percent(largest), percent(largest / 100))
    return numbers


def _fill_and_rescale(numbers: list[float | None]) -> Shares:
    """Let the options left out share what is left, and rescale a total that is nearly right."""
    total = round(math.fsum(filter(None, numbers)), _MAX_PLACES)
    left_out = numbers.count(None)
    if left_out and total < 100:
        rest = (100 - total) / left_out
        return Shares(tuple([(rest if number is None else number) / 100 for number in numbers]))
    if not _MIN_TOTAL <= total <= _MAX_TOTAL:
        raise Refusal(
            tr(
                "Those add up to {total}, and they need to make about 100%. Try {example}.",
                total=percent(total / 100),
                example=_example(len(numbers)),
            )
        )
    values = tuple([(number or 0) / total for number in numbers])
    return Shares(values, None if total == 100 else total)


def _example(count: int) -> str:
    if count == 2:
        return "60"
    return " ".join(map(str, _apportion([3, 2, *[1] * (count - 2)], 100)))


def _editable_numbers(shares: Sequence[float]) -> list[str]:
    """Percentages that total 100: as typed, or to three digits or more if they never end."""
    exact = [100 * share for share in shares]
    if all(abs(number - round(number, 4)) < 1e-10 for number in exact):
        places = 4
    else:
        magnitude = math.floor(math.log10(min(filter(None, exact))))
        places = min(max(2, 2 - magnitude), _MAX_PLACES)
    unit = 10**places
    numbers = [parts / unit for parts in _apportion(shares, 100 * unit)]
    return [f"{each:.{places}f}".rstrip("0").rstrip(".") + "%" * (0 < each < 1) for each in numbers]


def _apportion(shares: Sequence[float], whole: int) -> list[int]:
    """Whole parts in proportion to the shares, by the largest remainders."""
    total = math.fsum(shares)
    exact = [whole * share / total for share in shares]
    parts = [int(amount) for amount in exact]
    neediest = sorted(range(len(parts)), key=lambda index: parts[index] - exact[index])
    for index in neediest[: whole - sum(parts)]:
        parts[index] += 1
    return parts
