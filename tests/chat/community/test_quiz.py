"""A deck asked all at once."""

import re

import numpy as np
import pytest

from bot.domain import limits
from bot.files.decks.shipped import shipped_deck
from bot.services import closing
from scoring import score_poll
from tests.chat.community import steps
from tests.chat.community.steps import play, posts, press, stamp, submit, utc, wait
from tests.chat.server import buttons, text


async def crowd_plays(server, quiz, questions):
    answers = [camp[1:] for camp in steps.WISE_MINORITY for _ in range(camp[0])]
    players = {server.member(f"m{n}"): [answer] * questions for n, answer in enumerate(answers, 1)}
    await steps.all_play(server, quiz, players)


def classroom(truths):
    """Each pupil's answers. The first 20 know them all; the rest take every city for a capital."""
    rng = np.random.default_rng(0)
    choices = np.array([truths if pupil < 20 else [0] * len(truths) for pupil in range(60)])
    guesses = np.where(choices == 0, 90, 65) + rng.integers(-5, 6, choices.shape)
    return choices, guesses


@pytest.mark.painted
async def test_a_class_of_60_repeats_the_papers_experiment(server):
    truths = [entry.truth for entry in shipped_deck("capitals")]
    choices, guesses = classroom(truths)
    answers = np.stack([choices, guesses], axis=2).tolist()
    pupils = [server.member(f"Pupil {number:02}") for number in range(60)]
    overview = (await server.run(server.mod, "deck")).response
    preview = await steps.pick(server, server.mod, overview, "shipped_deck", "capitals")
    await submit(server, server.mod, preview, "Start as a quiz", duration="45m")
    quiz = server.public()[-1]
    assert stamp(utc(2026, 1, 1, 0, 45)) in text(quiz)

    await play(server, pupils[0], quiz, answers[0][:30])
    await steps.all_play(server, quiz, dict(zip(pupils[1:59], answers[1:59], strict=True)))
    await wait(server, minutes=30)
    assert "**58 finished** · 59 started" in text(server.fresh(quiz))
    await server.restart()
    resumed = await server.press(pupils[0], quiz, "Start / Resume")
    assert resumed.modal["title"] == "Question 31 of 50"
    await play(server, pupils[0], quiz, answers[0][30:])
    await play(server, pupils[59], quiz, answers[59])  # A late joiner.
    await wait(server, minutes=16)

    _, summary = posts(server)
    assert "**60 finished** · 60 started · Closed" in text(server.fresh(quiz))
    shares = np.stack([guesses, 100 - guesses], axis=2) / 100
    verdicts = [score_poll(choices[:, n], shares[:, n]).verdict for n in range(50)]
    assert [list(verdict) for verdict in verdicts] == [[truth] for truth in truths]
    assert f"right on **50** of 50, and the majority on **{truths.count(0)}**" in text(summary)
    assert f"On {truths.count(1)} questions of 50, most players were wrong" in text(summary)
    assert "Pupil" not in text(summary)
    details = await press(server, pupils[0], summary, "Details")
    assert f"overturned the majority on {truths.count(1)} questions" in text(details)
    assert "✅ Is Birmingham the capital of Alabama? **No** (majority: Yes)" in text(details)
    assert re.search(r"Expert panel.*right on \*\*50\*\* of 50", text(details))
    assert len(details.attachments) == 1

    expert = await press(server, pupils[0], summary, "My results")
    assert expert.ephemeral
    assert "You got **50 of 50** right. You earned 44," in text(expert)
    novice = await press(server, pupils[59], summary, "My results")
    assert f"got **{truths.count(0)} of 50** right" in text(novice)
    mistakes = text(novice).count("❌")
    while "Next" in buttons(novice):
        novice = await press(server, pupils[59], novice, "Next")
        mistakes += text(novice).count("❌")
    assert mistakes == truths.count(1)
    standings = (await steps.export(server))["standings.csv"]
    assert {row["member"] for row in standings} == {pupil.name for pupil in pupils[:20]}
    results = (await steps.export(server))["results.csv"]
    assert [int(row["number"]) for row in results[::2]] == list(range(1, 51))

    await steps.void(server, "Wyoming")  # The change in the panel's score would be its answer.
    assert "Expert panel" not in text(await press(server, pupils[0], summary, "Details"))


async def test_a_quiz_takes_one_place_in_the_list_and_a_search_finds_the_rest(server):
    await server.ask()
    await steps.start_quiz(server, 12)
    listed = text(await server.run(server.mod, "polls"))
    assert re.findall(r"Poll #1|question \d+ of 12", listed) == ["question 1 of 12", "Poll #1"]
    assert "question 11 of 12" in text(await server.run(server.mod, "polls", search="11"))


async def test_only_a_moderator_closes_it_and_part_finished_answers_count(server):
    _, quiz = await steps.start_quiz(server, 3)
    await crowd_plays(server, quiz, 2)
    assert steps.NOT_A_MODERATOR in text(await server.press(server.member("m1"), quiz, "Close"))
    left_open = await server.press(server.member("m1"), quiz, "Start / Resume")
    warning = await press(server, server.mod, quiz, "Close")
    assert "0 of 7 have finished" in text(warning)
    await press(server, server.mod, warning, "Close the quiz")

    assert "has closed" in text(await server.fill(server.member("m1"), left_open, 0, 50))
    (summary,) = posts(server, "Quiz results")
    assert "1 question had too few answers" in text(summary)
    own = await press(server, server.member("m7"), summary, "My results")
    assert "You got **0 of 3** right. You answered 2 of 3." in text(own)
    assert "Because of reason 2." in text(
        await steps.pick(server, server.member("m7"), own, "result", "2")
    )
    assert "did not answer" in text(await press(server, server.mod, summary, "My results"))


async def test_the_close_command_finds_a_quiz_when_nothing_else_is_open(server):
    await steps.start_quiz(server, 2)
    warning = (await server.run(server.mod, "close")).response
    await press(server, server.mod, warning, "Close the quiz")
    assert posts(server, "Quiz results")


async def test_no_answer_shows_while_it_is_open(server):
    _, quiz = await steps.start_quiz(server, 2)
    await crowd_plays(server, quiz, 2)
    member = server.member("m1")
    seen = [await server.run(member, "me"), await server.run(member, "result", poll="#1")]
    seen += [await steps.manage(server, member, "claim 1"), server.fresh(quiz)]
    assert not [each for each in seen if re.search("reason|rue answer|you got", text(each))]
    assert "My results" not in buttons(server.fresh(quiz))


async def test_a_player_is_told_when_they_have_finished(server):
    _, quiz = await steps.start_quiz(server, 2)
    ada = server.member("Ada")
    await play(server, ada, quiz, [(0, 50)] * 2)
    assert "results come when it closes" in text(await server.press(ada, quiz, "Start / Resume"))


async def test_an_extended_quiz_stays_open_and_is_reminded_of_once(server):
    await steps.set_limits(server, reminder="10m")
    card, quiz = await steps.start_quiz(server, 3)
    await submit(server, server.mod, card, "Extend", more="30m")
    assert stamp(utc(2026, 1, 1, 1, 30)) in text(server.fresh(quiz))
    await wait(server, minutes=85)
    (reminder,) = posts(server, "⏰")
    assert reminder.created_at.replace(microsecond=0) == utc(2026, 1, 1, 1, 20)
    assert "Saved" in text(await play(server, server.member("Ada"), reminder, [(0, 50)] * 3))
    await wait(server, minutes=6)
    assert "No question got the 3 answers needed" in text(server.public()[-1])
    assert "already closed" in text(await server.press(server.mod, card, "Close"))
    await steps.void(server, "#1")  # The reminder hangs on it, but is about the whole quiz.
    await wait(server, minutes=1)
    assert text(server.fresh(reminder)) == text(reminder)


async def test_a_quiz_that_fell_due_during_downtime_gets_one_summary(server):
    _, quiz = await steps.start_quiz(server, 3)
    await crowd_plays(server, quiz, 3)
    await steps.downtime(server, days=1)
    await server.restart()
    _, summary = posts(server)
    assert "Truth Serum was right on **3** of 3" in text(summary)


async def test_a_voided_question_leaves_a_players_results(server):
    _, quiz = await steps.start_quiz(server, 2)
    await crowd_plays(server, quiz, 2)
    await play(server, server.mod, quiz, [steps.WISE_MINORITY[0][1:]])
    await wait(server, hours=1)
    assert "point" not in text(await press(server, server.mod, quiz, "My results"))
    await steps.void(server, "claim 1")
    own = text(await press(server, server.member("m1"), quiz, "My results"))
    assert "got **1 of 1** right" in own
    assert "claim 1" not in own


@pytest.mark.parametrize(("extra", "offered"), [(0, True), (1, False)])
async def test_a_deck_too_long_for_a_quiz_says_so(server, extra, offered):
    preview = await steps.upload(server, steps.deck_file(limits.MAX_QUIZ_QUESTIONS + extra))
    assert ("Start as a quiz" in buttons(preview)) is offered
    assert ("too long for a quiz" in text(preview)) is not offered


async def test_a_quiz_whose_scoring_was_cut_short_is_summed_up_once(server):
    _, quiz = await steps.start_quiz(server, 3)
    for number in range(4):
        await steps.play(server, server.member(f"m{number}"), quiz, [(number % 2, 60)] * 3)
    ctx = server.env.bot.ctx
    await server.env.bot.scheduler.stop()
    await steps.press(
        server, server.mod, (await server.run(server.mod, "close")).response, "Close the quiz"
    )
    await closing.finish(ctx, 1)
    assert not steps.posts(server, "Quiz results")
    for _ in range(2):
        await server.restart()
        await server.env.settle()
    assert len(steps.posts(server, "Quiz results")) == 1
    assert "from 3 polls" in text(await server.run(server.member("m0"), "me"))
