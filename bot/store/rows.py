"""Rows to dataclasses and back, and many rows in one statement."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import orjson
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Executable,
    Select,
    Table,
    Text,
    TypeDecorator,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    true,
)
from sqlalchemy.dialects import sqlite

from bot.domain.deliveries import Shards
from bot.store.columns import microseconds
from bot.store.database import Tx

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

    Insert = sqlite.Insert | postgresql.Insert

PAGE = 1_000
_RUN = 50  # Rows bound to one statement. One size, so that a connection prepares it once.


def columns_for(shape: Any, table: Table) -> list[Column[Any]]:
    """The table's columns that a dataclass has fields for, in its order."""
    return [table.c[field.name] for field in fields(shape)]


def values_of(instance: Any) -> dict[str, Any]:
    """A dataclass's fields, without the id that the database generates."""
    return {f.name: getattr(instance, f.name) for f in fields(instance) if f.name != "id"}


def on_shards(guild_id: ColumnElement[int], shards: Shards) -> ColumnElement[bool]:
    if len(shards.ids) == shards.count:
        return true()
    return (guild_id // 2**22 % shards.count).in_(shards.ids)


async def paged(tx: Tx, query: Executable) -> list[Any]:
    """Every row of a large query, read in pages so as not to hold up the event loop."""
    rows: list[Any] = []
    async for page in (await tx.stream(query)).partitions(PAGE):
        rows += page
    return rows


async def count_where(tx: Tx, *conditions: ColumnElement[bool]) -> int:
    return (await tx.execute(select(func.count()).where(*conditions))).scalar_one()


def insert_into(dialect: str, table: Table) -> "Insert":
    """An INSERT that can take ON CONFLICT."""
    if dialect == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # Not loaded, so no memory spent, on SQLite.

    return postgresql.insert(table)


def pack(rows: Sequence[Sequence[Any]]) -> dict[str, str]:
    """The parameters for a statement that reads from `unpacked`.

    Rows travel as one JSON text. Bound one by one, each would cost SQLAlchemy's processing
    and a wait for the interpreter lock, which a busy event loop seldom lets go of.
    """
    text = orjson.dumps(rows, default=microseconds, option=orjson.OPT_PASSTHROUGH_DATETIME)
    return {"rows": text.decode()}


def unpacked(dialect: str, columns: Sequence[Column[Any]]) -> Select[Any]:
    """The rows given to `pack`, as a query with these columns' names and types."""
    text = bindparam("rows", type_=Text)
    cells: list[ColumnElement[Any]]
    if dialect == "sqlite":
        row = func.json_each(text).table_valued("value").c.value
        cells = [func.json_extract(row, literal_column(f"'$[{i}]'")) for i in range(len(columns))]
    else:
        row = func.json_array_elements(cast(cast(text, Text), JSON)).table_valued("value").c.value
        cells = [
            cast(row.op("->>")(literal_column(str(i))), column.type)
            for i, column in enumerate(columns)
        ]
    named = (cell.label(column.name) for cell, column in zip(cells, columns, strict=True))
    # SQLite needs a WHERE to tell a following ON CONFLICT from a join's ON.
    return select(*named).where(true())


async def put(
    tx: Tx, table: Table, rows: Sequence[Sequence[Any]], changing: tuple[str, ...] = ()
) -> None:
    """Insert or replace rows that give every column in order, but for a generated id.

    With `changing`, a row that exists takes only those columns, which spares the others' indexes.
    """
    if rows:
        await tx.execute(_put_statement(tx.dialect.name, table, changing), pack(rows))


async def put_many(
    tx: Tx, table: Table, rows: Sequence[Sequence[Any]], changing: tuple[str, ...] = ()
) -> None:
    """As `put`, for wide rows by the thousand, which SQLite binds faster than it reads JSON."""
    bound = len(rows) - len(rows) % _RUN if tx.dialect.name == "sqlite" else 0
    if bound:
        cells, width = list(chain.from_iterable(rows[:bound])), len(table.c)
        for place, column in enumerate(table.c):
            if isinstance(column.type, TypeDecorator) and (
                encode := column.type.bind_processor(tx.dialect)
            ):
                cells[place::width] = map(encode, cells[place::width])
        runs = list(zip(*[iter(cells)] * (_RUN * width), strict=True))
        await tx.exec_driver_sql(_run_statement(table, changing), runs)
    await put(tx, table, rows[bound:], changing)


@cache
def _put_statement(dialect: str, table: Table, changing: tuple[str, ...]) -> Executable:
    columns = [column for column in table.c if column.name != "id"]
    statement = insert_into(dialect, table).from_select(columns, unpacked(dialect, columns))
    return statement if "id" in table.c else _or_update(statement, table, changing)


@cache
def _run_statement(table: Table, changing: tuple[str, ...]) -> str:
    row: dict[str, Any] = {column.name: literal_column("?") for column in table.c}
    statement = _or_update(sqlite.insert(table).values([row] * _RUN), table, changing)
    return str(statement.compile(dialect=sqlite.dialect()))


def _or_update(statement: "Insert", table: Table, changing: tuple[str, ...]) -> "Insert":
    names = changing or [column.name for column in table.c if not column.primary_key]
    changes = {name: statement.excluded[name] for name in names}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
