"""`--column ROLE=NAME`, for files that have their own names for things."""

import os
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import list2cmdline
from typing import Any, TypeVar

import click

from bot.domain.errors import Refusal
from bot.files.roles import Naming, UnclearColumns

Command = TypeVar("Command", bound=Callable[..., Any])


def column_option(roles: Sequence[str]) -> Callable[[Command], Command]:
    """Gives the command a `naming`. A role such as pred_OPTION stands for all that start so."""
    families = tuple(role.partition("_")[0] + "_" for role in roles if not role.islower())
    listed = ", ".join(roles)

    def parse(_: click.Context, __: click.Parameter, pairs: Sequence[str]) -> Naming:
        naming: dict[str, list[str]] = {}
        for pair in pairs:
            role, equals, name = map(str.strip, pair.partition("="))
            in_family = role.startswith(families) and role not in families
            if not equals or not (in_family or role.lower() in roles):
                raise Refusal(f"--column {pair} is not ROLE=NAME. The roles are {listed}.")
            naming.setdefault(role if in_family else role.lower(), []).append(name)
        return naming

    about = f"The file's own name for a column. Repeat it for each. Roles: {listed}."
    return click.option(
        "--column", "naming", multiple=True, callback=parse, metavar="ROLE=NAME", help=about
    )


@contextmanager
def showing_commands(path: Path, given: Naming) -> Iterator[None]:
    """Ends a refusal about a file's columns with the commands that would read it."""
    try:
        yield
    except UnclearColumns as unclear:
        if len(unclear.namings) > 1:
            advice = "Run one of these:"
        elif any("NAME" in names for names in unclear.namings[0].values()):
            advice = "If it has other names for them, put those in place of NAME:"
        else:
            advice = "Check these roles, and run:"
        commands = (f"  {_command(path, {**given, **more})}" for more in unclear.namings)
        raise Refusal("\n".join([str(unclear), advice, *commands])) from None


def _command(path: Path, naming: Naming) -> str:
    line = ["serum", click.get_current_context().command.name or "", str(path)]
    for role, names in naming.items():
        for name in names:
            line += ["--column", f"{role}={name}"]
    return list2cmdline(line) if os.name == "nt" else shlex.join(line)
