"""The files that commands write, none of which may replace someone's data."""

import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from bot.domain.errors import Refusal
from bot.files.answers import AnswerTable, write_answers

OUTPUT = click.Path(dir_okay=False, path_type=Path)
force_option = click.option("--force", is_flag=True, help="Replace output files that exist.")


def check_output(path: Path | None, suffix: str, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse before the work what could not be saved after it."""
    if path is None:
        return
    if path.suffix.lower() != suffix:
        raise Refusal(f"That is written as a {suffix} file. Name it like {path.stem}{suffix}.")
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise Refusal(f"{path} is the file to read. Choose another name.")
    if os.path.lexists(path) and not force:
        raise Refusal(f"{path} already exists. Choose another name, or add --force to replace it.")
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path.parent))
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Refusal(f"{path} cannot be written. Choose another name or folder.")


def save(path: Path, data: bytes, force: bool) -> None:
    with path.open("wb" if force else "xb") as stream:
        stream.write(data)


def pseudonyms(count: int) -> tuple[str, ...]:
    return tuple(f"r{number:03}" for number in range(1, count + 1))


def put_answers(table: AnswerTable, path: Path | None, force: bool) -> None:
    """Write a new file that only its owner can read, or with no path print the table."""
    if path is None:
        write_answers(table, sys.stdout)
        return
    if force:
        path.unlink(missing_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    with path.open("w", newline="", encoding="utf-8") as stream:
        write_answers(table, stream)
    count = len(table.respondents)
    click.echo(f"Wrote {len(table.polls):,} polls and {count:,} respondents to {path}")
