"""Takes commands, presses and submits to their handlers, through one error path."""

import functools
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot.chat.interactions.base_client import Interaction
from bot.chat.interactions.in_flight import TooLate
from bot.chat.interactions.localising import localisable
from bot.chat.interactions.rejections import describe
from bot.chat.interactions.sealing import is_stale, note_parameters
from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escaped, plain
from bot.chat.ui.submits import Typed, kept_in, read_id
from bot.domain.errors import NotAllowed, Refusal
from bot.wording import Text, sentences, tr, word

log = logging.getLogger(__name__)

P = ParamSpec("P")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Command = app_commands.Command[Any, ..., None]
CommandHandler = Callable[Concatenate[Visit, P], Awaitable[None]]
MessageHandler = Callable[[Visit, discord.Message], Awaitable[None]]
Suggestions = list[app_commands.Choice[str]]

# Discord no longer knows the interaction, or something else answered it first.
_EXPIRED = {10015, 10062, 40060, 50027}
_UNREACHABLE = (discord.DiscordServerError, aiohttp.ClientError, TimeoutError, ConnectionError)
_FAULT = tr("Something went wrong on Serum's side. The host can see what in the log.")


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    handler: Callable[..., Awaitable[None]]
    kinds: Sequence[Callable[[str], Any]]  # The handler's annotations; the last one repeats.


_PRESSES: dict[str, Route] = {}
_SUBMITS: dict[str, Route] = {}


def _register(routes: dict[str, Route], action: Action) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        parameters = inspect.signature(handler).parameters
        note_parameters(action, parameters)
        kinds = [each.annotation for each in parameters.values()]
        routes[action] = Route(handler, [kind for kind in kinds if kind not in (Visit, Typed)])
        return handler

    return register


def on_press(action: Action) -> Callable[[Handler], Handler]:
    """Handle a button or a menu: the custom id's arguments, then whatever was picked."""
    return _register(_PRESSES, action)


def on_submit(action: Action) -> Callable[[Handler], Handler]:
    """Handle a form: its contents, then the custom id's arguments.

    A press with the same custom id must open the form: that is how a refusal reopens it.
    """
    return _register(_SUBMITS, action)


def command(description: Text, /, **options: Text) -> Callable[[CommandHandler[P]], Command]:
    """Make a slash command of a function that takes a Visit. `options` describes each option."""

    def make(handler: CommandHandler[P]) -> Command:
        @functools.wraps(handler)
        async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            await _attend(Visit(interaction), lambda visit: handler(visit, *args, **kwargs))

        app_commands.describe(**{name: localisable(text) for name, text in options.items()})(
            callback
        )
        name = handler.__name__.removesuffix("_")
        return app_commands.Command(
            name=name, description=localisable(description), callback=callback
        )

    return make


def message_command(name: Text) -> Callable[[MessageHandler], app_commands.ContextMenu]:
    """Put a function that takes a Visit and a message in every message's Apps menu."""

    def make(handler: MessageHandler) -> app_commands.ContextMenu:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            await _attend(Visit(interaction), lambda visit: handler(visit, message))

        return app_commands.ContextMenu(name=localisable(name), callback=callback)

    return make


def suggester(
    suggest: Callable[[Visit, str], Awaitable[Mapping[str, Text]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    """Make an autocomplete callback of a function that returns values and their labels."""

    async def callback(interaction: Interaction, typed: str) -> Suggestions:
        visit = Visit(interaction)
        try:
            await visit.identify()
            found = list((await suggest(visit, typed)).items())[:25]
        except Refusal:
            return []
        return [
            app_commands.Choice(name=plain(word(label, visit.language), 100), value=value)
            for value, label in found
        ]

    return callback


async def dispatch(interaction: Interaction) -> None:
    """Route a press or a submit. Slash commands arrive through discord.py's command tree."""
    if interaction.type is discord.InteractionType.modal_submit:
        visit = Visit(interaction)
        visit.typed = Typed.from_submit(interaction.data)
        await _attend(visit, _follow)
    elif interaction.type is discord.InteractionType.component:
        await _attend(Visit(interaction), _follow)


async def _follow(visit: Visit) -> None:
    data: Any = visit.interaction.data
    custom_id, picked = data["custom_id"], tuple(data.get("values", ()))
    action, picks, arguments = read_id(custom_id)
    route = (_SUBMITS if visit.typed else _PRESSES).get(action)
    if route is None or await is_stale(visit.ctx, visit.actor.guild_id, custom_id, picked):
        raise NotAllowed(tr("That button no longer works. Run the command again."))
    if picks is not None:
        visit.refill = kept_in(visit.interaction.message, picks)
    contents = (visit.typed,) if visit.typed else ()
    await route.handler(visit, *contents, *_arguments(route, arguments, picked))


@functools.lru_cache(maxsize=1_024)
def _arguments(route: Route, arguments: str, picked: tuple[str, ...]) -> tuple[Any, ...]:
    last = len(route.kinds) - 1
    texts = [*(arguments.split(":", last) if arguments else ()), *picked]
    return tuple(route.kinds[min(place, last)](text) for place, text in enumerate(texts))


async def _attend(visit: Visit, handle: Callable[[Visit], Awaitable[None]]) -> None:
    """A member's mistake gets a private hint. A fault gets an apology, and is raised again."""
    client = visit.client
    visit.defer_if_slow()
    with client.in_flight:
        try:
            try:
                await visit.identify()
                await handle(visit)
                if visit.afterword:
                    await visit.say(visit.afterword)
            except Refusal as refusal:
                await _refuse(visit, refusal)
        except (TooLate, *_UNREACHABLE) as error:
            client.note_lost_reply(error)
        except Exception as error:
            if isinstance(error, discord.HTTPException):
                if error.code in _EXPIRED:
                    client.note_lost_reply(error)
                    return
                log.warning("A reply was refused: %s", describe(error))
            with suppress(discord.DiscordException, TooLate, *_UNREACHABLE):
                await _refuse(visit, Refusal(_FAULT))
            raise


async def _refuse(visit: Visit, refusal: Refusal) -> None:
    reason = sentences("⚠️", escaped(refusal.message))
    if visit.typed and not isinstance(refusal, NotAllowed):
        await visit.show(visit.typed.refusal(reason))
    else:
        await visit.say(reason)
