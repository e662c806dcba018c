"""Labelled answers in, labelled results out."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from scoring import cells
from scoring.history import score_history
from scoring.labelled import Columns, Labels, option_rows, question_rows, respondent_rows

_PREFIX = "pred_"


@dataclass(frozen=True)
class Results:
    """Each field is a dict of columns, which `pandas.DataFrame` and `polars.DataFrame` take."""

    questions: Columns
    """A row for each question, with each method's pick: a label, or None for a tie."""
    options: Columns
    """A row for each option of each question: votes, expected share, BTS score and estimate."""
    respondents: Columns
    """A row for each respondent: rating and the three indices of expertise."""
    left_out: list[int]
    """The rows, from 0, that lacked an answer or a prediction, or were answered again later."""


def score_frame(
    frame: Any,
    *,
    question: str = "question",
    respondent: str = "respondent",
    answer: str = "answer",
    predictions: Mapping[Any, str] | str | None = None,
    confidence: str | None = None,
    truth: str | None = None,
    learn: bool = False,
) -> Results:
    """Score a row for each answer as one group's polls, in order of first appearance.

    Parameters
    ----------
    frame : pandas or polars DataFrame, or a dict of columns of one length
    question, respondent, answer : str
        The columns of labels, which may be text or numbers. A column `poll`, if there is one,
        tells apart polls that have the same question.
    predictions : dict or str, optional
        For each option's label, its column of predicted shares, as fractions or percentages. One
        is enough for two options. Or else the name of a column of expected winners. The default
        is the `pred_<option>` columns, or failing those `expected_winner`.
    confidence : str, optional
        A column of chances, of a scale such as 1 to 5, or of "guessing", "think so" and "sure".
        The default is `confidence`.
    truth : str, optional
        A column of true answers. The default is `truth`.
    learn : bool
        Reveal each true answer after its own question. Otherwise it changes no score.

    Returns
    -------
    Results

    Examples
    --------
    >>> results = score_frame({
    ...     "question": ["Chicago?"] * 3,
    ...     "respondent": ["ada", "bo", "cy"],
    ...     "answer": ["yes", "yes", "no"],
    ...     "pred_yes": [0.9, 0.9, 0.7],
    ... })
    >>> results.questions["majority"], results.questions["bts"], results.options["votes"]
    (['yes'], ['no'], [2, 1])
    """
    names = list(getattr(frame, "columns", frame))
    asked = cells.cells_of(frame, question)

    def column(name: str | None, usual: str = "") -> list[Any]:
        name = name or (usual if usual in names else None)
        found = [None] * len(asked) if name is None else cells.cells_of(frame, name)
        if len(found) != len(asked):
            raise ValueError("the columns must all have the same length")
        return found

    people, answers, truths = column(respondent), column(answer), column(truth, "truth")
    if None in asked or None in people:
        raise ValueError("every row must name its question and its respondent")
    prefixed = {n.removeprefix(_PREFIX): n for n in names if str(n).startswith(_PREFIX)}
    given = predictions or prefixed or "expected_winner"
    winners = column(given if isinstance(given, str) else None)
    columns = {} if isinstance(given, str) else {label: column(n) for label, n in given.items()}
    shares = cells.share_rows(columns or {None: column(None)})
    steps = cells.confidences(column(confidence, "confidence"))
    spellings = [label for label in dict.fromkeys(answers + truths + winners) if label is not None]

    predicted = np.any(~np.isnan(shares), axis=1) | np.array([w is not None for w in winners], bool)
    whole = [row for row in np.flatnonzero(predicted).tolist() if answers[row] is not None]
    keys = list(zip(column(None, "poll"), asked, strict=True))
    latest, known = defaultdict[Any, dict[Any, int]](dict), defaultdict[Any, list[Any]](list)
    for row in whole:
        latest[keys[row]][people[row]] = row
    for key, true in zip(keys, truths, strict=True):
        if true is not None:
            known[key].append(true)
    kept = sorted(row for rows in latest.values() for row in rows.values())
    if len(kept) < (1 - cells.MOST_REPEATS) * len(whole):
        raise ValueError("over a tenth of the rows repeat a question and its respondent")
    numbers = {name: n for n, name in enumerate(dict.fromkeys(people[row] for row in kept))}

    labels, polls = [], []
    for key, by_person in latest.items():
        text, rows = key[1], list(by_person.values())
        chosen, true = [answers[row] for row in rows], known[key]
        if columns:
            options, own = cells.from_shares(list(columns), shares[rows], spellings, chosen + true)
        else:
            expected = [winners[row] for row in rows]
            options, own = cells.from_winners(expected, spellings, chosen + true + expected)
        right = set(cells.option_numbers(true, options, text))
        if len(right) > 1:
            raise ValueError(f"{text!r} has more than one true answer")
        labels.append(Labels(text, options, min(right, default=None)))
        members = [numbers[name] for name in by_person]
        polls.append((members, cells.option_numbers(chosen, options, text), own, steps[rows]))
    revealed = [each.truth for each in labels] if learn else None
    history = score_history(polls, len(numbers), truths=revealed)
    return Results(
        questions=question_rows(labels, history.polls),
        options=option_rows(labels, history.polls),
        respondents=respondent_rows(list(numbers), history),
        left_out=sorted(set(range(len(asked))) - set(kept)),
    )
