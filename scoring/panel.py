"""Expert panels: the majority of the few who rank highest by some index."""

import numpy as np
from numpy.typing import ArrayLike

from scoring.answers import Floats, leaders


def panel_accuracy(choices: ArrayLike, ratings: ArrayLike, truths: ArrayLike) -> Floats:
    """Questions that the top 1, 2, ... members get right by majority, with ties shared."""
    chosen = np.asarray(choices)[:, np.argsort(-np.asarray(ratings, dtype=float), kind="stable")]
    right = np.zeros(chosen.shape[1])
    for row, truth in zip(chosen, np.asarray(truths), strict=True):
        given = row[row >= 0]
        if given.size:
            winners = leaders(np.eye(max(given.max(), truth) + 1)[given].cumsum(axis=0))
            credit = winners[:, truth] / winners.sum(axis=1)
            right += np.pad(credit, (0, len(right) - len(credit)), mode="edge")
    return right
