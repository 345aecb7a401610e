"""The conditions that goals are made of."""

from collections.abc import Sequence

from backend.agents.lookup.abilities import Spot
from backend.messages.goal import And, Atom, Condition, Not, Or
from backend.messages.request import State
from backend.messages.scene import Scene


def in_state(scene: Scene, id: str, state: State) -> Condition:
    predicate = "isSwitchedOn" if state in (State.ON, State.OFF) else "doorIsOpen" if id in scene.portals else "isOpen"
    return Atom(predicate, (id,)) if state in (State.ON, State.OPEN) else Not(Atom(predicate, (id,)))


def resting(id: str, spot: Spot) -> Condition:
    return Atom(spot.placement.value if spot.placement else "isInSpace", (id, spot.holder))


def robot_at(scene: Scene, id: str) -> Condition:
    return Atom("isNear" if id in scene.things else "robotIsInSpace", (scene.robot.id, id))


def carried(scene: Scene, id: str) -> Condition:
    return Atom("carries", (scene.robot.id, id))


def all_of(parts: Sequence[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def any_of(parts: Sequence[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else Or(tuple(parts))
