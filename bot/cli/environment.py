"""The host's settings, from the environment or a `.env` file in the working directory."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import yarl
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.domain.deliveries import RATE_LIMIT, Shards
from bot.domain.errors import Refusal
from bot.store.database import Database

SETTINGS_FILE = Path(".env")
HOW_TO_GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, pick or create an application, "
    "and press Reset Token on its Bot page."
)


class BadToken(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} {HOW_TO_GET_A_TOKEN} Then set DISCORD_TOKEN, "
            "or leave it unset and let `serum run` ask for it in a terminal."
        )


@dataclass(frozen=True, slots=True)
class Environment:
    token: str = field(repr=False)
    database_url: str = field(repr=False)
    api_url: str
    gateway_url: str
    shards: Shards
    rate_limit: int
    metrics_port: int | None
    chosen_erasures_file: str

    @property
    def erasures_file(self) -> Path | None:
        """Not named like the database's own files, which a host may delete or copy together."""
        if self.chosen_erasures_file:
            return Path(self.chosen_erasures_file).expanduser()
        if path := Database(self.database_url).path:
            return path.resolve().with_suffix(".erasures")
        # A host of PostgreSQL may have no disk of its own to write on.
        home = os.path.expanduser("~")  # noqa: PTH111  (Path's raises if there is none.)
        folders = (each for each in (".", home) if os.access(each, os.W_OK))
        return next((Path(each, "serum.erasures") for each in folders), None)

    def require_token(self) -> str:
        if not self.token:
            raise BadToken("DISCORD_TOKEN is not set.")
        if not (self.token.isascii() and self.token.isprintable()):
            raise BadToken("DISCORD_TOKEN has characters that no token has.")
        return self.token


def read_environment() -> Environment:
    given = (*_read_file().items(), *os.environ.items())
    values = {name: value.strip() for name, value in given if value and value.strip()}
    default_database = f"sqlite:///{user_data_path('serum', appauthor=False) / 'serum.db'}"
    rate_limit = values.get("DISCORD_RATE_LIMIT", str(RATE_LIMIT))
    port = values.get("METRICS_PORT")
    return Environment(
        token=values.get("DISCORD_TOKEN", ""),
        database_url=values.get("DATABASE_URL", default_database),
        api_url=_address(values, "DISCORD_API_URL", "http", "https"),
        gateway_url=_address(values, "DISCORD_GATEWAY_URL", "ws", "wss"),
        shards=_shards(values.get("SHARD_COUNT", ""), values.get("SHARD_IDS", "")),
        rate_limit=_number("DISCORD_RATE_LIMIT", rate_limit, 1, 100_000),
        metrics_port=_number("METRICS_PORT", port, 1, 65_535) if port else None,
        chosen_erasures_file=values.get("ERASURES_FILE", ""),
    )


def _read_file() -> dict[str, str | None]:
    try:
        # utf-8-sig, because Windows editors start a file with a byte-order mark.
        return dotenv_values(SETTINGS_FILE, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise Refusal("Could not read .env: save it as UTF-8 text.") from None
    except OSError as error:
        raise Refusal(f"Could not read .env: {error.strerror}.") from None


def _address(values: dict[str, str], name: str, plain: str, secure: str) -> str:
    if name not in values:
        return ""
    with suppress(ValueError):
        url = yarl.URL(values[name])
        if url.scheme in (plain, secure) and url.host and "@" not in url.raw_authority:
            return values[name]
    raise Refusal(
        f"{name} must start with {plain}:// or {secure}:// and a host, with no user or password."
    )


def _number(name: str, text: str, lowest: int, highest: int) -> int:
    if not (text.isdecimal() and lowest <= int(text) <= highest):
        raise Refusal(f"{name} takes whole numbers from {lowest} to {highest}, not {text!r}.")
    return int(text)


def _shards(count_text: str, ids_text: str) -> Shards:
    if ids_text and not count_text:
        raise Refusal("SHARD_IDS needs SHARD_COUNT, like SHARD_COUNT=4 with SHARD_IDS=0,1.")
    count = _number("SHARD_COUNT", count_text or "1", 1, 65_536)
    ids = {_number("SHARD_IDS", each, 0, count - 1) for each in ids_text.replace(",", " ").split()}
    return Shards(count, tuple(sorted(ids or range(count))))
