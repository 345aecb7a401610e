"""What a navigator is told before it starts: the target, the bounds of the search, and what the world model knows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from backend.messages.errors import InputError
from backend.messages.geometry import Point3
from backend.messages.scene import Scene, Thing
from backend.navigation.floorplan import Floorplan, floorplan
from backend.navigation.priors import priors
from backend.world.naming import Names
from backend.world.routes import Router


class Room(NamedTuple):
    id: str
    name: str
    kind: str
    searched: bool  # other rooms may be crossed, but are not looked round
    wing: str  # the same for rooms that are joined without leaving the storey: the id of one of them


class Wing(NamedTuple):
    """A part of a storey that can be searched without taking stairs. An unmapped storey is one wing."""

    storey: str
    space: str | None


class KnownThing(NamedTuple):
    category: str
    position: Point3
    extent: float


@dataclass(frozen=True, eq=False)
class Floor:
    """Without a plan the navigator maps the storey as it goes, and searches all that it can reach."""

    storey: str
    plan: Floorplan | None = None
    rooms: tuple[Room, ...] = ()  # in the plan's order
    things: tuple[KnownThing, ...] = ()

    def wings(self, among: frozenset[str] | None = None) -> list[Wing]:
        """Those with something to search, or else those with one of these rooms."""
        if self.plan is None:
            return [Wing(self.storey, None)] if among is None else []
        wanted = (room for room in self.rooms if (room.searched if among is None else room.id in among))
        return list(dict.fromkeys(Wing(self.storey, room.wing) for room in wanted))

    def wing_at(self, x: float, y: float) -> Wing:
        space = self.plan.room_at(x, y) if self.plan else None
        return Wing(self.storey, next((room.wing for room in self.rooms if room.id == space), None))


@dataclass(frozen=True)
class Brief:
    target: str
    floors: tuple[Floor, ...]  # from the lowest up
    start: str  # the storey
    seconds: float
    expected: frozenset[str] = frozenset()  # rooms to try first
    no_go: tuple[str, ...] = ()

    def floor(self, storey: str) -> Floor:
        for floor in self.floors:
            if floor.storey == storey:
                return floor
        storeys = ", ".join(floor.storey for floor in self.floors)
        raise InputError(f"This search has no storey “{storey}”. Its storeys are: {storeys}.")


def mapped_floor(scene: Scene, storey: str, searched: frozenset[str], no_go: frozenset[str], step: float) -> Floor:
    """What the world model knows of a storey. The scene must be laid out."""
    plan, names = floorplan(scene, storey, step, no_go), Names(scene)
    closed = {portal.id for portal in scene.portals.values() if not portal.is_open}
    router = Router(scene, no_go | closed | (scene.spaces.keys() - plan.spaces))
    wings: dict[str, str] = {}
    for space in plan.spaces:
        if space not in wings:
            wings |= dict.fromkeys([space] if space in no_go else router.distances(space), space)
    return Floor(
        storey,
        plan,
        tuple(
            Room(s, names.of(s), priors().kind(scene.spaces[s].category), s in searched, wings[s]) for s in plan.spaces
        ),
        tuple(
            KnownThing(thing.category, thing.box.centre, math.hypot(*thing.box.size) / 2)
            for thing in in_plain_view(scene, storey)
            if thing.box
        ),
    )


def in_plain_view(scene: Scene, storey: str) -> list[Thing]:
    """The things of a storey that a camera can see without anything being opened."""
    return [
        thing for space in scene.spaces.values() if space.storey == storey for thing in scene.in_plain_view(space.id)
    ]
