"""Scenes, conversations and plans as they are kept. Times are in UTC."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from backend.messages.change import Change
from backend.messages.events import Event
from backend.messages.goal import Constraint
from backend.messages.plan import Plan
from backend.messages.reply import Assumption, Reply


class SceneRecord(Struct, frozen=True):
    id: str  # never used again, as a name may be
    name: str
    revision: int
    origin: str  # of a copy, which is not listed: the scene that it is of, or a digest of a file's path and content


class Revision(Struct, frozen=True):
    """One change to a scene. The scene as first stored is revision 0."""

    number: int
    change: Change
    summary: str
    author: str
    at: datetime
    undoes: int | None = None
    observed: bool = False  # what a robot did or saw, which no undo takes back


class Rule(Struct, frozen=True):
    """A constraint on every plan for a building."""

    id: str
    constraint: Constraint
    author: str
    at: datetime


class Conversation(Struct, frozen=True):
    id: str
    scene: str
    operator: str
    title: str  # its first message
    turns: int
    at: datetime  # of its last message


class Turn(Struct, frozen=True):
    conversation: str
    number: int  # from 1
    operator: str
    said: str  # empty where Forethought spoke first
    at: datetime
    reply: Reply | None = None  # None until the agents have answered
    events: tuple[Event, ...] = ()
    revision: int = 0  # of the scene that the reply speaks of
    plan_id: str | None = None


class PlanStatus(StrEnum):
    PENDING = "pending"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"
    REJECTED = "rejected"
    APPROVED = "approved"


class PlanRecord(Struct, frozen=True):
    id: str
    scene: str
    revision: int
    conversation: str
    instruction: str  # the operator's words, with their answers and edits
    plan: Plan
    assumptions: tuple[Assumption, ...]
    asked_by: str
    at: datetime
    status: PlanStatus = PlanStatus.PENDING
    previous: str | None = None  # the plan that it amends or replaces
    derived: bool = False  # planned from a goal (a repair, a recovery), not from the conversation's words
