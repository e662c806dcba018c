"""What every scenario needs: the options, a fresh bot on a fresh stand-in, a meter and a table."""

import gc
import math
import tempfile
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.contenders import Contender
from tests.wire.channels import Channel
from tests.wire.process import BotProcess
from tests.wire.server import StandIn


@dataclass(frozen=True)
class Options:
    """What the command line chose. A scenario multiplies its sizes by `scale`."""

    contenders: Sequence[Contender]
    rounds: int
    scale: float

    def scaled(self, size: int) -> int:
        return math.ceil(size * self.scale)


@asynccontextmanager
async def running(
    contender: Contender, *, latency: float = 0.0, open_files: int | None = None
) -> AsyncIterator[tuple[BotProcess, Channel]]:
    """A ready bot with an empty database, and a channel; `channel.guild.stand_in` is the rest."""
    with tempfile.TemporaryDirectory(prefix="serum-benchmark-") as folder:
        async with StandIn(latency=latency) as stand_in:
            channel = stand_in.add_guild().add_channel()
            bot = BotProcess(contender.command, stand_in, Path(folder), open_files=open_files)
            async with bot:
                yield bot, channel


@dataclass
class CpuSeconds:
    bot: float = 0.0
    stand_in: float = 0.0


@contextmanager
def metered(bot: BotProcess) -> Iterator[CpuSeconds]:
    """Count the CPU time of a block, during which the stand-in collects no garbage.

    A collection here would be charged to the bot as waiting time. If the stand-in's CPU time
    comes near the bot's, the figures describe the stand-in.
    """
    used = CpuSeconds()
    gc.collect()
    gc.disable()
    bot_before, own_before = bot.cpu_seconds, time.process_time()
    try:
        yield used
    finally:
        gc.enable()
    used.bot, used.stand_in = bot.cpu_seconds - bot_before, time.process_time() - own_before


def print_table(title: str, rows: Iterable[dict[str, str]], note: str = "") -> None:
    """Print rows that share their keys, as a Markdown table that can go into the docs."""
    rows = list(rows)
    table = Table(*rows[0], box=box.MARKDOWN)
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        table.add_row(*row.values())
    Console(width=200, markup=False, highlight=False).print(f"\n{title}", table, note, sep="\n")
