"""A poll's announcement, and what lies behind its buttons."""

import re

import numpy as np
import pytest

from bot.domain.results import PollResult
from bot.services.questions import practice
from scoring import score_poll
from tests.chat.community.steps import export
from tests.chat.server import buttons, pictures, refusal, text

CHICAGO = ((14, 0, 89), (10, 1, 70))
JARGON = re.compile(r"\b(ln|log|BTS|Bayesian|geometric|nan|inf|None)\b", re.IGNORECASE)


async def closed(server, *camps, **options):
    await server.crowd(await server.ask(**options), *camps)
    result = await server.close()
    assert not JARGON.search(text(result))
    return result


async def test_the_majority_is_overturned_in_plain_words_above_a_chart(server):
    result = await closed(server, *CHICAGO)
    assert text(result).splitlines()[:3] == [
        "### Is Chicago the capital of Illinois?",
        "**Truth Serum answer: No**",
        "Most people said Yes (58%). But No got 42% where the group expected 19%. "
        "Beating expectations is a sign that its supporters know something.",
    ]
    assert "24 answers" in text(result)
    assert "B · No got 42%, expected 19% (starred)" in pictures(result)[0]
    assert list(buttons(result)) == ["How did I do?", "Details", "Leaderboard"]
    assert text(await server.run(server.member("late"), "result")) == text(result)

    score = score_poll([0] * 14 + [1] * 10, [[0.89, 0.11]] * 14 + [[0.7, 0.3]] * 10)
    assert f"Chance that this is right: about {score.estimate[1]:.0%}." in text(result)
    details = await server.press(server.member("late"), result, "Details")
    assert details.ephemeral
    for words in "**Majority:** Yes", "**Surprisingly popular:** No":
        assert words in text(details)
    assert "Top BTS score" not in text(details)  # It would only repeat the answer.
    assert f"BTS score +{score.bts_scores[1]:.2f}" in text(details)

    own = await server.press(server.member("m24"), result, "How did I do?")
    assert own.ephemeral
    total, *parts = map(int, re.findall(r"(\d+) (?:points|for)", text(own)))
    assert total == sum(parts) == round(1000 * score.points[-1])
    assert "Truth Serum score" not in text(own)
    assert "No: you expected 30%, it got 42%" in text(own)
    assert "did not answer" in text(await server.press(server.mod, result, "How did I do?"))


@pytest.mark.parametrize(
    ("votes", "shown"),
    [((4, 1), ""), ((4, 2), ""), ((4, 3), "AB"), ((4, 3, 0), "AB"), ((4, 2, 1), "A")],
)
def test_no_bts_score_tells_what_one_or_two_members_predicted(votes, shown):
    choices = np.repeat(range(len(votes)), votes)
    result = PollResult.of(score_poll(choices, np.full((len(choices), len(votes)), 1 / len(votes))))
    assert [k for k, s in zip("ABC", result.shown_scores, strict=False) if s] == list(shown)


async def test_a_lone_voters_score_is_in_neither_details_nor_the_export(server):
    result = await closed(server, (2, 0, 70), (1, 1, 30))
    assert not re.search(r"BTS score .?\d", text(await server.press(server.mod, result, "Details")))
    assert [row["bts_score"] for row in (await export(server))["results.csv"]] == ["", ""]


@pytest.mark.parametrize(
    ("options", "camps", "words"),
    [
        ("a; b", [(2, 0, "50 50"), (2, 1, "50 50")], "answer: a tie between a and b"),
        ("a; b", [(4, 0, 80)], "Everyone said a. The group expected 80% to say so."),
        ("a; b", [(3, 0, 0)], "Everyone said a."),
        ("a; b", [(3, 0, 100), (1, 1, 100)], "Truth Serum answer: a"),
        ("a; b; c", [(1, 0, 50), (1, 1, 50), (1, 2, 50)], "No clear answer"),
        ("a; b; joke", [(8, 0, 90, 10, 0), (1, 2, 90, 10, 0)], "1 vote is too few to win"),
    ],
    ids=["tie", "unanimous", "0%", "100%", "all differ", "prankster and an empty option"],
)
async def test_unusual_polls_get_a_sensible_message(server, options, camps, words):
    result = await closed(server, *camps, options=options)
    assert words in text(result)
    for label in buttons(result):
        shown = text(await server.press(server.member("m1"), result, label))
        assert not re.search(r"\b(nan|inf|None)\b", shown)
        if label == "Details" and "joke" in options:
            assert "0 votes (0%), expected 10% · " in shown
            assert "**Truth Serum answer:** a" in shown
            assert "**Top BTS score:** joke" in shown
            assert "not shown" not in shown


async def test_details_sets_the_surprisingly_popular_pick_against_the_figures_shown(server):
    result = await closed(server, (5, 0, 99), (2, 0, 55), (1, 1, 70))
    details = text(await server.press(server.mod, result, "Details"))
    assert "7 votes (88%), expected 84%" in details
    assert "**Surprisingly popular:** Yes" in details
    assert "The group expected 84% to say so" in text(result)


async def test_a_known_answer_comes_first(server):
    result = await closed(server, *CHICAGO)
    await server.resolve(result, "Yes")
    assert text(server.fresh(result)).splitlines()[1].startswith("**True answer: Yes**")


@pytest.mark.parametrize("answers", [0, 1, 2])
async def test_too_few_answers_give_no_tally_and_no_points(server, answers):
    result = await closed(server, (answers, 1, 37))
    assert f"**Too few answers to score.** It got {answers} answer" in text(result)
    assert "%" not in text(result)
    assert not pictures(result)
    assert "**1000** from 0 polls" in text(await server.run(server.member("m1"), "me"))


async def test_an_opinion_poll_claims_no_truth_and_gives_no_points(server):
    result = await closed(server, (3, 0, 90), (2, 1, 90), options="Tea; Coffee", opinion=True)
    assert "**Most chosen: Tea** (60%)" in text(result)
    assert "**More popular than expected: Coffee** (40% where the group expected 10%)" in text(
        result
    )
    assert not re.search("Truth|right|starred", text(result) + pictures(result)[0])
    m1 = server.member("m1")
    assert "give no points" in text(await server.press(m1, result, "How did I do?"))
    assert "from 0 polls" in text(await server.run(m1, "me"))
    assert "no true answer" in refusal(await server.resolve(result, "Tea"))


async def test_someone_alone_gets_a_result_and_a_throw_away_leaderboard(server):
    ada = server.member("ada")
    poll = await server.ask(by=ada, practice=True, options="a; b; c")
    await server.answer(ada, poll, 0, 50)
    await server.press(ada, poll, "Close now")
    result = server.public()[-1]
    board = await server.press(ada, result, "Leaderboard")
    for message in poll, result, board:
        assert "simulated members, who cannot read the question" in text(message)
    assert "25 answers" in text(result)
    assert "**You**" in text(board)
    assert "count for nothing" in text(await server.press(ada, result, "How did I do?"))

    await server.resolve(result, "a")
    assert "No poll here has a known" in text(await server.run(ada, "leaderboard", board="methods"))
    real = text(await server.run(ada, "leaderboard"))
    assert "**1000** from 0 polls" in real
    assert "still placing" not in real


@pytest.mark.parametrize("options", [2, 3, 5, 10])
def test_a_practice_poll_is_never_unanimous_and_often_overturns_the_majority(options):
    rng = np.random.default_rng(options)
    polls = [practice.simulate(options, rng) for _ in range(100)]
    results = [PollResult.of(score_poll(poll.choices, poll.predictions)) for poll in polls]
    assert all(sorted(result.votes)[-2] >= 3 for result in results)
    assert sum(result.overturned for result in results) >= 50


async def test_a_known_answer_feeds_the_scoreboard_and_a_members_changes_no_points(server):
    ada, wrong, right = (server.member(name) for name in ("ada", "m1", "m24"))
    result = await closed(server, *CHICAGO, by=ada)
    standing = text(await server.run(right, "leaderboard"))
    assert "author or a moderator" in refusal(await server.resolve(result, "No", by=wrong))
    assert "not one of the options" in refusal(await server.resolve(result, "Perhaps"))
    assert "only applies to forecasts" in refusal(
        await server.resolve(result, "No", known="1h ago")
    )

    await server.resolve(result, "no", by=ada)
    assert "**True answer: No** · Truth Serum was right" in text(server.fresh(result))
    methods = text(await server.run(ada, "leaderboard", board="methods"))
    assert "Truth Serum: right on **1** of 1\nMajority: right on **0** of 1" in methods
    assert "right on **1 of 1** (100%)" in text(await server.run(right, "me"))
    assert text(await server.run(right, "leaderboard")) == standing

    await server.resolve(result, "A")
    assert "Truth Serum was wrong" in text(server.fresh(result))
    assert "Majority: right on **1** of 1" in text(await server.press(ada, result, "Details"))
    assert "You were right" in text(await server.press(wrong, result, "How did I do?"))
    assert "Only a moderator" in refusal(await server.resolve(result, "undo", by=ada))

    await server.resolve(result, "undo")
    assert "True answer" not in text(server.fresh(result))
    assert "No poll here has a known" in text(await server.run(ada, "leaderboard", board="methods"))


async def test_a_true_answer_recorded_early_is_secret_until_the_close(server):
    poll, m1 = await server.ask(), server.member("m1")
    await server.crowd(poll, (3, 1, 50))
    assert "secret until the close" in text(await server.resolve(poll, "No"))
    await server.env.advance_time(10)
    replies = [
        await server.run(m1, "result", poll="#1"),
        await server.run(m1, "me"),
        await server.run(m1, "leaderboard", board="methods"),
    ]
    for message in server.fresh(poll), *replies:
        assert not re.search("true answer|right on", text(message), re.IGNORECASE)
    assert "**True answer: No**" in text(await server.close())


async def test_a_chance_is_in_the_past_once_the_true_answer_is_shown(server):
    result = await closed(server, *CHICAGO)
    await server.resolve(result, "Yes")
    shown = text(server.fresh(result))
    assert "Before the reveal, Serum was about" in shown
    assert "Chance that this is right" not in shown


@pytest.mark.parametrize(
    ("options", "is_listed"), [("Tea; Café", False), (f"Tea; {'Long ' * 15}", True)]
)
async def test_options_are_listed_only_if_the_chart_cuts_one(server, options, is_listed):
    assert ("**A** · Tea" in text(await closed(server, *CHICAGO, options=options))) == is_listed


async def test_help_has_the_example_the_limits_and_what_is_not_private(server):
    shown = await server.run(server.member("ada"), "help")
    assert shown.ephemeral
    for words in "Chicago", "worse than a plain vote", "holds its database", "tally of a few":
        assert words in text(shown)
    for message, words in (await server.ask(), "Chicago"), (await server.forecast(), "early"):
        assert words in text(await server.press(server.mod, message, "How it works"))
