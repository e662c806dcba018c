"""The tables. A change here, or to a dataclass named here, needs a revision in migrations."""

import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from types import UnionType
from typing import Any, get_args, get_origin

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

from bot.domain.decks import Deck, DeckEntry
from bot.domain.deliveries import Delivery
from bot.domain.moderation_log import LoggedAction
from bot.domain.parsing.times import Schedule
from bot.domain.questions import Question
from bot.domain.records import Record
from bot.domain.settings import Season, Settings
from bot.domain.standings import Contest, Credit, Member, Standing
from bot.store.columns import (
    Instant,
    Json,
    JsonRecord,
    JsonSchedule,
    JsonTuple,
    Seconds,
    Serial,
    named,
)

FORMAT = "0002"  # The revision that leads to these tables.

_TYPES: dict[Any, Any] = {
    bool: Boolean,
    int: Integer,
    float: Double,
    str: Text,
    list: Json,
    tuple: JsonTuple,
    datetime: Instant,
    timedelta: Seconds,
    Schedule: JsonSchedule,
    Record: JsonRecord,
}

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _serial() -> Column[Any]:
    return Column("id", Serial, primary_key=True)


def _seal() -> Column[Any]:
    """See `seals.py`."""
    return _required("seal", Text, default=lambda: secrets.token_hex(4), server_default="")


def _owner(name: str, target: str, **options: Any) -> Column[Any]:
    owner = ForeignKey(target, ondelete="CASCADE")
    return Column(name, BigInteger, owner, nullable=False, autoincrement=False, **options)


def _guild(**options: Any) -> Column[Any]:
    return _owner("guild_id", "guilds.guild_id", **options)


def _question(**options: Any) -> Column[Any]:
    return _owner("question_id", "questions.id", **options)


def _table_of(shape: Any, name: str, *given: Column[Any] | Index, **options: Any) -> Table:
    """A column for each field of the class, in its order, between the given keys and the rest."""
    columns = {each.name: each for each in given if isinstance(each, Column)}
    own = [
        columns.pop(field) if field in columns else _column_for(field, kind)
        for field, kind in shape.__annotations__.items()
    ]
    keys = [columns.pop(each.name) for each in list(columns.values()) if each.primary_key]
    indexes = (each for each in given if isinstance(each, Index))
    return Table(name, metadata, *keys, *own, *columns.values(), *indexes, **options)


def _column_for(name: str, annotation: Any) -> Column[Any]:
    nullable = isinstance(annotation, UnionType)
    kind = get_args(annotation)[0] if nullable else annotation
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return Column(name, named(kind), nullable=nullable)
    stored = BigInteger if name.endswith("_id") else _TYPES[get_origin(kind) or kind]
    return Column(name, stored, nullable=nullable)


guilds = _table_of(
    Settings,
    "guilds",
    _key("guild_id", BigInteger),
    Column("purge_at", Instant),
    _required("language", Text, server_default="en"),
    Index("guilds_to_purge", "purge_at"),
)

# See `erasures.py`. It belongs to no server, and outlasts them all.
erasures = Table("erasures", metadata, _serial(), _required("line", Text, unique=True))

seasons = _table_of(Season, "seasons", _guild(primary_key=True), _key("number", Integer), _seal())

members = _table_of(
    Member,
    "members",
    _guild(primary_key=True),
    _key("user_id", BigInteger),
    _required("stale", Boolean),  # Their totals await a rebuild from the ledger.
    Index("members_by_user", "user_id"),
    Index("members_to_rebuild", "stale", "guild_id"),
    sqlite_with_rowid=False,
)

decks = _table_of(
    Deck,
    "decks",
    _serial(),
    _guild(),
    Column("summary", Json),
    _required("marked", Boolean, server_default=false()),
    _seal(),
    Index("decks_by_teacher", "teacher_id"),
    Index("decks_by_author", "author_id"),
    Index("decks_by_guild", "guild_id", "state"),
    Index("decks_by_state", "state"),
    Index("decks_due", "due_at"),
    sqlite_autoincrement=True,
)

deck_entries = _table_of(
    DeckEntry,
    "deck_entries",
    _owner("deck_id", "decks.id", primary_key=True),
    _key("position", Integer),
)

deck_uploads = Table(
    "deck_uploads",
    metadata,
    _owner("deck_id", "decks.id", primary_key=True),
    _required("sheet", LargeBinary),
    _required("reading", Json),
)

questions = _table_of(
    Question,
    "questions",
    _serial(),
    _guild(),
    _required("folded", Text),  # The text and topic in one letter case, for searching.
    _required("marked", Boolean, server_default=false()),
    _required("member_ruled", Boolean, server_default=false()),
    _required("in_doubt", Boolean, server_default=false()),
    _required("details", Text, server_default=""),
    _required("overruled", Text, server_default=""),
    _seal(),
    Index("questions_by_guild", "guild_id", "id"),
    Index("questions_by_state", "guild_id", "state", "id"),
    Index("questions_by_topic", "guild_id", "topic", "audience_id"),
    Index("questions_by_author", "author_id"),
    Index("questions_by_deck", "deck_id"),
    Index("questions_due", "state", "closes_at"),
    sqlite_autoincrement=True,  # Members type its number, so no later question may take it.
)

# Discord's links to attachments expire, so a question's image is kept for its edits.
images = Table("images", metadata, _question(primary_key=True), _required("data", LargeBinary))

answers = Table(
    "answers",
    metadata,
    _question(primary_key=True),
    _key("user_id", BigInteger),
    _required("name", Text),
    Column("choice", Integer),  # Null in a forecast.
    _required("shares", JsonTuple),
    _required("at", Instant),
    Column("confidence", Integer),  # A `Confidence`, if the member gave one.
    Index("answers_by_user", "user_id", "question_id", "choice"),
    sqlite_with_rowid=False,
)

# `answers` holds each member's latest forecast, and this table every one that they made.
forecast_updates = Table(
    "forecast_updates",
    metadata,
    _serial(),
    _question(),
    _required("user_id", BigInteger),
    _required("shares", JsonTuple),
    _required("at", Instant),
    _required("blurred", JsonTuple, server_default="[]"),
    Index("updates_by_question", "question_id"),
    Index("updates_by_user", "user_id", "question_id"),
)

results = Table(
    "results",
    metadata,
    _serial(),  # The order in which questions were scored.
    _question(unique=True),
    _required("record_version", Integer),  # Of the evidence in its ledger rows.
    _required("season", Integer),
    _required("at", Instant),
    Column("picks", Json),  # Each method's pick, for the scoreboard.
    _required("body", Json),
    _required("turnout", Integer, server_default="0"),
    # It stops counting for ratings if the season's quorum outgrows its turnout.
    _required("provisional", Boolean, server_default=false()),
    sqlite_autoincrement=True,
)

ledger = _table_of(
    Credit,
    "ledger",
    _question(primary_key=True),  # First, so that a question's rows are written to few pages.
    _key("user_id", BigInteger),
    _required("split", Boolean, server_default=false()),
    Index("ledger_by_user", "user_id", "question_id"),
    sqlite_with_rowid=False,
)

# Each row names a poll, or a deck for all of its polls.
insiders = Table(
    "insiders",
    metadata,
    _serial(),
    _guild(),
    _required("user_id", BigInteger),
    Column("question_id", BigInteger, ForeignKey("questions.id", ondelete="CASCADE")),
    Column("deck_id", BigInteger, ForeignKey("decks.id", ondelete="CASCADE")),
    Index("insiders_by_user", "user_id"),
    Index("insiders_by_guild", "guild_id"),
    Index("insiders_by_question", "question_id"),
    Index("insiders_by_deck", "deck_id"),
)

holdovers = Table(
    "holdovers",
    metadata,
    _serial(),
    _guild(),
    _required("fingerprint", BigInteger),
    _required("reason", Text),
    Column("question_id", BigInteger, ForeignKey("questions.id", ondelete="CASCADE")),
    Column("deck_id", BigInteger, ForeignKey("decks.id", ondelete="CASCADE")),
    _required("until", Instant),
    _required("at_most", Instant),  # However far its question's deadline moves.
    Index("holdovers_by_guild", "guild_id"),
    Index("holdovers_by_question", "question_id"),
    Index("holdovers_by_deck", "deck_id"),
    Index("holdovers_due", "until"),
)

# Those that have yet to reach all their members' totals.
rulings = Table(
    "rulings",
    metadata,
    _question(primary_key=True),
    _guild(),
    Index("rulings_by_guild", "guild_id"),
)

standings = _table_of(
    Standing,
    "standings",
    _guild(primary_key=True),
    _key("user_id", BigInteger),
    _key("season", Integer),
    _key("contest", named(Contest)),
    _key("topic", Text),
    _required("rating", Double, server_default="0"),
    _required("among_leaders", Boolean, server_default=false()),
    _required("listed", Boolean),
    Index(
        "standings_ranked",
        *("guild_id", "season", "contest", "topic"),
        *("listed", "shown_rating", "user_id", "among_leaders"),
    ),
    Index("standings_fresh", "guild_id", "season", "contest", "topic", "fresh"),
    sqlite_with_rowid=False,
)

deliveries = _table_of(
    Delivery,
    "deliveries",
    _serial(),
    _guild(),
    Column("edit_key", Text, unique=True),  # Null for new messages, which are never merged.
    Index("deliveries_due", "due_at"),
    Index("deliveries_by_channel", "channel_id", "due_at"),
    Index("deliveries_by_guild", "guild_id"),
    sqlite_autoincrement=True,
)

moderation_log = _table_of(
    LoggedAction,
    "moderation_log",
    _serial(),
    _guild(),
    _required("details", Json, server_default="{}"),
    Index("log_by_guild", "guild_id", "id"),
    Index("log_by_actor", "actor_id"),
    Index("log_by_target", "target_id"),
)
