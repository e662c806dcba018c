"""What moderators and members do, in as many presses as it takes them."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

import discord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from tests.chat.server import buttons, components_of, form_values, text, unsealed, walk
from tests.disk import stored_bytes

# m1 to m3 say No and predict the vote well. m4 to m7 say Yes, and overrate their own side.
WISE_MINORITY = ((3, 1, 60), (4, 0, 66))
OTHER_WAY = WISE_MINORITY[::-1]  # Now m5 to m7 are the ones who know.
NOT_A_MODERATOR = "Only moderators can do that"


async def wait(server, **length):
    await wait_until(server, server.env.now() + timedelta(**length))


async def wait_until(server, moment):
    env = server.env
    usual, env.settle_timeout = env.settle_timeout, 60  # All that falls due shares one allowance.
    await env.advance_time((moment - env.now()).total_seconds())
    env.settle_timeout = usual


async def downtime(server, **length):
    await server.env.bot.scheduler.stop()
    await wait(server, **length)
    await server.restart()
    await server.env.settle()


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:"


def now_showing(server, result):
    """The message that an interaction sent or replaced, as it is now."""
    return server.fresh(result.response)


async def press(server, member, message, *labels):
    """Press each button on the reply to the one before, and return the last reply."""
    for label in labels:
        message = (await server.press(member, message, label)).response
    return message


async def submit(server, member, message, label, **values):
    """Open a form and change some of its fields."""
    opened = await server.press(member, message, label)
    assert opened.modal, text(opened)
    return await member.submit_modal(opened, form_values(opened) | values)


def menus(message):
    found = (c for c in walk(components_of(message)) if "placeholder" in c)
    return {unsealed(c["custom_id"]): c for c in found}


async def pick(server, member, message, menu, *values):
    return (await select(member, server.fresh(message), menu, *values)).response


async def select(member, message, menu, *values):
    return await member.select(message, values, custom_id=menus(message)[menu]["custom_id"])


def files(server, message):
    cdn = server.env.backend.cdn
    return {each.filename: cdn.get(each.url) for each in message.attachments}


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def posts(server, words="", channel=None):
    """The public messages that hold these words."""
    history = (channel or server.channel).history()
    return [m for m in history if words in text(m) and not m.flags.ephemeral]


def pings(server):
    """Whom each of the bot's messages and edits was allowed to ping, where it was anyone."""
    allowed = []
    for request in server.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data", body)
        if "custom_id" not in body and ("content" in body or "components" in body):
            mentions = body["allowed_mentions"]
            allowed.append([*mentions["parse"], *map(int, mentions.get("roles", ()))])
    return [each for each in allowed if each]


async def panel(server, member=None):
    return (await server.run(member or server.mod, "settings")).response


async def choose(server, menu, *values):
    return await pick(server, server.mod, await panel(server), menu, *values)


async def set_limits(server, **values):
    changed = await submit(
        server, server.mod, await panel(server), "Change times and limits", **values
    )
    return changed.response


async def go_live(server):
    await press(server, server.mod, await panel(server), "Turn live board on")


async def bar(server, member, *, barred=True):
    page = await press(server, server.mod, await panel(server), "Bar a member")
    return await pick(server, server.mod, page, f"bar:{int(barred)}", member)


async def log(server):
    return text(await press(server, server.mod, await panel(server), "Moderator log"))


async def new_season(server, name=""):
    return await server.mod.submit_modal(await server.run(server.mod, "season"), {"name": name})


def deck_file(size):
    lines = (f"Is claim {n} true?,No,Because of reason {n}.,science" for n in range(1, size + 1))
    return "daily_trivia.csv", "\n".join(["question,answer,explanation,topic", *lines]).encode()


async def upload(server, file):
    return (await server.run(server.mod, "deck", file=file)).response


async def schedule(server, size, when="daily 09:00", duration="8h"):
    preview = await upload(server, deck_file(size))
    form = {"when": when, "duration": duration}
    return (await submit(server, server.mod, preview, "Post on a schedule", **form)).response


async def start_quiz(server, size, duration="1h"):
    """The moderator's card, and the quiz's message."""
    preview = await upload(server, deck_file(size))
    started = await submit(server, server.mod, preview, "Start as a quiz", duration=duration)
    return started.response, server.public()[-1]


async def play(server, member, quiz, answers):
    """Give these (choice, prediction) answers in a row, and return the last receipt."""
    message, label = quiz, "Start / Resume"
    for answer in answers:
        opened = await server.press(member, message, label)
        message, label = (await server.fill(member, opened, *answer)).response, "Next question"
    return message


async def all_play(server, quiz, answers):
    """Each member's answers to the whole quiz. Only the first member sees the forms."""
    message, label = quiz, "Start / Resume"
    for given in zip(*answers.values(), strict=True):
        message = await server.all_answer(message, dict(zip(answers, given, strict=True)), label)
        label = "Next question"


async def run_poll(server, question="Is it so?", camps=WISE_MINORITY, **options):
    """Ask, answer and close. Returns the result's message."""
    await server.crowd(await server.ask(question, **options), *camps)
    return await server.close()


async def manage(server, member, words):
    """The card of the newest question that /polls finds."""
    found = (await server.run(member, "polls", search=words)).response
    return await pick(
        server, member, found, "manage", menus(found)["manage"]["options"][0]["value"]
    )


async def void(server, words):
    card = await manage(server, server.mod, words)
    return await press(server, server.mod, card, "Void poll", "Void the poll")


async def erase(server, member, button="Erase in this server"):
    page = (await server.run(member, "privacy")).response
    return await press(server, member, page, "Erase me", button)


async def download(server, member):
    page = (await server.run(member, "privacy")).response
    if "Download" not in buttons(page):
        return {}
    found = files(server, await press(server, member, page, "Download"))
    return {name: rows(data) for name, data in found.items()}


async def export(server, member=None):
    found = files(server, (await server.run(member or server.mod, "export")).response)
    return {name: rows(data) for name, data in found.items()}


def leaders(message):
    """The names on a leaderboard, best first."""
    return re.findall(r"(?m)^(?:[🥇🥈🥉]|`[ \d]+`) \**(.+?)\**$", text(message))


async def board(server, **options):
    return leaders((await server.run(server.mod, "leaderboard", **options)).response)


async def rating(server, name, **options):
    """What a member is told of their own."""
    shown = await server.run(server.member(name), "leaderboard", **options)
    return float(re.search(r"Your rating: \*\*(.+?)\*\*", text(shown))[1].replace("−", "-"))


def hidden_channel(server, *allowed):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for each in (*allowed, server.env.bot.user):
        overwrites[each] = discord.PermissionOverwrite(view_channel=True)
    return server.guild.create_text_channel("staff", overwrites=overwrites)


def thread(server, parent, kind=discord.ChannelType.public_thread, members=()):
    backend = server.env.backend
    made = backend.create_thread(parent.id, "A thread", server.mod.id, type=kind.value)
    for user_id in (backend.bot_user.id, *(member.id for member in members)):
        backend.add_thread_member(made.id, user_id)
    return ChannelHandle(server.env, server.guild, made)


async def deny_bot(server, channel, *permissions):
    """Deny exactly these: with none, the bot has everything again."""
    backend = server.env.backend
    denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, 0, denied))
    await server.env.settle()


def on_disk(server):
    return stored_bytes(server.env.bot.ctx.database.path)


def traces(server, number, name):
    """The forms in which an id and a name can be found on disk."""
    stored = on_disk(server)
    forms = {"text": str(number).encode(), "integer": number.to_bytes(8), "name": name.encode()}
    return {form for form, needle in forms.items() if needle in stored}
