"""The demo's server: who is in it, what the visitor finds there, and how it carries on."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
from discord import Permissions
from simcord import Env, MemberActor, RoleHandle

from bot.chat.client import Serum
from bot.demo import crowd, history
from bot.demo.crowd import Player
from bot.demo.internals import as_bot
from bot.demo.simulator import running_bot, set_clock
from bot.domain.actors import Actor
from bot.domain.answers import Answer
from bot.domain.deliveries import Purpose
from bot.domain.limits import MAX_OPEN_QUESTIONS
from bot.domain.questions import Question, Search, State
from bot.domain.settings import Settings
from bot.files.decks.shipped import shipped_deck
from bot.services import decks
from bot.services.decks import quizzes
from bot.services.questions import managing, resolving, viewing
from bot.services.servers import moderation
from bot.store import outbox
from bot.wording import Text, language_for, tr, word
from bot.wording.languages import nearest_shipped

SEED = 2004
HOST_NAME = "Moderator (simulated)"
CHICAGO = tr("Is Chicago the capital of Illinois?")
_VISITOR_SKILL = 0.7
_NO = 1
_SURE_IN_QUIZ = (0.8, None, 0.2, None, None)


@asynccontextmanager
async def demo_server(zone_name: str, locale: str = "en-US") -> AsyncIterator["DemoServer"]:
    async with running_bot(datetime.now(UTC) - history.LENGTH, locale) as (env, bot):
        server = DemoServer(env, bot, zone_name, locale)
        await server.prepare()
        yield server


class DemoServer:
    def __init__(self, env: Env, bot: Serum, zone_name: str, locale: str) -> None:
        self.env = env
        self.zone_name = zone_name
        self.locale = locale
        self.ctx = bot.ctx
        self._rng = np.random.default_rng(SEED)
        self._guild = env.create_guild("Serum demo")
        self.channel = self._guild.create_text_channel("general")
        self.names: dict[int, str] = {}

        regulars = self._guild.create_role("Regulars", mentionable=True)
        powers = Permissions(manage_guild=True)
        moderators = self._guild.create_role("Moderators", permissions=powers, mentionable=True)
        self.visitor = self._join("Visitor", regulars, moderators)
        self.friend = self._join("Ordinary member")
        self._moderator = self._join(HOST_NAME, moderators)
        skills = self._rng.permutation(np.linspace(0, 1, len(crowd.NAMES))).tolist()
        self._members = [
            Player(self._join(name, regulars).id, name, skill)
            for name, skill in zip(crowd.NAMES, skills, strict=True)
        ]
        self._members_roles = {None, self._guild.default_role.id, regulars.id}
        self.host = Actor(
            guild_id=self._guild.id,
            user_id=self._moderator.id,
            name=HOST_NAME,
            channel_id=self.channel.id,
            audience_id=self.channel.id,
            parent_id=self.channel.id,
            joined_at=None,
            manages_server=True,
            has_role=lambda _: False,
            audiences=lambda: [self.channel.id],
            settings=Settings(guild_id=self._guild.id, language=nearest_shipped(locale) or "en"),
        )
        self._seen: set[int] = set()
        self._guessed: set[int] = set()  # Open, and answered with no true answer to go by.
        self._featured_id = 0  # What the guide is talking about.

    async def prepare(self) -> None:
        await self.env.settle()
        visitor = Player(self.visitor.id, self.visitor.name, _VISITOR_SKILL)
        polls = [entry for entry in shipped_deck("capitals") if entry.text != str(CHICAGO)]
        past = history.History(self.ctx.database, self.host, datetime.now(UTC), self._rng)
        last_forecast = await past.play(visitor, self._members, polls)
        set_clock(self.env, datetime.now(UTC))
        chosen = {"zone_name": self.zone_name, "language": self.host.settings.language}
        await as_bot(self.env, moderation.configure(self.ctx, self.host, **chosen))

        await self.write(outbox.owe, Purpose.RESULT, last_forecast, self.ctx.now())
        poll = await self.feature("ask", CHICAGO)
        await as_bot(self.env, resolving.resolve(self.ctx, self.host, poll.id, poll.options[_NO]))
        await self._submit({poll: crowd.misled_answers(self._members, _NO, self._rng)})
        # Now, since the pause between edits would leave "0 answers" on the first screen.
        await self.write(outbox.redraw, poll, self.ctx.now())

    async def write(
        self, query: Callable[..., Awaitable[object]], *args: Any, **named: Any
    ) -> None:
        """Change what is stored behind the services' back, as a scene that skips time has to."""

        async def run() -> None:
            async with self.ctx.write() as tx:
                await query(tx, *args, **named)

        await as_bot(self.env, run())

    async def close(self, question: Question) -> None:
        await as_bot(self.env, managing.close(self.ctx, self.host, question.id))

    def word(self, text: Text) -> str:
        return word(text, language_for(self.locale))

    async def feature(self, command: str, question: Text) -> Question:
        """Have the moderator ask something, for the guide to talk about."""
        await self._moderator.slash(self.channel, command, question=self.word(question))
        return await self.feature_newest()

    async def feature_newest(self) -> Question:
        asked = max(await self.open_questions(), key=lambda each: each.id)
        self._featured_id = asked.id
        return asked

    async def feature_quiz(self, name: Text) -> None:
        """Start a marked quiz in the visitor's name, which misleads the class twice."""
        teacher = replace(self.host, user_id=self.visitor.id, name=self.visitor.name)
        entries = shipped_deck("capitals")[: len(_SURE_IN_QUIZ)]
        deck = await as_bot(self.env, decks.draft(self.ctx, teacher, self.word(name), entries))
        await as_bot(self.env, quizzes.start(self.ctx, teacher, deck.id, "1h", marked=True))
        asked = [each for each in reversed(await self.open_questions()) if each.quiz_id == deck.id]
        self._featured_id = asked[0].id
        answers: dict[Question, Sequence[Answer]] = {
            question: crowd.class_answers(self._members, question.outcome or 0, sure, self._rng)
            for question, sure in zip(asked, _SURE_IN_QUIZ, strict=True)
        }
        await self._submit(answers)

    async def featured(self) -> Question:
        return await viewing.question(self.ctx, self.host, self._featured_id)

    async def featured_is_over(self) -> bool:
        return self._featured_id not in (each.id for each in await self.open_questions())

    async def featured_is_answered(self) -> bool:
        """Or can no longer be."""
        _, answer = await self.ctx.intake.look_up(self._featured_id, self.visitor.id)
        return answer is not None or await self.featured_is_over()

    async def catch_up(self) -> None:
        """Bring the simulated clock to the real time, and let everyone else have their turn."""
        await self.env.advance_time(max(0, (datetime.now(UTC) - self.env.now()).total_seconds()))
        if waiting := list(filter(self._awaits_members, await self.open_questions())):
            self._guessed.update(question.id for question in waiting if question.outcome is None)
            await self._submit({question: self._answers_to(question) for question in waiting})

    async def guesswork_ended(self) -> bool:
        """Whether a question that was answered at random has ended since this was last asked."""
        ended = self._guessed - {question.id for question in await self.open_questions()}
        self._guessed -= ended
        return bool(ended)

    def _join(self, name: str, *roles: RoleHandle) -> MemberActor:
        member = self._guild.add_member(self.env.create_user(name), roles=roles)
        self.names[member.id] = name
        return member

    async def open_questions(self) -> list[Question]:
        search = Search(states=(State.OPEN,))
        return await viewing.find(self.ctx, self.host, search, limit=MAX_OPEN_QUESTIONS)

    def _awaits_members(self, question: Question) -> bool:
        """A practice poll comes with simulated members of its own."""
        is_new = question.id not in self._seen
        return is_new and not question.practice and question.role_id in self._members_roles

    def _answers_to(self, question: Question) -> Sequence[Answer]:
        option_count = len(question.options)
        if question.kind.traits.takes_votes:
            return crowd.poll_answers(self._members, option_count, question.outcome, self._rng)
        hunch = int(self._rng.integers(option_count))
        return crowd.forecasts(self._members, option_count, hunch, [0.0], self._rng)[0]

    async def _submit(self, answers: dict[Question, Sequence[Answer]]) -> None:
        self._seen.update(question.id for question in answers)
        submissions = [
            member.submission(question, answer, self.env.now())
            for question, given in answers.items()
            for member, answer in zip(self._members, given, strict=True)
        ]
        await as_bot(self.env, history.store(self.ctx, submissions))
