"""What all tables share."""

import secrets
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, json
from sqlalchemy import DateTime, Dialect, MetaData, Result, Row, Text, TypeDecorator

Record = TypeVar("Record", bound=Struct)

metadata = MetaData()


class Packed(TypeDecorator[Any]):
    """A frozen value, kept as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else json.encode(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else _decoder(self.kind).decode(value)


@cache
def _decoder(kind: Any) -> "json.Decoder[Any]":
    """msgspec would study a union or a tuple type anew for each row."""
    return json.Decoder(kind)


class Moment(TypeDecorator[datetime]):
    """A time, kept in UTC because SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return secrets.token_hex(8)


def record(kind: type[Record], row: Row[*tuple[Any, ...]]) -> Record:
    """The value whose fields are the row's columns of the same names."""
    columns = row._mapping
    return kind(**{field: columns[field] for field in kind.__struct_fields__})


def first(kind: type[Record], rows: Result[*tuple[Any, ...]]) -> Record | None:
    row = rows.first()
    return None if row is None else record(kind, row)
