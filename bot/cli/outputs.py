"""The files that commands write, none of which may replace someone's data."""

import sys
from pathlib import Path

import click

from bot.domain.errors import Refusal
from bot.files.answers import AnswerTable, write_answers


def require_suffix(path: Path | None, suffix: str) -> None:
    if path and path.suffix.lower() != suffix:
        raise Refusal(f"That is written as a {suffix} file. Name it like {path.stem}{suffix}.")


def pseudonyms(count: int) -> tuple[str, ...]:
    return tuple(f"r{number:03}" for number in range(1, count + 1))


def put_answers(table: AnswerTable, path: Path | None) -> None:
    """Write a new file that only its owner can read, or with no path print the table."""
    if path is None:
        write_answers(table, sys.stdout)
        return
    require_suffix(path, ".csv")
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise Refusal(f"{path} already exists. Choose another name, or delete it.") from None
    with path.open("w", newline="", encoding="utf-8") as stream:
        write_answers(table, stream)
    click.echo(f"Wrote {len(table.polls):,} polls and {len(table.respondents):,} members to {path}")
