"""A server's main journeys, and then every button, menu and form that they lead to.

The tour goes by custom ids and never by labels, so it works in any language. All that its members
type is Greek, so that any Latin word that they are shown is the bot's own.
"""

from collections import deque

from bot.demo.internals import as_bot
from bot.domain.deliveries import Purpose, Subject
from bot.store import guilds, outbox
from tests.chat.server import components_of, form_values, unsealed, walk

DECK = ("σετ.csv", "Ένα?,α|β|γ|δ,β\nΔύο?,α|β,α\nΤρία?,α|β,γ\n" + "Κενό?,α|α,α\n" * 2)
_WORDED = {"content", "label", "placeholder", "description", "title"}
_LEAD_TO_ENGLISH = ("shipped_deck", "set_language", "practice")  # Greek has no Yes / No here.
_DESTRUCTIVE = ("erase", "cancel", "void", "stop_deck", "close", "season")


def speak_as(server, locale):
    """Make this the language of every member."""
    parsers = server.env.bot._connection.parsers  # simcord's members are all American.
    parse = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda event: parse(event | {"locale": locale})


async def speak(server, locale, members=None):
    """Make this the language of the server and, unless they have another, of its members."""
    bot = server.env.bot
    speak_as(server, members or locale)

    async def change():
        async with bot.ctx.changing_settings(server.guild.id) as (tx, _):
            await guilds.change(tx, server.guild.id, language=locale)

    await as_bot(server.env, change())


def words_sent(server, places=_WORDED):
    """Every piece of text that the bot has put before anyone, commands' descriptions aside."""

    def texts(value):
        if isinstance(value, list):
            for each in value:
                yield from texts(each)
        elif isinstance(value, dict):
            for key, each in value.items():
                yield from [each] if key in places and isinstance(each, str) else texts(each)

    requests = (r for r in server.env.http_requests if not r.path.endswith("/commands"))
    return {text for request in requests for text in texts(request.json)}


class Tour:
    def __init__(self, server):
        self.server = server
        self.members = [server.member(name) for name in ("Άννα", "Βάσω", "Γιώργος")]
        self.host = server.join("Δήμος", roles=[server.managers])
        self.waiting = deque()
        self.tried = set()

    async def take(self):
        await self.daily_question()
        for command, options in (
            ("ask", {"options": "ναι|όχι"}),
            ("ask", {"options": "α|β|γ", "opinion": True}),
            ("ask", {"options": "α|β|γ|δ", "practice": True}),
            ("forecast", {"options": "ναι|όχι"}),
        ):
            await self.question(command, **options)
        await self.run("ask", question="Αύριο;", options="α|β", opens="2h")
        await self.run("ask", question="Λάθος;", duration="ποτέ")
        for start in ("schedule_deck", "start_quiz"):
            preview = await self.preview()
            await self.use(self.host, preview, _control(preview, start))
        await self.run("ask", question="Ανοιχτή;", options="α|β")
        for command in self.server.env.bot.tree.get_commands():
            parameters = getattr(command, "parameters", None)
            if parameters is not None and not any(each.required for each in parameters):
                if command.name != "close":
                    await self.run(command.name)
                await self.run(command.name, by=self.members[0])
        await self.explore()
        await self.server.skip(3 * 86_400)
        await self.explore()

    async def daily_question(self):
        """A welcome, a suggestion, and enough days for a receipt to look back and for a recap."""
        server, ctx = self.server, self.server.env.bot.ctx

        async def welcome():
            async with ctx.write() as tx:
                here = Subject(0, server.guild.id, server.channel.id)
                await outbox.owe(tx, Purpose.WELCOME, here, ctx.now())

        await as_bot(server.env, welcome())
        preview = await self.preview()
        await self.use(self.host, preview, _control(preview, "schedule_deck"))
        for day in range(2):
            await server.skip(86_400)
            poll = next(m for m in server.public()[::-1] if _control(m, "vote"))
            if not day:
                await self.use(self.members[0], poll, _control(poll, "suggest"))
            for member in self.members:
                await self.use(member, poll, _control(poll, "vote"))
        overview = (await self.run("deck")).response
        await self.use(self.host, overview, _control(overview, "suggestions"))
        await server.skip(86_400)
        await server.skip(3 * 86_400)

    async def preview(self):
        """The deck has no header, so its reading has to be accepted."""
        card = (await self.run("deck", file=(DECK[0], DECK[1].encode()))).response
        await self.use(self.host, card, _control(card, "deck_choice"))
        return self.server.fresh(card)

    async def question(self, command, **options):
        asked = await self.run(command, question="Τι λες;", **options)
        number = "#" + _controls(asked.response)[0]["custom_id"].split(":")[1]
        for member in (*self.members, self.host):
            opened = await self.server.run(member, "answer", poll=number)
            self.note(member, await self.fill(member, opened))
        await self.run("close", poll=number)
        await self.run("resolve", question=number, outcome="A")

    async def run(self, command, by=None, **options):
        member = by or self.host
        shown = await self.server.run(member, command, **options)
        return self.note(member, await self.fill(member, shown) if shown.modal else shown)

    def note(self, member, shown):
        self.waiting += [(member, each) for each in (shown.response, *shown.followups) if each]
        return shown

    async def fill(self, member, opened):
        """Submit a form as it opened, with something in each field that needs it."""
        values = {name: value for name, value in form_values(opened).items() if value}
        if "deck" in values:
            return opened  # It would start a deck that is in English.
        if "when" in values:
            values |= {"when": "daily 9am", "duration": "8h"}
        elif "duration" in values:
            values["duration"] = "8h"
        for field in walk(opened.modal["components"]):
            if "options" in field:
                values.setdefault(field["custom_id"], field["options"][0]["value"])
            elif field.get("custom_id") == "options":
                values.setdefault("options", "α|β")
            elif field.get("required") or field.get("custom_id") == "share0":
                values.setdefault(field["custom_id"], "60" if field["style"] == 1 else "A: 60")
        return await member.submit_modal(opened, values)

    async def explore(self):
        """Try each sort of control once for each sort of member, the destructive ones last."""
        public = (m for m in self.server.public() if not m.flags.ephemeral)
        self.waiting += [(self.host, message) for message in public]
        put_off = []
        while self.waiting or put_off:
            last = not self.waiting
            member, message = put_off.pop() if last else self.waiting.popleft()
            for control in _controls(self.server.fresh(message)):
                action, *arguments = unsealed(control["custom_id"]).split(":")
                sort = (member is self.host, action, len(arguments), _wording(message))
                if sort in self.tried or action in _LEAD_TO_ENGLISH:
                    continue
                if action.startswith(_DESTRUCTIVE) and not last:
                    put_off.append((member, message))
                elif control in _controls(self.server.fresh(message)):
                    self.tried.add(sort)
                    await self.use(member, message, control)

    async def use(self, member, message, control):
        message, custom_id = self.server.fresh(message), control["custom_id"]
        if control["type"] == 2:
            shown = await member.click(message, custom_id=custom_id)
        elif control["type"] == 3:
            shown = await member.select(
                message, [control["options"][0]["value"]], custom_id=custom_id
            )
        else:
            return
        self.note(member, await self.fill(member, shown) if shown.modal else shown)


def _controls(message):
    return [each for each in walk(components_of(message)) if "custom_id" in each]


def _control(message, action):
    return next((c for c in _controls(message) if c["custom_id"].startswith(action)), None)


def _wording(message):
    """Enough to tell a poll's How did I do? from a forecast's."""
    return len(_controls(message)) if not message.flags.ephemeral else 0
