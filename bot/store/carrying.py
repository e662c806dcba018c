"""A restore takes the questions that have ended since the backup from the file that it replaces.

Members have seen those results, and another tally would show them the votes cast in between.
"""

from pathlib import Path

from sqlalchemy import Table

from bot.domain.questions import VOTED_KINDS
from bot.store import schema
from bot.store.database import Database, Tx

# The seal tells a question from another database's of the same number. 0.1.0 gave none.
_ENDED = """
    SELECT id FROM main.questions m JOIN later.questions l USING (id, seal, channel_id)
    WHERE l.state NOT IN ('scheduled', 'open') AND (
        m.state IN ('scheduled', 'open')
        OR m.state = 'closing' AND id NOT IN (SELECT question_id FROM main.results)
        OR m.state != 'void' AND l.state = 'void'
    )
"""
_KNOWN = """
    UPDATE questions SET in_doubt = false WHERE (id, seal, channel_id) IN (
        SELECT id, seal, channel_id FROM later.questions WHERE NOT in_doubt
    )
"""
_PARTS = (schema.answers, schema.forecast_updates, schema.results, schema.insiders, schema.images)
_QUIZZES = "(SELECT deck_id FROM questions WHERE id IN ended AND quiz_size > 0)"
_OWED = f"""
    subject_id IN ended AND purpose IN (
        'result', 'correction', 'outcome_due',
        'edit_result', 'edit_question', 'edit_ping', 'edit_reminder', 'edit_recap'
    )
    OR subject_id IN {_QUIZZES} AND purpose IN ('quiz_summary', 'edit_quiz')
"""
_NO_LATER_SEASON = """
    UPDATE results SET season = min(season, (
        SELECT season FROM guilds JOIN questions USING (guild_id) WHERE id = question_id
    )) WHERE question_id IN ended
"""
# The next start sees to the points, as it does for a close or a ruling that a crash cut short.
_POLLS_TO_CREDIT = f"""
    UPDATE questions SET state = 'closing' WHERE id IN ended AND state = 'closed'
    AND kind IN ({", ".join(f"'{kind}'" for kind in VOTED_KINDS)})
"""
_RULINGS_TO_FINISH = """
    INSERT OR REPLACE INTO rulings (question_id, guild_id)
    SELECT id, guild_id FROM questions WHERE id IN ended AND (
        state = 'closed' AND outcome IS NOT NULL
        OR state = 'void' AND EXISTS (SELECT 1 FROM ledger WHERE question_id = questions.id)
    )
"""


async def carry(database: Database, later: Path) -> int:
    """`later` is a scratch copy in the same format. Returns how many questions had ended."""
    async with database.exclusive() as tx:
        run = tx.exec_driver_sql
        await run("ATTACH ? AS later", (str(later),))
        await run("BEGIN IMMEDIATE")
        await run(f"CREATE TEMP TABLE ended AS {_ENDED}")
        await _take(tx, schema.questions, "id IN ended")
        for table in _PARTS:
            await _replace(tx, table, "question_id IN ended")
        await _take(tx, schema.decks, f"id IN {_QUIZZES}")
        await _replace(tx, schema.deliveries, _OWED)
        for statement in (_KNOWN, _NO_LATER_SEASON, _POLLS_TO_CREDIT, _RULINGS_TO_FINISH):
            await run(statement)
        count = (await run("SELECT count(*) FROM ended")).scalar_one()
        await tx.commit()
        await run("DETACH later")
    return int(count)


def _names(table: Table) -> str:
    return ", ".join(f'"{column.name}"' for column in table.c if column.name != "id")


async def _take(tx: Tx, table: Table, rows: str) -> None:
    """Give these rows their later values. Replacing them would delete all that hangs on them."""
    later = f"SELECT {_names(table)} FROM later.{table} l WHERE l.id = {table}.id"
    await tx.exec_driver_sql(f"UPDATE {table} SET ({_names(table)}) = ({later}) WHERE {rows}")


async def _replace(tx: Tx, table: Table, rows: str) -> None:
    """Put the later rows in the place of these. Serial ids are given anew, in the same order."""
    names, order = _names(table), "ORDER BY id" if "id" in table.c else ""
    await tx.exec_driver_sql(f"DELETE FROM {table} WHERE {rows}")
    await tx.exec_driver_sql(
        f"INSERT INTO {table} ({names}) SELECT {names} FROM later.{table} WHERE {rows} {order}"
    )
