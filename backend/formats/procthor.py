"""ProcTHOR houses. Unity's frame is left-handed with y up, so its (x, y, z) is our (x, z, y)."""

import math
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from shapely import LineString, Point, Polygon, STRtree

from backend.formats import placing
from backend.formats.defaults import (
    FLOOR_NAME,
    NEEDED_TO_HOLD,
    UNKNOWN_SIZE,
    concept_of,
    typical_size,
    usual_way_to_hold,
    with_affordances,
    words_of,
)
from backend.formats.draft import Draft
from backend.formats.files import Number, Options, each_typed, load_json, typed
from backend.formats.problems import Several, Unreadable, quoted
from backend.messages.geometry import Box, Outline, Point2, Pose
from backend.messages.scene import Affordance, Placement, Portal, PortalKind, Space, Storey, Thing
from backend.world import plane
from backend.world.consistency import MAX_NESTING
from backend.world.taxonomy import taxonomy

ASSET_DATABASE = "asset-database.json"
STOREY = "ground_floor"
SUNK = 0.1  # metres below a container's top at which a thing is in it rather than on it
PROPERTIES = {"CanOpen": Affordance.OPENABLE, "CanToggleOnOff": Affordance.SWITCHABLE}


class Vector(Struct, frozen=True):
    x: Number
    y: Number
    z: Number = 0.0

    @property
    def flat(self) -> Point2:
        return self.x, self.z


class Room(Struct, frozen=True, rename="camel"):
    id: str
    room_type: str
    floor_polygon: list[Vector]


class Wall(Struct, frozen=True, rename="camel"):
    id: str
    polygon: list[Vector]
    room_id: str = ""
    empty: bool | None = False


class Door(Struct, frozen=True, rename="camel"):
    id: str
    room0: str
    room1: str | None = None
    wall0: str = ""
    asset_id: str = ""
    hole_polygon: tuple[Vector, Vector] | None = None
    openable: bool | None = None
    openness: float | None = None


class Object(Struct, frozen=True, rename="camel"):
    id: str
    asset_id: str
    position: Vector  # of the centre of its bounding box
    rotation: Vector = Vector(0, 0)
    children: list[Any] | None = None
    openness: float | None = None
    is_on: bool | None = None


class Agent(Struct, frozen=True):
    position: Vector
    rotation: Vector = Vector(0, 0)


class Metadata(Struct, frozen=True):
    agent: Agent | None = None


class House(Struct, frozen=True):
    rooms: list[Any]
    objects: list[Any] | None = None
    walls: list[Any] | None = None
    doors: list[Any] | None = None
    metadata: Metadata | None = None


class Asset(Struct, frozen=True, rename="camel"):
    asset_id: str
    object_type: str
    bounding_box: Vector
    primary_property: str = ""
    secondary_properties: list[str] | None = None


def read_procthor(document: Any, path: Path, options: Options) -> Draft:
    houses = document if isinstance(document, list) else [document]
    index = 0 if options.index is None and len(houses) == 1 else options.index
    if index is None or not 0 <= index < len(houses):
        raise Several(path.name, len(houses))
    draft = Draft(f"{path.stem} {index}" if len(houses) > 1 else path.stem)
    _House(typed(houses[index], House, f"house {index}"), _assets(path, options), draft).read()
    return draft


def _assets(path: Path, options: Options) -> dict[str, Asset]:
    source = options.assets or path.with_name(ASSET_DATABASE)
    if options.assets is None and not source.is_file():
        return {}
    by_type = typed(load_json(source), dict[str, list[Asset]], source.name)
    return {asset.asset_id: asset for assets in by_type.values() for asset in assets}


def _guessed_category(item: Object) -> str:
    """The longest known phrase in an id such as `Fridge|2|1` or `RoboTHOR_dining_table_jokkmokk_v`."""
    if re.match(r"[A-Z][A-Za-z]+\|", item.id):
        return words_of(item.id.partition("|")[0])
    words = [
        word for word in words_of(re.sub("^(RoboTHOR|Wall_Decor)_", "", item.asset_id[:100])).split() if word.isalpha()
    ]
    spans = sorted(combinations(range(len(words) + 1), 2), key=lambda span: (span[0] - span[1], span[0]))
    phrases = (" ".join(words[start:end]) for start, end in spans)
    known = (phrase for phrase in phrases if any(not concept.is_room for concept in taxonomy().lookup(phrase)))
    return next(known, " ".join(words) or "object")


class _House:
    def __init__(self, house: House, assets: dict[str, Asset], draft: Draft) -> None:
        self.house, self.assets, self.draft = house, assets, draft
        self.rooms = each_typed(house.rooms, Room, "rooms", draft)
        self.floors = [room for room, _ in self.rooms if len(room.floor_polygon) > 2]
        self.index = STRtree([Polygon([corner.flat for corner in room.floor_polygon]) for room in self.floors])
        walls = each_typed(house.walls or [], Wall, "walls", draft)
        self.walls = {wall.id: wall for wall, _ in walls if len(wall.polygon) > 1}

    def read(self) -> None:
        if not self.floors:
            nothing = Unreadable("rooms", "No room has a floor polygon.", "Export the house again.")
            raise Unreadable.of([*self.draft.problems, *nothing.problems])
        self.draft.add(Storey(STOREY, FLOOR_NAME, 0.0))
        for room, where in self.rooms:
            outline = Outline(tuple(corner.flat for corner in room.floor_polygon))
            self.draft.add(Space(room.id, words_of(room.room_type), STOREY, outline=outline), where)
        for door, where in each_typed(self.house.doors or [], Door, "doors", self.draft):
            self.draft.add(self.door(door), where)
        self.open_plan_boundaries()
        for item, where in each_typed(self.house.objects or [], Object, "objects", self.draft):
            self.thing(item, where, None, 1)
        if agent := self.house.metadata and self.house.metadata.agent:
            pose = Pose(*agent.position.flat, math.radians(90 - agent.rotation.y))
            self.draft.add(replace(self.draft.ids.robot(self.room_at(agent.position)), pose=pose), "metadata.agent")
        if self.house.objects and not self.assets:
            cause = "Without ProcTHOR's asset database, categories are read from ids and sizes are assumed."
            self.draft.warn("objects", cause, f"Put {ASSET_DATABASE} with the house.")

    def room_at(self, position: Vector) -> str:
        return self.floors[int(self.index.nearest(Point(position.flat)))].id

    def door(self, door: Door) -> Portal:
        """An outside door names its one room twice. A bare frame is an opening."""
        rooms = tuple(dict.fromkeys(room for room in (door.room0, door.room1) if room and room != "exterior"))
        if door.asset_id.lower().startswith("doorframe"):
            return Portal(door.id, PortalKind.OPENING, rooms, box=self.hole(door))
        is_open = bool(door.openness)
        return Portal(
            door.id, PortalKind.DOOR, rooms, is_open, door.openable is False and not is_open, box=self.hole(door)
        )

    def hole(self, door: Door) -> Box | None:
        """The hole is measured along its first wall, from that wall's first corner."""
        if door.wall0 not in self.walls or not door.hole_polygon:
            self.draft.warn(f"id {quoted(door.id)}", "The door has no wall or hole, so no position.", "")
            return None
        low, high = door.hole_polygon
        start, end = (_foot(self.walls[door.wall0]).interpolate(jamb.x).coords[0] for jamb in (low, high))
        return placing.doorway(start, end, height=abs(high.y - low.y))

    def open_plan_boundaries(self) -> None:
        """Each of two rooms has an `empty` wall where they meet."""
        empty = [wall for wall in self.walls.values() if wall.empty]
        lines = [_foot(wall) for wall in empty]
        bands = [line.buffer(0.01, cap_style="flat") for line in lines]
        shared = defaultdict(list)
        for first, second in STRtree(lines).query(bands).T if lines else ():
            if first < second and empty[first].room_id != empty[second].room_id:
                shared[empty[first].room_id, empty[second].room_id].append(lines[second] & bands[first])
        for rooms, parts in shared.items():
            for part in parts:
                if part.length > 0.3:
                    box = placing.doorway(part.coords[0], part.coords[-1])
                    self.draft.add(Portal(self.draft.ids.numbered("opening"), PortalKind.OPENING, rooms, box=box))

    def thing(self, item: Object, where: str, holder: Thing | None, depth: int) -> Placement:
        """Adds an object and what it holds, and says how it rests."""
        if depth > MAX_NESTING:
            raise Unreadable(f"id {quoted(item.id)}", f"Objects are nested over {MAX_NESTING} deep.", "Flatten them.")
        thing = self.by_itself(item, holder)
        children = each_typed(item.children or [], Object, f"{where}.children", self.draft)
        holding = {NEEDED_TO_HOLD[self.thing(child, at, thing, depth + 1)] for child, at in children}
        self.draft.add(replace(thing, affordances=thing.affordances | holding), where)
        return thing.placement

    def by_itself(self, item: Object, holder: Thing | None) -> Thing:
        asset = self.assets.get(item.asset_id)
        category = words_of(asset.object_type) if asset else _guessed_category(item)
        x, y, z = item.position.x, item.position.z, item.position.y
        if asset:
            size = (max(asset.bounding_box.x, 1e-3), max(asset.bounding_box.z, 1e-3), max(asset.bounding_box.y, 1e-3))
        else:
            size = typical_size(category) or UNKNOWN_SIZE
            if holder is None and 0 < z < size[2]:  # it stands on the floor, so its centre gives its height
                size = (size[0], size[1], 2 * z)
        box = Box((x, y, z), size, math.radians((180 - item.rotation.y) % 360))  # Unity's front is +z, ours -y
        placement = _resting(box, holder) if holder else Placement.FLOOR
        parent = holder.id if holder else self.room_at(item.position)
        assumed = frozenset(() if asset else {"size"})
        thing = Thing(item.id, category, placement, parent, is_open=bool(item.openness), is_on=bool(item.is_on))
        evident = {PROPERTIES[name] for name in (asset and asset.secondary_properties) or () if name in PROPERTIES}
        stated = ((Affordance.OPENABLE, item.openness), (Affordance.SWITCHABLE, item.is_on))
        evident.update(affordance for affordance, state in stated if state is not None)
        thing = with_affordances(replace(thing, box=box, assumed=assumed), evident)
        if asset and asset.primary_property == "CanPickup" and not thing.is_movable:
            return replace(thing, affordances=thing.affordances | {Affordance.UNIMANUAL})
        return thing


def _resting(box: Box, holder: Thing) -> Placement:
    """ProcTHOR only says whose child an object is."""
    if holder.box and plane.bottom(box) > plane.top(holder.box) - SUNK and Affordance.OPENABLE in holder.affordances:
        return Placement.ON_TOP
    return usual_way_to_hold(holder.affordances) if concept_of(holder.category) else Placement.ON_TOP


def _foot(wall: Wall) -> LineString:
    first = wall.polygon[0].flat
    return LineString([first, max((corner.flat for corner in wall.polygon), key=lambda point: math.dist(point, first))])
