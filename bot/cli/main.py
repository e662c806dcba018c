"""The `serum` command. Subcommands load on demand, which keeps `serum --help` instant."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from bot.cli.terminal import cause_of, printable
from bot.domain.errors import Refusal

SUBCOMMANDS = {
    "run": "Run the bot on Discord.",
    "demo": "Try the bot in a simulated server, with no token.",
    "score": "Score a table of poll answers.",
    "evaluate": "Compare the methods on polls with known answers.",
    "simulate": "Write simulated poll answers.",
    "record": "Report a forecasting track record.",
    "export": "Write a server's answers under pseudonyms.",
    "backup": "Back up the live SQLite database.",
    "restore": "Put a backup in the SQLite database's place.",
    "copy": "Move a SQLite database to PostgreSQL.",
    "doctor": "Check the settings, the database and the token.",
}


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(import_module(f"bot.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUBCOMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as error:
            raise click.ClickException(printable(cause_of(error))) from None


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="serum-polls")
def serum() -> None:
    """Find the right answer even when most of a group is wrong."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Redirected on Windows, it would not be.
