"""Points for one poll, and the rating that they add up to."""

from typing import TypeVar

from scoring.answers import Floats

Total = TypeVar("Total", float, Floats)

_PLACEMENT = 5


def rating(points: Total, weight: Total) -> Total:
    """A member's rating, from the sums of their points and of their polls' weights."""
    return points / (weight + _PLACEMENT)
