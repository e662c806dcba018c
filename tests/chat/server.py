"""A simulated Discord server with the real bot in it, driven as members drive it."""

import asyncio
import re
from datetime import datetime

from discord import Permissions
from simcord.results import ResponseMessage

from bot.chat.client import Serum
from bot.demo.internals import as_bot
from bot.domain.actors import Actor
from bot.services.questions import answering


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "component" in component:
            yield from walk([component["component"]])


def components_of(message):
    return [each if isinstance(each, dict) else each.to_dict() for each in message.components]


def text(shown):
    """All the words of a message, or of every reply to an interaction."""
    if hasattr(shown, "followups"):
        return "\n".join(text(each) for each in [shown.response, *shown.followups] if each)
    displays = [c["content"] for c in walk(components_of(shown)) if c["type"] == 10]
    return "\n".join(filter(None, [shown.content, *displays]))


def unsealed(custom_id):
    return re.sub(r"~\d+\.\w+", "", custom_id)


def buttons(message):
    """Custom ids by label."""
    return {c["label"]: c["custom_id"] for c in walk(components_of(message)) if c["type"] == 2}


def pictures(message):
    """The alt text of each picture."""
    galleries = (c for c in walk(components_of(message)) if c["type"] == 12)
    return [item["description"] for gallery in galleries for item in gallery["items"]]


def refusal(result):
    """The words of a reply that must be a private refusal."""
    assert result.ephemeral, text(result)
    assert text(result).startswith("⚠️"), text(result)
    return text(result)


def form_values(opened):
    """What a form opened with, by field."""
    values = {}
    for field in walk(opened.modal["components"]):
        if field["type"] == 4:
            values[field["custom_id"]] = field.get("value", "")
        elif "options" in field:
            chosen = [option["value"] for option in field["options"] if option.get("default")]
            values[field["custom_id"]] = "".join(chosen)
    return values


def _exact_form(usual, count):
    """What Exact percentages would open in the place of a poll's usual form."""
    choice, _, sure = (each for each in usual["components"] if "component" in each)
    inputs = (
        {"type": 4, "style": 2, "custom_id": f"share{n}", "required": False} for n in range(count)
    )
    typed = [{"type": 18, "label": "Share", "component": each} for each in inputs]
    custom_id = "answer~" + usual["custom_id"].partition("~")[2]
    return usual | {"custom_id": custom_id, "components": [choice, *typed, sure]}


def _label(choice):
    return "Forecast" if choice is None else "Answer"


def _typed(choice, *shares, sure=None):
    values = {f"share{number}": str(share) for number, share in enumerate(shares)}
    if sure:
        values["sure"] = str(int(sure))
    if choice is not None:
        values["choice"] = str(choice)
    return values


class Server:
    def __init__(self, env, database_url, name="Test server"):
        self.env = env
        self.database_url = database_url
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("general")
        self.managers = self.guild.create_role(
            "Managers", permissions=Permissions(manage_guild=True)
        )
        self.mod = self.join("Mod", roles=[self.managers])
        self._members = {}

    def join(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def member(self, name):
        if name not in self._members:
            self._members[name] = self.join(name)
        return self._members[name]

    async def run(self, member, command, /, **options):
        return await member.slash(self.channel, command, **options)

    async def ask(self, question="Is Chicago the capital of Illinois?", *, by=None, **options):
        """The poll's message."""
        asked = await self.run(by or self.mod, "ask", question=question, **options)
        assert not asked.ephemeral, text(asked)
        return asked.response

    async def forecast(self, question="Will it rain?", *, by=None, duration="1h", **options):
        """The forecast's message."""
        asked = await self.run(
            by or self.mod, "forecast", question=question, duration=duration, **options
        )
        assert not asked.ephemeral, text(asked)
        return asked.response

    async def resolve(self, message, outcome, *, by=None, **options):
        question = self.number(message)
        return await self.run(
            by or self.mod, "resolve", question=question, outcome=outcome, **options
        )

    def number(self, message):
        """What picks this message's question in a command, such as `#3`."""
        return re.search(r"#\d+$", text(message))[0]

    async def skip(self, seconds):
        """Let a long time pass in one step: whatever fell due happens at the end of it."""
        self.env.backend.advance_clock(seconds)
        await self.env.settle()

    async def press(self, member, message, label):
        return await member.click(message, custom_id=buttons(self.fresh(message))[label])

    async def answer(self, member, poll, choice, *shares, sure=None):
        """Open the form and type the shares. `choice` is None in a forecast."""
        opened = await self.press(member, poll, _label(choice))
        assert opened.modal, text(opened)
        return await self.fill(member, opened, choice, *shares, sure=sure)

    async def fill(self, member, opened, choice, *shares, sure=None):
        """Submit typed percentages. The bot keeps no forms, so a poll's need not be opened."""
        if "expected" in form_values(opened):
            opened._interaction.modal = _exact_form(opened.modal, len(shares))
        return await member.submit_modal(opened, _typed(choice, *shares, sure=sure))

    async def crowd(self, poll, *camps):
        """Members m1, m2, ... answer in camps of (how many, choice, prediction)."""
        answers = [camp[1:] for camp in camps for _ in range(camp[0])]
        await self.all_answer(poll, {self.member(f"m{n}"): a for n, a in enumerate(answers, 1)})

    async def all_answer(self, message, answers, label=None):
        """The first member uses the form, and the receipt is returned.

        The others' values go straight to the service, at a tenth of the cost and with no receipt.
        """
        if not answers:
            return None
        (first, own), *others = answers.items()
        opened = await self.press(first, message, label or _label(own[0]))
        assert opened.modal, text(opened)
        receipt = await self.fill(first, opened, *own)
        form = tuple(map(int, opened.modal["custom_id"].split(":")[1:]))
        ctx = self.env.bot.ctx

        async def submit(member, answer):
            actor = await self._actor(member, opened._interaction.channel_id)
            await answering.submit(ctx, actor, *form, _typed(*answer))

        async def together():
            await asyncio.gather(*(submit(*each) for each in others))

        await as_bot(self.env, together())
        return receipt.response

    async def _actor(self, member, channel_id):
        joined = self.env.backend.guilds[self.guild.id].members[member.id]
        return Actor(
            guild_id=self.guild.id,
            user_id=member.id,
            name=member.name,
            channel_id=channel_id,
            audience_id=channel_id,
            parent_id=channel_id,
            joined_at=datetime.fromisoformat(joined.joined_at),
            manages_server=False,
            has_role=joined.role_ids.__contains__,
            audiences=lambda: self.env.backend.channels,
            settings=await self.env.bot.ctx.settings(self.guild.id),
        )

    async def close(self):
        """Close the channel's one open question, and return the announcement."""
        closed = await self.run(self.mod, "close")
        assert text(closed).startswith("Closed"), text(closed)
        return self.public()[-1]

    def public(self):
        return self.channel.history()

    def fresh(self, message):
        """The message as it is now, after any edits."""
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return ResponseMessage(self.env, self.env.backend.messages[channel_id][message.id])

    async def restart(self):
        stopped = self.env.bot
        await self.env.restart_bot(Serum(self.database_url))
        await stopped.ctx.database.close()
