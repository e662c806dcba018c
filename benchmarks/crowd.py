"""What many members do with one poll."""

import random
from collections.abc import Sequence

from tests.wire import polls
from tests.wire.forms import Form
from tests.wire.interaction import Interaction
from tests.wire.members import Member
from tests.wire.messages import Message
from tests.wire.process import BotProcess


def random_answer(member: Member, form: Form, rng: random.Random) -> Interaction:
    share = rng.randint(5, 95)
    return polls.answer(member, form, rng.randrange(2), (share, 100 - share))


def random_answers(members: Sequence[Member], forms: Sequence[Form]) -> list[Interaction]:
    rng = random.Random(0)
    return [random_answer(*pair, rng) for pair in zip(members, forms, strict=True)]


async def count_after_a_crash(bot: BotProcess, author: Member, poll: Message) -> int:
    """The answers that /close counts after a SIGKILL and a restart."""
    await bot.restart()
    await author.slash(poll.channel, "close").reply()
    return polls.answers_counted(await polls.announcement(poll))
