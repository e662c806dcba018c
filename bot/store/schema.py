"""The tables. A change here needs a revision in migrations/versions."""

import secrets
from typing import Any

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
    PrimaryKeyConstraint,
    Table,
    Text,
    false,
)

from bot.domain.decks import DeckState
from bot.domain.deliveries import Purpose
from bot.domain.moderation_log import Deed
from bot.domain.questions import Kind, State
from bot.domain.standings import Contest
from bot.store.columns import (
    Instant,
    Json,
    JsonRecord,
    JsonSchedule,
    JsonTuple,
    Named,
    Seconds,
    Serial,
)

FORMAT = "0002"  # The revision that leads to these tables.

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


guilds = Table(
    "guilds",
    metadata,
    _key("guild_id", BigInteger),
    _required("members_may_ask", Boolean),
    Column("asker_role_id", BigInteger),
    Column("moderator_role_id", BigInteger),
    Column("ping_role_id", BigInteger),
    _required("channel_ids", JsonTuple),
    _required("zone_name", Text),
    _required("default_duration", Seconds),
    _required("open_limit", Integer),
    _required("min_tenure", Seconds),
    _required("reminder_lead", Seconds),
    _required("live", Boolean),
    Column("board_channel_id", BigInteger),
    Column("board_message_id", BigInteger),
    _required("season", Integer),
    Column("purge_at", Instant),
    _required("language", Text, server_default="en"),
    Index("guilds_to_purge", "purge_at"),
)

# See `erasures.py`. It belongs to no server, and outlasts them all.
erasures = Table("erasures", metadata, _serial(), _required("line", Text, unique=True))

seasons = Table(
    "seasons",
    metadata,
    _guild(primary_key=True),
    _key("number", Integer),
    _required("name", Text),
    _seal(),
)

members = Table(
    "members",
    metadata,
    _guild(primary_key=True),
    _key("user_id", BigInteger),
    _required("name", Text),
    Column("named_at", Instant),
    Column("record", JsonRecord),
    _required("hidden", Boolean),
    _required("barred", Boolean),
    _required("stale", Boolean),  # Their totals await a rebuild from the ledger.
    Index("members_by_user", "user_id"),
    Index("members_to_rebuild", "stale", "guild_id"),
    sqlite_with_rowid=False,
)

decks = Table(
    "decks",
    metadata,
    _serial(),
    _guild(),
    _required("channel_id", BigInteger),
    _required("audience_id", BigInteger),
    _required("name", Text),
    _required("size", Integer),
    _required("state", Named(DeckState)),
    Column("due_at", Instant),
    _required("asked", Integer),
    Column("schedule", JsonSchedule),
    _required("duration", Seconds),
    Column("message_id", BigInteger),
    Column("summary", Json),
    Column("summary_message_id", BigInteger),
    _required("marked", Boolean, server_default=false()),
    Column("teacher_id", BigInteger),
    Index("decks_by_teacher", "teacher_id"),
    Column("author_id", BigInteger),
    Index("decks_by_author", "author_id"),
    _seal(),
    Index("decks_by_guild", "guild_id", "state"),
    Index("decks_by_state", "state"),
    Index("decks_due", "due_at"),
    sqlite_autoincrement=True,
)

deck_entries = Table(
    "deck_entries",
    metadata,
    _owner("deck_id", "decks.id", primary_key=True),
    _key("position", Integer),
    _required("text", Text),
    _required("options", JsonTuple),
    Column("truth", Integer),
    _required("explanation", Text),
    _required("topic", Text),
    Column("closes_at", Instant),
    Column("source_id", BigInteger),
)

deck_uploads = Table(
    "deck_uploads",
    metadata,
    _owner("deck_id", "decks.id", primary_key=True),
    _required("sheet", LargeBinary),
    _required("reading", Json),
)

questions = Table(
    "questions",
    metadata,
    _serial(),
    _guild(),
    _required("channel_id", BigInteger),
    _required("audience_id", BigInteger),
    Column("author_id", BigInteger),
    _required("kind", Named(Kind)),
    _required("text", Text),
    _required("options", JsonTuple),
    _required("folded", Text),  # The text and topic in one letter case, for searching.
    _required("opens_at", Instant),
    _required("closes_at", Instant),
    _required("state", Named(State)),
    Column("closed_at", Instant),
    _required("revision", Integer),
    _required("topic", Text),
    Column("role_id", BigInteger),
    _required("has_image", Boolean),
    _required("practice", Boolean),
    _required("live", Boolean),
    Column("deck_id", BigInteger),
    _required("quiz_position", Integer),
    _required("quiz_size", Integer),
    _required("marked", Boolean, server_default=false()),
    Column("outcome", Integer),
    Column("known_at", Instant),
    _required("corrected", Boolean),
    _required("ruled_by_other", Boolean),
    _required("member_ruled", Boolean, server_default=false()),
    _required("explanation", Text),
    Column("message_id", BigInteger),
    Column("result_message_id", BigInteger),
    _required("details", Text, server_default=""),
    Column("published_at", Instant),
    Column("ping_message_id", BigInteger),
    Column("reminder_message_id", BigInteger),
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

ledger = Table(
    "ledger",
    metadata,
    _question(),
    _required("user_id", BigInteger),
    _required("points", Double),
    _required("weight", Double),
    _required("ranked", Boolean),
    _required("detail", Json),
    _required("evidence", Json),
    Column("lead", Double),  # Null where it counts for no rating.
    _required("split", Boolean, server_default=false()),
    PrimaryKeyConstraint("user_id", "question_id"),  # It is read a member at a time.
    Index("ledger_by_question", "question_id", "user_id"),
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

standings = Table(
    "standings",
    metadata,
    _guild(primary_key=True),
    _key("user_id", BigInteger),
    _key("season", Integer),
    _key("contest", Named(Contest)),
    _key("topic", Text),
    _required("lead", Double),
    _required("weight", Double),
    _required("played", Integer),
    _required("rating", Double, server_default="0"),
    _required("fresh", Integer),
    _required("shown_lead", Double),
    _required("shown_weight", Double),
    Column("shown_rating", Double),  # Null until they are placed.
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

deliveries = Table(
    "deliveries",
    metadata,
    _serial(),
    _guild(),
    _required("channel_id", BigInteger),
    _required("purpose", Named(Purpose)),
    _required("subject_id", BigInteger),
    Column("edit_key", Text, unique=True),  # Null for new messages, which are never merged.
    _required("due_at", Instant),
    _required("mark", Integer),
    _required("requests", Integer),
    _required("failures", Integer),
    Column("tried_at", Instant),
    Index("deliveries_due", "due_at"),
    Index("deliveries_by_channel", "channel_id", "due_at"),
    Index("deliveries_by_guild", "guild_id"),
    sqlite_autoincrement=True,
)

moderation_log = Table(
    "moderation_log",
    metadata,
    _serial(),
    _guild(),
    _required("at", Instant),
    Column("actor_id", BigInteger),
    _required("deed", Named(Deed)),
    Column("target_id", BigInteger),
    _required("details", Json, server_default="{}"),
    Index("log_by_guild", "guild_id", "id"),
    Index("log_by_actor", "actor_id"),
    Index("log_by_target", "target_id"),
)
