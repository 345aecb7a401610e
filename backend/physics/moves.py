"""The manipulation in a plan's steps, as calls of the five skills."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from backend.messages.body import Grasp, Manner
from backend.messages.geometry import Point3
from backend.messages.plan import Step


class Skill(StrEnum):
    PICK_UP = "pick up"
    PUT_ON = "put on"
    PUT_INTO = "put into"
    OPEN = "open"
    CLOSE = "close"


class Move(Struct, frozen=True):
    """Branches that begin with equal moves share nodes of the tree."""

    skill: Skill | None  # None for what the twin has no skill for
    thing: str
    target: str | None = None
    hands: tuple[str, ...] = ()
    grasp: Grasp | None = None  # None: the first that can be planned
    spot: Point3 | None = None  # None: the best that can be planned
    shunned: tuple[Point3, ...] = ()  # spots that have failed
    step: Step | None = None  # of a move without a skill, for its wording

    @property
    def puts(self) -> bool:
        return self.skill in (Skill.PUT_ON, Skill.PUT_INTO)

    @property
    def things(self) -> tuple[str, ...]:
        return (self.thing, self.target) if self.target else (self.thing,)


_PLACING = {"place-on": Skill.PUT_ON, "place-to-location": Skill.PUT_ON, "place-in": Skill.PUT_INTO}
_JOINTS = {"open": Skill.OPEN, "close": Skill.CLOSE}
_TRAVEL = ("move", "access")


def move_of(step: Step) -> Move | None:
    """None for a step that only takes the robot somewhere."""
    if step.action in _TRAVEL:
        return None
    verb = step.action.removesuffix("-one-hand").removesuffix("-two-hands")
    manner, args = step.manner or Manner(), step.args[1:]
    if verb == "pick":
        return Move(Skill.PICK_UP, args[-1], hands=args[:-1], grasp=manner.grasp)
    if verb in _PLACING:
        return Move(_PLACING[verb], args[-2], args[-1], args[:-2], spot=manner.spot)
    if verb in _JOINTS:
        return Move(_JOINTS[verb], args[0])
    return Move(None, args[0] if args else step.args[0], step=Step(step.action, step.args))


def moves_of(steps: Sequence[Step]) -> dict[int, Move]:
    """By the index of their step."""
    return {index: move for index, step in enumerate(steps) if (move := move_of(step))}
