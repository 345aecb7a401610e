"""Searches, what went into each, and what it believed along the way."""

import zlib
from typing import Any

from msgspec import json
from msgspec.structs import asdict
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Enum,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
    select,
)

from backend.messages.belief import Belief
from backend.messages.errors import NotFound
from backend.messages.evidence import Memory
from backend.messages.search import Candidate, Input, Search, SearchRequest, SearchStatus
from backend.storage.schema import Moment, Packed, first, metadata, record

searches = Table(
    "searches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("scene", Text, ForeignKey("scenes.name", ondelete="CASCADE"), nullable=False),
    Column("world", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("request", Packed(SearchRequest), nullable=False),
    Column("no_go", Packed(frozenset[str]), nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("memories", Packed(tuple[Memory, ...]), nullable=False),
    Column("conversation", Text),
    Column("approved_by", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("status", Enum(SearchStatus, native_enum=False, length=16), nullable=False),
    Column("candidate", Packed(Candidate)),
    Column("place", Text),
    Column("summary", Text, nullable=False),
    Column("thing", Text),
    Index("searches_by_time", "scene", "at"),
)


def _series(name: str) -> Table:
    """Compressed JSON values, numbered from 1 within each search."""
    return Table(
        name,
        metadata,
        Column("search", Text, ForeignKey("searches.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("value", LargeBinary, nullable=False),
    )


inputs, beliefs = _series("search_inputs"), _series("search_beliefs")


def add(connection: Connection, search: Search) -> None:
    connection.execute(searches.insert(), asdict(search))


def get(connection: Connection, search: str, *, lock: bool = False) -> Search:
    query = searches.select().filter_by(id=search)
    if found := first(Search, connection.execute(query.with_for_update() if lock else query)):
        return found
    raise NotFound(f"There is no search “{search}”.")


def recent(connection: Connection, scene: str, conversation: str | None, limit: int) -> list[Search]:
    query = searches.select().filter_by(scene=scene).order_by(searches.c.at.desc()).limit(limit)
    rows = connection.execute(query if conversation is None else query.filter_by(conversation=conversation))
    return [record(Search, row) for row in rows]


def update(connection: Connection, search: str, **values: Any) -> None:
    connection.execute(searches.update().filter_by(id=search).values(values))


def add_input(connection: Connection, search: str, value: Input) -> int:
    return _append(connection, inputs, search, value)


def inputs_after(connection: Connection, search: str, number: int) -> list[Input]:
    query = select(inputs.c.value).where(inputs.c.search == search, inputs.c.number > number).order_by(inputs.c.number)
    return [json.decode(zlib.decompress(value), type=Input) for value in connection.scalars(query)]


def add_belief(connection: Connection, search: str, belief: Belief) -> None:
    _append(connection, beliefs, search, belief)


def belief_count(connection: Connection, search: str) -> int:
    return _last(connection, beliefs, search)


def belief(connection: Connection, search: str, number: int) -> Belief:
    value = connection.scalar(select(beliefs.c.value).filter_by(search=search, number=number))
    if value is None:
        raise NotFound(f"The search has {belief_count(connection, search)} belief maps, and none numbered {number}.")
    return json.decode(zlib.decompress(value), type=Belief)


def _append(connection: Connection, table: Table, search: str, value: object) -> int:
    """The caller holds the search's lock."""
    number = _last(connection, table, search) + 1
    connection.execute(table.insert().values(search=search, number=number, value=zlib.compress(json.encode(value), 3)))
    return number


def _last(connection: Connection, table: Table, search: str) -> int:
    return connection.scalar(select(func.max(table.c.number)).where(table.c.search == search)) or 0
