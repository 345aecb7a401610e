"""The entries of the memory banks. They outlive a scene, so that a building imported anew keeps them."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Boolean, Column, ColumnElement, Connection, Enum, Index, Integer, Table, Text, or_

from backend.messages.errors import NotFound
from backend.messages.memory import Bank, Entry, Lesson
from backend.storage.schema import Moment, Packed, first, metadata, record

entries = Table(
    "memory_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("scene", Text, nullable=False),
    Column("bank", Enum(Bank, native_enum=False, length=16), nullable=False),
    Column("cue", Text, nullable=False),
    Column("lesson", Packed(Lesson), nullable=False),
    Column("text", Text, nullable=False),
    Column("kinds", Packed(tuple[str, ...]), nullable=False),
    Column("owner", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("annotation", Integer),
    Column("enabled", Boolean, nullable=False),
    Column("helped", Integer, nullable=False),
    Column("misled", Integer, nullable=False),
    Index("memory_entries_by_cue", "cue", "scene"),
    sqlite_autoincrement=True,
)
_LARGEST_ID = (1 << 31) - 1


def add(connection: Connection, entry: Entry, cue: str) -> int:
    """The id of the new entry; its own is ignored."""
    row = {**asdict(entry), "bank": entry.lesson.bank, "cue": cue}
    del row["id"]
    identifier: int = connection.execute(entries.insert().returning(entries.c.id), row).scalar_one()
    return identifier


def get(connection: Connection, entry: int) -> Entry:
    if 0 < entry <= _LARGEST_ID and (found := first(Entry, connection.execute(entries.select().filter_by(id=entry)))):
        return found
    raise NotFound(f"There is no memory {entry}. It may have been deleted.")


def update(connection: Connection, entry: int, **values: Any) -> None:
    connection.execute(entries.update().filter_by(id=entry).values(values))


def delete(connection: Connection, entry: int) -> None:
    connection.execute(entries.delete().filter_by(id=entry))


def count_help(connection: Connection, ids: Collection[int]) -> None:
    if ids:
        connection.execute(entries.update().where(entries.c.id.in_(ids)).values(helped=entries.c.helped + 1))


def count_harm(connection: Connection, ids: Collection[int]) -> None:
    """A decision that used these was called wrong."""
    used = entries.update().where(entries.c.id.in_(ids), entries.c.helped > 0)
    connection.execute(used.values(helped=entries.c.helped - 1, misled=entries.c.misled + 1))


def of_scene(connection: Connection, scene: str) -> list[Entry]:
    """With the finds of every building, since a search consults them all."""
    return _where(connection, or_(entries.c.scene == scene, entries.c.bank == Bank.PERCEPTION))


def among(connection: Connection, ids: Collection[int]) -> list[Entry]:
    return _where(connection, entries.c.id.in_(ids))


def with_cue(connection: Connection, scene: str, cue: str) -> list[Entry]:
    return _where(connection, entries.c.cue == cue, entries.c.scene == scene)


def cued(connection: Connection, scene: str, cues: Collection[str]) -> list[Entry]:
    return _where(connection, entries.c.cue.in_(cues), entries.c.scene == scene, entries.c.enabled)


def cued_by_prefix(connection: Connection, scene: str, prefix: str) -> list[Entry]:
    return _where(connection, entries.c.cue.startswith(prefix), entries.c.scene == scene, entries.c.enabled)


def latest_phrasings(connection: Connection, scene: str, limit: int) -> list[Entry]:
    query = entries.select().filter_by(scene=scene, bank=Bank.PHRASINGS, enabled=True)
    return [record(Entry, row) for row in connection.execute(query.order_by(entries.c.id.desc()).limit(limit))]


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Entry]:
    """Oldest first."""
    found = (record(Entry, row) for row in connection.execute(entries.select().where(*conditions)))
    return sorted(found, key=lambda entry: entry.id)
