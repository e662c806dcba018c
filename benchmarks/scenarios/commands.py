"""Everyday commands, in a young server and in one with a long history."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from typing import Any

from benchmarks import shell
from benchmarks.backstage import backstage, settled
from benchmarks.contenders import CHARTLESS, SERUM
from benchmarks.crowd import carried_out
from benchmarks.harness import Options, milliseconds, print_table, running, scratch_folder
from benchmarks.meters import bystanders, waited
from bot.chat.ui.actions import Action
from bot.chat.ui.submits import noted
from bot.store import questions
from testbed.history import LOOKUPS, REGULAR, SUGGESTIONS, History, add_answers
from testbed.standin import interaction, polls
from testbed.standin.forms import Form
from testbed.standin.interaction import Interaction
from testbed.standin.members import Member
from testbed.standin.messages import BUTTON, Message
from testbed.standin.process import BotProcess

_REPEATS = 9

_NOTE = """\
Small: {0}.
Large: {1}.
One moderator, who has answered everything, runs each command. Lookups are medians of {repeats}.
Changes run once, until all their effects are stored, while others submit 50 forms a second."""


@dataclass(frozen=True)
class Size:
    members: int
    polls: int
    turnout: int
    forecasts: int

    def __str__(self) -> str:
        return (
            f"{self.members:,} members, {self.polls:,} polls of {self.turnout:,} answers, "
            f"{self.forecasts:,} forecasts, and {self.turnout:,} in the quiz of 50 questions"
        )


SMALL = Size(members=50, polls=20, turnout=20, forecasts=20)
LARGE = Size(members=50_000, polls=1_000, turnout=1_000, forecasts=2_000)


async def commands(options: Options) -> None:
    """Lookups, exports and the host's commands, with 400 answers stored and with 1,000,000."""
    pairs = zip(vars(LARGE).values(), vars(SMALL).values(), strict=True)
    sizes = SMALL, Size(*(options.scaled(large, least) for large, least in pairs))
    small, large = [await _measure(options, size) for size in sizes]
    rows = [
        {
            "Command": name,
            "Small ms": milliseconds(small.seconds[name]),
            "Large ms": milliseconds(large.seconds[name]),
            "Others' longest wait ms": milliseconds(wait)
            if (wait := large.waits.get(name))
            else "",
        }
        for name in small.seconds
    ]
    print_table("Commands", rows, _NOTE.format(*sizes, repeats=_REPEATS))


@dataclass
class Session:
    """A moderator at work, and how long each thing took."""

    history: History
    member: Member
    poll: Message  # An open one, which other members answer.
    form: Form
    seconds: dict[str, float] = field(default_factory=dict)
    waits: dict[str, float] = field(default_factory=dict)

    def slash(self, command: str, /, **options: Any) -> Interaction:
        return self.member.slash(self.poll.channel, command, **options)

    def press(self, action: Action, *arguments: object, seal: str = "") -> Interaction:
        """Press a button without first finding a message that has it."""
        custom_id = noted(action.id(*arguments), f"~{arguments[0]}.{seal}" if seal else "")
        data = {"component_type": BUTTON, "id": 1, "custom_id": custom_id}
        kind = interaction.Kind.COMPONENT
        return Interaction(kind, self.member, self.poll.channel, data, self.poll)

    async def look_up(self, name: str, act: Callable[[], Interaction]) -> None:
        self.seconds[name] = median([waited(await carried_out(act())) for _ in range(_REPEATS)])

    @asynccontextmanager
    async def changing(self, name: str) -> AsyncIterator[None]:
        async with bystanders(self.form) as others:
            began = time.monotonic()
            yield
            await settled(self.history.ctx)
            self.seconds[name] = time.monotonic() - began
        self.waits[name] = others.longest_wait

    async def change(self, name: str, act: Interaction) -> Interaction:
        async with self.changing(name):
            return await carried_out(act)


async def _measure(options: Options, size: Size) -> Session:
    async with running(CHARTLESS, options) as (chartless, channel), backstage(chartless) as ctx:
        await chartless.kill()
        guild = channel.guild
        history = History(ctx, guild.id, channel.id, size.members)
        await history.add_past(size.polls, size.turnout, size.forecasts)
        member = guild.add_member("Ada", guild.add_role("Moderator", "manage_guild"), id=REGULAR)

        await chartless.start()
        poll = await polls.ask(member, channel)
        session = Session(history, member, poll, await polls.open_form(member, poll))
        await _lookups(session)
        await chartless.terminate()

        with scratch_folder() as folder:
            async with BotProcess(SERUM.command, guild.stand_in, folder, env=chartless.env) as bot:
                await _charts(session)
                await _downloads(session)
                await _quiz(session, size)
                await _on_the_host(session, bot.env, sqlite=not options.postgres)
    return session


async def _lookups(session: Session) -> None:
    for command, options in LOOKUPS:
        name = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        await session.look_up(name, partial(session.slash, command, **options))
    for command, option, typed in SUGGESTIONS:
        suggest = partial(session.member.autocomplete, session.poll.channel, command, option, typed)
        await session.look_up(f"Autocomplete /{command} {option}:{typed}", suggest)
    seal = await session.history.ctx.seals.of("question", session.poll.channel.guild.id, 1)
    for name, press in {
        "Leaderboard, next page": partial(session.press, Action.BOARD, "polls", 1, 1),
        "How did I do?": partial(session.press, Action.OWN_RESULT, 1, seal=seal),
        "Details": partial(session.press, Action.DETAILS, 1, seal=seal),
        "/record, Download as CSV": partial(session.press, Action.OWN_FORECASTS),
    }.items():
        await session.look_up(name, press)
    for command in ("help", "settings", "deck", "privacy"):
        await session.look_up(f"/{command}", partial(session.slash, command))
    await session.look_up("/ask", partial(session.slash, "ask", question="Tea?"))


async def _charts(session: Session) -> None:
    await session.change("The first chart after a start", session.slash("me"))
    for command in ("me", "record"):
        await session.look_up(f"/{command} with its chart", partial(session.slash, command))


async def _downloads(session: Session) -> None:
    await session.change("/export", session.slash("export"))
    await session.change("/privacy, Download", session.press(Action.DOWNLOAD))


async def _quiz(session: Session, size: Size) -> None:
    ctx, member = session.history.ctx, session.member
    preview = await session.change("/deck, preview", session.press(Action.SHIPPED_DECK, "capitals"))
    form = await member.click(preview.replies[0], "Start as a quiz").form()
    await session.change("Start a quiz", member.submit(form))

    deck_id = int(form.modal["custom_id"].partition(":")[2])
    players = session.history.sample(size.turnout)
    async with ctx.write() as tx:
        for question in await questions.of_deck(tx, deck_id):
            await add_answers(tx, question, players)
    press = partial(session.press, seal=await ctx.seals.of("deck", member.guild.id, deck_id))
    await session.change("Close a quiz", press(Action.CLOSE_QUIZ, deck_id, 1))
    await session.look_up("My results", partial(press, Action.QUIZ_RESULTS, deck_id, 0))


async def _on_the_host(session: Session, env: dict[str, str], *, sqlite: bool) -> None:
    lines = ["export --out answers.csv", "doctor", *(["backup copy.db"] if sqlite else [])]
    with scratch_folder() as folder:
        for line in lines:
            async with session.changing(f"serum {line.split()[0]}"):
                await shell.serum(line, folder, env)
