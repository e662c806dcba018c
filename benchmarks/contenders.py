"""The bots that are measured."""

import sys
from dataclasses import dataclass

from tests.wire.process import SERUM


@dataclass(frozen=True)
class Contender:
    """`stores` means that `/close` reports a count of answers that survives a restart."""

    name: str
    command: tuple[str, ...]
    stores: bool = False


def _baseline(module: str) -> tuple[str, ...]:
    return (sys.executable, "-m", f"benchmarks.baselines.{module}")


CONTENDERS = {
    contender.name: contender
    for contender in (
        Contender("tutorial", _baseline("tutorial"), stores=True),
        Contender("plain", _baseline("plain")),
        Contender("tuned", _baseline("tuned")),
        Contender("serum", SERUM, stores=True),
    )
}
