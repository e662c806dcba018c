"""The moderators' panel, and the pages behind it."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.forms import Field, Form
from bot.chat.ui.layout import NEWER_OLDER, Button, Card, Menu, bold, pager, small, title
from bot.chat.ui.phrases import and_more, brief, channel, when
from bot.chat.ui.prompts import zone_field
from bot.domain.moderation_log import LoggedAction
from bot.domain.settings import Settings
from bot.services.servers.log_lines import describe
from bot.wording import Text, examples, facts, length_of_time, lines, sentences, tr, trc
from bot.wording.languages import shipped

_BACK = Button(trc("button", "Back"), Action.SETTINGS.id())
_BARRED_NAMED = 100
_ASKERS = {"1": tr("Members may ask"), "0": tr("Only moderators may ask")}


def panel(settings: Settings, problems: Sequence[Text]) -> Card:
    def role_menu(name: str, prompt: Text) -> Menu:
        role_id = getattr(settings, name)
        return Menu(Action.SET_ROLE.id(name), prompt, "roles", [role_id] if role_id else [], 0)

    open_to_members, pinned = settings.members_may_ask, bool(settings.board_channel_id)
    language = language_menu(settings)
    health = problems or [tr("✅ Serum has the permissions that it needs.")]
    return Card(
        [
            lines(title(tr("Settings")), *health),
            bold(tr("Who may ask")),
            Menu(Action.SET_ASKERS.id(), tr("Who may ask"), _ASKERS, [str(int(open_to_members))]),
            role_menu("asker_role_id", tr("Any member (or pick a role)"))
            if open_to_members
            else None,
            tr("**Moderator role**, besides members with Manage Server"),
            role_menu("moderator_role_id", tr("None (pick a role)")),
            tr("**Channels** where questions may be asked"),
            Menu(
                Action.SET_CHANNELS.id(),
                tr("Every channel (or pick some)"),
                "channels",
                settings.channel_ids,
                fewest=0,
                most=25,
            ),
            tr("**Role to ping** for each new question"),
            role_menu("ping_role_id", tr("Ping nobody (or pick a role)")),
            bold(language.prompt),
            language,
            _times_and_limits(settings),
            [Button(tr("Change times and limits"), Action.SET_LIMITS.id())],
            _leaderboard(settings),
            [
                Button(
                    tr("Turn live board off") if settings.live else tr("Turn live board on"),
                    Action.SET_LIVE.id(int(not settings.live)),
                ),
                Button(
                    tr("Stop the pinned board") if pinned else tr("Pin a board here"),
                    Action.PIN_BOARD.id(int(not pinned)),
                ),
            ],
            [
                Button(tr("Bar a member"), Action.BARS.id()),
                Button(tr("Moderator log"), Action.LOG.id(0)),
            ],
        ]
    )


def language_menu(settings: Settings) -> Menu:
    prompt = tr("Language of public posts")
    return Menu(Action.SET_LANGUAGE.id(), prompt, shipped(), [settings.language])


def limits_form(settings: Settings) -> Form:
    def optional(name: str, label: Text, example: Text, length: timedelta) -> Field:
        hint = sentences(example, tr("Leave empty for none."))
        return Field(name, label, hint, length_of_time(length) if length else "", required=False)

    duration, limit = length_of_time(settings.default_duration), str(settings.open_limit)
    fields = [
        zone_field(settings.zone_name),
        Field(
            "duration", tr("Polls stay open for"), tr("Unless the asker says otherwise."), duration
        ),
        Field("limit", tr("Open questions per member"), tr("Moderators are exempt."), limit),
        optional(
            "tenure",
            tr("Time in the server before answering"),
            tr("Like {length}.", length=examples.DAYS),
            settings.min_tenure,
        ),
        optional(
            "reminder",
            tr("Reminder before a close"),
            tr("Like {length}.", length=examples.HOURS),
            settings.reminder_lead,
        ),
    ]
    return Form(Action.SET_LIMITS.id(), tr("Times and limits"), "", fields)


def bars_card(barred: Sequence[int]) -> Card:
    names = ", ".join(f"<@{user_id}>" for user_id in barred[:_BARRED_NAMED])
    return Card(
        [
            lines(
                title(tr("Barred from the leaderboards")),
                tr(
                    "A barred member is on no leaderboard. They can still answer, and their "
                    "answers still count in results."
                ),
                tr("Barred now: {members}", members=names) if names else tr("Barred now: nobody"),
                and_more(len(barred), _BARRED_NAMED),
            ),
            Menu(Action.BAR.id(1), tr("Bar a member"), "members"),
            Menu(Action.BAR.id(0), tr("Let a member back"), "members"),
            [_BACK],
        ]
    )


def log_card(actions: Sequence[tuple[LoggedAction, str]], page: int, *, has_older: bool) -> Card:
    def line(action: LoggedAction, name: str) -> Text:
        who = f"<@{action.actor_id}>" if action.actor_id else tr("An erased member")
        whom = f"<@{action.target_id}>" if action.target_id else tr("an erased member")
        return facts(sentences(when(action.at, "f"), describe(action, who, whom)), brief(name, 60))

    buttons = pager(page, has_older, Action.LOG.id, NEWER_OLDER)
    rows = [line(*each) for each in actions] or [tr("Nothing yet.")]
    return Card([lines(title(tr("Moderator log")), *rows), [_BACK, *buttons]])


def _setting(name: Text, value: Text) -> Text:
    return tr("**{setting}:** {value}", setting=name, value=value)


def _times_and_limits(settings: Settings) -> Text:
    def length(delta: timedelta) -> Text:
        return length_of_time(delta) if delta else trc("a setting that is off", "none")

    return lines(
        _setting(tr("Time zone"), escape(settings.zone_name)),
        _setting(tr("Polls stay open for"), length(settings.default_duration)),
        _setting(tr("Open questions per member"), str(settings.open_limit)),
        _setting(tr("Time in the server before answering"), length(settings.min_tenure)),
        _setting(tr("Reminder before a close"), length(settings.reminder_lead)),
    )


def _leaderboard(settings: Settings) -> Text:
    pinned = settings.board_channel_id
    return lines(
        tr("**Pinned leaderboard:** in {channel}", channel=channel(pinned))
        if pinned
        else tr("**Pinned leaderboard:** none"),
        tr("**Live leaderboard:** on") if settings.live else tr("**Live leaderboard:** off"),
        small(
            tr(
                "A live board moves after every poll, which can give answers away. It applies to "
                "polls opened afterwards, and their form says so."
            )
        ),
    )
