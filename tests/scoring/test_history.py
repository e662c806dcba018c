from collections import defaultdict
from dataclasses import asdict

import numpy as np
import pytest

from scoring import RECORD_WIDTH, history, rating, score_history, score_poll
from tests.scoring.polls import awkward_poll

EVEN = [[0.5, 0.5]] * 2


@pytest.mark.parametrize("batch", [100, 10**6])
def test_a_history_equals_its_polls_scored_one_by_one(batch, monkeypatch):
    monkeypatch.setattr(history, "_BATCH_PREDICTIONS", batch)
    rng = np.random.default_rng(9)
    sizes = rng.integers(1, 8, size=150).tolist()
    polls = [(rng.permutation(12)[:size], *awkward_poll(rng, size)) for size in sizes]
    polls = [(*poll, rng.integers(4, size=len(poll[0]))) for poll in polls]
    truths = [(0, 1, None)[each] for each in rng.integers(3, size=len(polls))]
    found = score_history(polls, 12, truths=truths)

    records, lead, weight = np.zeros((12, RECORD_WIDTH)), np.zeros(12), np.zeros(12)
    circles = defaultdict(lambda: np.zeros(RECORD_WIDTH))
    for (members, *answers, levels), truth, score in zip(polls, truths, found.polls, strict=True):
        past = records[members] + [circles[frozenset(members), member] for member in members]
        alone = score_poll(*answers, records=past, confidence=levels, truth=truth)
        for name in {*asdict(alone), "evidence"} - {"_findings"}:
            np.testing.assert_allclose(getattr(score, name), getattr(alone, name), atol=1e-12)
        records[members] += alone.evidence
        for member, shown in zip(members, alone.findings - alone.evidence, strict=True):
            circles[frozenset(members), member] += shown
        if len(members) >= (4 if truth is None else 3):  # The quorum among twelve, or a deck's.
            lead[members] += alone.lead
            weight[members] += alone.weight
    assert found.ratings == pytest.approx(rating(lead, weight))


def test_the_indices_cover_what_each_member_answered():
    first = ([0, 1, 2], [0, 0, 1], [[0.9, 0.1], [0.6, 0.4], [0.7, 0.3]])
    found = score_history([first, ([2, 0], [0, 1], EVEN)], 4)
    scores = found.polls[0].member_scores
    assert found.answered.tolist() == [2, 1, 2, 0]
    assert found.conventional.tolist() == [1.5, 1, 0.5, 0]
    assert found.individual == pytest.approx([*scores / [2, 1, 2], np.nan], nan_ok=True)
    assert found.pooled[1] == pytest.approx(scores[:2].mean())
    assert found.ratings[3] == 0


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ([0], "for each"),
        ([0.0, 1.0], "number"),
        ([0, 3], "0 to 2"),
        ([-1, 0], "0 to 2"),
        ([1, 1], "once"),
    ],
)
def test_bad_members_are_named(members, message):
    with pytest.raises(ValueError, match=message):
        score_history([(members, [0, 1], EVEN)], 3)
