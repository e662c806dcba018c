"""`serum demo`."""

import asyncio
import os
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

import click
from rich.console import Console

from bot.domain.errors import Refusal
from bot.extras import missing_extra
from bot.wording.languages import shipped

_EXTRA_MODULES = ("simcord", "linkify_it", "regex", "tzlocal")
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@click.command()
@click.option("--port", type=click.IntRange(1, 65_535), help="Serve on this port, not a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--headless", is_flag=True, help="Play the story in the terminal, and exit.")
@click.option(
    "--language",
    metavar="TAG",
    callback=lambda _, __, typed: _locale(typed),
    default="en",
    help="Such as de or pt-BR. Ready-made questions stay English.",
)
def demo(port: int | None, no_browser: bool, headless: bool, language: str) -> None:
    """Try the real bot in a simulated server, in your browser.

    It needs no token, reads no settings and keeps nothing. Only this computer can reach it.
    """
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise missing_extra("demo")
    if port and not headless:
        _require_free(port)
    click.echo("Setting up a simulated server...", err=True)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(port or 0, language, headless=headless, open_browser=not no_browser))


def _locale(typed: str) -> str:
    """Discord's locale for a tag, or for its first part: `pt` is `pt-BR`."""
    tags, wanted = ["en-US", *list(shipped())[1:]], typed.lower().replace("_", "-")
    for tag in tags:
        if wanted in (tag.lower(), tag.partition("-")[0]):
            return tag
    raise click.BadParameter(f"Choose from {', '.join(shipped())}.")


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise Refusal(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0).lower()}). "
            "Leave out --port to get a free one."
        ) from None


async def _run(port: int, language: str, *, headless: bool, open_browser: bool) -> None:
    from bot.demo import browser, terminal
    from bot.demo.server import demo_server

    def announce(url: str) -> None:
        click.echo(f"The demo is at {url}\nPress Ctrl+C to stop. Nothing is kept.")
        if open_browser:  # In a thread, since some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    _cancel_on_signals()
    async with demo_server(_local_zone(), language) as server:
        if headless:
            await terminal.tell(server, Console())
        else:
            await browser.LivePreview(server, port).serve(announce)


def _local_zone() -> str:
    from tzlocal import get_localzone_name

    with suppress(LookupError):  # The system's zone need not have a name.
        return get_localzone_name() or "UTC"
    return "UTC"


def _cancel_on_signals() -> None:
    """Cancel this task once: a second Ctrl+C must not cut the clean-up short."""
    task = asyncio.current_task()
    assert task
    for number in _STOP_SIGNALS:
        with suppress(NotImplementedError):  # On Windows, asyncio itself cancels on Ctrl+C.
            asyncio.get_running_loop().add_signal_handler(
                number, lambda: task.cancelling() or task.cancel()
            )
