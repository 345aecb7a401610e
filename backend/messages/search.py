"""A search as an operator approves it, steers it and finds it afterwards."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from backend.messages.evidence import Evidence, Memory
from backend.messages.geometry import Point3
from backend.messages.observation import Observation

SEARCH = "search"  # the kind of its run
MAX_MINUTES = 120


class Simulation(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is really so, for a simulated robot. The simulator hides one target that the world model does not know."""

    hide_in: str | None = None  # a room or a piece of furniture; otherwise anywhere in the rooms searched
    absent: bool = False
    persistence: Annotated[float, Meta(ge=0, le=1)] = 0.6  # of the detector's errors
    speed: Annotated[float, Meta(ge=0.1, le=1e6)] = 6.0  # times as fast as a real robot
    seed: Annotated[int, Meta(ge=0, lt=1 << 31)] = 0


class SearchRequest(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is approved. Rooms and things are given by id."""

    target: Annotated[str, Meta(max_length=100)]
    spaces: tuple[str, ...] = ()  # the rooms to search; otherwise all that the robot can reach
    minutes: Annotated[float, Meta(gt=0, le=MAX_MINUTES)] = 15.0
    expected: tuple[str, ...] = ()  # rooms to try first
    owner: Annotated[str, Meta(max_length=100)] = ""  # whose the find will be
    lost: str | None = None  # a thing on the map that is not where it says; a find moves it
    robot: str | None = None
    use_map: bool = True
    settings: tuple[str, ...] = ()  # parameters, as "worlds=5"
    simulation: Simulation = Simulation()


class SearchStatus(StrEnum):
    SEARCHING = "searching"
    ASKING = "asking"  # "is this it?"
    FOUND = "found"
    NOT_FOUND = "not found"
    STOPPED = "stopped"

    @property
    def is_live(self) -> bool:
        return self in (SearchStatus.SEARCHING, SearchStatus.ASKING)


class Candidate(Struct, frozen=True, omit_defaults=True):
    """What the robot has stopped at. It is no fact until the operator confirms it."""

    object: int
    storey: str
    position: Point3
    parent: str | None  # the furniture under it or else its room, if the map is measured well enough to tell
    place: str  # the same in plain words
    evidence: Evidence
    crop: bytes = b""
    truth: str = ""  # a simulator has no picture to show, so it says what is really there


class Search(Struct, frozen=True, kw_only=True):
    id: str  # that of its run
    scene: str
    world: str  # the scene that it reads and changes
    revision: int  # of `world`, when it began
    request: SearchRequest
    no_go: frozenset[str]
    simulated: bool
    memories: tuple[Memory, ...]  # the banks when it began
    conversation: str | None
    approved_by: str
    at: datetime
    status: SearchStatus = SearchStatus.SEARCHING
    candidate: Candidate | None = None
    place: str | None = None  # the room that the robot is in
    summary: str = ""  # where it has looked, or what it found
    thing: str | None = None  # the confirmed find


class Saw(Struct, frozen=True, tag=True):
    observation: Observation


class Hinted(Struct, frozen=True, tag=True):
    spaces: frozenset[str]
    kind: str = ""


class Corrected(Struct, frozen=True, tag=True):
    """An empty label refuses a find."""

    object: int
    label: str
    memory: Memory | None = None


class Paused(Struct, frozen=True, tag=True):
    pass


Input = Saw | Hinted | Corrected | Paused  # the same inputs in the same order rebuild the same navigator


class Hold(Struct, frozen=True, tag_field="order", tag="hold"):
    """Stay still, and go on posting observations."""

    why: str
