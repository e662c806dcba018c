"""Tables of figures in a terminal."""

import math
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.cli.terminal import printable


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int = 1
) -> None:
    """The first `text_columns` are aligned as words, and the rest as figures."""
    columns = (
        Column(name, justify="left" if number < text_columns else "right", overflow="fold")
        for number, name in enumerate(header)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(Text(title, "bold"), table)


def figure(value: float, spec: str) -> str:
    return "-" if math.isnan(value) else format(value, spec)
