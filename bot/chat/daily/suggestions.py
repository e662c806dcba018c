"""The form for one more question, and the moderators' review of those that members sent."""

from bot.chat.decks.commands import show, show_overview
from bot.chat.decks.entry_text import entry_text
from bot.chat.interactions.routing import on_press, on_submit
from bot.chat.interactions.visit import Visit
from bot.chat.questions.mentions import as_seen, options_as_seen
from bot.chat.ui.actions import Action
from bot.chat.ui.forms import Field, Form
from bot.chat.ui.layout import PRIMARY, Button, Card, small, title
from bot.chat.ui.phrases import channel
from bot.chat.ui.prompts import OPTIONS_FIELD, QUESTION_FIELD
from bot.chat.ui.submits import Typed
from bot.domain import limits
from bot.services.decks import suggestions
from bot.wording import Text, lines, tr, trn

_FIELDS = (
    QUESTION_FIELD,
    OPTIONS_FIELD,
    Field(
        "answer",
        tr("True answer"),
        tr("If you give it, the question earns you no points."),
        required=False,
    ),
    Field(
        "explanation",
        tr("Explanation"),
        required=False,
        paragraph=True,
        limit=limits.MAX_EXPLANATION_LENGTH,
    ),
)
_ASKED_NEXT = tr("Added. Single questions are asked before the rest of the deck.")


@on_press(Action.SUGGEST)
async def open_form(visit: Visit, deck_id: int) -> None:
    deck = await suggestions.target(visit.ctx, visit.actor, deck_id)
    form = Form(Action.SUGGEST.id(deck.id), tr("Add a question"), "", _FIELDS)
    if not visit.actor.is_moderator:
        intro = tr("Only moderators see that it is from you.")
        form = Form(form.custom_id, tr("Suggest a question"), intro, _FIELDS)
    await visit.open(form)


@on_submit(Action.SUGGEST)
async def submit(visit: Visit, typed: Typed, deck_id: int) -> None:
    values = {
        name: await (options_as_seen if name == "options" else as_seen)(visit, text)
        for name, text in typed.values.items()
    }
    if deck := await suggestions.submit(visit.ctx, visit.actor, deck_id, values):
        await show(visit, deck, _ASKED_NEXT)
    else:
        await visit.say(tr("Thank you. `/me` will show whether a moderator accepts it."))


@on_press(Action.ACCEPT)
async def accept(visit: Visit, suggestion_id: int) -> None:
    await suggestions.accept(visit.ctx, visit.actor, suggestion_id)
    await review(visit, _ASKED_NEXT)


@on_press(Action.DECLINE)
async def decline(visit: Visit, suggestion_id: int) -> None:
    await suggestions.decline(visit.ctx, visit.actor, suggestion_id)
    await review(visit)


@on_press(Action.SUGGESTIONS)
async def review(visit: Visit, note: Text | None = None) -> None:
    found = await suggestions.review(visit.ctx, visit.actor)
    if found is None:
        await show_overview(visit, note)
        return
    deck = found.deck
    heading = trn("{count} suggested question", "{count} suggested questions", found.waiting)
    origin = tr(
        "From {member}, for {channel}",
        member=f"<@{deck.author_id}>",
        channel=channel(deck.channel_id),
    )
    buttons = [
        Button(tr("Accept"), Action.ACCEPT.id(deck.id), PRIMARY),
        Button(tr("Decline"), Action.DECLINE.id(deck.id)),
    ]
    shown = lines(entry_text(1, found.entry), small(origin))
    await visit.show(Card([note, title(heading), shown, buttons]), replace=True)
