"""A workbook's number or date as its spreadsheet shows it.

Format codes descend from the same patterns as CLDR's, so Babel does the writing. A code that it
has no pattern for is never approximated.
"""

import re
from contextlib import suppress
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

GENERAL, UNKNOWN = "General", "[unknown]"
# The others, such as the short date and currency, follow each computer's own settings.
BUILT_IN = {
    "0": GENERAL, "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%",
    "11": "0.00E+00", "12": "# ?/?", "13": "# ??/??", "15": "d-mmm-yy", "16": "d-mmm",
    "17": "mmm-yy", "18": "h:mm AM/PM", "19": "h:mm:ss AM/PM", "20": "h:mm", "21": "h:mm:ss",
    "45": "mm:ss", "49": GENERAL,
}  # fmt: skip

# Text in quotes, an escaped character, a currency, and then padding and colours, which add nothing.
_LITERAL = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^]-]*)(?:-[\dA-E]{1,4})?\]|[_*].'
    r"|\[(?:Red|Green|Blue|Black|Color ?\d+)\]",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?P<general>General|@)|(?P<whole>[#0] +)?(?:\?+|#+)/(?P<below>\?+|#+)"
    r"|[#0](?:[#0,]*[#0])?(?:\.[0#]+)?(?:E\+0+)?",
    re.IGNORECASE,
)
_DATE_FIELD = re.compile(r"AM/PM|y+|m+|d+|h+|s+", re.IGNORECASE)
_MEANINGFUL = re.compile(r"[\[\]#?0@A-Za-z]")


@lru_cache(maxsize=256)
def is_percentage(code: str) -> bool:
    return "%" in _LITERAL.sub("", code)


def shown(value: str, code: str, locale: str) -> str:
    """Empty if the code does not say. A file does not name its language, so `locale` stands in."""
    with suppress(ValueError, ArithmeticError), localcontext(rounding=ROUND_HALF_UP):
        if re.fullmatch(r"[-+.\de]+%?", value) and value.count("-", 1) < 2:
            return _number(Decimal(value.removesuffix("%")), code.split(";"), locale)
        moment = datetime.fromisoformat(value if "-" in value else f"1900-01-01 {value}")
        return _date(moment, code.split(";")[0], locale)
    return ""


def _number(value: Decimal, sections: list[str], locale: str) -> str:
    """The sections are for positive numbers, negative ones and zero."""
    from babel.numbers import format_decimal  # Late, so that the command line starts quickly.

    if re.search(r"\[[<=>]", sections[0]):  # A condition chooses the section.
        raise ValueError(sections[0])
    section = 1 if value < 0 else 0 if value else 2
    code = sections[section] if section < len(sections) else sections[0]
    sign, size = "-" * (value < 0 and len(sections) == 1), abs(value)
    if not (found := _NUMBER.search(_masked(code))) or code[found.end() :].startswith(","):
        raise ValueError(code)
    if found["general"]:
        digits = format_decimal(size, "0.#########", locale, decimal_quantization=size >= 1e-4)
    elif found["below"]:
        near = Fraction(size).limit_denominator(10 ** len(found["below"]) - 1)
        whole = int(near) if found["whole"] else 0
        digits = " ".join(str(part) for part in (whole, near - whole) if part) or "0"
    else:
        digits = format_decimal(size, found[0].upper(), locale)
    return (sign + _literal(code[: found.start()]) + digits + _literal(code[found.end() :])).strip()


def _date(moment: datetime, code: str, locale: str) -> str:
    from babel.dates import format_datetime

    masked, pattern, at = _masked(code).lower(), "", 0
    for found in _DATE_FIELD.finditer(masked):
        field = found[0]
        before, after = masked[: found.start()], masked[found.end() :]
        is_month = field[0] == "m" and not re.search(r"h\W*$", before) and after[:2] != ":s"
        if is_month or (field[0] == "h" and "am/pm" not in masked):
            field = field.upper()
        between = _literal(code[at : found.start()]).replace("'", "''")
        pattern += f"'{between}'" if between.strip("'") else between
        pattern += {"ddd": "EEE", "dddd": "EEEE", "y": "yy", "am/pm": "a"}.get(field, field)
        at = found.end()
    if not pattern:
        raise ValueError(code)
    return format_datetime(moment, pattern, locale=locale) + _literal(code[at:])


def _masked(code: str) -> str:
    """The code with spaces in place of its literals, so that no digit or field is found in one."""
    return _LITERAL.sub(lambda found: " " * len(found[0]), code)


def _literal(code: str) -> str:
    if _MEANINGFUL.search(_masked(code)):
        raise ValueError(code)
    return _LITERAL.sub(r"\1\2\3", code)
