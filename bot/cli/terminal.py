"""Printing users' text safely."""

_CONTROLS = {code: " " for code in (*range(32), *range(127, 160)) if chr(code) != "\n"}


def printable(text: str) -> str:
    """The text without the control characters that would drive a terminal."""
    return text.translate(_CONTROLS)
