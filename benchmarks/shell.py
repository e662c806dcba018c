"""Runs the `serum` command."""

import asyncio
import time
from collections.abc import Mapping
from pathlib import Path
from subprocess import DEVNULL, CalledProcessError
from typing import NamedTuple

from benchmarks.contenders import SERUM
from benchmarks.meters import memory_of


class Cost(NamedTuple):
    seconds: float
    peak_rss: int


async def serum(line: str, folder: Path, env: Mapping[str, str] | None = None) -> Cost:
    """Run `serum LINE` in a folder, discarding what it prints. A failure raises."""
    began = time.monotonic()
    process = await asyncio.create_subprocess_exec(
        SERUM.command[0], *line.split(), cwd=folder, env=env, stdout=DEVNULL
    )
    async with memory_of(process.pid) as memory:
        if code := await process.wait():
            raise CalledProcessError(code, f"serum {line}")
    return Cost(time.monotonic() - began, max(memory))
