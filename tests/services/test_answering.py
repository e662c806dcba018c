import asyncio
import random
from datetime import timedelta

import pytest

from bot.domain.answers import Saving, Vote
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.questions import Kind, Search
from bot.services import deadlines
from bot.services.questions import answering, managing, viewing
from bot.services.scores import ranking
from bot.store import answers
from tests.services.scene import Scene

pytestmark = pytest.mark.both_databases

AWKWARD = [
    "Robert'); DROP TABLE answers;--",
    'say "hi" \\ \\u0000 \\n %s :name $1 ?',
    "100%_sure",
    "👩‍👩‍👧 é ß İ 中文 שלום",
    "null",
    "12.50",
    '["a", {"b": 1}]',
]


@pytest.mark.parametrize("seed", range(5))
async def test_an_answer_racing_the_close_is_counted_or_refused(scene, rival, seed):
    poll, pause = await scene.ask(), random.Random(seed).uniform
    accepted = []

    async def answer_until_refused(first_id):
        for user_id in range(first_id, first_id + 10_000):
            try:
                await scene.answer(poll, user_id)
            except NotAllowed:
                return
            accepted.append(user_id)
            await asyncio.sleep(pause(0, 0.01))

    async def close():
        while len(accepted) < 10:
            await asyncio.sleep(pause(0, 0.01))
        await managing.close(rival.ctx, rival.member(), poll.id)
        await rival.settle()

    await asyncio.gather(close(), *(answer_until_refused(n * 10_000) for n in (1, 2, 3)))
    assert sorted(await scene.totals()) == sorted(accepted)
    assert len(await scene.rows("SELECT user_id FROM answers")) == len(accepted)


async def test_a_close_waits_for_answers_that_found_the_poll_open(scene, rival, monkeypatch):
    poll = await scene.ask()
    checked, save = asyncio.Event(), answers.save

    async def slow_save(*arguments):
        checked.set()
        await asyncio.sleep(0.3)
        await save(*arguments)

    async def close():
        await checked.wait()
        await managing.close(rival.ctx, rival.member(), poll.id)
        await rival.settle()

    monkeypatch.setattr(answers, "save", slow_save)
    await asyncio.gather(close(), *(scene.answer(poll, user_id) for user_id in (1, 2, 3)))
    assert sorted(await scene.totals()) == [1, 2, 3]


async def test_the_deadline_holds_even_if_the_close_is_late(scene):
    poll = await scene.ask(duration="1h")
    scene.now = poll.closes_at - timedelta(microseconds=1)
    in_time = asyncio.create_task(scene.answer(poll, 1))
    await asyncio.sleep(0)
    scene.now = poll.closes_at
    with pytest.raises(NotAllowed, match="has closed"):
        await scene.answer(poll, 2)
    await deadlines.advance(scene.ctx)
    assert (await in_time).saving is Saving.FIRST
    assert await scene.rows("SELECT user_id FROM answers") == [(1,)]


async def test_a_batch_that_names_a_member_twice_keeps_their_last_answer(scene):
    poll = await scene.ask()
    receipts = await asyncio.gather(
        scene.answer(poll, 1, choice=0), scene.answer(poll, 2), scene.answer(poll, 1, choice=1)
    )
    assert [receipt.saving for receipt in receipts] == [
        Saving.OVERTAKEN,
        Saving.FIRST,
        Saving.REPLACED,
    ]
    assert sorted(await scene.rows("SELECT user_id, choice FROM answers")) == [(1, 1), (2, 0)]


async def test_a_batch_keeps_every_update_of_a_forecast(scene):
    forecast = await scene.ask(kind=Kind.FORECAST)
    await asyncio.gather(*(scene.answer(forecast, 1, share=share) for share in (20, 50, 80)))
    own = await viewing.own_part(scene.ctx, scene.member(1), forecast)
    assert [update.shares[0] for update in own.updates] == pytest.approx([0.2, 0.5, 0.8])
    assert own.answer.shares[0] == pytest.approx(0.8)


async def test_a_withdrawal_in_a_batch_takes_its_turn(scene):
    poll = await scene.ask()
    await asyncio.gather(
        scene.answer(poll, 1),
        answering.withdraw(scene.ctx, scene.member(1), poll.id),
        answering.withdraw(scene.ctx, scene.member(2), poll.id),
        scene.answer(poll, 2),
    )
    assert await scene.rows("SELECT user_id FROM answers") == [(2,)]


async def test_a_member_cancelled_during_the_commit_spoils_nobodys_answer(scene, monkeypatch):
    poll, save = await scene.ask(), answers.save

    async def save_and_cancel(*arguments):
        await save(*arguments)
        impatient.cancel()

    monkeypatch.setattr(answers, "save", save_and_cancel)
    impatient, patient = (asyncio.create_task(scene.answer(poll, user_id)) for user_id in (1, 2))
    assert (await patient).saving is Saving.FIRST
    assert impatient.cancelled()
    assert (await scene.answer(poll, 1)).saving is Saving.REPLACED


async def test_the_largest_ids_come_back_unchanged(scene):
    largest = 2**63 - 1
    scene = Scene(scene.database, guild_id=largest, channel_id=largest - 1)
    poll = await scene.ask(role_id=largest - 2)
    user_ids = [2**53 + 1, largest - 1, largest]  # A float would merge or change them.
    for user_id in user_ids:
        await scene.answer(poll, user_id)
    assert (await scene.answer(poll, largest)).saving is Saving.REPLACED
    await managing.close(scene.ctx, scene.member(), poll.id)
    await scene.settle()

    assert sorted(await scene.totals()) == user_ids
    stored = await viewing.question(scene.ctx, scene.member(), poll.id)
    assert (stored.guild_id, stored.channel_id, stored.role_id) == tuple(
        largest - n for n in range(3)
    )


async def test_awkward_text_is_stored_and_found_as_text(scene):
    for words in AWKWARD:
        poll = await scene.ask(words, options=f"{words} | Other")
        (found,) = await viewing.find(scene.ctx, scene.member(), Search(words=words))
        assert (found.id, found.text, found.options) == (poll.id, words, (words, "Other"))
    for user_id, name in enumerate(AWKWARD, 1):
        await scene.answer(poll, user_id, name=name)
    await managing.close(scene.ctx, scene.member(), poll.id)
    await scene.settle()

    board = ranking.current_board(scene.member())
    places = [await ranking.own_place(scene.ctx, board, 1 + n) for n in range(len(AWKWARD))]
    assert [place.member.name for place in places] == AWKWARD


async def test_a_null_character_which_postgresql_cannot_hold_breaks_nothing(scene):
    poll = await scene.ask("Tea\0 or coffee?", topic="dr\0inks")
    await asyncio.gather(scene.answer(poll, 1, name="A\0da"), scene.answer(poll, 2))
    assert len(await scene.rows("SELECT name FROM answers")) == 2
    assert await viewing.find(scene.ctx, scene.member(), Search(words="te\0a")) == [poll]
    assert await viewing.topics(scene.ctx, scene.member(), "\0dr") == ["drinks"]


async def test_a_form_is_read_by_its_fields_names(scene):
    poll = await scene.ask(options="Red | Green | Blue")
    values = {"share2": "20", "choice": "1", "share0": "50"}
    _, answer, _ = await answering.submit(scene.ctx, scene.member(), poll.id, 0, values)
    assert answer == Vote(1, (0.5, 0.3, 0.2))


async def test_an_answer_is_stored_only_if_it_fits_its_question(scene):
    poll, member = await scene.ask(), scene.member()
    fitting = {"choice": "1", "share0": "75"}
    receipt, _, _ = await answering.submit(scene.ctx, member, poll.id, 0, fitting)
    assert receipt.saving is Saving.FIRST
    for misfit in ({"share0": "75"}, fitting | {"choice": "2"}, fitting | {"share0": "50 30 20"}):
        with pytest.raises(Refusal):
            await answering.submit(scene.ctx, member, poll.id, 0, misfit)
    assert await answering.begin(scene.ctx, member, poll.id) == (poll, Vote(1, (0.75, 0.25)))
