"""The form in which a question is asked."""

from dataclasses import replace

from bot.chat.interactions.visit import Visit
from bot.chat.kinds import cards_of
from bot.chat.ui.actions import Action
from bot.chat.ui.forms import Field, Form
from bot.chat.ui.prompts import DURATION_FIELD, WORDING_FIELDS
from bot.chat.ui.submits import kept_value
from bot.domain import limits
from bot.domain.parsing.text import shorten
from bot.domain.questions import Kind
from bot.services.questions import asking
from bot.wording import examples, length_of_time, tr, trc

_TOPIC = Field("topic", tr("Topic"), tr("Each topic has its own leaderboard."), required=False)
_OPENS = Field(
    "opens",
    trc("when a poll starts", "Opens"),
    tr("To open it later: {date}.", date=examples.TOMORROW),
    example=trc("when a poll starts", "now"),
    required=False,
)


def ask_form(visit: Visit, kind: Kind, practice: int, role_id: int, topic: str) -> Form:
    """A form holds five fields. So an opening time pushes the topic out, into the custom id."""
    usual = length_of_time(asking.default_duration(kind, bool(practice), visit.actor.settings))
    duration = replace(DURATION_FIELD, example=usual, required=False)
    custom_id, last = Action.ASK.id(kind, practice, role_id), _TOPIC
    kept = visit.refill or {}
    if topic or kept_value(kept, "opens").strip():
        topic = shorten(topic or kept_value(kept, "topic"), limits.MAX_TOPIC_LENGTH)
        custom_id, last = Action.ASK.id(kind, practice, role_id, topic), _OPENS
    return Form(custom_id, cards_of(kind).new_title, "", [*WORDING_FIELDS, duration, last])
