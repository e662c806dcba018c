"""Turns a PostgreSQL URL, as providers hand it out, into what asyncpg takes."""

import inspect
import os
import ssl
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from bot.domain.errors import Refusal

CONNECT_SECONDS = 10

# Other drivers' options. asyncpg would pass them on to the server, which refuses them.
_UNUSED = ("channel_binding", "connect_timeout", "gssencmode", "keepalives", "pgbouncer", "sslsni")
_SQLALCHEMY_OPTIONS = ("prepared_statement_cache_size",)
# asyncpg ignores these beside a ready-made TLS context.
_NEED_A_ROOT_FILE = {"sslcert", "sslcrl", "ssl_min_protocol_version"}


def connection(url: URL, patience: float | None) -> tuple[URL, dict[str, Any]]:
    """The URL for SQLAlchemy, and the driver's further arguments."""
    import asyncpg  # type: ignore[import-untyped]

    query: dict[str, Any] = dict(url.query)
    arguments: dict[str, Any] = {"timeout": CONNECT_SECONDS, "command_timeout": patience}
    if query.get("gssencmode") == "require":
        raise Refusal("Serum's driver cannot meet gssencmode=require. Use sslmode=verify-full.")
    binding = query.get("channel_binding", os.environ.get("PGCHANNELBINDING", "prefer"))
    if binding not in ("prefer", "disable"):
        # asyncpg has no channel binding. A certificate checked for the host keeps out impostors.
        if "disable" in (query.pop("ssl", None), query.get("sslmode")):
            raise Refusal("channel_binding=require needs TLS, which the database's URL turns off.")
        query["sslmode"] = "verify-full"
        query.setdefault("sslrootcert", os.environ.get("PGSSLROOTCERT", "system"))
    if query.get("sslrootcert") == "system":
        if ignored := query.keys() & _NEED_A_ROOT_FILE:
            raise Refusal(f"With {min(ignored)}, the database's URL needs sslrootcert=FILE too.")
        arguments["ssl"] = ssl.create_default_context()
    keywords = {*inspect.signature(asyncpg.connect).parameters, *_SQLALCHEMY_OPTIONS}
    options = {k: v for k, v in query.items() if k not in keywords and not k.startswith(_UNUSED)}
    # In a DSN, asyncpg knows libpq's names, and takes any other for a setting of the server's.
    arguments["dsn"] = f"postgresql://?{urlencode(options, doseq=True)}"
    return url.set(query={k: v for k, v in query.items() if k in keywords}), arguments
