"""Runs, the steps that they gave out, and the requests that wait their turn."""

from msgspec.structs import asdict
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Enum,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from backend.messages.errors import NotFound
from backend.messages.robot import Profile
from backend.messages.run import Dispatch, QueuedRequest, Run, RunStatus, StepStatus, Wish
from backend.storage.scenes import scene_column
from backend.storage.schema import Moment, Packed, first, metadata, record

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    scene_column(),
    Column("world", Text, nullable=False),
    Column("robot", Text, nullable=False),
    Column("robot_kind", Text, nullable=False),
    Column("profile", Packed(Profile), nullable=False),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("plan_id", Text),
    Column("digest", Text, nullable=False),
    Column("approved_by", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("status", Enum(RunStatus, native_enum=False, length=16), nullable=False),
    Column("wish", Enum(Wish, native_enum=False, length=16), nullable=False),
    Column("done", Integer, nullable=False),
    Column("steps", Integer, nullable=False),
    Column("waited", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("wait_until", Moment),
    Column("heard_at", Moment, nullable=False),
    Column("worker", Text),
    Column("holds_robot", Boolean, nullable=False),
    Column("settled", Boolean, nullable=False),
    Index("runs_by_time", "scene", "at"),
    Index("runs_by_plan", "plan_id"),
    Index("runs_unsettled", "settled"),
)
dispatches = Table(
    "dispatches",
    metadata,
    Column("run", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("request", Text),
    Column("status", Enum(StepStatus, native_enum=False, length=16), nullable=False),
    Column("at", Moment, nullable=False),
    Column("detail", Text, nullable=False),
)
requests = Table(
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    scene_column(),
    Column("text", Text, nullable=False),
    Column("operator", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("conversation", Text),
)


def add(connection: Connection, run: Run) -> None:
    connection.execute(runs.insert(), asdict(run))


def save(connection: Connection, run: Run) -> None:
    """The caller holds the lock on the run's scene."""
    connection.execute(runs.update().filter_by(id=run.id).values(asdict(run)))


def get(connection: Connection, run: str) -> Run:
    found = first(Run, connection.execute(runs.select().filter_by(id=run)))
    if found is None:
        raise NotFound(f"There is no run “{run}”.")
    return found


def unsettled(connection: Connection, scene: str | None = None) -> list[Run]:
    """Those under way, and those that stopped and still need a person. Newest first, as in all lists of runs."""
    return _newest(connection, ~runs.c.settled, *([] if scene is None else [runs.c.scene == scene]))


def holding(connection: Connection, scene: str) -> list[Run]:
    return [run for run in unsettled(connection, scene) if run.holds_robot]


def of_plan(connection: Connection, plan: str) -> list[Run]:
    return _newest(connection, runs.c.plan_id == plan)


def recent(connection: Connection, scene: str, limit: int) -> list[Run]:
    return _newest(connection, runs.c.scene == scene, limit=limit)


def _newest(connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Run]:
    rows = connection.execute(runs.select().where(*conditions).order_by(runs.c.at.desc()).limit(limit))
    return [record(Run, row) for row in rows]


def add_dispatch(connection: Connection, dispatch: Dispatch) -> None:
    connection.execute(dispatches.insert(), asdict(dispatch))


def end_dispatch(connection: Connection, run: str, number: int, status: StepStatus, detail: str = "") -> None:
    connection.execute(dispatches.update().filter_by(run=run, number=number).values(status=status, detail=detail))


def dispatch(connection: Connection, run: str, number: int) -> Dispatch | None:
    return first(Dispatch, connection.execute(dispatches.select().filter_by(run=run, number=number)))


def dispatches_of(connection: Connection, run: str) -> list[Dispatch]:
    rows = connection.execute(dispatches.select().filter_by(run=run).order_by(dispatches.c.number))
    return [record(Dispatch, row) for row in rows]


def enqueue(connection: Connection, request: QueuedRequest) -> None:
    connection.execute(requests.insert(), asdict(request))


def queued(connection: Connection, scene: str | None = None) -> list[QueuedRequest]:
    query = requests.select() if scene is None else requests.select().filter_by(scene=scene)
    return [record(QueuedRequest, row) for row in connection.execute(query.order_by(requests.c.at))]


def call_up(connection: Connection, request: str, conversation: str) -> bool:
    """Compare and swap: a request's turn comes once."""
    query = requests.update().filter_by(id=request, conversation=None).values(conversation=conversation)
    return connection.execute(query).rowcount == 1


def dequeue(connection: Connection, request: str) -> None:
    connection.execute(requests.delete().filter_by(id=request))
