"""Thousands of members submit their forms in the same instant."""

import math
import random
from dataclasses import dataclass
from statistics import median

from benchmarks.contenders import Contender
from benchmarks.harness import CpuSeconds, Options, metered, print_table, running
from tests.wire import polls
from tests.wire.interaction import burst

MEMBERS = 5_000
_PATIENCE = 10.0

_NOTE = """\
Rates are medians over {rounds} round(s); counts and shares are those of the worst round.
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


async def measure(
    contender: Contender, size: int, *, latency: float = 0.0, open_files: int | None = None
) -> Round:
    """One burst. Every member opens a form beforehand, and only the submits are timed.

    The deadline is lifted, or a slow bot's rate would cover its first 3 s only. The share in time
    is not affected, since no reply is refused before then.
    """
    async with running(contender, latency=latency, open_files=open_files) as (bot, channel):
        channel.guild.stand_in.deadline = math.inf
        members, rng = channel.guild.add_members(size), random.Random(0)
        poll = await polls.ask(members[0], channel)
        submits = []
        for member, form in zip(members, await polls.open_forms(members, poll), strict=True):
            share = rng.randint(5, 95)
            submits.append(polls.answer(member, form, rng.randrange(2), (share, 100 - share)))

        with metered(bot) as cpu:
            await burst(submits, _PATIENCE)
        rss = bot.rss

        stored = None
        if contender.stores:
            await bot.restart()
            await members[0].slash(channel, "close").reply()
            stored = polls.answers_counted(await polls.announcement(poll))

    times = [each.finished_at for each in submits if each.finished_at and polls.has_receipt(each)]
    rate = len(times) / (max(times) - submits[0].sent_at) if times else 0.0
    return Round(len(times), rate, sum(each.in_time for each in submits) / size, stored, cpu, rss)


async def _compare(
    options: Options, conditions: str, *, latency: float = 0.0, open_files: int | None = None
) -> None:
    size = options.scaled(MEMBERS)
    rounds: dict[str, list[Round]] = {contender.name: [] for contender in options.contenders}
    for _ in range(options.rounds):
        for contender in options.contenders:
            measured = await measure(contender, size, latency=latency, open_files=open_files)
            rounds[contender.name].append(measured)
    rates = {name: median(each.rate for each in own) for name, own in rounds.items()}
    rows = [_row(name, own, rates, size) for name, own in rounds.items()]
    print_table(f"Burst of {size:,}, {conditions}", rows, _NOTE.format(rounds=options.rounds))


def _row(name: str, rounds: list[Round], rates: dict[str, float], size: int) -> dict[str, str]:
    stored = [each.stored for each in rounds if each.stored is not None]
    return {
        "Bot": name,
        "Receipts/s": f"{rates[name]:,.0f}",
        **{
            f"× {other}": f"{rates[name] / rate:.2f}" if rate else "-"
            for other, rate in rates.items()
            if other != "serum"
        },
        # Rounded down, so that 100% means all.
        "In 3 s": f"{int(min(each.share_in_time for each in rounds) * 1000) / 1000:.1%}",
        "Receipts": f"{min(each.receipts for each in rounds):,}",
        "Stored": f"{min(stored):,}" if stored else "-",
        "RSS MB": f"{max(each.rss for each in rounds) / 1e6:.0f}",
        "Bot µs/form": f"{median(each.cpu.bot for each in rounds) / size * 1e6:,.0f}",
        "Stand-in µs/form": f"{median(each.cpu.stand_in for each in rounds) / size * 1e6:,.0f}",
    }
