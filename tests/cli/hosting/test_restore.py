"""What members meet after a restore, with and without the database that it replaced."""

import shutil
import subprocess
from functools import partial

import pytest

from bot.domain.questions import Kind
from bot.services import deadlines
from bot.services.questions import managing, resolving
from testbed.standin import polls
from testbed.standin.basics import until
from testbed.standin.faults import ALWAYS
from tests.store import history
from tests.store.history import sql
from tests.wire.clock import hurry
from tests.wire.conftest import books

__all__ = ["books"]

URL = "sqlite:///serum.db"
DEAD = "no longer works"


def lose(folder):
    for file in folder.glob("serum.db*"):
        file.unlink()


async def lose_a_close(serum, bot, author, poll, folder):
    """Only good.bak is left, from before the poll's last vote and its result."""
    await serum("backup", "good.bak")
    await polls.vote(author, poll, 1)
    await polls.close(author, poll.channel)
    await polls.announcement(poll)
    await bot.kill()
    lose(folder)


def number_of(poll):
    return poll.buttons["Answer"]["custom_id"].partition(":")[2]


async def reply(interaction):
    return (await interaction.reply()).text


async def start_season(moderator, channel):
    before = len(channel.messages)
    await moderator.submit(await moderator.slash(channel, "season").form()).reply()
    return (await until(lambda: channel.messages[before:]))[0]


async def erase(member, channel):
    shown = await member.slash(channel, "privacy").reply()
    shown = await member.click(shown, "Erase me").reply()
    await member.click(shown, "Erase in this server").reply()


@pytest.fixture
def moderator(channel):
    return channel.guild.add_member("Mod", channel.guild.add_role("Mods", "manage_guild"))


@pytest.mark.sqlite_only
@pytest.mark.parametrize("way", ["restore", "copy by hand", "no backup"])
async def test_no_button_or_form_reaches_what_has_taken_its_number(
    serum, bot, ada, moderator, channel, tmp_path, way
):
    async with bot:
        if way != "no backup":
            kept = await polls.ask(ada, channel.guild.add_channel(), "In the backup?")
            kept_receipt = await polls.vote(ada, kept)
        await serum("backup", "good.bak")
        flat = await polls.ask(ada, channel, "Is the earth flat?")
        receipt, form = await polls.vote(ada, flat), await polls.open_form(ada, flat)
        season = await start_season(moderator, channel)
        await bot.kill()
        lose(tmp_path)
        if way == "restore":
            assert "Restored" in (await serum("restore", "good.bak")).stdout
        elif way == "copy by hand":
            shutil.copy("good.bak", "serum.db")

        await bot.start()
        assert DEAD in await reply(ada.click(season, "Final standings"))
        await start_season(moderator, channel)
        round_ = await polls.ask(ada, channel, "Is the earth round?")
        assert number_of(round_) == number_of(flat)
        await polls.vote(ada, round_, 1)
        before, open_form = (
            await sql(URL, "SELECT * FROM answers"),
            await polls.open_form(ada, round_),
        )
        await bot.restart()
        for stale in (
            polls.answer(ada, form),
            ada.click(receipt, "Withdraw"),
            ada.click(flat, "Answer"),
            ada.click(season, "Final standings"),
        ):
            assert DEAD in await reply(stale)
        assert await sql(URL, "SELECT * FROM answers") == before

        assert polls.is_receipt(await polls.answer(ada, open_form).reply())
        if way != "no backup":
            assert "withdrawn" in await reply(ada.click(kept_receipt, "Withdraw"))
            assert polls.is_receipt(await polls.vote(ada, kept))


@pytest.mark.sqlite_only
async def test_a_database_that_stood_in_meanwhile_erases_nobody_and_its_buttons_die(
    serum, bot, ada, channel, tmp_path
):
    async with bot:
        await polls.answered_poll(ada, channel)
        await serum("backup", "good.bak")
        await bot.kill()
        lose(tmp_path)
        await bot.start()
        meanwhile = await polls.ask(ada, channel, "Also number one?")
        await bot.kill()
        await serum("restore", "good.bak")
        await bot.start()
        assert DEAD in await reply(ada.click(meanwhile, "Answer"))
    assert await sql(URL, "SELECT count(*) FROM answers") == [(3,)]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("old", ["at hand", "lost", "rolled back"])
async def test_a_result_is_never_announced_or_shown_with_another_tally(
    serum, bot, books, ada, channel, tmp_path, old
):
    at_hand = old == "at hand"
    elsewhere, weather = channel.guild.add_channel(), channel.guild.add_channel()
    async with bot:
        poll = await polls.answered_poll(ada, channel)
        still_open = await polls.answered_poll(ada, elsewhere)
        rain = await ada.slash(weather, "forecast", question="Rain?").reply()
        await serum("backup", "good.bak")
        # As if the backup came between the forecast's message and the note of its id.
        await sql("sqlite:///good.bak", "UPDATE questions SET message_id = NULL WHERE id = 3")
        await polls.vote(ada, poll, 1)
        await polls.close(ada, channel)
        await polls.close(ada, weather)
        await until(lambda: polls.shows_closed(poll) and "Result" in rain.buttons)
        await bot.terminate()
        announced = len(weather.messages)
        if not at_hand:
            lose(tmp_path)
        if old == "rolled back":  # As a disk's snapshot would be: nothing says that it is a backup.
            shutil.copy("good.bak", "serum.db")
        else:
            await serum("restore", "good.bak")

        await bot.start()
        await polls.close(ada, elsewhere)
        assert polls.answers_counted(await polls.announcement(still_open)) == 3
        await until(lambda: polls.shows_closed(still_open))
        await until(lambda: bot.log.count("had closed in a stretch") == (0 if at_hand else 2))
        shown = await ada.click(poll, "Result").reply()
        states = await books.column("SELECT state FROM questions ORDER BY id")
        assert states == ["closed" if at_hand else "cancelled", "closed", "closed"]
        assert [polls.answers_counted(each) for each in polls.results(channel)] == [4]
        assert len(weather.messages) == announced
        if at_hand:
            assert polls.answers_counted(shown) == 4
            assert await books.column("SELECT count(*) FROM ledger WHERE question_id = 1") == [4]
            assert await books.totals_match_ledger()
            assert DEAD not in await reply(ada.click(polls.results(channel)[0], "How did I do?"))
        else:
            assert "Cancelled" in shown.text


@pytest.mark.sqlite_only
async def test_a_poll_that_has_closed_since_keeps_its_wording_and_true_answer(serum, database_url):
    async with history.context(database_url) as ctx:
        poll, author = await history.ask(ctx, options="A; B", truth=0), await history.actor(ctx)
        await serum("backup", "good.bak")
        await managing.reword(ctx, author, poll.id, "Which?", "B; A", "New details")
        await resolving.resolve(ctx, author, poll.id, "A")
        await managing.close(ctx, author, poll.id)
    await serum("restore", "good.bak")
    stored = await sql(database_url, "SELECT options, outcome, details FROM questions")
    assert stored == [('["B","A"]', 1, "New details")]
    assert await sql(database_url, "SELECT user_id FROM insiders") == [(author.user_id,)]


@pytest.mark.sqlite_only
async def test_what_has_been_voided_resolved_or_cancelled_since_stays_so(serum, database_url):
    async with history.context(database_url) as ctx:
        kept, moderator = await history.play(ctx), await history.actor(ctx)
        voided = [await history.play(ctx, kind) for kind in (Kind.POLL, Kind.FORECAST)]
        voided += [await history.ask(ctx, kind) for kind in (Kind.POLL, Kind.FORECAST)]
        resolved, taken_down = await history.ask(ctx, Kind.FORECAST), await history.ask(ctx)
        await serum("backup", "good.bak")
        await managing.cancel(ctx, moderator, taken_down.id)
        await history.answer(ctx, resolved)
        await resolving.resolve(ctx, moderator, resolved.id, "yes")
        await managing.close(ctx, moderator, voided[2].id)
        await deadlines.settle(ctx, history.GUILD)
        for question in voided:
            await resolving.resolve(ctx, moderator, question.id, "void")
    looks = (
        "SELECT id, state, outcome FROM questions WHERE id IN (SELECT question_id FROM results)",
        "SELECT id, text FROM questions WHERE state = 'cancelled'",
        "SELECT question_id, user_id, ranked FROM ledger",
        "SELECT contest, user_id, played, round(lead, 9) FROM standings",
    )
    before = [sorted(await sql(database_url, look)) for look in looks]
    assert [id_ for id_, state, _ in before[0] if state != "void"] == [kept.id, resolved.id]

    await serum("restore", "good.bak")
    async with history.context(database_url) as ctx:
        assert (await deadlines.advance(ctx)).guilds_to_settle == [history.GUILD]
        await deadlines.settle(ctx, history.GUILD)
    assert [sorted(await sql(database_url, look)) for look in looks] == before


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("state", "chatter", "gone"),  # A start can be cut short at "closing".
    [("open", 150, "poll"), ("closing", 150, "poll"), ("open", 150, "result")],
)
async def test_a_result_is_found_even_if_it_is_buried_or_a_message_is_gone(
    serum, bot, ada, channel, tmp_path, state, chatter, gone
):
    async with bot:
        poll = await polls.answered_poll(ada, channel)
        await serum("backup", "good.bak")
        await polls.close(ada, channel)
        result = await polls.announcement(poll)
        await until(lambda: polls.shows_closed(poll))
        (poll if gone == "poll" else result).delete()
        channel.chatter(chatter)
        await bot.kill()
        lose(tmp_path)
        await serum("restore", "good.bak")
        await sql(URL, f"UPDATE questions SET state = '{state}', closed_at = opens_at")
        await bot.start()
        await until(lambda: "had closed in a stretch" in bot.log)
    assert await sql(URL, "SELECT state FROM questions") == [("cancelled",)]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("lacks", ["read_message_history", "view_channel"])
async def test_an_unreadable_channel_costs_its_poll_only_after_a_restore_that_lost_something(
    serum, bot, books, ada, channel, tmp_path, lacks
):
    later = channel.guild.add_channel()
    async with bot:
        poll, kept = [await polls.answered_poll(ada, each) for each in (channel, later)]
        await lose_a_close(serum, bot, ada, poll, tmp_path)
        await serum("restore", "good.bak")
        channel.deny(channel.guild.bot, lacks)
        await bot.start()
        await polls.vote(ada, kept)
        await until(lambda: "4 answers" in kept.text and "had closed in a stretch" in bot.log)
        assert await books.column("SELECT state FROM questions ORDER BY id") == [
            "cancelled",
            "open",
        ]

        await bot.kill()
        await serum("backup", "better.bak")
        await serum("restore", "better.bak")  # The database that it replaces knows it to be open.
        later.deny(channel.guild.bot, "read_message_history")
        await bot.start()
        await polls.close(ada, later)
        await until(lambda: polls.results(later))


@pytest.mark.sqlite_only
@pytest.mark.parametrize("fault", ["fails", "hangs"])
async def test_a_look_that_goes_wrong_is_repeated_and_holds_up_its_own_channel_only(
    serum, bot, stand_in, ada, channel, tmp_path, fault
):
    elsewhere = channel.guild.add_channel()
    bot.preparations.append(partial(hurry, {"bot.chat.delivery.aftermath.PAUSE": 0.05}))
    async with bot:
        poll, other = [await polls.answered_poll(ada, each) for each in (channel, elsewhere)]
        await lose_a_close(serum, bot, ada, poll, tmp_path)
        shutil.copy("good.bak", "serum.db")
        if fault == "fails":
            trouble = stand_in.faults.refuse("history", 503, channel=channel, times=ALWAYS)
        else:
            trouble = stand_in.faults.hang("history", channel=channel)
        await bot.start()
        await trouble.struck()
        for each in (channel, elsewhere):
            await polls.close(ada, each)
        await polls.announcement(other)
        assert "no answer" not in bot.log
        trouble.lift()
        await until(lambda: "had closed in a stretch" in bot.log)
    assert [polls.answers_counted(each) for each in polls.results(channel)] == [4]


@pytest.mark.sqlite_only
async def test_a_card_that_said_closed_before_a_crash_costs_no_result(bot, ada, channel):
    async with bot:
        poll = await polls.answered_poll(ada, channel)
        await polls.close(ada, channel)
        (await polls.announcement(poll)).delete()
        await until(lambda: polls.shows_closed(poll))
        await bot.kill()
        unscored = (f"DELETE FROM {name}" for name in ("results", "ledger", "standings", "members"))
        await sql(f"sqlite:///{bot.database}", *unscored, "UPDATE questions SET state = 'closing'")
        await bot.start()
        assert polls.answers_counted(await polls.announcement(poll)) == 3


@pytest.mark.sqlite_only
async def test_whoever_erased_themselves_stays_erased(serum, bot, ada, channel, tmp_path):
    gone, returned, newcomer, stayed = voters = channel.guild.add_members(4)
    async with bot:
        closed = await polls.ask(ada, channel)
        for voter in (gone, returned, stayed):
            await polls.vote(voter, closed)
        await polls.close(ada, channel)
        await polls.announcement(closed)
        running = await polls.ask(ada, channel)
        for voter in voters:
            await polls.vote(voter, running)
        await serum("backup", "good.bak")
        for member in (gone, returned, newcomer, ada):
            await erase(member, channel)
        await polls.vote(returned, await polls.ask(stayed, channel))

    assert "4 erasure(s)" in (await serum("restore", "good.bak")).stdout
    for table in ("answers", "ledger", "members", "standings"):
        assert await sql(URL, f"SELECT DISTINCT user_id FROM {table} WHERE user_id > 0") == [
            (stayed.id,)
        ]
    stored = b"".join(
        file.read_bytes() for file in (tmp_path / "serum.db", *tmp_path.glob("serum.db-wal"))
    )
    assert stayed.id.to_bytes(8) in stored
    assert not [each for each in (gone, newcomer, ada) if each.id.to_bytes(8) in stored]


@pytest.mark.sqlite_only
async def test_going_forward_again_erases_nobody_who_joined_in_between(serum, bot, ada, channel):
    async with bot:
        poll = await polls.ask(ada, channel)
        await serum("backup", "early.bak")
        await polls.vote(channel.guild.add_member(), poll)
        await serum("backup", "late.bak")
    await serum("restore", "early.bak")
    for aside in bot.database.parent.glob("*.replaced.*"):
        aside.unlink()
    await serum("restore", "late.bak")
    assert await sql(URL, "SELECT count(*) FROM answers") == [(1,)]


@pytest.mark.skipif(not shutil.which("pg_dump"), reason="needs pg_dump and pg_restore")
async def test_later_buttons_die_with_postgresqls_own_restore(bot, ada, channel, postgres_url):
    bot.env["DATABASE_URL"] = postgres_url
    async with bot:
        kept = await polls.ask(ada, channel)
        await polls.vote(ada, kept)
        dump = subprocess.check_output(["pg_dump", "--format=custom", postgres_url])
        lost = await polls.ask(ada, channel)
        await bot.restart()
        assert await polls.open_form(ada, lost)
        await bot.kill()
        subprocess.run(["pg_restore", "--clean", "-d", postgres_url], input=dump, check=True)
        await bot.start()
        await polls.ask(ada, channel)
        assert DEAD in await reply(ada.click(lost, "Answer"))
        assert await polls.open_form(ada, kept)
