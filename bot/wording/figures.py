"""Numbers, lists and lengths of time, as each language writes them.

Babel is imported on first use, so that the command line starts quickly.
"""

import math
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache, partial
from typing import Literal

from bot.wording.languages import Language
from bot.wording.messages import Text, phrase, word

_SMALLEST_SHARE = Decimal("0.000001")
_UNITS = {"year": 365 * 86_400, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


@phrase
def number(language: Language, value: float, places: int = 0, *, trim: bool = False) -> str:
    """With `trim`, zeros at the end of the decimals are left out."""
    from babel.numbers import format_decimal

    pattern = "#,##0." + ("#" if trim else "0") * places
    # Adding zero drops the minus sign of a figure that rounds to nothing.
    written = format_decimal(round(value, places) + 0.0, pattern.rstrip("."), language.locale)
    return written.replace("-", "−")


@phrase
def signed(language: Language, value: float, places: int = 0) -> str:
    return ("" if round(value, places) < 0 else "+") + number(value, places).word(language)


@phrase
@lru_cache(maxsize=1_024)  # Every receipt has a few, and most are whole percentages.
def percent(language: Language, share: float) -> str:
    """A share to one decimal place, or to as many as tell it from 0% and 100%.

    >>> [str(percent(share)) for share in (0.64, 1 / 3, 0.99987, 1e-9)]
    ['64%', '33.3%', '99.987%', '<0.0001%']
    """
    from babel.numbers import format_percent

    margin, bound = 100 * min(share, 1 - share), ""
    if margin <= 0:
        shown = Decimal(f"{max(0.0, share):.3f}")  # A typed total can be over 100%.
    elif round(margin, 8) < float(100 * _SMALLEST_SHARE):
        bound, shown = ("<", _SMALLEST_SHARE) if share < 0.5 else (">", 1 - _SMALLEST_SHARE)
    else:
        places = max(1, 1 - math.floor(math.log10(margin)))
        shown = Decimal(f"{100 * share:.{places}f}") / 100
    return bound + format_percent(shown, locale=language.locale, decimal_quantization=False)


@phrase
def _list(language: Language, style: Literal["standard", "or"], *items: Text) -> str:
    from babel.lists import format_list

    return format_list([word(item, language) for item in items], style, language.locale)


listed = partial(_list, "standard")  # a, b and c
either = partial(_list, "or")  # a, b or c


@phrase
def length_of_time(language: Language, delta: timedelta) -> str:
    """In words that a member could type back, such as "1 day 2 hours"."""
    from babel.units import format_unit

    left, amounts = round(delta.total_seconds()), {}
    for unit, seconds in _UNITS.items():
        amounts[unit], left = divmod(left, seconds)
    named = {unit: amount for unit, amount in amounts.items() if amount} or {"second": 0}
    return " ".join(
        format_unit(amount, f"duration-{unit}", locale=language.locale)
        for unit, amount in named.items()
    )
