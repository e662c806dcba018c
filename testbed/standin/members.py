"""What a member can do."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from testbed.standin.basics import Json, user_payload
from testbed.standin.interaction import Interaction, Kind
from testbed.standin.messages import BUTTON, Message

if TYPE_CHECKING:
    from testbed.standin.channels import Channel
    from testbed.standin.forms import Form
    from testbed.standin.guilds import Guild, Role


@dataclass(eq=False, slots=True)
class Member:
    """Each action returns an `Interaction` that is encoded but not yet sent.

    poll = await ada.slash(channel, "ask", question="Tea?").reply()
    form = await ada.click(poll, "Answer").form()
    receipt = await ada.submit(form, choice="0", share0="60").reply()
    choices = await ada.autocomplete(channel, "close", "poll", "Te").choices()
    """

    guild: Guild = field(repr=False)
    id: int
    name: str
    roles: tuple[Role, ...] = ()
    locale: str = "en-US"

    def slash(self, channel: Channel, command: str, /, **options: Any) -> Interaction:
        """Use a command that the bot has synced. A subcommand is written "deck add"."""
        return Interaction(Kind.COMMAND, self, channel, self._command(command, options))

    def autocomplete(
        self, channel: Channel, command: str, option: str, typed: str = "", /, **options: Any
    ) -> Interaction:
        data = self._command(command, options | {option: typed}, focused=option)
        return Interaction(Kind.AUTOCOMPLETE, self, channel, data)

    def click(self, message: Message, label: str) -> Interaction:
        button = message.buttons.get(label)
        if button is None or button.get("disabled"):
            raise LookupError(f"No button {label!r} can be pressed on {message}.")
        data = {"component_type": BUTTON, "id": button["id"], "custom_id": button["custom_id"]}
        return Interaction(Kind.COMPONENT, self, message.channel, data, message)

    def submit(self, form: Form, /, **values: Any) -> Interaction:
        """Submit values by custom id; the other fields keep what they were prefilled with."""
        data = form.submission(values)
        return Interaction(Kind.SUBMIT, self, form.channel, data, form.opened_from)

    def payload(self) -> Json:
        return {
            "user": user_payload(self.id, self.name),
            "roles": [str(role.id) for role in self.roles],
            "nick": None,
            "avatar": None,
            "joined_at": "2024-01-01T00:00:00+00:00",
            "premium_since": None,
            "communication_disabled_until": None,
            "pending": False,
            "deaf": False,
            "mute": False,
            "flags": 0,
        }

    def _command(self, command: str, values: Json, focused: str | None = None) -> Json:
        name, *path = command.split()
        declared = self.guild.stand_in.commands[name]
        options = _options(declared, path, values, focused)
        return {"id": declared["id"], "name": name, "type": 1, "options": options}


def _options(command: Json, path: list[str], values: Json, focused: str | None) -> list[Json]:
    declared = {option["name"]: option for option in command.get("options", [])}
    if path:
        subcommand = declared[path[0]]
        options = _options(subcommand, path[1:], values, focused)
        return [{"name": path[0], "type": subcommand["type"], "options": options}]
    return [
        {"name": name, "type": declared[name]["type"], "value": value}
        | ({"focused": True} if name == focused else {})
        for name, value in values.items()
    ]
