"""What operators have said about failures. Annotations are added, never changed or deleted."""

from msgspec.structs import asdict
from sqlalchemy import Column, Connection, Enum, Index, Integer, Table, Text

from backend.messages.annotation import Annotation, Fault, Source
from backend.messages.memory import Lesson
from backend.storage.schema import Moment, Packed, first, metadata, record

annotations = Table(
    "annotations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("scene", Text, nullable=False),
    Column("source", Packed(Source), nullable=False),
    Column("fault", Enum(Fault, native_enum=False, length=16), nullable=False),
    Column("lesson", Packed(Lesson)),
    *(Column(name, Text, nullable=False) for name in ("note", "said", "happened", "speaker", "world", "owner")),
    Column("revision", Integer, nullable=False),
    Column("author", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Index("annotations_by_scene", "scene", "id"),
    sqlite_autoincrement=True,
)


def add(connection: Connection, annotation: Annotation) -> int:
    """The id of the new annotation; its own is ignored."""
    row = asdict(annotation)
    del row["id"]
    identifier: int = connection.execute(annotations.insert().returning(annotations.c.id), row).scalar_one()
    return identifier


def get(connection: Connection, annotation: int) -> Annotation | None:
    return first(Annotation, connection.execute(annotations.select().filter_by(id=annotation)))


def of_scene(connection: Connection, scene: str) -> list[Annotation]:
    """Oldest first."""
    rows = connection.execute(annotations.select().filter_by(scene=scene).order_by(annotations.c.id))
    return [record(Annotation, row) for row in rows]
