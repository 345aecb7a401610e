"""Every find that an operator has called true or false. The EEC banks are drawn from these, and none is ever pruned."""

from sqlalchemy import Boolean, Column, Connection, Index, Integer, LargeBinary, Table, Text, select

from backend.messages.evidence import Evidence, Memory
from backend.storage.schema import Moment, Packed, metadata, now, record

evidence = Table(
    "evidence",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("category", Text, nullable=False),
    Column("is_true", Boolean, nullable=False),
    Column("evidence", Packed(Evidence), nullable=False),
    Column("place", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("simulated", Boolean, nullable=False),  # what a simulator showed says nothing about a real camera
    Column("scene", Text, nullable=False),
    Column("crop", LargeBinary, nullable=False),
    Column("at", Moment, nullable=False),
    Index("evidence_by_category", "category", "simulated"),
    sqlite_autoincrement=True,
)


def add(connection: Connection, memory: Memory, scene: str, crop: bytes, *, simulated: bool) -> int:
    """The id of the new entry; the memory's own is ignored."""
    values = {field: getattr(memory, field) for field in Memory.__struct_fields__ if field != "id"}
    insert = evidence.insert().values(**values, simulated=simulated, scene=scene, crop=crop, at=now())
    identifier: int = connection.execute(insert.returning(evidence.c.id)).scalar_one()
    return identifier


def of_category(connection: Connection, category: str, *, simulated: bool) -> list[Memory]:
    """Oldest first, from every building."""
    query = select(*(evidence.c[field] for field in Memory.__struct_fields__)).order_by(evidence.c.id)
    return [record(Memory, row) for row in connection.execute(query.filter_by(category=category, simulated=simulated))]
