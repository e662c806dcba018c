"""/ask, /forecast, and the message command that makes a poll of a claim."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.charts import photo
from bot.chat.boards.commands import suggest_topics
from bot.chat.interactions.permissions import require_posting
from bot.chat.interactions.routing import command, message_command, on_press, on_submit
from bot.chat.interactions.uploads import download
from bot.chat.interactions.visit import Visit
from bot.chat.questions.ask_form import ask_form
from bot.chat.questions.card import question_card
from bot.chat.questions.mentions import as_seen, options_as_seen
from bot.chat.questions.moments import suggest_deadlines, suggest_openings
from bot.chat.ui.actions import Action
from bot.chat.ui.phrases import deadline, heading, zone_note
from bot.chat.ui.submits import Typed
from bot.domain import limits
from bot.domain.errors import NotAllowed, Refusal
from bot.domain.questions import Kind
from bot.services import delivering
from bot.services.questions import asking, viewing
from bot.services.questions.asking import Request
from bot.wording import examples, lines, sentences, tr

_SHARED_OPTIONS = {
    "options": tr("2 to 10 options, like Tea | Coffee | Water. Leave out for Yes / No"),
    "duration": tr(
        "How long it stays open, like {short} or {long}, or a date like {date}",
        short=examples.MINUTES,
        long=examples.DAYS,
        date=examples.FRIDAY,
    ),
    "details": tr("Context, or what decides the outcome. For several lines, use the form"),
    "image": tr("A picture to show with the question"),
    "role": tr("Only members with this role may answer"),
    "topic": tr("A topic, which gets its own leaderboard"),
    "opens": tr(
        "Open it later, like {date} or {length}", date=examples.TOMORROW, length=examples.HOURS
    ),
}
_SUGGESTIONS = {"topic": suggest_topics, "duration": suggest_deadlines, "opens": suggest_openings}


@app_commands.autocomplete(**_SUGGESTIONS)
@command(
    tr("Ask a question, and find the answer even if most are wrong"),
    question=tr("What do you want to know? Leave out to get a form"),
    practice=tr("Try it alone: simulated members join in, and no ratings change"),
    opinion=tr("There is no right answer: no verdict and no points"),
    **_SHARED_OPTIONS,
)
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
    details: str = "",
) -> None:
    await _from_command(visit, Kind.OPINION if opinion else Kind.POLL, practice, role, image)


@app_commands.autocomplete(**_SUGGESTIONS)
@command(
    tr("Open a forecast on something that time will settle"),
    question=tr("What might happen? Leave out to get a form"),
    **_SHARED_OPTIONS,
)
async def forecast(
    visit: Visit,
    question: str = "",
    options: str = "",
    duration: str = "",
    image: discord.Attachment | None = None,
    role: discord.Role | None = None,
    topic: str = "",
    opens: str = "",
    details: str = "",
) -> None:
    await _from_command(visit, Kind.FORECAST, False, role, image)


async def _from_command(
    visit: Visit,
    kind: Kind,
    practice: bool,
    role: discord.Role | None,
    image: discord.Attachment | None,
) -> None:
    """The command's texts are a form filled in ahead of time, and a refusal reopens it as one."""
    texts = {name: text for name, text in visit.interaction.namespace if isinstance(text, str)}
    choices = (kind, int(practice), role.id if role else 0)
    typed = Typed(Action.ASK.id(*choices), texts)
    if not typed["question"].strip():
        if image:
            raise NotAllowed(
                tr("A form cannot carry an image. Type the question in the command too.")
            )
        visit.refill = typed.kept()
        await open_form(visit, *choices)
        return
    visit.typed = typed
    request = await _request(visit, typed, *choices)
    if image is None:
        await post(visit, request)
        return
    visit.actor.require_asker()
    data = await download(image, limits.MAX_IMAGE_BYTES)
    picture = await photo.shrink(data)
    try:
        await post(visit, replace(request, image=picture))
    except Refusal as refusal:
        advice = tr("To keep the image, run the command again with it.")
        refusal.message = sentences(refusal.message, advice)
        raise


@on_press(Action.ASK)
async def open_form(visit: Visit, kind: Kind, practice: int, role_id: int, topic: str = "") -> None:
    visit.actor.require_asker()
    await visit.open(ask_form(visit, kind, practice, role_id, topic))


@on_submit(Action.ASK)
async def submit_form(
    visit: Visit, typed: Typed, kind: Kind, practice: int, role_id: int, topic: str = ""
) -> None:
    await post(visit, await _request(visit, typed, kind, practice, role_id, topic))


@message_command(tr("Make this a poll"))
async def poll_from_message(visit: Visit, message: discord.Message) -> None:
    if not message.content.strip():
        raise NotAllowed(tr("That message has no text to make a question of. Use /ask."))
    claim = {"question": message.clean_content, "details": message.jump_url}
    visit.refill = Typed(Action.ASK, claim).kept()
    await open_form(visit, Kind.POLL, 0, 0)


async def _request(
    visit: Visit, typed: Typed, kind: Kind, practice: int, role_id: int, topic: str = ""
) -> Request:
    return Request(
        kind=kind,
        text=await as_seen(visit, typed["question"]),
        options=await options_as_seen(visit, typed["options"]),
        details=await as_seen(visit, typed["details"]),
        duration=typed["duration"],
        topic=typed["topic"] or topic,
        opens=typed["opens"],
        practice=bool(practice),
        role_id=role_id or None,
    )


async def post(visit: Visit, request: Request) -> None:
    require_posting(visit)
    asked = await asking.ask(visit.ctx, visit.actor, request)
    visit.typed = None  # It is stored: offering the form again would ask it twice.
    question, zone = asked.question, zone_note(asked.assumed_zone)
    closes = tr("Closes {when}.", when=deadline(question.closes_at))
    if asked.post is None:
        opens = tr("Scheduled: it opens here {when}.", when=deadline(question.opens_at))
        await visit.say(lines(heading(question), opens, closes, zone))
        return
    message_id = None
    try:
        card = question_card(await viewing.report(visit.ctx, question), request.image)
        message_id = await visit.publish(card, asked.post.tracer)
    finally:
        await delivering.hand_back(visit.ctx, asked.post, message_id)
    if zone:
        await visit.say(lines(closes, zone))
