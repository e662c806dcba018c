"""What a board counts, when it moves, and what no command can make it give away."""

import asyncio
from datetime import timedelta

import pytest

from bot.domain.errors import Refusal
from bot.domain.questions import Kind
from bot.domain.standings import Board, Contest
from bot.services.questions import managing, resolving
from bot.services.questions.resolving import void_poll
from bot.services.scores import ranking
from bot.services.servers import moderation, privacy
from scoring.boards import LONG_STEP
from tests.services.scene import Scene

MODERATOR = 99
CROWD = range(1, 21)
FRIENDS = range(21, 26)


@pytest.fixture
def twin(scene):
    return Scene(scene.database, guild_id=2, channel_id=20)


async def poll(scene, right, wrong, truth="Yes", **details):
    """A moderator records the truth, which is the first option."""
    question = await scene.ask(**details)
    answers = [(user, 0) for user in right] + [(user, 1) for user in wrong]
    await asyncio.gather(*(scene.answer(question, u, c, name=f"m{u}") for u, c in answers))
    await resolving.resolve(scene.ctx, scene.member(MODERATOR), question.id, truth)
    await managing.close(scene.ctx, scene.member(MODERATOR), question.id)
    await scene.settle()
    return question


async def forecast(scene, right, wrong, chance=70):
    question = await scene.ask(by=MODERATOR, kind=Kind.FORECAST, duration="30s")
    answers = [(user, chance) for user in right] + [(user, 100 - chance) for user in wrong]
    await asyncio.gather(*(scene.answer(question, u, share=s, name=f"m{u}") for u, s in answers))
    scene.now += timedelta(seconds=29)
    await resolving.resolve(scene.ctx, scene.member(MODERATOR), question.id, "Yes")
    return question


CONTESTS = [(poll, Contest.POLLS), (forecast, Contest.FORECASTS)]


async def leaders(scene, contest=Contest.POLLS, topic=""):
    page = await ranking.page(scene.ctx, Board(scene.guild_id, 1, contest, topic))
    return [int(place.name[1:]) for place in page.places]


async def standing(scene, user_id, contest=Contest.POLLS):
    board = Board(scene.guild_id, 1, contest)
    return (await ranking.own_place(scene.ctx, board, user_id)).standing


async def test_one_contested_poll_among_easy_ones_shows_nothing(scene):
    await poll(scene, [1, 2, 3], range(4, 11))
    for odd_one in range(1, 7):
        await poll(scene, set(range(1, 11)) - {odd_one}, [odd_one])
    assert await leaders(scene) == []
    await moderation.start_season(scene.ctx, scene.member(MODERATOR), 1, "")
    assert await leaders(scene) == []


async def test_one_true_answer_among_a_few_polls_without_shows_nothing(scene, twin):
    for each in scene, twin:
        await poll(each, [1, 2], [3, 4])
        for _ in range(3):
            await poll(each, [1, 3], [2, 4], truth="undo")
    await moderation.start_season(scene.ctx, scene.member(MODERATOR), 1, "")
    assert await leaders(scene) == await leaders(twin) == []
    await poll(twin, [1, 4], [2, 3])
    assert (await leaders(twin))[0] == 1


async def test_voids_and_corrections_change_ratings_and_never_the_board(scene):
    moderator = scene.member(MODERATOR)
    asked = [await poll(scene, [1, 2, 3], range(4, 11)) for _ in range(4)]
    assert await leaders(scene) == [3, 2, 1]
    for outcome in "undo", "No":
        for question in asked:
            await resolving.resolve(scene.ctx, moderator, question.id, outcome)
            assert await leaders(scene) == [3, 2, 1]
    assert (await standing(scene, 1)).rating < 0
    for question in asked:
        await void_poll(scene.ctx, moderator, question.id)
        assert await leaders(scene) == [3, 2, 1]
    assert (await standing(scene, 1)).rating == 0
    assert await scene.totals_match_ledger()


async def test_voided_polls_bring_no_step_nearer(scene):
    for question in [await poll(scene, [1, 2], [3, 4]) for _ in range(2)]:
        await void_poll(scene.ctx, scene.member(MODERATOR), question.id)
    await poll(scene, [1, 2], [3, 4])
    assert await leaders(scene) == []


async def test_barring_the_leaders_uncovers_nobody(scene):
    for _ in range(4):
        await poll(scene, range(1, 6), range(6, 11))
    for user_id in await leaders(scene):
        await moderation.bar(scene.ctx, scene.member(MODERATOR), user_id, barred=True)
    assert await leaders(scene) == []


async def test_one_who_answered_a_single_poll_is_not_placed_by_it(scene):
    for right in [1, 2], [1, 2], [1, 2, 5]:
        await poll(scene, right, [3, 4])
    assert (await standing(scene, 5)).rating > (await standing(scene, 4)).rating
    assert await leaders(scene) == [2, 1, 4]


async def test_a_topics_board_waits_for_a_long_step(scene):
    for _ in range(LONG_STEP):
        assert await leaders(scene, topic="space") == []
        await poll(scene, [1, 2], [3, 4], topic="space")
    assert await leaders(scene, topic="space") == [2, 1, 4]


@pytest.mark.parametrize(("ask", "contest"), CONTESTS)
async def test_friends_have_a_board_until_a_crowd_comes_and_then_cannot_farm(scene, ask, contest):
    for _ in range(8):
        await ask(scene, FRIENDS[:1], FRIENDS[1:])
    assert (await leaders(scene, contest))[0] == FRIENDS[0]

    for _ in range(4):
        assert (await leaders(scene, contest))[0] == FRIENDS[0]  # Until the crowd has a board.
        await ask(scene, CROWD[:5], CROWD[5:])
    for sixth in CROWD[5:15]:
        await ask(scene, FRIENDS[:1], [*FRIENDS[1:], sixth, CROWD[-1]])
    assert (await leaders(scene, contest))[:5] == [5, 4, 3, 2, 1]
    assert (await standing(scene, FRIENDS[0], contest)).rating == 0
    assert await scene.totals_match_ledger()


@pytest.mark.parametrize(("ask", "contest"), CONTESTS)
async def test_a_club_of_eight_keeps_its_season_when_a_crowd_comes(scene, ask, contest):
    await ask(scene, range(21, 24), range(24, 29))
    for _ in range(3):
        await ask(scene, CROWD[:5], CROWD[5:])
    assert (await standing(scene, 21, contest)).played == 1


@pytest.mark.parametrize(("ask", "contest"), CONTESTS)
async def test_a_club_of_four_keeps_its_board_when_guests_drop_in(scene, ask, contest):
    await ask(scene, [1, 2, 5, 6], [3, 4, 7, 8])
    for _ in range(3):
        await ask(scene, [1], [2, 3, 4])
    assert (await leaders(scene, contest))[:2] == [1, 2]


@pytest.mark.parametrize(("ask", "contest"), CONTESTS)
async def test_the_last_questions_of_a_season_decide_its_champion(scene, ask, contest):
    for right in [1, 2], [1, 3], [1, 2], [3, 4]:
        await ask(scene, right, {1, 2, 3, 4} - set(right))
    for _ in range(2):
        last = await ask(scene, [2, 4], [1, 3])
    assert (await leaders(scene, contest))[0] == 1
    await moderation.start_season(scene.ctx, scene.member(MODERATOR), 1, "")
    final = await leaders(scene, contest)
    assert final[0] == 2
    await resolving.resolve(scene.ctx, scene.member(MODERATOR), last.id, "No")
    assert await leaders(scene, contest) == final


@pytest.mark.parametrize(("first", "second"), [("Spring", " SPRING"), ("Season 3", "")])
async def test_two_seasons_cannot_share_a_name(scene, first, second):
    await moderation.start_season(scene.ctx, scene.member(), 1, first)
    with pytest.raises(Refusal, match="earlier season has that name"):
        await moderation.start_season(scene.ctx, scene.member(), 2, second)


async def test_a_moderator_gains_nothing_from_an_answer_that_they_record(scene):
    await poll(scene, [MODERATOR, 1], [2, 3, 4])
    assert (await standing(scene, MODERATOR)).played == 0
    assert (await standing(scene, 1)).rating > 0


async def test_fifteen_who_come_five_at_a_time_have_a_running_board(scene):
    await poll(scene, range(1, 8), range(8, 16))
    for day in range(9):
        came = [1 + (5 * day + seat) % 15 for seat in range(5)]
        await poll(scene, came[:2], came[2:])
    assert len(await leaders(scene)) == 3
    assert {(await standing(scene, user)).played for user in range(1, 16)} == {4}


async def test_the_regulars_play_on_once_a_crowd_has_gone(scene):
    for _ in range(3):
        await poll(scene, CROWD[:5], CROWD[5:])
    for days, played in (13, 3), (2, 4):
        scene.now += timedelta(days=days)
        await poll(scene, [1, 2], [3, 4])
        assert (await standing(scene, 1)).played == played
    await poll(scene, CROWD[:5], CROWD[5:])  # They come back, and nothing was farmed meanwhile.
    assert (await standing(scene, 1)).played == 4
    assert await scene.totals_match_ledger()


async def test_bars_tell_a_moderator_nothing_of_the_order_below_the_leaders(scene):
    moderator, board = scene.member(MODERATOR), Board(scene.guild_id, 1, Contest.POLLS)
    for user_id in range(4, 10):
        await moderation.bar(scene.ctx, moderator, user_id, barred=True)
    for _ in range(3):
        await poll(scene, range(6, 11), range(1, 6))
    ranks = set()
    for user_id in range(4, 10):
        await moderation.bar(scene.ctx, moderator, user_id, barred=False)
        if user_id < 8:
            ranks.add((await ranking.own_place(scene.ctx, board, 1)).rank)
    assert len(ranks) == 1
    assert await leaders(scene) == [10, 9, 8, 3, 2]


async def test_a_figure_shown_before_a_reopening_is_not_worth_copying(scene):
    question, moderator = await scene.ask(by=MODERATOR, kind=Kind.FORECAST), scene.member(MODERATOR)
    for user_id, chance in (1, 90), (2, 90), (3, 90), (4, 50):
        await scene.answer(question, user_id, share=chance)
    await managing.close(scene.ctx, moderator, question.id)
    await scene.settle()
    await resolving.reopen(scene.ctx, moderator, question.id)
    scene.now += timedelta(seconds=1)
    for copier in 4, 5:
        await scene.answer(question, copier, share=60)
    await scene.answer(question, 6, share=50)
    scene.now += timedelta(days=6)
    await resolving.resolve(scene.ctx, moderator, question.id, "Yes")
    leads = [(await standing(scene, user, Contest.FORECASTS)).lead for user in (4, 5, 6)]
    assert leads == pytest.approx([leads[0]] * 3, abs=0.01)


async def test_one_who_hides_leaves_no_gap_in_the_others_ranks(scene):
    for _ in range(3):
        await poll(scene, [4, 5, 6], [1, 2, 3])
    await privacy.hide(scene.ctx, scene.member(2), hidden=True)
    board = Board(scene.guild_id, 1, Contest.POLLS)
    own = await ranking.own_place(scene.ctx, board, 1)
    assert (own.rank, own.placed) == (5, 5)
