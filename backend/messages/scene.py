"""A building at one moment, as a frozen value. Ids are arbitrary text, unique across all kinds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.body import Body
from backend.messages.geometry import Box, Outline, Point3, Pose


class Affordance(StrEnum):
    UNIMANUAL = "Unimanual"
    BIMANUAL = "Bimanual"
    CONTAINMENT = "Containment"
    SUPPORT = "Support"
    OPENABLE = "Openable"
    SWITCHABLE = "Switchable"


class Placement(StrEnum):
    """How a thing rests. The first three values are the ontology's properties."""

    FLOOR = "isOnFloorOf"
    INSIDE = "isInsideOf"
    ON_TOP = "isOntopOf"
    HELD = "held"


class PortalKind(StrEnum):
    DOOR = "Door"
    OPENING = "Opening"
    STAIRS = "Stairs"


class Storey(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str = ""
    elevation: float | None = None  # of the floor, in metres


class Space(Struct, frozen=True, omit_defaults=True):
    """A room. Categories are lower case with spaces: "living room"."""

    id: str
    category: str
    storey: str
    label: str = ""
    description: str = ""
    owner: str = ""
    outline: Outline | None = None


class Portal(Struct, frozen=True, omit_defaults=True):
    """A door, opening or flight of stairs: a place that the robot stands in on its way between spaces."""

    id: str
    kind: PortalKind
    spaces: tuple[str, ...]
    is_open: bool = True
    is_locked: bool = False
    label: str = ""
    description: str = ""
    box: Box | None = None

    @property
    def is_barred(self) -> bool:
        return self.is_locked and not self.is_open


class Thing(Struct, frozen=True, omit_defaults=True):
    """An object: the ontology's `Artifact`."""

    id: str
    category: str
    placement: Placement
    parent: str  # the space, container or support; the robot, while held
    affordances: frozenset[Affordance] = frozenset()
    is_open: bool = False
    is_on: bool = False
    label: str = ""
    description: str = ""
    owner: str = ""
    colour: str = ""
    material: str = ""
    size: Point3 | None = None  # where the size is known and the position is not
    box: Box | None = None
    stand: Pose | None = None  # where the robot should stand to reach it
    body: Body | None = None
    assumed: frozenset[str] = frozenset()  # the fields that an importer took from the taxonomy

    @property
    def is_movable(self) -> bool:
        return Affordance.UNIMANUAL in self.affordances or Affordance.BIMANUAL in self.affordances

    @property
    def is_shut(self) -> bool:
        return Affordance.OPENABLE in self.affordances and not self.is_open

    def unplaced(self) -> "Thing":
        """After a move to nobody knows exactly where. Its size is still known."""
        return replace(self, box=None, stand=None, size=self.box.size if self.box else self.size)


class Hand(Struct, frozen=True, omit_defaults=True):
    id: str
    holds: str | None = None


class Robot(Struct, frozen=True, omit_defaults=True):
    id: str
    place: str  # a space or a portal
    hands: tuple[Hand, ...]
    near: frozenset[str] = frozenset()  # the things within reach
    description: str = ""
    pose: Pose | None = None
    arm: str = ""  # the arm that it carries, for rehearsal: a bundled name or a description file


class Scene(Struct, frozen=True, dict=True):
    """The mappings are keyed by id and never changed; storeys run from the lowest up."""

    building: str
    storeys: dict[str, Storey]
    spaces: dict[str, Space]
    portals: dict[str, Portal]
    things: dict[str, Thing]
    robot: Robot
    description: str = ""
    suggestions: tuple[str, ...] = ()  # instructions to try
    extra: frozenset[tuple[str, ...]] = frozenset()  # (predicate, *arguments) that only a user's own actions know

    def updated(
        self, things: Iterable[Thing] = (), portals: Iterable[Portal] = (), robot: Robot | None = None
    ) -> "Scene":
        """This scene with some entities replaced or added. Unlike `replace`, it keeps the indexes that it can."""
        changed, doors = {thing.id: thing for thing in things}, {portal.id: portal for portal in portals}
        scene = replace(
            self,
            things=self.things | changed if changed else self.things,
            portals=self.portals | doors if doors else self.portals,
            robot=robot or self.robot,
        )
        known, indexes = vars(self), vars(scene)
        if "spaces_by_category" in known:
            indexes["spaces_by_category"] = self.spaces_by_category
        if "_portals" in known and not doors:
            indexes["_portals"] = self._portals
        if all(id in self.things and self.things[id].category == thing.category for id, thing in changed.items()):
            indexes.update({name: known[name] for name in ("by_category", "_rank") if name in known})
            if "_children" in known:
                indexes["_children"], indexes["_rank"] = self._children_after(changed.values()), self._rank
        return scene

    def holders(self, thing: str) -> Iterator[Thing]:
        """What `thing` rests in or on, innermost first."""
        inner = self.things[thing]
        while inner.placement in (Placement.INSIDE, Placement.ON_TOP):
            inner = self.things[inner.parent]
            yield inner

    def place_of(self, entity: str) -> str:
        """The space or portal where a thing or the robot is. A place is its own place."""
        while entity in self.things:
            entity = self.things[entity].parent
        return self.robot.place if entity == self.robot.id else entity

    def storey_of(self, entity: str) -> str:
        """A portal counts as on the storey of its first space."""
        place = self.place_of(entity)
        return self.spaces[self.portals[place].spaces[0] if place in self.portals else place].storey

    def children(self, parent: str) -> list[str]:
        """What rests directly in or on a thing, or on the floor of a space."""
        return self._children.get(parent, [])

    def contents(self, parent: str) -> Iterator[str]:
        """Everything in or on a thing, or in a space, at any depth."""
        for child in self.children(parent):
            yield child
            yield from self.contents(child)

    def in_plain_view(self, parent: str) -> list[Thing]:
        """Its contents, less what cannot be seen without opening something."""
        shut = parent in self.things and self.things[parent].is_shut
        children = (self.things[child] for child in self.children(parent))
        visible = [child for child in children if not (shut and child.placement is Placement.INSIDE)]
        return visible + [inner for child in visible for inner in self.in_plain_view(child.id)]

    def portals_of(self, space: str) -> list[Portal]:
        return self._portals.get(space, [])

    @cached_property
    def by_category(self) -> dict[str, list[str]]:
        """The ids of the things of each category."""
        index = defaultdict(list)
        for thing in self.things.values():
            index[thing.category].append(thing.id)
        return dict(index)

    @cached_property
    def spaces_by_category(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for space in self.spaces.values():
            index[space.category].append(space.id)
        return dict(index)

    @cached_property
    def by_label(self) -> dict[str, list[str]]:
        """The ids of the things, spaces and portals with each label, in lower case."""
        index = defaultdict(list)
        for entities in (self.things, self.spaces, self.portals):
            for id, entity in entities.items():
                if entity.label:
                    index[entity.label.lower()].append(id)
        return dict(index)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for thing in self.things.values():
            index[thing.parent].append(thing.id)
        return index

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {id: rank for rank, id in enumerate(self.things)}

    def _children_after(self, changed: Iterable[Thing]) -> dict[str, list[str]]:
        moved = [thing for thing in changed if thing.parent != self.things[thing.id].parent]
        index = self._children.copy() if moved else self._children
        for thing in moved:
            left = self.things[thing.id].parent
            index[left] = [child for child in index[left] if child != thing.id]
            index[thing.parent] = sorted([*index.get(thing.parent, ()), thing.id], key=self._rank.__getitem__)
        return index

    @cached_property
    def _portals(self) -> dict[str, list[Portal]]:
        index = defaultdict(list)
        for portal in self.portals.values():
            for space in portal.spaces:
                index[space].append(portal)
        return index
