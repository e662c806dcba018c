from dataclasses import replace

import numpy as np
import pytest

from bot.wording import language_for, word
from bot.wording.track_record import summarise
from scoring.forecasts import Figure, ForecastScores, score_question, track_record
from tests.catalogues import made_up, only


def record_of(questions, *, crowd=0.8, repeats=1):
    rng, rows = np.random.default_rng(0), []
    for mine in rng.uniform(0.3, 1, questions):
        scores = score_question(
            [2, 1], [0, 5], [[crowd, 1 - crowd], [mine, 1 - mine]],
            outcome=int(rng.random() > 0.9), opened=0, scheduled_close=10, ended=10,
        )  # fmt: skip
        rows += scores.to_rows()[:1]
    return track_record(ForecastScores.from_rows(rows * repeats))


def text_of(record):
    return "\n".join(
        str(line) for part in summarise(record) for line in (part.title, *part.lines, part.scale)
    )


@pytest.mark.parametrize(
    ("questions", "crowd", "words"),
    [
        (0, 0.8, "No resolved forecasts yet"),
        (1, 0.8, "1 resolved question."),
        (9, 0.8, "Better than guessing so far, though that could be luck"),
        (40, 0.5, "could be luck.\nBrier score: 0.237 (0.154 to 0.336)"),
        (900, 0.5, "Clearly better than guessing"),
        (40, 0.8, "0 is a coin toss, and 1 is the community"),
    ],
)
def test_a_record_opens_with_a_verdict(questions, crowd, words):
    assert words in text_of(record_of(questions, crowd=crowd))


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (1.1, 2, "better than the community"),
        (0.5, 1.5, "better than a coin toss and not clearly different from the community"),
        (1 + 1e-12, 1 + 1e-12, "not clearly different from the community"),
        (0.2, 0.8, "better than a coin toss and behind the community"),
        (-0.2, 0.8, "not clearly better than a coin toss"),
        (-0.2, 1.2, "too uncertain to tell"),
        (-2, -1, "worse than a coin toss"),
    ],
)
def test_the_headline_claims_only_what_the_interval_supports(low, high, words):
    record = record_of(10)
    final = replace(record.final, skill=Figure((low + high) / 2, (low, high)))
    assert words in str(summarise(replace(record, final=final))[0].lines[0]).lower()


@pytest.mark.parametrize(("questions", "repeats", "limit"), [(3, 1, 700), (50, 400, 1_500)])
def test_a_summary_suits_a_phone(questions, repeats, limit):
    assert len(text_of(record_of(questions, repeats=repeats))) < limit


def test_a_short_record_names_nothing_that_it_lacks_and_repeats_no_figure():
    text = text_of(record_of(3))
    assert text.count("Brier") == 1
    assert not any(word in text.lower() for word in ("skill", "information", "interval", "none"))
    assert "Initial, final and time-averaged: −" in text


def test_a_long_record_without_a_community_is_measured_against_its_own_options():
    scores = score_question(
        [1], [0], [[0.5, 0.3, 0.2]], outcome=0, opened=0, scheduled_close=10, ended=10
    )
    text = text_of(track_record(ForecastScores.from_rows(scores.to_rows() * 30)))
    assert "Skill" not in text
    assert "even split over the options gets 0.33" in text
    assert "even split over the options gets −1.10" in text


def test_a_long_record_has_every_measure():
    sections = summarise(record_of(40))
    assert [str(section.title) for section in sections[1:]] == [
        "Skill", "Brier score", "Log score", "Peer score", "Calibration", "Information",
    ]  # fmt: skip


def test_a_turkish_i_keeps_its_dot_as_a_capital(tmp_path):
    with only(tmp_path, made_up("tr")):
        lines = [word(line, language_for("tr")) for line in summarise(record_of(40))[1].lines]
    assert lines[0].startswith("İnitial")
