"""The keys of the YAML format. Lengths are metres; `turn` is degrees anticlockwise and `yaw` the same in radians."""

import math
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from backend.formats.defaults import STATES
from backend.formats.files import Number
from backend.formats.problems import MAX_ENTITIES, MAX_METRES
from backend.messages.body import Body
from backend.messages.geometry import Provenance
from backend.messages.scene import Affordance

Length = Annotated[float, Meta(gt=0, le=MAX_METRES)]
Pair = tuple[Number, Number]
Position = Annotated[tuple[Number, ...], Meta(min_length=2, max_length=3)]
Size = tuple[Length, Length, Length]
Words = str | tuple[str, ...]

DOOR_WIDTH = 0.9


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lists of other entries are typed `Any`: each item is converted by itself, so that all faults are found."""


class Turned(Entry, frozen=True, kw_only=True):
    turn: Number | None = None
    yaw: Number | None = None
    provenance: Provenance = Provenance.MEASURED

    @property
    def angle(self) -> float | None:
        return self.yaw if self.turn is None else math.radians(self.turn)


class PoseEntry(Turned, frozen=True, kw_only=True):
    at: Pair


class ThingEntry(Turned, frozen=True, kw_only=True):
    thing: str
    id: str = ""
    name: str = ""
    count: Annotated[int, Meta(ge=1, le=MAX_ENTITIES)] = 1
    colour: str = ""
    material: str = ""
    owner: str = ""
    description: str = ""
    state: Words = ()
    affords: Words | None = None
    size: Size | Literal["unknown"] | None = None
    at: Position | None = None
    offset: Pair | None = None
    raised: Number = 0.0
    step: Pair | None = None
    stand: Pair | PoseEntry | None = None
    body: Body | None = None
    assumed: Words | None = None
    contains: Any = None
    on_top: Any = None


class RoomEntry(Entry, frozen=True, kw_only=True):
    room: str
    id: str = ""
    name: str = ""
    owner: str = ""
    description: str = ""
    rect: tuple[Number, Number, Length, Length] | None = None
    outline: Annotated[tuple[Pair, ...], Meta(min_length=3, max_length=10_000)] | None = None
    provenance: Provenance = Provenance.MEASURED
    things: Any = None


class PortalEntry(Turned, frozen=True, kw_only=True):
    between: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]
    id: str = ""
    name: str = ""
    description: str = ""
    state: Words = ()
    at: Position | None = None
    width: Length = DOOR_WIDTH
    size: Size | None = None
    things: Any = None


class Level(Entry, frozen=True, kw_only=True):
    rooms: Any = None
    doors: Any = None
    openings: Any = None
    stairs: Any = None


class FloorEntry(Level, frozen=True, kw_only=True):
    floor: str = ""
    id: str = ""
    elevation: Number | None = None


class HandEntry(Entry, frozen=True, kw_only=True):
    id: str
    holds: str | None = None


class RobotEntry(Turned, frozen=True, kw_only=True):
    place: str = field(name="in")
    id: str = ""
    description: str = ""
    at: Pair | None = None
    hands: tuple[str | HandEntry, ...] | None = None
    near: Words = ()
    arm: str = ""
    carries: Any = None


class SceneEntry(Level, frozen=True, kw_only=True):
    building: str = ""
    description: str = ""
    suggestions: Words = ()
    robot: Any = None
    floors: Any = None
    facts: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()


def each(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def evident_from(states: list[str], contains: object, on_top: object) -> list[Affordance]:
    """What an entry's other keys show that it affords."""
    holding = ((Affordance.CONTAINMENT, contains), (Affordance.SUPPORT, on_top))
    return [*(STATES[state] for state in states), *(need for need, held in holding if held)]
