"""The record of who asked, who approved and what happened. Entries are added, never changed or deleted."""

from sqlalchemy import Column, Connection, Enum, Index, Integer, Table, Text, or_

from backend.messages.history import Entry, Happening
from backend.storage.schema import Moment, first, metadata, now, record

history = Table(
    "history",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("scene", Text, nullable=False),  # no foreign key: the record outlives the scene
    Column("at", Moment, nullable=False),
    Column("who", Text, nullable=False),
    Column("what", Enum(Happening, native_enum=False, length=16), nullable=False),
    Column("text", Text, nullable=False),
    Column("plan_id", Text),
    Index("history_by_scene", "scene", "id"),
    Index("history_by_plan", "plan_id"),
)


def append(connection: Connection, scene: str, who: str, what: Happening, text: str, plan: str | None = None) -> None:
    entry = {"scene": scene, "at": now(), "who": who, "what": what, "text": text, "plan_id": plan}
    connection.execute(history.insert(), entry)


def search(connection: Connection, scene: str, words: list[str], before: int | None, limit: int) -> list[Entry]:
    """The newest entries that hold every word."""
    query = history.select().where(history.c.scene == scene)
    for word in words:
        columns = (history.c.text, history.c.who, history.c.what.cast(Text))
        query = query.where(or_(*(column.icontains(word, autoescape=True) for column in columns)))
    if before is not None:
        query = query.where(history.c.id < before)
    return [record(Entry, row) for row in connection.execute(query.order_by(history.c.id.desc()).limit(limit))]


def of_plan(connection: Connection, plan: str) -> list[Entry]:
    rows = connection.execute(history.select().where(history.c.plan_id == plan).order_by(history.c.id))
    return [record(Entry, row) for row in rows]


def latest(connection: Connection, scene: str, what: Happening) -> Entry | None:
    return first(
        Entry, connection.execute(history.select().filter_by(scene=scene, what=what).order_by(history.c.id.desc()))
    )
