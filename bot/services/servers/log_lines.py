"""The moderation log as sentences, for /settings and for a member's download."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from bot.domain.moderation_log import Deed, LoggedAction
from bot.domain.questions import Kind
from bot.wording import Phrase, Text, length_of_time, tr, trn
from bot.wording.languages import shipped


def describe(action: LoggedAction, who: Text, whom: Text) -> Phrase:
    """`who` is what to call the moderator, and `whom` the member that it was done to."""
    details = action.details
    if action.deed is Deed.CHANGED_SETTING:
        return _set(who, details) if details["value"] else _turned_off(who, details["setting"])
    named: dict[str, Text] = {"who": who, "id": str(details.get("id"))}
    by_kind = Kind(details.get("kind", Kind.POLL)).choose
    return {
        Deed.CLOSED: by_kind(
            poll=tr("{who} closed poll #{id}", **named),
            forecast=tr("{who} closed forecast #{id}", **named),
        ),
        Deed.CANCELLED: by_kind(
            poll=tr("{who} cancelled poll #{id}", **named),
            forecast=tr("{who} cancelled forecast #{id}", **named),
        ),
        Deed.EXTENDED: by_kind(
            poll=tr("{who} extended poll #{id}", **named),
            forecast=tr("{who} extended forecast #{id}", **named),
        ),
        Deed.REWORDED: by_kind(
            poll=tr("{who} reworded poll #{id}", **named),
            forecast=tr("{who} reworded forecast #{id}", **named),
        ),
        Deed.VOIDED: by_kind(
            poll=tr("{who} voided poll #{id}", **named),
            forecast=tr("{who} voided forecast #{id}", **named),
        ),
        Deed.RECORDED_TRUTH: tr("{who} recorded the true answer of poll #{id}", **named),
        Deed.REMOVED_TRUTH: tr("{who} removed the true answer of poll #{id}", **named),
        Deed.RESOLVED: tr("{who} resolved forecast #{id}", **named),
        Deed.UNDID_OUTCOME: tr("{who} undid the outcome of forecast #{id}", **named),
        Deed.REOPENED: tr("{who} reopened forecast #{id}", **named),
        Deed.SCHEDULED_DECK: tr("{who} scheduled deck #{id}", **named),
        Deed.POSTED_DECK: tr("{who} posted all of deck #{id}", **named),
        Deed.ADDED_TO_DECK: tr("{who} added to deck #{id}", **named),
        Deed.TOOK_FROM_DECK: tr("{who} removed questions from deck #{id}", **named),
        Deed.PAUSED_DECK: tr("{who} paused deck #{id}", **named),
        Deed.RESUMED_DECK: tr("{who} resumed deck #{id}", **named),
        Deed.STOPPED_DECK: tr("{who} stopped deck #{id}", **named),
        Deed.STARTED_QUIZ: tr("{who} started a quiz from deck #{id}", **named),
        Deed.EXTENDED_QUIZ: tr("{who} extended the quiz from deck #{id}", **named),
        Deed.CLOSED_QUIZ: tr("{who} closed the quiz from deck #{id}", **named),
        Deed.STARTED_SEASON: tr("{who} started season {id}", **named),
        Deed.BARRED: tr("{who} barred {whom} from the boards", who=who, whom=whom),
        Deed.UNBARRED: tr("{who} let {whom} back on the boards", who=who, whom=whom),
        Deed.PINNED_BOARD: tr("{who} pinned a board", who=who),
        Deed.STOPPED_BOARD: tr("{who} stopped the pinned board", who=who),
        Deed.EXPORTED: tr("{who} exported results and standings", who=who),
    }[action.deed]


def _set(who: Text, details: Mapping[str, Any]) -> Phrase:
    value = details["value"]
    role = f"<@&{value}>"
    match details["setting"]:
        case "members_may_ask":
            return tr("{who} turned asking by members on", who=who)
        case "live":
            return tr("{who} turned the live leaderboard on", who=who)
        case "asker_role_id":
            return tr("{who} set the role that may ask to {role}", who=who, role=role)
        case "moderator_role_id":
            return tr("{who} set the moderator role to {role}", who=who, role=role)
        case "ping_role_id":
            return tr("{who} set the role to ping to {role}", who=who, role=role)
        case "channel_ids":
            return _limited(who, value, details["more"])
        case "zone_name":
            return tr("{who} set the time zone to {zone}", who=who, zone=value.replace("_", " "))
        case "language":
            name = shipped().get(value, value)
            return tr("{who} set the language to {language}", who=who, language=name)
        case "open_limit":
            return tr("{who} set the limit of open questions to {limit}", who=who, limit=str(value))
        case "default_duration":
            return tr("{who} set the default duration to {length}", who=who, length=_length(value))
        case "min_tenure":
            return tr(
                "{who} set the time in the server before answering to {length}",
                who=who,
                length=_length(value),
            )
        case "reminder_lead":
            return tr("{who} set the reminder to {length}", who=who, length=_length(value))
    raise KeyError(details["setting"])


def _turned_off(who: Text, setting: str) -> Phrase:
    return {
        "members_may_ask": tr("{who} turned asking by members off", who=who),
        "live": tr("{who} turned the live leaderboard off", who=who),
        "asker_role_id": tr("{who} turned the role that may ask off", who=who),
        "moderator_role_id": tr("{who} turned the moderator role off", who=who),
        "ping_role_id": tr("{who} turned the role to ping off", who=who),
        "channel_ids": tr("{who} turned the limit on channels off", who=who),
        "min_tenure": tr("{who} turned the time in the server before answering off", who=who),
        "reminder_lead": tr("{who} turned the reminder off", who=who),
    }[setting]


def _limited(who: Text, channel_ids: list[int], more: int) -> Phrase:
    channels = " ".join(f"<#{channel_id}>" for channel_id in channel_ids)
    if not more:
        return tr("{who} limited asking to {channels}", who=who, channels=channels)
    return trn(
        "{who} limited asking to {channels} and {count} more",
        "{who} limited asking to {channels} and {count} more",
        more,
        who=who,
        channels=channels,
    )


def _length(seconds: int) -> Phrase:
    return length_of_time(timedelta(seconds=seconds))
