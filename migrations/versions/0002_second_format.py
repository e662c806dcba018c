"""The second format. It imports nothing of Serum's, whose code will move on."""

import json
import math
import re
from collections import defaultdict
from itertools import groupby
from random import SystemRandom
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _rename_delivery_columns()
    _add_language()
    _prepare_for_restores()
    _list_erasures()
    _store_schedules_as_values()
    _store_deeds_as_codes()
    _version_records()
    _extend_decks()
    _let_decks_grow()
    _key_ledger_by_question()
    _keep_snapshots()
    _note_who_knew()
    _add_confidence()
    _add_details()
    _keep_overruled_explanations()
    _mark_quizzes()
    _blur_forecasts()
    _blur_results()
    _remind_channels()
    _keep_holdovers()
    _resume_rulings()
    _count_turnouts()
    _note_published_figures()
    _remember_messages_that_quote()


def _rename_delivery_columns() -> None:
    op.alter_column("deliveries", "errand", new_column_name="purpose")
    op.alter_column("deliveries", "mark", new_column_name="tracer")


def _add_language() -> None:
    op.add_column("guilds", sa.Column("language", sa.Text(), nullable=False, server_default="en"))


def _prepare_for_restores() -> None:
    op.add_column("questions", _flag("in_doubt"))
    for table in ("questions", "decks", "seasons"):
        op.add_column(table, _text("seal"))


def _list_erasures() -> None:
    op.create_table(
        "erasures",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_erasures"),
        sa.UniqueConstraint("line", name="uq_erasures_line"),
    )


def _store_schedules_as_values() -> None:
    with op.batch_alter_table("decks", table_kwargs={"sqlite_autoincrement": True}) as decks:
        decks.alter_column("schedule", existing_type=sa.Text(), nullable=True)
    rows = _rows("SELECT id, schedule FROM decks")
    changes = [{"id": deck_id, "new": _schedule(text) if text else None} for deck_id, text in rows]
    _for_each("UPDATE decks SET schedule = :new WHERE id = :id", changes)


def _store_deeds_as_codes() -> None:
    details = sa.Column("details", sa.Text(), nullable=False, server_default="{}")
    op.add_column("moderation_log", details)
    changes = []
    for action_id, sentence in _rows("SELECT id, deed FROM moderation_log"):
        deed, values = _deed(sentence)
        changes.append({"id": action_id, "deed": deed, "details": _json(values)})
    _for_each("UPDATE moderation_log SET deed = :deed, details = :details WHERE id = :id", changes)


def _version_records() -> None:
    """Every result had rule 1, and its evidence is of version 1."""
    op.alter_column("results", "rule", new_column_name="record_version")
    changes = []
    stored = _rows("SELECT guild_id, user_id, record FROM members WHERE record IS NOT NULL")
    for guild_id, user_id, record in stored:
        parts = dict(zip(("polls", "agreement", "echo", "spread"), json.loads(record), strict=True))
        new = _json({"version": 1, "parts": parts})
        changes.append({"guild": guild_id, "member": user_id, "new": new})
    _for_each(
        "UPDATE members SET record = :new WHERE guild_id = :guild AND user_id = :member", changes
    )


def _extend_decks() -> None:
    op.add_column("deck_entries", sa.Column("closes_at", sa.BigInteger()))
    op.create_table(
        "deck_uploads",
        sa.Column("deck_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sheet", sa.LargeBinary(), nullable=False),
        sa.Column("reading", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["deck_id"], ["decks.id"], name="fk_deck_uploads_deck_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deck_id", name="pk_deck_uploads"),
    )


def _let_decks_grow() -> None:
    op.add_column("deck_entries", sa.Column("source_id", sa.BigInteger()))
    op.add_column("decks", sa.Column("author_id", sa.BigInteger()))
    op.create_index("decks_by_author", "decks", ["author_id"])


def _key_ledger_by_question() -> None:
    op.drop_index("ledger_by_question", "ledger")
    with op.batch_alter_table("ledger", table_kwargs={"sqlite_with_rowid": False}) as ledger:
        ledger.drop_constraint("pk_ledger", type_="primary")
        ledger.create_primary_key("pk_ledger", ["question_id", "user_id"])
    op.create_index("ledger_by_user", "ledger", ["user_id", "question_id"])


def _keep_snapshots() -> None:
    """Points keep their values, which were leads already, and every board keeps its order."""
    op.add_column("ledger", sa.Column("lead", sa.Double()))
    op.add_column("ledger", _flag("split"))
    op.execute("UPDATE ledger SET lead = points WHERE ranked")

    names = {"points": "lead", "held_points": "shown_lead", "held_weight": "shown_weight"}
    for old, new in (names | {"held": "fresh"}).items():
        op.alter_column("standings", old, new_column_name=new)
    op.add_column("standings", sa.Column("rating", sa.Double(), nullable=False, server_default="0"))
    op.add_column("standings", _flag("among_leaders"))
    op.execute(
        "UPDATE standings SET shown_lead = lead - shown_lead, shown_weight = weight - shown_weight,"
        " fresh = 0, among_leaders = shown_rating IS NOT NULL"
    )
    key = ("guild_id", "user_id", "season", "contest", "topic")
    changes = []
    for *values, lead, weight in _rows(f"SELECT {', '.join(key)}, lead, weight FROM standings"):
        row = dict(zip(key, values, strict=True))
        of_polls = lead / (weight + 20) - 0.2 * ((weight + 20) ** -0.5 - 20**-0.5)
        rating = of_polls if row["contest"] == "polls" else lead / max(weight, 30)
        changes.append(row | {"rating": round(rating, 11)})
    matching = " AND ".join(f"{name} = :{name}" for name in key)
    _for_each(f"UPDATE standings SET rating = :rating WHERE {matching}", changes)
    board = ["guild_id", "season", "contest", "topic"]
    op.create_index("standings_fresh", "standings", [*board, "fresh"])
    op.drop_index("standings_ranked", "standings")
    place = ["listed", "shown_rating", "user_id", "among_leaders"]
    op.create_index("standings_ranked", "standings", [*board, *place])


def _note_who_knew() -> None:
    """The first format did not say whether it was a moderator who recorded a true answer."""
    op.add_column("questions", _flag("member_ruled"))
    op.execute(
        "UPDATE questions SET member_ruled = true"
        " WHERE kind = 'poll' AND outcome IS NOT NULL AND deck_id IS NULL"
    )

    op.create_table(
        "insiders",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        _owner("insiders", "guild_id", "guilds.guild_id", nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        _owner("insiders", "question_id", "questions.id"),
        _owner("insiders", "deck_id", "decks.id"),
        sa.PrimaryKeyConstraint("id", name="pk_insiders"),
    )
    for subject in ("user", "guild", "question", "deck"):
        op.create_index(f"insiders_by_{subject}", "insiders", [f"{subject}_id"])


def _mark_quizzes() -> None:
    """Summaries lose two copies of what their questions' results say, which could go stale."""
    op.add_column("questions", _flag("marked"))
    op.add_column("decks", _flag("marked"))
    op.add_column("decks", sa.Column("teacher_id", sa.BigInteger()))
    op.add_column("decks", sa.Column("summary_message_id", sa.BigInteger()))
    op.create_index("decks_by_teacher", "decks", ["teacher_id"])
    changes = []
    for deck_id, text in _rows("SELECT id, summary FROM decks WHERE summary IS NOT NULL"):
        kept = {k: v for k, v in json.loads(text).items() if k not in ("scored", "overturned")}
        changes.append({"id": deck_id, "new": _json(kept)})
    _for_each("UPDATE decks SET summary = :new WHERE id = :id", changes)


def _blur_forecasts() -> None:
    blurred = sa.Column("blurred", sa.Text(), nullable=False, server_default="[]")
    op.add_column("forecast_updates", blurred)
    noise, changes = SystemRandom().gauss, []
    for update_id, shares in _rows("SELECT id, shares FROM forecast_updates"):
        odds = [max(p, 0.01) * math.exp(noise(0, 0.6 / math.sqrt(2))) for p in json.loads(shares)]
        changes.append({"id": update_id, "new": _json([round(p / sum(odds), 6) for p in odds])})
    _for_each("UPDATE forecast_updates SET blurred = :new WHERE id = :id", changes)


def _blur_results() -> None:
    """A forecast's result gains the path that its copies give, and its message is redrawn.

    The exact path stays in the body, where nothing reads it.
    """
    updates = defaultdict(list)
    query = "SELECT question_id, user_id, at, blurred FROM forecast_updates ORDER BY at, id"
    for question_id, user_id, at, copy in _rows(query):
        updates[question_id].append((user_id, at / 1e6, json.loads(copy)))
    changes = []
    for question_id, text in _rows(
        "SELECT question_id, body FROM results JOIN questions ON questions.id = question_id"
        " WHERE kind = 'forecast'"
    ):
        body = json.loads(text) | {"moments": [], "quartiles": [[], [], []]}
        if times := body["times"]:
            counted = [each for each in updates[question_id] if each[1] <= times[-1]]
            body |= _path(counted, times[0], times[-1], len(body["median"][0]))
        changes.append({"id": question_id, "new": _json(body)})
    _for_each("UPDATE results SET body = :new WHERE question_id = :id", changes)
    op.execute(
        "INSERT INTO deliveries"
        " (guild_id, channel_id, purpose, subject_id, edit_key, due_at, tracer, requests, failures)"
        " SELECT guild_id, channel_id, 'edit_result', id, 'edit_result:' || id, closed_at,"
        " 2000000 + id, 1, 0 FROM questions"
        " WHERE kind = 'forecast' AND state = 'closed' AND result_message_id IS NOT NULL"
        " AND id NOT IN (SELECT subject_id FROM deliveries WHERE purpose = 'edit_result')"
    )


def _path(updates: list[Any], opened: float, ended: float, options: int) -> dict[str, Any]:
    """It moves with every third member, and is rounded below 20 of them."""
    moves, movers = [], set()
    for at, at_once in groupby(updates, key=lambda update: update[1]):
        movers |= {user_id for user_id, _, _ in at_once}
        if len(movers) >= 3:
            moves.append(at)
            movers = set()
    steps = sorted({opened, *moves[:: 1 + len(moves) // 200], ended})
    figures, standing, left = np.full((3, len(steps), options), np.nan), {}, updates[::-1]
    for step, moment in enumerate(steps):
        while left and left[-1][1] <= moment:
            user_id, _, copy = left.pop()
            standing[user_id] = copy
        if len(standing) >= 3:
            low, median, high = np.percentile([*standing.values()], [25, 50, 75], axis=0)
            figures[:, step] = median = median / median.sum()
            if len(standing) >= 7:
                figures[::2, step] = np.minimum(low, median), np.maximum(high, median)
    shown = figures
    if len(standing) < 20:
        coarse = np.array([1, 2, 5, *range(10, 100, 10), 95, 98, 99]) / 100
        shown = coarse[abs(figures[..., np.newaxis] - coarse).argmin(axis=-1)]
    return {
        "moments": steps,
        "quartiles": np.where(np.isnan(figures), np.array(None), shown).tolist(),
    }


def _remind_channels() -> None:
    """An owed direct message already names its forecast's channel, and now goes there.

    A channel whose authors had theirs is owed a reminder too, a day after its latest close.
    """
    op.execute(
        "INSERT INTO deliveries"
        " (guild_id, channel_id, purpose, subject_id, due_at, tracer, requests, failures)"
        " SELECT guild_id, channel_id, 'outcome_due', max(id), max(closed_at) + 86400000000,"
        " 1000000 + max(id), 1, 0 FROM questions"
        " WHERE kind = 'forecast' AND state = 'closed' AND outcome IS NULL AND channel_id NOT IN"
        " (SELECT channel_id FROM deliveries WHERE purpose = 'outcome_due')"
        " GROUP BY guild_id, channel_id"
    )


def _keep_holdovers() -> None:
    op.create_table(
        "holdovers",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        _owner("holdovers", "guild_id", "guilds.guild_id", nullable=False),
        sa.Column("fingerprint", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        _owner("holdovers", "question_id", "questions.id"),
        _owner("holdovers", "deck_id", "decks.id"),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.Column("at_most", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_holdovers"),
    )
    for subject in ("guild", "question", "deck"):
        op.create_index(f"holdovers_by_{subject}", "holdovers", [f"{subject}_id"])
    op.create_index("holdovers_due", "holdovers", ["until"])


def _resume_rulings() -> None:
    op.create_table(
        "rulings",
        _owner("rulings", "question_id", "questions.id", nullable=False),
        _owner("rulings", "guild_id", "guilds.guild_id", nullable=False),
        sa.PrimaryKeyConstraint("question_id", name="pk_rulings"),
    )
    op.create_index("rulings_by_guild", "rulings", ["guild_id"])


def _count_turnouts() -> None:
    """No result is provisional, so whatever counted for a rating goes on counting."""
    op.add_column("results", sa.Column("turnout", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("results", _flag("provisional"))
    stored = _rows("SELECT id, body FROM results")
    changes = [{"id": number, "new": json.loads(body)["turnout"]} for number, body in stored]
    _for_each("UPDATE results SET turnout = :new WHERE id = :id", changes)


def _note_published_figures() -> None:
    op.add_column("questions", sa.Column("published_at", sa.BigInteger()))


def _remember_messages_that_quote() -> None:
    for name in ("ping_message_id", "reminder_message_id", "recap_message_id"):
        op.add_column("questions", sa.Column(name, sa.BigInteger()))


def _owner(table: str, name: str, target: str, *, nullable: bool = True) -> sa.Column[int]:
    key = sa.ForeignKey(target, name=f"fk_{table}_{name}", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger(), key, nullable=nullable)


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False, server_default="")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _add_confidence() -> None:
    op.add_column("answers", sa.Column("confidence", sa.Integer()))


def _add_details() -> None:
    op.add_column("questions", _text("details"))


def _keep_overruled_explanations() -> None:
    op.add_column("questions", _text("overruled"))


def _rows(query: str) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query)))


def _for_each(statement: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


# The English that the first format stored, and how to read it.

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_DAY_GROUPS = {"daily": _WEEKDAYS, "weekdays": _WEEKDAYS[:5], "weekends": _WEEKDAYS[5:]}
_SECONDS = {"year": 365 * 86_400, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_DEEDS = {
    "closed {kind} #{id}": "closed",
    "cancelled {kind} #{id}": "cancelled",
    "extended {kind} #{id}": "extended",
    "reworded {kind} #{id}": "reworded",
    "voided {kind} #{id}": "voided",
    "recorded the true answer of {kind} #{id}": "recorded_truth",
    "removed the true answer of {kind} #{id}": "removed_truth",
    "resolved {kind} #{id}": "resolved",
    "undid the outcome of {kind} #{id}": "undid_outcome",
    "reopened {kind} #{id}": "reopened",
    "scheduled deck #{id}": "scheduled_deck",
    "paused deck #{id}": "paused_deck",
    "resumed deck #{id}": "resumed_deck",
    "stopped deck #{id}": "stopped_deck",
    "started a quiz from deck #{id}": "started_quiz",
    "extended the quiz from deck #{id}": "extended_quiz",
    "closed the quiz from deck #{id}": "closed_quiz",
    "started season {id}": "started_season",
    "barred {member} from the boards": "barred",
    "let {member} back on the boards": "unbarred",
    "pinned a board": "pinned_board",
    "stopped the pinned board": "stopped_board",
    "exported results and standings": "exported",
}
_SETTINGS = {
    "asking by members": "members_may_ask",
    "the role that may ask": "asker_role_id",
    "the moderator role": "moderator_role_id",
    "the role to ping": "ping_role_id",
    "the limit on channels": "channel_ids",
    "the time zone": "zone_name",
    "the default duration": "default_duration",
    "the limit of open questions": "open_limit",
    "the time in the server before answering": "min_tenure",
    "the reminder": "reminder_lead",
    "the live leaderboard": "live",
}


def _schedule(text: str) -> str:
    days, at = text.split(" at ")
    names = _DAY_GROUPS.get(days) or days.split(", ")
    return _json({"days": [_WEEKDAYS.index(name) for name in names], "at": f"{at}:00"})


def _deed(sentence: str) -> tuple[str, dict[str, Any]]:
    if sentence.startswith(("turned ", "set ", "limited ")):
        return "changed_setting", _change(sentence)
    details: dict[str, Any] = {}
    if number := re.search(r"\d+$", sentence):
        details["id"], sentence = int(number[0]), sentence.replace(number[0], "{id}")
    if kind := re.search("poll|forecast", sentence):
        details["kind"], sentence = kind[0], sentence.replace(kind[0], "{kind}")
    return _DEEDS[sentence], details


def _change(sentence: str) -> dict[str, Any]:
    if turned := re.fullmatch("turned (.+) (on|off)", sentence):
        return {"setting": _SETTINGS[turned[1]], "value": turned[2] == "on" or None}
    if sentence.startswith("limited "):
        named = [int(channel_id) for channel_id in re.findall(r"<#(\d+)>", sentence)]
        more = re.search(r"(\d+) more$", sentence)
        return {"setting": "channel_ids", "value": named, "more": int(more[1]) if more else 0}
    name, _, text = sentence.removeprefix("set ").rpartition(" to ")
    return {"setting": _SETTINGS[name], "value": _value(_SETTINGS[name], text)}


def _value(setting: str, text: str) -> int | str:
    if setting == "zone_name":
        return text.replace(" ", "_")
    if amounts := re.findall(rf"(\d+) ({'|'.join(_SECONDS)})", text):
        return sum(int(amount) * _SECONDS[unit] for amount, unit in amounts)
    return int(text.strip("<@&>"))
