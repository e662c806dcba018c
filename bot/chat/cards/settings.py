"""The moderators' panel, and the pages behind it."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.actions import Action
from bot.chat.cards.phrases import when
from bot.chat.escape import escape
from bot.chat.forms import Field, Form
from bot.chat.layout import GREY, NEWER_OLDER, Button, Card, Menu, lines, pager, small
from bot.domain.limits import PLACEMENT_STEP
from bot.domain.parsing.durations import describe_duration
from bot.domain.settings import LoggedAction, Settings

_BACK = Button("Back", Action.SETTINGS.id())
_ASKERS = {"1": "Members may ask", "0": "Only moderators may ask"}


def panel(settings: Settings, problems: Sequence[str]) -> Card:
    def role_menu(name: str, prompt: str) -> Menu:
        role_id = getattr(settings, name)
        return Menu(Action.SET_ROLE.id(name), prompt, "roles", [role_id] if role_id else [], 0)

    open_to_members = settings.members_may_ask
    return Card(
        [
            lines("### Settings", *(problems or ["✅ Serum has the permissions that it needs."])),
            "**Who may ask**",
            Menu(Action.SET_ASKERS.id(), "Who may ask", _ASKERS, [str(int(open_to_members))]),
            role_menu("asker_role_id", "Any member (or pick a role)") if open_to_members else None,
            "**Moderator role**, besides members with Manage Server",
            role_menu("moderator_role_id", "None (pick a role)"),
            "**Channels** where questions may be asked",
            Menu(
                Action.SET_CHANNELS.id(),
                "Every channel (or pick some)",
                "channels",
                settings.channel_ids,
                0,
                25,
            ),
            "**Role to ping** for each new question",
            role_menu("ping_role_id", "Ping nobody (or pick a role)"),
            _times_and_limits(settings),
            [Button("Change times and limits", Action.SET_LIMITS.id())],
            _leaderboard(settings),
            [
                Button(
                    "Turn live board off" if settings.live else "Turn live board on",
                    Action.SET_LIVE.id(int(not settings.live)),
                ),
                Button(
                    "Stop the pinned board" if settings.board_channel_id else "Pin a board here",
                    Action.PIN_BOARD.id(int(not settings.board_channel_id)),
                ),
            ],
            [Button("Bar a member", Action.BARS.id()), Button("Moderator log", Action.LOG.id(0))],
        ]
    )


def limits_form(settings: Settings) -> Form:
    def optional(name: str, label: str, hint: str, length: timedelta) -> Field:
        value = describe_duration(length) if length else ""
        return Field(name, label, f"{hint} Leave empty for none.", value, required=False)

    duration, limit = describe_duration(settings.default_duration), str(settings.open_limit)
    fields = [
        Field("zone", "Time zone", "A city, like Berlin or New York.", settings.zone_name),
        Field("duration", "Polls stay open for", "Unless the asker says otherwise.", duration),
        Field("limit", "Open questions per member", "Moderators are exempt.", limit),
        optional("tenure", "Time in the server before answering", "Like 3d.", settings.min_tenure),
        optional("reminder", "Reminder before a close", "Like 1h.", settings.reminder_lead),
    ]
    return Form(Action.SET_LIMITS.id(), "Times and limits", "", fields)


def stopped_board() -> Card:
    return Card(
        ["This leaderboard is no longer updated. `/leaderboard` has the current one."], GREY
    )


def bars_card(barred: Sequence[int]) -> Card:
    names = ", ".join(f"<@{user_id}>" for user_id in barred) or "nobody"
    return Card(
        [
            lines(
                "### Barred from the leaderboards",
                "A barred member is on no leaderboard. They can still answer, and their answers "
                "still count in results.",
                f"Barred now: {names}",
            ),
            Menu(Action.BAR.id(1), "Bar a member", "members"),
            Menu(Action.BAR.id(0), "Let a member back", "members") if barred else None,
            [_BACK],
        ]
    )


def log_card(actions: Sequence[LoggedAction], page: int, *, has_older: bool) -> Card:
    def line(action: LoggedAction) -> str:
        who = f"<@{action.actor_id}>" if action.actor_id else "An erased member"
        whom = f"<@{action.target_id}>" if action.target_id else "an erased member"
        return f"{when(action.at, 'f')} {who} {action.deed.format(member=whom)}"

    buttons = pager(page, has_older, Action.LOG.id, NEWER_OLDER)
    rows = [line(action) for action in actions] or ["Nothing yet."]
    return Card([lines("### Moderator log", *rows), [_BACK, *buttons]])


def _times_and_limits(settings: Settings) -> str:
    def length(delta: timedelta) -> str:
        return describe_duration(delta) if delta else "none"

    return lines(
        f"**Time zone:** {escape(settings.zone_name)}",
        f"**Polls stay open for:** {length(settings.default_duration)}",
        f"**Open questions per member:** {settings.open_limit}",
        f"**Time in the server before answering:** {length(settings.min_tenure)}",
        f"**Reminder before a close:** {length(settings.reminder_lead)}",
    )


def _leaderboard(settings: Settings) -> str:
    pinned = f"in <#{settings.board_channel_id}>" if settings.board_channel_id else "none"
    return lines(
        f"**Pinned leaderboard:** {pinned}",
        f"**Live leaderboard:** {'on' if settings.live else 'off'}",
        small(
            f"Public ratings move every {PLACEMENT_STEP} polls. On a live board they move after "
            "each one, which can give answers away. It applies to polls opened afterwards, and "
            "their form says so."
        ),
    )
