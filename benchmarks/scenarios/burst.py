"""Thousands of members submit their forms in the same instant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.contenders import SERUM, Contender
from benchmarks.crowd import count_after_a_crash, random_answers
from benchmarks.harness import Options, megabytes, print_table, running
from benchmarks.meters import CpuSeconds, metered
from bot.wording import catalogues
from bot.wording.languages import tags_of
from testbed.standin import polls
from testbed.standin.channels import Channel
from testbed.standin.interaction import burst
from testbed.standin.process import BotProcess

MEMBERS = 5_000
_PATIENCE = 10.0

_NOTE = """\
Rates are medians over {rounds} round(s), one for the tutorial; counts are the worst round's.
A rate is the receipts over the time to the last one, with Discord's deadline lifted.
Stored: the answers that /close counts after a SIGKILL and a restart."""


@dataclass(frozen=True)
class Round:
    receipts: int
    rate: float
    share_in_time: float
    stored: int | None
    cpu: CpuSeconds
    rss: int


async def burst_on_loopback(options: Options) -> None:
    """5,000 forms submitted at once."""
    await _compare(options, "no latency")


async def burst_from_a_distance(options: Options) -> None:
    """The same, with 50 ms of latency and 1,024 open files."""
    await _compare(options, "50 ms of latency, 1,024 open files", latency=0.05, open_files=1024)


async def burst_in_other_languages(options: Options) -> None:
    """The same for Serum alone, with members who read English, German or all the languages."""
    size = options.scaled(MEMBERS)
    crowds = {
        "English": ["en-US"],
        "German": ["de"],
        "All at once": ["en-US", *(tags_of(name)[0] for name in catalogues.names())],
    }
    rounds: dict[str, list[Round]] = {name: [] for name in crowds}
    for _ in range(options.rounds):
        for name, locales in crowds.items():
            async with running(SERUM, options) as started:
                rounds[name].append(await measure(SERUM, *started, size, locales))
    _print("by language", rounds, ["English"], options)


async def _compare(options: Options, conditions: str, **network: Any) -> None:
    size = options.scaled(MEMBERS)
    bots = {
        contender.name + label: (contender, checkout)
        for contender in options.contenders
        for label, checkout in options.checkouts.items()
        if contender is SERUM or not label
    }
    rounds: dict[str, list[Round]] = {name: [] for name in bots}
    for number in range(options.rounds):
        for name, (contender, checkout) in bots.items():
            if number == 0 or not contender.slow:
                async with running(contender, options, checkout=checkout, **network) as started:
                    rounds[name].append(await measure(contender, *started, size))
    _print(conditions, rounds, [name for name in bots if not name.startswith(SERUM.name)], options)


async def measure(
    contender: Contender,
    bot: BotProcess,
    channel: Channel,
    size: int,
    locales: Sequence[str] = ("en-US",),
) -> Round:
    """One burst. Every member opens a form beforehand, and only the submits are timed.

    The deadline is lifted, or a slow bot's rate would cover its first 3 s only. The share in time
    is not affected, since no reply is refused before then.
    """
    channel.guild.stand_in.deadline = math.inf
    members = channel.guild.add_members(size)
    for member, locale in zip(members, cycle(locales)):
        member.locale = locale
    poll = await polls.ask(members[0], channel)
    submits = random_answers(members, await polls.open_forms(members, poll))
    with metered(bot) as cpu:
        await burst(submits, _PATIENCE)
    rss = bot.rss
    stored = await count_after_a_crash(bot, members[0], poll) if contender.stores else None

    times = [each.finished_at for each in submits if each.finished_at and polls.has_receipt(each)]
    rate = len(times) / (max(times) - submits[0].sent_at) if times else 0.0
    return Round(len(times), rate, sum(each.in_time for each in submits) / size, stored, cpu, rss)


def _print(
    conditions: str, rounds: dict[str, list[Round]], baselines: list[str], options: Options
) -> None:
    size = options.scaled(MEMBERS)
    baseline_rates = {name: _rate(rounds[name]) for name in baselines}
    rows = [_row(name, own, baseline_rates, size) for name, own in rounds.items()]
    print_table(f"Burst of {size:,}, {conditions}", rows, _NOTE.format(rounds=options.rounds))


def _rate(rounds: list[Round]) -> float:
    return median(each.rate for each in rounds)


def _row(name: str, rounds: list[Round], baselines: dict[str, float], size: int) -> dict[str, str]:
    own = _rate(rounds)
    stored = [each.stored for each in rounds if each.stored is not None]
    return {
        "Bot": name,
        "Receipts/s": f"{own:,.0f}",
        **{f"× {other}": f"{own / rate:.2f}" if rate else "-" for other, rate in baselines.items()},
        # Rounded down, so that 100% means all.
        "In 3 s": f"{int(min(each.share_in_time for each in rounds) * 1000) / 1000:.1%}",
        "Receipts": f"{min(each.receipts for each in rounds):,}",
        "Stored": f"{min(stored):,}" if stored else "-",
        "RSS MB": megabytes(max(each.rss for each in rounds)),
        "Bot µs/form": f"{median(each.cpu.bot for each in rounds) / size * 1e6:,.0f}",
        "Stand-in µs/form": f"{median(each.cpu.stand_in for each in rounds) / size * 1e6:,.0f}",
    }
