"""/settings, and who may do what."""

import pytest

from bot.services.moderation_log import LOG_PAGE
from tests.chat.community import steps
from tests.chat.community.steps import NOT_A_MODERATOR, choose, panel, press, set_limits, wait
from tests.chat.server import Server, buttons, form_values, text


async def refusal(server, member, channel=None):
    """Why the member may not ask, or None if they may."""
    asked = await member.slash(channel or server.channel, "ask", question="May I?")
    return text(asked) if asked.ephemeral else None


@pytest.mark.parametrize("command", ["settings", "deck", "season", "export"])
async def test_members_cannot_run_moderators_commands(server, command):
    assert NOT_A_MODERATOR in text(await server.run(server.member("Ada"), command))


async def test_who_may_ask(server):
    role = server.guild.create_role("Askers")
    asker, ada = server.join("Asker", roles=[role]), server.member("Ada")
    await choose(server, "set_role:asker_role_id", role)
    assert "role" in await refusal(server, ada)
    assert await refusal(server, asker) is None
    await choose(server, "set_askers", "0")
    assert "Only moderators" in await refusal(server, asker)
    assert await refusal(server, server.mod) is None
    await choose(server, "set_askers", "1")
    await choose(server, "set_role:asker_role_id")
    assert await refusal(server, ada) is None


async def test_the_moderator_role_moderates_but_cannot_pass_itself_on(server):
    role, other = server.guild.create_role("Helpers"), server.guild.create_role("Other")
    helper = server.join("Helper", roles=[role])
    await choose(server, "set_role:moderator_role_id", role)
    own_panel = await panel(server, helper)
    assert own_panel.ephemeral
    assert "**Live leaderboard:** on" in text(
        await press(server, helper, own_panel, "Turn live board on")
    )
    assert "Manage Server" in text(
        await steps.pick(server, helper, own_panel, "set_role:moderator_role_id", other)
    )


async def test_channels(server):
    polls = server.guild.create_text_channel("polls")
    await choose(server, "set_channels", polls)
    assert "switched off" in await refusal(server, server.member("Ada"))
    assert "switched off" in text(await steps.upload(server, steps.deck_file(1)))
    assert await refusal(server, server.member("Ada"), polls) is None
    await choose(server, "set_channels")
    assert await refusal(server, server.member("Ada")) is None


async def test_times_and_limits_last_through_a_restart_and_stay_in_their_server(server):
    await set_limits(server, zone="Berlin", duration="26h", limit="3", tenure="3d", reminder="90m")
    await server.restart()
    opened = await server.press(server.mod, await panel(server), "Change times and limits")
    assert form_values(opened)["zone"] == "Europe/Berlin"
    before = await steps.log(server)
    await server.mod.submit_modal(opened, form_values(opened))
    assert await steps.log(server) == before  # What the form shows reads back as the same.
    assert steps.stamp(steps.utc(2026, 1, 2, 2)) in text(await server.ask())
    assert "**Time zone:** UTC" in text(await panel(Server(server.env, server.database_url)))


@pytest.mark.parametrize(
    "bad",
    [
        {"zone": "Atlantis"},
        {"duration": "1s"},
        {"limit": "0"},
        {"limit": "²"},
        {"tenure": "soon"},
        {"reminder": "99999999w"},
    ],
)
async def test_one_bad_value_changes_nothing(server, bad):
    before = text(await panel(server))
    assert "Fix it" in buttons(await set_limits(server, **{"zone": "Tokyo", "limit": "5"} | bad))
    assert text(await panel(server)) == before


async def test_the_limit_of_open_questions(server):
    ada = server.member("Ada")
    await set_limits(server, limit="1")
    assert await refusal(server, ada) is None
    assert "limit of open questions" in await refusal(server, ada)
    await server.close()
    assert await refusal(server, ada) is None
    assert [await refusal(server, server.mod) for _ in range(2)] == [None, None]


async def test_time_in_the_server_before_answering(server):
    await set_limits(server, tenure="3d")
    poll, newcomer = await server.ask(duration="1w"), server.member("New")
    await wait(server, days=2)
    assert "3 days" in text(await server.press(newcomer, poll, "Answer"))
    await wait(server, days=1, minutes=1)
    assert "Saved" in text(await server.answer(newcomer, poll, 0, 50))


async def test_a_live_board_shows_only_polls_opened_afterwards_and_their_form_says_so(server):
    async def warns(poll):
        return "give your answer away" in str(
            (await server.press(server.mod, poll, "Answer")).modal
        )

    earlier = await server.ask("Earlier?")
    await server.crowd(earlier, *steps.WISE_MINORITY)
    await steps.go_live(server)
    assert not await warns(earlier)
    await server.close()
    assert await steps.board(server) == []

    later = await server.ask("Later?")
    assert await warns(later)
    await server.crowd(later, *steps.OTHER_WAY)
    await server.close()
    assert await steps.board(server) == ["m7", "m6", "m5"]
    # m3 did better than m4 only in the earlier poll, which is still held back.
    assert "**#5** when" in text(await server.run(server.member("m3"), "me"))


async def test_the_panel_names_missing_permissions(server):
    assert "✅" in text(await panel(server))
    polls = server.guild.create_text_channel("polls")
    await steps.deny_bot(server, polls, "attach_files", "read_message_history")
    await steps.deny_bot(server, server.channel, "mention_everyone", "pin_messages")
    await choose(server, "set_channels", polls)
    await choose(server, "set_role:ping_role_id", fans := server.guild.create_role("Fans"))
    shown = text(await press(server, server.mod, await panel(server), "Pin a board here"))
    assert f"In {polls.mention} Serum lacks Attach Files, Read Message History." in shown
    assert f"To ping {fans.mention}" in shown
    assert "Pin Messages" in shown
    assert "✅" not in shown


async def test_the_panel_says_when_a_chosen_role_is_gone(server):
    await choose(server, "set_role:asker_role_id", role := server.guild.create_role("Askers"))
    server.env.backend.delete_role(server.guild.id, role.id)
    await server.env.settle()
    assert "has been deleted" in text(await panel(server))


async def test_the_log_says_who_did_what_newest_first(server):
    ada = server.member("Ada")
    await set_limits(server, zone="New York", reminder="1h")
    await server.ask("Ada's?", by=ada)
    await server.close()
    await steps.void(server, "ada")
    await press(server, server.mod, await steps.schedule(server, 2), "Pause")
    await steps.bar(server, ada)
    await steps.new_season(server)
    await steps.export(server)
    deeds = [
        line.split(f"{server.mod.mention} ")[1]
        for line in (await steps.log(server)).splitlines()[1:]
    ]
    assert deeds[::-1] == [
        "set the time zone to America/New York",
        "set the reminder to 1 hour",
        "closed poll #1 · Ada's?",
        "voided poll #1 · Ada's?",
        "scheduled deck #1 · daily trivia",
        "paused deck #1 · daily trivia",
        f"barred {ada.mention} from the boards",
        "started season 2",
        "exported results and standings",
    ]


async def test_the_log_pages(server):
    for limit in range(11, 12 + LOG_PAGE):
        await set_limits(server, limit=str(limit))
    older = await press(server, server.mod, await panel(server), "Moderator log", "Older")
    assert text(older).endswith("open questions to 11")
    assert list(buttons(older)) == ["Back", "Newer"]


async def test_every_control_checks_the_moderator_at_the_press(server):
    mod, ada = server.mod, server.member("Ada")
    role = server.guild.create_role("Role")
    await steps.run_poll(server, "Closed?", by=ada)
    await server.ask("Open?", by=ada)
    settings, overview = await panel(server), (await server.run(mod, "deck")).response
    bars = await steps.bar(server, ada)
    running, draft = await steps.schedule(server, 5), await steps.upload(server, steps.deck_file(9))
    paused = await press(server, mod, await steps.schedule(server, 5), "Pause")
    quiz_card, _ = await steps.start_quiz(server, 2)
    open_poll, closed_poll = [await steps.manage(server, mod, w) for w in ("open", "closed")]
    warnings = [
        await press(server, mod, await steps.manage(server, mod, "open"), "Cancel poll"),
        await press(server, mod, await steps.manage(server, mod, "closed"), "Void poll"),
        await press(server, mod, await steps.schedule(server, 5), "Stop"),
        await press(server, mod, (await steps.start_quiz(server, 2))[0], "Close"),
        await press(server, mod, await panel(server), "Moderator log"),
    ]
    openers = [
        (settings, "Change times and limits"),
        (draft, "Post on a schedule"),
        (draft, "Start as a quiz"),
        (quiz_card, "Extend"),
        (open_poll, "Extend"),
        (open_poll, "Fix wording"),
    ]
    forms = [await server.press(mod, *each) for each in openers] + [await server.run(mod, "season")]
    managers = server.guild.roles["Managers"]
    before = await steps.log(server)
    server.env.backend.remove_member_role(server.guild.id, mod.id, managers.id)

    cards = [settings, bars, running, draft, paused, quiz_card, open_poll, closed_poll, *warnings]
    for_anyone = {"Yes", "No", "Answer", "How it works", "Result"}
    for_anyone.add("Add a question")  # From anyone else, it is a suggestion.
    replies = [
        await server.press(mod, card, label)
        for card in cards
        for label in buttons(card).keys() - for_anyone
    ]
    replies += [
        await mod.submit_modal(form, {k: v or "1h" for k, v in form_values(form).items()})
        for form in forms
    ]
    picks = [
        (settings, "set_askers", "0"),
        (settings, "set_channels", server.channel),
        *((settings, f"set_role:{name}_role_id", role) for name in ("asker", "moderator", "ping")),
        (bars, "bar:0", ada),
        (bars, "bar:1", mod),
        (overview, "shipped_deck", "capitals"),
    ]
    replies += [await steps.pick(server, mod, *each) for each in picks]
    assert [text(each) for each in replies if "can do that" not in text(each)] == []
    server.env.backend.add_member_role(server.guild.id, mod.id, managers.id)
    assert await steps.log(server) == before
