"""Robots, what they are told and what they report. Ids are the scene's."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from backend.messages.geometry import Box, Outline, Pose
from backend.messages.plan import Step
from backend.messages.scene import Placement

REAL = "real"  # the kind of robot that connects through the HTTP API; every other kind is simulated


class Skill(StrEnum):
    STAIRS = "stairs"
    DOORS = "doors"
    CONTAINERS = "containers"
    SWITCHES = "switches"
    HEATING = "heating"


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """What a robot does by itself. The defaults are a real robot's."""

    hands: Annotated[int, Meta(ge=0, le=2)] = 2
    payload: Annotated[float, Meta(gt=0)] | None = None  # kg
    skills: frozenset[Skill] = frozenset({Skill.CONTAINERS, Skill.SWITCHES})


class Fault(StrEnum):
    LOCKED = "locked door"
    MISSING = "missing object"
    SLIP = "failed grasp"
    SILENCE = "lost contact"


class Faults(Struct, frozen=True):
    """What goes wrong for a simulated robot: each step that a chosen fault can strike fails at `rate`."""

    rate: Annotated[float, Meta(ge=0, le=1)] = 0.0
    seed: int = 0
    kinds: frozenset[Fault] = frozenset({Fault.LOCKED, Fault.MISSING, Fault.SLIP})


class RobotRecord(Struct, frozen=True):
    scene: str
    name: str
    kind: str
    profile: Profile
    faults: Faults = Faults()
    heard_at: datetime | None = None

    @property
    def is_real(self) -> bool:
        return self.kind == REAL


class Target(Struct, frozen=True, omit_defaults=True):
    """Where a step acts. It holds only what was measured or set by an operator."""

    entity: str
    storey: str
    frame: str
    units: str
    stand: Pose | None = None
    box: Box | None = None
    outline: Outline | None = None


class StepOrder(Struct, frozen=True, tag_field="order", tag="step"):
    """Do this step once, send heartbeats meanwhile, then report."""

    run: str
    number: int  # from 1
    of: int
    step: Step
    text: str
    no_go: tuple[str, ...]
    target: Target | None
    heartbeat_seconds: float  # the longest silence after which the step is unknown


class TaskOrder(Struct, frozen=True, tag_field="order", tag="task"):
    """Begin work that has routes of its own, such as a search."""

    run: str
    kind: str
    text: str
    heartbeat_seconds: float


class Idle(Struct, frozen=True, tag_field="order", tag="idle"):
    """Stay still, and ask again."""

    why: str


class Seen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="saw"):
    """Something observed. A field that is left out is as the world model has it."""


class DoorSeen(Seen, frozen=True, tag="door"):
    door: str
    is_open: bool | None = None
    is_locked: bool | None = None


class ThingSeen(Seen, frozen=True, tag="thing"):
    thing: str
    placement: Placement | None = None
    parent: str | None = None
    is_open: bool | None = None
    is_on: bool | None = None
    box: Box | None = None  # its measured pose and size
    tilt: tuple[float, float] | None = None  # roll and pitch of that box, in radians, if it does not stand upright


class ThingMissing(Seen, frozen=True, tag="missing"):
    """It is not where the world model says, so it leaves the map, with whatever was in or on it."""

    thing: str


class RobotSeen(Seen, frozen=True, tag="robot"):
    place: str | None = None
    holding: tuple[str, ...] | None = None  # all that it holds; anything else that it held is on the floor
    pose: Pose | None = None


Sighting = DoorSeen | ThingSeen | ThingMissing | RobotSeen
Sightings = Annotated[tuple[Sighting, ...], Meta(max_length=1000)]


class Result(StrEnum):
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"  # it obeyed a cancel before the step was done


class Report(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A step's effects are told to the world model only if it is done. What was observed is told in any case."""

    result: Result
    detail: Annotated[str, Meta(max_length=1000)] = ""
    observed: Sightings = ()
    mismatch: bool = False  # done, but things are not as planned: stop and plan the rest again
