"""Conversations, their turns, and the plans that were offered in them."""

from collections.abc import Collection

from msgspec.structs import asdict
from sqlalchemy import Boolean, Column, Connection, Enum, ForeignKey, Index, Integer, Table, Text, select

from backend.messages.errors import NotFound
from backend.messages.events import Event
from backend.messages.plan import Plan
from backend.messages.records import Conversation, PlanRecord, PlanStatus, Turn
from backend.messages.reply import Assumption, Reply
from backend.storage.scenes import scene_column
from backend.storage.schema import Moment, Packed, first, metadata, record

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    scene_column(),
    Column("operator", Text, nullable=False),
    Column("session", Text),  # the name that a program gave it
    Column("title", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("at", Moment, nullable=False),
    Column("memory", Text),  # the agents' shared memory, as JSON
    Index("conversations_by_time", "scene", "at"),
    Index("conversations_by_session", "scene", "operator", "session", unique=True),
)
turns = Table(
    "turns",
    metadata,
    Column("conversation", Text, ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("operator", Text, nullable=False),
    Column("said", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("reply", Packed(Reply)),
    Column("events", Packed(tuple[Event, ...]), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("plan_id", Text),
)
plans = Table(
    "plans",
    metadata,
    Column("id", Text, primary_key=True),
    scene_column(),
    Column("revision", Integer, nullable=False),
    Column("conversation", Text, ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
    Column("instruction", Text, nullable=False),
    Column("plan", Packed(Plan), nullable=False),
    Column("assumptions", Packed(tuple[Assumption, ...]), nullable=False),
    Column("asked_by", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("status", Enum(PlanStatus, native_enum=False, length=16), nullable=False),
    Column("previous", Text),
    Column("derived", Boolean, nullable=False),
    Index("plans_by_conversation", "conversation", "at"),
    Index("plans_by_status", "scene", "status", "at"),
)
_HEADING = select(*(conversations.c[field] for field in Conversation.__struct_fields__))


def add(connection: Connection, conversation: Conversation, session: str | None) -> None:
    connection.execute(conversations.insert(), {"session": session, **asdict(conversation)})


def get(connection: Connection, conversation: str) -> Conversation:
    row = connection.execute(_HEADING.where(conversations.c.id == conversation)).first()
    if row is None:
        raise NotFound(f"There is no conversation “{conversation}”.")
    return record(Conversation, row)


def named(connection: Connection, scene: str, operator: str, session: str) -> Conversation | None:
    return first(Conversation, connection.execute(_HEADING.filter_by(scene=scene, operator=operator, session=session)))


def recent(connection: Connection, scene: str, operator: str | None, limit: int) -> list[Conversation]:
    query = _HEADING.where(conversations.c.scene == scene, conversations.c.turns > 0)
    if operator is not None:
        query = query.where(conversations.c.operator == operator)
    rows = connection.execute(query.order_by(conversations.c.at.desc()).limit(limit))
    return [record(Conversation, row) for row in rows]


def memory_of(connection: Connection, conversation: str) -> str | None:
    memory: str | None = connection.scalar(select(conversations.c.memory).filter_by(id=conversation))
    return memory


def remember(connection: Connection, conversation: str, memory: str) -> None:
    connection.execute(conversations.update().where(conversations.c.id == conversation), {"memory": memory})


def add_turn(connection: Connection, turn: Turn, title: str) -> None:
    connection.execute(turns.insert(), asdict(turn))
    heading = {"turns": turn.number, "at": turn.at, "title": title}
    connection.execute(conversations.update().where(conversations.c.id == turn.conversation), heading)


def complete_turn(connection: Connection, turn: Turn) -> None:
    answer = {"reply": turn.reply, "events": turn.events, "revision": turn.revision, "plan_id": turn.plan_id}
    connection.execute(turns.update().filter_by(conversation=turn.conversation, number=turn.number), answer)


def turns_of(connection: Connection, conversation: str, last: int | None = None, upto: int | None = None) -> list[Turn]:
    """Oldest first: all of them, or the `last` few, as far as the number `upto`."""
    query = turns.select().where(turns.c.conversation == conversation).order_by(turns.c.number.desc()).limit(last)
    if upto is not None:
        query = query.where(turns.c.number <= upto)
    return [record(Turn, row) for row in connection.execute(query)][::-1]


def unanswered(connection: Connection, conversation: str, before: int) -> list[Turn]:
    query = turns.select().filter_by(conversation=conversation, reply=None).where(turns.c.number < before)
    return [record(Turn, row) for row in connection.execute(query)]


def add_plan(connection: Connection, plan: PlanRecord) -> None:
    connection.execute(plans.insert(), asdict(plan))


def get_plan(connection: Connection, plan: str) -> PlanRecord:
    row = connection.execute(plans.select().where(plans.c.id == plan)).first()
    if row is None:
        raise NotFound(f"There is no plan “{plan}”.")
    return record(PlanRecord, row)


def plans_among(connection: Connection, ids: Collection[str]) -> list[PlanRecord]:
    """Oldest first, without those that were deleted with their scene."""
    rows = connection.execute(plans.select().where(plans.c.id.in_(ids)).order_by(plans.c.at))
    return [record(PlanRecord, row) for row in rows]


def latest_plan(connection: Connection, conversation: str) -> PlanRecord | None:
    query = plans.select().where(plans.c.conversation == conversation).order_by(plans.c.at.desc()).limit(1)
    return first(PlanRecord, connection.execute(query))


def pending_plans(connection: Connection, scene: str, limit: int) -> list[PlanRecord]:
    query = plans.select().filter_by(scene=scene, status=PlanStatus.PENDING).order_by(plans.c.at.desc())
    return [record(PlanRecord, row) for row in connection.execute(query.limit(limit))]


def settle_plan(connection: Connection, plan: str, status: PlanStatus) -> bool:
    """Compare and swap: only a pending plan is settled, and only once."""
    query = plans.update().filter_by(id=plan, status=PlanStatus.PENDING).values(status=status)
    return connection.execute(query).rowcount == 1
