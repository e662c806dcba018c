"""What needs a second look at a start, in case the database has been restored."""

from datetime import datetime

from sqlalchemy import exists, select, update

from bot.domain.deliveries import Shards
from bot.domain.questions import Question, State
from bot.store import questions as question_store
from bot.store.database import Tx
from bot.store.rows import on_shards
from bot.store.schema import deliveries, questions, results


async def undecided(tx: Tx, shards: Shards) -> list[Question]:
    """Those that members have seen, and that have never been scored."""
    query = select(*question_store.COLUMNS).where(
        questions.c.state.in_((State.OPEN, State.CLOSING)),
        ~exists().where(results.c.question_id == questions.c.id),
        on_shards(questions.c.guild_id, shards),
    )
    return await question_store.fetch(tx, query)


async def doubt_deliveries(tx: Tx, shards: Shards, now: datetime) -> None:
    """What is overdue may have been posted since a backup, so it is looked for first."""
    untried = deliveries.c.edit_key.is_(None) & deliveries.c.tried_at.is_(None)
    overdue = (deliveries.c.due_at <= now) & on_shards(deliveries.c.guild_id, shards)
    await tx.execute(
        update(deliveries).where(untried, overdue).values(tried_at=deliveries.c.due_at)
    )
