"""The changes that make one branch of the planning tree from another."""

from msgspec import Struct

from backend.messages.body import Grasp
from backend.messages.geometry import Point3
from backend.messages.goal import Condition


class Clear(Struct, frozen=True):
    """Move an obstacle from `place` to a free spot on `onto`, ahead of some subgoals."""

    obstacle: str
    place: Point3
    onto: str
    before: frozenset[int]
    after: frozenset[int] = frozenset()  # those that went well stay where they were


class Swap(Struct, frozen=True):
    """Use another instance: everywhere, or in one subgoal only."""

    old: str
    new: str
    subgoal: int | None = None


class Exclude(Struct, frozen=True):
    """Meet a subgoal that offers a choice in some other way than `option`."""

    subgoal: int
    option: Condition


class Lower(Struct, frozen=True):
    """Leave on the floor a thing that a subgoal only wants in the room."""

    subgoal: int
    thing: str
    room: str


class Order(Struct, frozen=True):
    first: int
    second: int


class Regrasp(Struct, frozen=True):
    thing: str
    grasp: Grasp


class Respot(Struct, frozen=True):
    """Put a thing down anywhere but at `spot`."""

    thing: str
    spot: Point3


Edit = Clear | Swap | Exclude | Lower | Order | Regrasp | Respot
