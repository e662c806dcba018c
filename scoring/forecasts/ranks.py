"""The k-th smallest member of a changing set, at many moments at once."""

import numpy as np

from scoring.answers import Floats, Ints


def kth_smallest(values: Floats, signs: Ints, stops: Ints, ranks: Ints) -> Floats:
    """For each query, the value with this rank (from 0) in the set that events[:stop] leave.

    An event adds its value to the set (sign 1) or takes it out (sign -1). This is a wavelet
    matrix, built and searched in one pass: each round settles one bit of every answer, so the
    time is (events + queries) × log(distinct values), where sorting at each moment is quadratic.

    >>> events, signs = np.array([0.1, 0.7, 0.1, 0.9]), np.array([1, 1, -1, 1])
    >>> kth_smallest(events, signs, np.array([2, 4]), np.array([0, 0])).tolist()
    [0.1, 0.7]
    """
    distinct, codes = np.unique(values, return_inverse=True)
    starts, found = np.zeros_like(stops), np.zeros_like(ranks)
    for bit in reversed(range((len(distinct) - 1).bit_length())):
        low = (codes >> bit) & 1 == 0
        lows_before = np.concatenate([[0], low.cumsum()])
        members_before = np.concatenate([[0], (signs * low).cumsum()])
        smaller = members_before[stops] - members_before[starts]
        high = ranks >= smaller
        found += high << bit
        ranks = ranks - smaller * high
        starts, stops = (
            np.where(high, lows_before[-1] + edge - lows_before[edge], lows_before[edge])
            for edge in (starts, stops)
        )
        lows_first = np.argsort(~low, kind="stable")
        codes, signs = codes[lows_first], signs[lows_first]
    # A rank past the end of its set has no answer; it gets the largest value.
    return distinct[np.minimum(found, len(distinct) - 1)]
