"""Column types that behave the same on SQLite and PostgreSQL."""

from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from typing import Any

import orjson
from sqlalchemy import BigInteger, Dialect, Integer, Text, TypeDecorator

from bot.domain.parsing.times import Schedule
from bot.domain.records import Record

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)


class _AsText(TypeDecorator[Any]):
    """A value and its stored form, by a function each way. None stays null."""

    impl: Any = Text
    cache_ok = True

    def __init__(self, encode: Callable[[Any], Any], decode: Callable[[Any], Any]) -> None:
        super().__init__()
        self.encode, self.decode = encode, decode

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else self.encode(value)

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        decode = self.decode  # `process_result_value` would cost one more call for each cell.
        return lambda value: None if value is None else decode(value)


class _AsInteger(_AsText):
    impl = BigInteger
    cache_ok = True


def microseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


def named(enum: type[StrEnum]) -> _AsText:
    """An enum as its text, so that a new member needs no migration."""
    return _AsText(str, {member.value: member for member in enum}.__getitem__)


def _json(value: Any) -> str:
    """NaN is stored as null."""
    return orjson.dumps(value).decode()


def _schedule(text: str) -> Schedule:
    """From such as {"days":[0,2],"at":"09:00:00"}."""
    stored = orjson.loads(text)
    return Schedule(frozenset(stored["days"]), time.fromisoformat(stored["at"]))


# SQLite generates keys only for a column declared as plain INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")
# Microseconds since the epoch, because SQLite would drop a datetime's offset.
Instant = _AsInteger(microseconds, lambda count: EPOCH + count * MICROSECOND)
Seconds = _AsInteger(lambda span: round(span.total_seconds()), lambda n: timedelta(seconds=n))
Json = _AsText(_json, orjson.loads)
JsonTuple = _AsText(_json, lambda text: tuple(orjson.loads(text)))
JsonRecord = _AsText(_json, lambda text: Record(**orjson.loads(text)))
JsonSchedule = _AsText(lambda times: _json({"days": sorted(times.days), "at": times.at}), _schedule)
