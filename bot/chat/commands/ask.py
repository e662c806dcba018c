"""/ask and /forecast."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.charts import photo
from bot.chat.actions import Action
from bot.chat.background import in_background
from bot.chat.cards.phrases import deadline, heading, zone_note
from bot.chat.commands.inputs import download, suggest_topics
from bot.chat.delivery.parcels import opening_card
from bot.chat.forms import Field, Form, Typed
from bot.chat.layout import lines
from bot.chat.permissions import require_posting
from bot.chat.routing import command, on_press, on_submit
from bot.chat.visit import Visit
from bot.domain import limits
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.parsing.durations import describe_duration
from bot.domain.questions import Kind
from bot.services import asking, delivering
from bot.services.asking import Request

_SHARED_OPTIONS = {
    "options": "2 to 10 options, like Tea | Coffee | Water. Leave out for Yes / No",
    "duration": "How long it stays open, like 10m or 3 days, or a date like friday 6pm",
    "image": "A picture to show with the question",
    "role": "Only members with this role may answer",
    "topic": "A topic, which gets its own leaderboard",
    "opens": "Open it later, like tomorrow 9am or 2h",
}


@app_commands.command(description="Ask a question, and find the answer even if most are wrong")
@app_commands.describe(
    question="What do you want to know? Leave out to get a form",
    practice="Try it alone: simulated members join in, and no ratings change",
    opinion="There is no right answer: no verdict and no points",
    **_SHARED_OPTIONS,
)
@app_commands.autocomplete(topic=suggest_topics)
@command
async def ask(
    visit: Visit,
    question: str = "",
    options: str = "",
    duration: str = "",
    practice: bool = False,
    opinion: bool = False,
    image: discord.Attachment | None = None,
    role: discord.Role | None = None,
    topic: str = "",
    opens: str = "",
) -> None:
    kind = Kind.OPINION if opinion else Kind.POLL
    typed = [question, options, duration, topic, opens]
    await _from_command(visit, kind, practice, role, typed, image)


@app_commands.command(description="Open a forecast on something that time will settle")
@app_commands.describe(question="What might happen? Leave out to get a form", **_SHARED_OPTIONS)
@app_commands.autocomplete(topic=suggest_topics)
@command
async def forecast(
    visit: Visit,
    question: str = "",
    options: str = "",
    duration: str = "",
    image: discord.Attachment | None = None,
    role: discord.Role | None = None,
    topic: str = "",
    opens: str = "",
) -> None:
    typed = [question, options, duration, topic, opens]
    await _from_command(visit, Kind.FORECAST, False, role, typed, image)


async def _from_command(
    visit: Visit,
    kind: Kind,
    practice: bool,
    role: discord.Role | None,
    texts: list[str],
    image: discord.Attachment | None,
) -> None:
    """The command is a form filled in ahead of time, and a refusal reopens it as one."""
    choices = (kind, int(practice), role.id if role else 0)
    typed = Typed(Action.ASK.id(*choices), texts)
    if not texts[0].strip():
        if image:
            raise NotAllowed("A form cannot carry an image. Type the question in the command too.")
        visit.refill = typed
        await open_form(visit, *choices)
        return
    visit.typed = typed
    request = _request(typed, *choices)
    if image is None:
        await _post(visit, request)
        return
    visit.actor.require_asker()
    data = await download(image, limits.MAX_IMAGE_BYTES)
    picture = await in_background(lambda: photo.shrink(data))
    try:
        await _post(visit, replace(request, image=picture))
    except Refusal as refusal:
        refusal.args = (f"{refusal} To keep the image, run the command again with it.",)
        raise


@on_press(Action.ASK)
async def open_form(visit: Visit, kind: Kind, practice: int, role_id: int) -> None:
    visit.actor.require_asker()
    usual = asking.default_duration(kind, bool(practice), visit.actor.settings)
    fields = [
        Field("question", "Question", paragraph=True, limit=limits.MAX_QUESTION_LENGTH),
        Field(
            "options",
            "Options",
            "One a line, 2 to 10. Leave empty for Yes / No.",
            required=False,
            paragraph=True,
            limit=1_500,
        ),
        Field(
            "duration",
            "Open for",
            "A length like 2h, or a date like friday 6pm.",
            example=describe_duration(usual),
            required=False,
        ),
        Field("topic", "Topic", "Each topic has its own leaderboard.", required=False),
        Field("opens", "Opens", "To open it later: tomorrow 9am.", example="now", required=False),
    ]
    title = "New forecast" if kind is Kind.FORECAST else "New poll"
    await visit.open(Form(Action.ASK.id(kind, practice, role_id), title, "", fields))


@on_submit(Action.ASK)
async def submit_form(visit: Visit, typed: Typed, kind: Kind, practice: int, role_id: int) -> None:
    await _post(visit, _request(typed, kind, practice, role_id))


def _request(typed: Typed, kind: Kind, practice: int, role_id: int) -> Request:
    text, options, duration, topic, opens = typed.texts
    return Request(
        kind=kind,
        text=text,
        options=options,
        duration=duration,
        topic=topic,
        opens=opens,
        practice=bool(practice),
        role_id=role_id or None,
    )


async def _post(visit: Visit, request: Request) -> None:
    require_posting(visit)
    asked = await asking.ask(visit.ctx, visit.actor, request)
    visit.typed = None  # It is stored: offering the form again would ask it twice.
    question, zone = asked.question, zone_note(asked.assumed_zone)
    closes = f"Closes {deadline(question.closes_at)}."
    if asked.post is None:
        opens = f"Scheduled: it opens here {deadline(question.opens_at)}."
        await visit.say(lines(heading(question), opens, closes, zone))
        return
    message_id = None
    try:
        card = await opening_card(visit.ctx, question, visit.actor.settings)
        message_id = await visit.publish(card, asked.post.mark)
    finally:
        await delivering.hand_back(visit.ctx, asked.post, message_id)
    if zone:
        await visit.say(lines(closes, zone))
