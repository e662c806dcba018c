"""What Serum asks in the same way whatever the subject."""

from datetime import datetime

from bot.chat.ui.forms import Field, Form
from bot.chat.ui.layout import DANGER, Button, Card, bold
from bot.chat.ui.phrases import brief, deadline
from bot.domain.limits import MAX_DETAILS_LENGTH, MAX_QUESTION_LENGTH
from bot.wording import Text, examples, lines, tr, trc

LENGTH_OR_DATE = tr(
    "A length like {length}, or a date like {date}.", length=examples.HOURS, date=examples.FRIDAY
)
SCHEDULES = tr("Like {one}, or {other}.", one=examples.DAILY, other=examples.SOME_DAYS)
DURATION_FIELD = Field("duration", trc("how long a poll lasts", "Open for"), LENGTH_OR_DATE)
QUESTION_FIELD = Field("question", tr("Question"), paragraph=True, limit=MAX_QUESTION_LENGTH)
OPTIONS_FIELD = Field(
    "options",
    tr("Options"),
    tr("One a line, 2 to 10. Leave empty for Yes / No."),
    required=False,
    paragraph=True,
    limit=1_500,
)
_DETAILS_FIELD = Field(
    "details",
    trc("of a question", "Details"),
    tr("Context, or what decides the outcome."),
    required=False,
    paragraph=True,
    limit=MAX_DETAILS_LENGTH,
)
WORDING_FIELDS = (QUESTION_FIELD, OPTIONS_FIELD, _DETAILS_FIELD)


def confirmation(warning: Text, verb: Text, custom_id: str) -> Card:
    return Card([warning, [Button(verb, custom_id, DANGER)]])


def zone_field(value: str) -> Field:
    hint = trc(
        "it must be typed in English: say so, and keep the names",
        "A city, like Berlin or New York.",
    )
    return Field("zone", tr("Time zone"), hint, value)


def extend_form(custom_id: str, subject: str, closes_at: datetime) -> Form:
    intro = lines(bold(brief(subject, 150)), tr("It now closes {when}.", when=deadline(closes_at)))
    field = Field("more", tr("Extend by, or until"), LENGTH_OR_DATE)
    return Form(custom_id, tr("Extend the deadline"), intro, [field])
