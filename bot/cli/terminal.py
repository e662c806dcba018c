"""Printing errors and users' text safely."""

from bot.domain.errors import Refusal, StorageUnavailable

_CONTROLS = {code: " " for code in (*range(32), *range(127, 160)) if chr(code) != "\n"}


def printable(text: str) -> str:
    """The text without the control characters that would drive a terminal."""
    return text.translate(_CONTROLS)


def cause_of(error: Refusal | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return error.cause if isinstance(error, StorageUnavailable) else str(error)
