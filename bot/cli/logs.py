"""The bot's log, which holds no token and no answer."""

import logging
import traceback

from bot.cli.terminal import printable


class PrivateFormatter(logging.Formatter):
    """Shows where an error happened and its type, but not its message, which may quote a value."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler's version of the error would be reused.
        if record.name == "asyncio":  # Its further lines quote a task, with the task's error.
            record.msg, record.args = record.getMessage().partition("\n")[0], None
        return printable(super().format(record).replace(self._token, "<token>"))

    def formatException(self, ei: tuple[object, BaseException | None, object]) -> str:  # noqa: N802
        parts: list[str] = []
        error = ei[1]
        while error is not None and len(parts) < 5:
            frames = "".join(traceback.format_tb(error.__traceback__))
            # Numbers such as Discord's error code or the system's are safe, and worth having.
            codes = [getattr(error, name, None) for name in ("status", "code", "errno")]
            detail = "".join(f" {code}" for code in codes if isinstance(code, int))
            parts.append(f"Traceback:\n{frames}{type(error).__qualname__}{detail}")
            error = error.__cause__
        return "\ncaused by\n".join(parts)


def _in_one_line(record: logging.LogRecord) -> bool:
    """A connection that is being retried needs its error's name, not a traceback each time."""
    if record.exc_info:
        record.msg = f"{record.msg} ({type(record.exc_info[1]).__name__})"
        record.exc_info = None
    return True


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PrivateFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("discord.shard").addFilter(_in_one_line)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord.gateway").setLevel(logging.INFO)
