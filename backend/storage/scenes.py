"""Scenes as explicit triples, the changes that led to them, and their standing rules."""

from collections.abc import Collection

from msgspec.structs import asdict
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    literal,
    select,
)

from backend.messages.change import Change, Fact
from backend.messages.errors import Conflict, NotFound
from backend.messages.goal import Constraint
from backend.messages.records import Revision, Rule, SceneRecord
from backend.storage.schema import Moment, Packed, first, metadata, new_id, record

COPY_OF = "copy of "

scenes = Table(
    "scenes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("revision", Integer, nullable=False),
    Column("origin", Text, nullable=False),
)


def scene_column(*, primary_key: bool = False) -> Column[str]:
    """The column by which a row belongs to a scene, and is deleted with it."""
    belongs = ForeignKey("scenes.name", ondelete="CASCADE")
    return Column("scene", Text, belongs, nullable=False, primary_key=primary_key)


facts = Table(
    "facts",
    metadata,
    scene_column(),
    Column("subject", Text, nullable=False),
    Column("predicate", Text, nullable=False),
    Column("object", Text, nullable=False),
    Column("is_flag", Boolean, nullable=False),
    Index("facts_by_subject", "scene", "subject"),
)
revisions = Table(
    "revisions",
    metadata,
    scene_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("change", Packed(Change), nullable=False),
    Column("summary", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("undoes", Integer),
    Column("observed", Boolean, nullable=False),
)
rules = Table(
    "rules",
    metadata,
    Column("id", Text, primary_key=True),
    scene_column(),
    Column("constraint", Packed(Constraint), nullable=False),
    Column("author", Text, nullable=False),
    Column("at", Moment, nullable=False),
)


def find(connection: Connection, name: str) -> SceneRecord | None:
    return first(SceneRecord, connection.execute(scenes.select().where(scenes.c.name == name)))


def lock(connection: Connection, name: str) -> SceneRecord:
    """Hold a building until the transaction ends. All decisions about its plans, robots and state take this lock."""
    row = connection.execute(scenes.select().where(scenes.c.name == name).with_for_update(key_share=True)).first()
    if row is None:
        raise NotFound(f"There is no scene named “{name}”.")
    return record(SceneRecord, row)


def with_origin(connection: Connection, origin: str) -> list[SceneRecord]:
    rows = connection.execute(scenes.select().where(scenes.c.origin == origin).order_by(scenes.c.name))
    return [record(SceneRecord, row) for row in rows]


def add(connection: Connection, scene: SceneRecord, stated: Collection[Fact]) -> None:
    connection.execute(scenes.insert(), asdict(scene))
    connection.execute(facts.insert(), _rows(scene.name, stated))


def delete(connection: Connection, name: str) -> None:
    connection.execute(scenes.delete().where((scenes.c.name == name) | (scenes.c.origin == COPY_OF + name)))


def copy(connection: Connection, name: str) -> SceneRecord:
    """A new copy of a scene as it is now, in place of its last."""
    connection.execute(scenes.delete().where(scenes.c.origin == COPY_OF + name))
    made = SceneRecord(new_id(), f"{name} (copy {new_id()[:8]})", 0, COPY_OF + name)
    connection.execute(scenes.insert(), asdict(made))
    stated = select(literal(made.name), *list(facts.c)[1:]).where(facts.c.scene == name)
    connection.execute(facts.insert().from_select(list(facts.c), stated))
    return made


def facts_in(connection: Connection, name: str) -> set[Fact]:
    query = select(facts.c.subject, facts.c.predicate, facts.c.object, facts.c.is_flag).where(facts.c.scene == name)
    rows = connection.execute(query).all()
    return {Fact(subject, predicate, text == "True" if is_flag else text) for subject, predicate, text, is_flag in rows}


def commit(connection: Connection, name: str, revision: Revision) -> None:
    """Compare and swap: the change is written only if the scene is still at the revision before it."""
    at_base = (scenes.c.name == name) & (scenes.c.revision == revision.number - 1)
    if not connection.execute(scenes.update().where(at_base).values(revision=revision.number)).rowcount:
        raise Conflict(f"“{name}” is no longer at revision {revision.number - 1}.")
    connection.execute(revisions.insert(), {"scene": name, **asdict(revision)})
    if revision.change.remove:
        same_fact = (column == bindparam(column.name) for column in facts.c)
        connection.execute(facts.delete().where(*same_fact), _rows(name, revision.change.remove))
    if revision.change.add:
        connection.execute(facts.insert(), _rows(name, revision.change.add))


def revisions_after(connection: Connection, name: str, number: int) -> list[Revision]:
    query = revisions.select().where(revisions.c.scene == name, revisions.c.number > number)
    return [record(Revision, row) for row in connection.execute(query.order_by(revisions.c.number))]


def rules_of(connection: Connection, name: str) -> list[Rule]:
    rows = connection.execute(rules.select().where(rules.c.scene == name).order_by(rules.c.at))
    return [record(Rule, row) for row in rows]


def add_rule(connection: Connection, name: str, rule: Rule) -> None:
    connection.execute(rules.insert(), {"scene": name, **asdict(rule)})


def delete_rule(connection: Connection, rule: str) -> None:
    connection.execute(rules.delete().where(rules.c.id == rule))


def _rows(name: str, stated: Collection[Fact]) -> list[dict[str, str | bool]]:
    return [
        {
            "scene": name,
            "subject": subject,
            "predicate": predicate,
            "object": str(value),
            "is_flag": type(value) is bool,
        }
        for subject, predicate, value in stated
    ]
