"""Polls for the tests of `scoring`."""

import numpy as np

from scoring import belief_model

CHICAGO = belief_model([0.75, 0.25], [[0.95, 0.60], [0.05, 0.40]])


def camps(*sides):
    """Choices and predictions from (votes, prediction) for options 0, 1, ..."""
    choices = np.repeat(np.arange(len(sides)), [votes for votes, _ in sides])
    return choices, np.array([prediction for _, prediction in sides], dtype=float)[choices]


def chicago(yes, no):
    return camps(*zip((yes, no), CHICAGO.metaknowledge.T, strict=True))


def awkward_poll(rng, count=None):
    """Any shape, often with ties, options nobody chose, and predictions of 0% and 100%."""
    count, options = count or int(rng.integers(1, 30)), int(rng.integers(2, 11))
    choices = rng.choice(options, count, p=rng.dirichlet(np.full(options, 0.5)))
    parts = rng.choice([1, 4, 100])
    return choices, rng.multinomial(parts, rng.dirichlet(np.ones(options)), count) / parts
