"""Finished rehearsals. A repaired plan shares the rehearsal of the plan that it replaces."""

from msgspec import Struct
from sqlalchemy import Boolean, Column, Connection, ForeignKey, Table, Text, select

from backend.messages.rehearsal import Rehearsal
from backend.storage.schema import Packed, first, metadata

rehearsals = Table(
    "rehearsals",
    metadata,
    Column("plan_id", Text, ForeignKey("plans.id", ondelete="CASCADE"), primary_key=True),
    Column("successor", Text, ForeignKey("plans.id", ondelete="CASCADE"), index=True),
    Column("blocks", Boolean, nullable=False),
    Column("summary", Text, nullable=False),
    Column("rehearsal", Packed(Rehearsal), nullable=False),
)


class Finding(Struct, frozen=True):
    """What approval needs to know, without the tree and its recordings."""

    plan_id: str
    successor: str | None  # the repaired plan that was offered in its place
    blocks: bool
    summary: str


def add(connection: Connection, finding: Finding, rehearsal: Rehearsal) -> None:
    row = {field: getattr(finding, field) for field in finding.__struct_fields__}
    connection.execute(rehearsals.insert(), {**row, "rehearsal": rehearsal})


def finding(connection: Connection, plan_id: str) -> Finding | None:
    """For a plan that was rehearsed, or that a rehearsal made."""
    columns = (rehearsals.c[field] for field in Finding.__struct_fields__)
    about = (rehearsals.c.plan_id == plan_id) | (rehearsals.c.successor == plan_id)
    return first(Finding, connection.execute(select(*columns).where(about)))


def get(connection: Connection, plan_id: str) -> Rehearsal:
    found: Rehearsal = connection.execute(select(rehearsals.c.rehearsal).filter_by(plan_id=plan_id)).scalar_one()
    return found
