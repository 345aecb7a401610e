"""How each remembered find looked. The EEC banks are drawn from these, and pruning deletes none."""

from sqlalchemy import Boolean, Column, Connection, ForeignKey, Index, Integer, LargeBinary, Table, Text, select

from backend.messages.evidence import Evidence, Memory
from backend.messages.memory import Find
from backend.storage.memory import entries
from backend.storage.schema import Packed, metadata

finds = Table(
    "memory_finds",
    metadata,
    Column("entry", Integer, ForeignKey("memory_entries.id", ondelete="CASCADE"), primary_key=True),
    Column("category", Text, nullable=False),
    Column("simulated", Boolean, nullable=False),  # what a simulator showed says nothing about a real camera
    Column("evidence", Packed(Evidence), nullable=False),
    Column("crop", LargeBinary, nullable=False),
    Index("memory_finds_by_category", "category", "simulated"),
)


def add(connection: Connection, entry: int, find: Find, evidence: Evidence, crop: bytes) -> None:
    row = {"entry": entry, "category": find.category, "simulated": find.simulated, "evidence": evidence, "crop": crop}
    connection.execute(finds.insert(), row)


def of_entry(connection: Connection, entry: int) -> tuple[Evidence, bytes]:
    evidence, crop = connection.execute(select(finds.c.evidence, finds.c.crop).filter_by(entry=entry)).one()
    return evidence, crop


def of_category(connection: Connection, category: str, *, simulated: bool, scene: str | None = None) -> list[Memory]:
    """Oldest first, from one building or all: those that are enabled, and not called both true and false."""
    query = select(entries.c.id, entries.c.lesson, entries.c.author, finds.c.evidence).join(finds)
    query = query.where(finds.c.category == category, finds.c.simulated == simulated, entries.c.enabled)
    query = query if scene is None else query.where(entries.c.scene == scene)
    rows = connection.execute(query.order_by(entries.c.id)).all()
    verdicts = {(find.digest, find.is_true) for _, find, _, _ in rows}
    return [
        Memory(id, category, find.is_true, evidence, find.place, author)
        for id, find, author, evidence in rows
        if (find.digest, not find.is_true) not in verdicts
    ]
