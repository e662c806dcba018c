"""Column types that behave the same on SQLite and PostgreSQL."""

from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from typing import Any

import orjson
from sqlalchemy import BigInteger, Dialect, Integer, Text, TypeDecorator

from bot.domain.parsing.times import Schedule
from bot.domain.records import Record

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)

# SQLite generates keys only for a column declared as plain INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")


def microseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


class Instant(TypeDecorator[datetime]):
    """Microseconds since the epoch, because SQLite would drop a datetime's offset."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else microseconds(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else EPOCH + value * MICROSECOND


class Seconds(TypeDecorator[timedelta]):
    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: timedelta | None, dialect: Dialect) -> int | None:
        return None if value is None else round(value.total_seconds())

    def process_result_value(self, value: int | None, dialect: Dialect) -> timedelta | None:
        return None if value is None else timedelta(seconds=value)


class Json(TypeDecorator[Any]):
    """JSON as text. NaN is stored as null."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else orjson.loads(value)


class JsonTuple(Json):
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else tuple(orjson.loads(value))


class JsonRecord(Json):
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> Record | None:
        return None if value is None else Record(**orjson.loads(value))


class JsonSchedule(Json):
    """Such as {"days":[0,2],"at":"09:00:00"}."""

    cache_ok = True

    def process_bind_param(self, value: Schedule | None, dialect: Dialect) -> str | None:
        stored = value and {"days": sorted(value.days), "at": value.at}
        return super().process_bind_param(stored, dialect)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Schedule | None:
        stored = super().process_result_value(value, dialect)
        return (
            Schedule(frozenset(stored["days"]), time.fromisoformat(stored["at"]))
            if stored
            else None
        )


class Named(TypeDecorator[StrEnum]):
    """An enum as its text, so that a new member needs no migration."""

    impl = Text
    cache_ok = True

    def __init__(self, enum: type[StrEnum]) -> None:
        super().__init__()
        self.enum = enum
        self._members = {member.value: member for member in enum}

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return None if value is None else self._members[value]
