"""Tables of figures in a terminal."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.cli.terminal import printable


def print_table(title: str, columns: Mapping[str, str], rows: Iterable[Sequence[object]]) -> None:
    """`columns` has each heading's format. Those without one hold words, and are aligned left."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading, spec in columns.items():
        table.add_column(heading, justify="right" if spec else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row, columns.values()))
    Console().print(Text(title, "bold"), table)


def _cell(value: object, spec: str) -> Text:
    if isinstance(value, Real):
        return Text("-" if math.isnan(value) else format(value, spec))
    return Text(printable(str(value)))
