"""`serum export`, on what a running bot has stored."""

import asyncio
import json
import random
import stat

import pytest
from click.testing import CliRunner

from bot.cli.main import serum
from bot.domain.standings import shown_rating
from tests.chat.community import steps
from tests.chat.community.steps import rows, run_poll
from tests.chat.conftest import server, simcord_bot
from tests.chat.server import Server

__all__ = ["server", "simcord_bot"]  # Fixtures.


@pytest.fixture
def run(database_url, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        return CliRunner().invoke(serum, list(map(str, arguments)), catch_exceptions=False)

    # In a thread, because the command starts an event loop of its own.
    return lambda *arguments: asyncio.to_thread(invoke, *arguments)


async def exported(run, *options):
    return rows((await run("export", *options)).stdout_bytes)


@pytest.mark.both_databases
async def test_score_and_evaluate_read_it_and_give_the_bots_verdicts_and_ratings(server, run):
    await steps.go_live(server)
    rng = random.Random(0)
    await server.resolve(await run_poll(server, "Chicago?"), "no")
    for question in ("Again?", "Again?", "=Formula, with “quotes”?"):
        camps = [(1, rng.randrange(3), *rng.sample([50, 30, 20], 3)) for _ in range(7)]
        await run_poll(server, question, camps, options="-1 | 1,5 | Нет")
    await server.run(server.mod, "resolve", question="#4", outcome="Нет")

    assert "4 polls and 7 resp" in (await run("export", "--linked", "--out", "answers.csv")).stdout
    scored = json.loads((await run("score", "answers.csv", "--learn", "--json")).stdout)
    ours = (await steps.export(server))["results.csv"]
    theirs = [(poll, option) for poll in scored["questions"] for option in poll["votes"]]
    assert len(ours) == 11
    for row, (poll, option) in zip(ours, theirs, strict=True):
        assert (row["question"].lstrip("'"), row["option"].lstrip("'")) == (
            poll["question"],
            option,
        )
        assert int(row["verdict"]) == (option in poll["verdict"])
        assert float(row["chance"]) == round(poll["estimate"][option], 2)
    ratings = [shown_rating(each["rating"]) for each in scored["respondents"]]
    assert sorted(ratings) == sorted([await steps.rating(server, f"m{n}") for n in range(1, 8)])
    assert scored["accuracy"]["known"] == 2

    evaluated = await run("evaluate", "answers.csv")
    assert evaluated.exit_code == 0, evaluated.output
    assert "Majority" in evaluated.stdout


async def test_linked_pseudonyms_hold_across_questions_and_name_nobody(server, run, tmp_path):
    camps = [(1, number % 2, 10 * number) for number in range(1, 8)]
    for question in ("One?", "Two?"):
        await run_poll(server, question, camps)
    done = await run("export", "--linked", "--out", "answers.csv")
    assert "one pseudonym throughout" in done.stderr
    file = tmp_path / "answers.csv"
    found = rows(file.read_bytes())
    assert len(found) == 14
    assert len({(row["respondent"], row["pred_Yes"]) for row in found}) == 7
    assert "m1" not in file.read_text()
    assert str(server.member("m1").id) not in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_by_default_nothing_links_a_members_answers_and_the_methods_still_compare(
    server, run, tmp_path
):
    camps = [(1, number % 2, 10 * number) for number in range(1, 8)]
    for question in ("One?", "Two?", "Three?"):
        await server.resolve(await run_poll(server, question, camps), "no")
    assert "a pseudonym of its own" in (await run("export", "--out", "answers.csv")).stderr
    found = rows((tmp_path / "answers.csv").read_bytes())
    assert len({row["respondent"] for row in found}) == len(found) == 21
    orders = {tuple(row["pred_Yes"] for row in found[at : at + 7]) for at in (0, 7, 14)}
    assert len(orders) > 1

    scored = await run("score", "answers.csv", "--learn")
    assert "no ratings" in scored.stderr
    assert "Known answers" in scored.stdout
    assert not any(words in scored.stdout for words in ("Rating", "experts"))
    evaluated = await run("evaluate", "answers.csv", "--draws", 2)
    assert "groups of 10, 20." in evaluated.stdout  # Groups of 5 are drawn for each question.
    assert "Correlation" not in evaluated.stdout


async def test_an_erased_members_answers_are_not_linked_to_each_other(server, run):
    for question in ("One?", "Two?"):
        await run_poll(server, question)
    await steps.erase(server, server.member("m1"))
    found = await exported(run, "--linked")
    assert (len(found), len({row["respondent"] for row in found})) == (14, 6 + 2)


async def test_only_scored_polls_that_count_are_written(server, run):
    await run_poll(server, "Counts?")
    await run_poll(server, "Voided?")
    await steps.void(server, "voided")
    await run_poll(server, "Opinion?", opinion=True)
    await run_poll(server, "Practice?", practice=True)
    await run_poll(server, "Too few?", [(2, 0, 50)])
    await server.crowd(await server.ask("Open?"), *steps.WISE_MINORITY)
    assert {row["question"] for row in await exported(run)} == {"Counts?"}


async def test_one_quiz_of_one_server(server, run):
    other = Server(server.env, server.database_url, "Other")
    await run_poll(other, "Foreign?")
    await run_poll(server, "Outside the quiz?")
    _, quiz = await steps.start_quiz(server, 2, "1m")
    for name in ("Ada", "Bo", "Cy"):
        await steps.play(server, server.member(name), quiz, [(1, 60)] * 2)
    await steps.wait(server, minutes=1)

    found = await exported(run, "--server", server.guild.id, "--quiz", 1)
    expected = [(f"Is claim {number} true?", "No") for number in (1, 1, 1, 2, 2, 2)]
    assert [(row["question"], row["truth"]) for row in found] == expected
    assert len({row["respondent"] for row in found}) == 6
    assert "Foreign?" not in str(await exported(run, "--server", server.guild.id))
    assert str(other.guild.id) in (await run("export")).stderr
    assert "has no quiz 1" in (await run("export", "--server", other.guild.id, "--quiz", 1)).stderr


async def test_a_marked_quiz_is_linked_but_not_to_anything_else(server, run):
    preview = await steps.upload(server, steps.deck_file(2))
    await steps.submit(server, server.mod, preview, "Start as a quiz", duration="1m", marked="1")
    quiz = server.public()[-1]
    for name in ("Ada", "Bo", "Cy"):
        await steps.play(server, server.member(name), quiz, [(1, 60)] * 2)
    await steps.wait(server, minutes=1)
    assert len({row["respondent"] for row in await exported(run, "--quiz", 1)}) == 3
    assert len({row["respondent"] for row in await exported(run)}) == 6


async def test_refusals_are_plain(server, run, tmp_path):
    await server.ask()
    assert "no scored polls" in (await run("export", "--out", "answers.csv")).stderr
    assert not (tmp_path / "answers.csv").exists()
    await server.close()
    await run_poll(server)
    assert "No such file" in (await run("export", "--out", "missing/answers.csv")).stderr


async def test_it_will_not_write_over_a_file_such_as_the_database(server, run, tmp_path):
    await run_poll(server)
    for name, cause in ("precious.db", "a .csv file"), ("precious.csv", "already exists"):
        (precious := tmp_path / name).write_text("Keep me")
        assert cause in (await run("export", "--out", precious)).stderr
        assert precious.read_text() == "Keep me"


@pytest.mark.both_databases
async def test_confidence_reaches_the_export_and_the_members_download(server, run):
    poll = await server.ask()
    for share, sure in (10, None), (20, 1), (30, 2), (40, 3):
        await server.answer(server.member(f"m{share}"), poll, 0, share, sure=sure)
    await server.close()
    table = sorted(await exported(run), key=lambda row: float(row["pred_Yes"]))
    assert [row["confidence"] for row in table] == ["", "guessing", "think so", "sure"]
    (own,) = (await steps.download(server, server.member("m30")))["answers.csv"]
    assert own["confidence"] == "think so"
