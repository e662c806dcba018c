"""Results with their labels, as columns that a data frame or a spreadsheet takes whole."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from scoring.answers import MIN_ANSWERS
from scoring.history import History
from scoring.poll import PollScore

Columns = dict[str, list[Any]]

PICKS = ("majority", "surprisingly_popular", "bts", "verdict", "answer")
"""The fields of a `PollScore` that pick options."""


class Labels(NamedTuple):
    """What a poll and its options are called."""

    question: Hashable
    options: Sequence[Hashable]
    truth: int | None


def question_rows(polls: Sequence[Labels], scores: Sequence[PollScore]) -> Columns:
    """A row for each poll. A pick is an option's label, or None for a tie or no pick."""

    def label(poll: Labels, picked: Sequence[int | None]) -> Hashable:
        return poll.options[picked[0]] if len(picked) == 1 and picked[0] is not None else None

    pairs = list(zip(polls, scores, strict=True))
    return {
        "question": [poll.question for poll in polls],
        "turnout": [int(score.votes.sum()) for score in scores],
        **{name: [label(poll, getattr(score, name)) for poll, score in pairs] for name in PICKS},
        "truth": [label(poll, [poll.truth]) for poll in polls],
    }


def option_rows(polls: Sequence[Labels], scores: Sequence[PollScore]) -> Columns:
    """A row for each option of each poll: its figures, then its poll's `question_rows`."""
    about = {
        name: [cell for cell, poll in zip(cells, polls, strict=True) for _ in poll.options]
        for name, cells in question_rows(polls, scores).items()
    }
    return {
        "question": about.pop("question"),
        "option": [option for poll in polls for option in poll.options],
        "votes": [int(count) for score in scores for count in score.votes],
        "expected": [share for score in scores for share in score.expected.tolist()],
        "bts_score": [mean for score in scores for mean in score.bts_scores.tolist()],
        "estimate": [
            chance if score.votes.sum() >= MIN_ANSWERS else None
            for score in scores
            for chance in score.estimate.tolist()
        ],
        **about,
    }


def respondent_rows(names: Sequence[Hashable], history: History) -> Columns:
    """A row for each respondent, with the figures of `History`."""
    return {
        "respondent": list(names),
        "answered": history.answered.tolist(),
        "rating": history.ratings.tolist(),
        "individual": history.individual.tolist(),
        "pooled": history.pooled.tolist(),
        "conventional": history.conventional.tolist(),
    }
