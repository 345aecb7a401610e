"""Hydra's 3D scene graphs, as Spark-DSG saves them in JSON. Its frame is ours: metres, z up."""

import math
from collections import defaultdict, deque
from operator import sub
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import shapely
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from backend.formats import placing
from backend.formats.defaults import FLOOR_NAME, UNKNOWN_SIZE, category_of, named_room, typical_size, with_affordances
from backend.formats.draft import Draft
from backend.formats.files import Number, Options, each_typed, typed
from backend.formats.label_names import label_names, read_label_names
from backend.formats.outlines import outline_of
from backend.formats.placing import DOOR_DEPTH, DOOR_HEIGHT
from backend.formats.problems import Unreadable
from backend.messages.geometry import Box, Pose, Provenance
from backend.messages.scene import Affordance, Placement, Portal, PortalKind, Space, Storey, Thing
from backend.world import plane

OBJECTS, PLACES, ROOMS = 2, 3, 4  # layers
STOREY_GAP = 1.8  # metres between floor levels that are different storeys
RESTING_GAP = 0.15  # metres between a thing's bottom and the top of what it stands on
Position = tuple[Number, Number, Number]


class Quaternion(Struct, frozen=True):
    w: Number = 1.0
    x: Number = 0.0
    y: Number = 0.0
    z: Number = 0.0

    @property
    def yaw(self) -> float:
        return math.atan2(2 * (self.w * self.z + self.x * self.y), 1 - 2 * (self.y**2 + self.z**2))


class Bounds(Struct, frozen=True):
    """Older files give corners, newer ones dimensions."""

    type: str | int | None = None
    min: Position = (0, 0, 0)
    max: Position = (0, 0, 0)
    dimensions: Position | None = None
    centre: Position | None = field(default=None, name="world_P_center")
    rotation: Quaternion = field(default=Quaternion(), name="world_R_center")


class Attributes(Struct, frozen=True):
    position: Position
    type: str = ""
    name: str = ""
    semantic_label: int | None = None
    bounding_box: Bounds | None = None
    distance: Number | None = None  # from a place to the nearest obstacle
    heading: Quaternion | None = field(default=None, name="world_R_body")


class Node(Struct, frozen=True):
    id: Annotated[int, Meta(ge=0)]
    layer: int
    attributes: Attributes

    @property
    def symbol(self) -> str:
        """`O24`: the id's top byte is a letter."""
        letter = chr(self.id >> 56 & 0x7F)
        return f"{letter if letter.isalpha() else 'n'}{self.id & (1 << 56) - 1}"

    @property
    def is_agent(self) -> bool:
        return self.attributes.heading is not None or self.attributes.type == "AgentNodeAttributes"


class Edge(Struct, frozen=True):
    source: int
    target: int


class Metadata(Struct, frozen=True):
    labelspaces: dict[str, Any] = {}


class Graph(Struct, frozen=True):
    nodes: list[Any]
    edges: list[Any] = []
    metadata: Metadata | None = None


def read_spark_dsg(document: Any, path: Path, options: Options) -> Draft:
    graph, draft = typed(document, Graph, path.name), Draft(path.stem)
    spaces = graph.metadata.labelspaces if graph.metadata else {}
    names = label_names(spaces.get("_l2p0")) | (read_label_names(options.labels, options) if options.labels else {})
    _Graph(graph, draft).read(names, label_names(spaces.get("_l4p0")))
    return draft


def _measured_box(node: Node) -> Box | None:
    bounds = node.attributes.bounding_box
    if bounds is None or bounds.type in ("INVALID", 0) or (bounds.min == bounds.max and not bounds.dimensions):
        return None
    low, high = bounds.min, bounds.max
    middle = [(a + b) / 2 for a, b in zip(low, high, strict=True)]
    x, y, z = middle if bounds.centre is None or (bounds.type == "AABB" and any(middle)) else bounds.centre
    width, depth, height = (max(side, 0.01) for side in bounds.dimensions or map(sub, high, low))
    return Box((x, y, z), (width, depth, height), bounds.rotation.yaw)


def _footprints(boxes: list[Box]) -> Any:
    return shapely.polygons(np.array([placing.corners(box) for box in boxes]).reshape(-1, 4, 2))


class _Graph:
    def __init__(self, graph: Graph, draft: Draft) -> None:
        self.draft = draft
        self.nodes: dict[int, Node] = {}
        for node, where in each_typed(graph.nodes, Node, "nodes", draft):
            if self.nodes.setdefault(node.id, node) is not node:
                draft.error(where, f"The id {node.symbol} is already that of another node.", "Change one.")
        self.edges = [edge for edge, _ in each_typed(graph.edges, Edge, "edges", draft)]
        if loose := [e for e in self.edges if e.source not in self.nodes or e.target not in self.nodes]:
            draft.warn("edges", f"{len(loose)} edges lead to nodes that are not there, and were left out.", "")
        self.edges = [edge for edge in self.edges if edge.source in self.nodes and edge.target in self.nodes]
        self.rooms = [node for node in self.nodes.values() if node.layer == ROOMS]
        if not self.rooms:
            none = Unreadable("nodes", "The graph has no rooms.", "Save it again once Hydra has segmented rooms.")
            raise Unreadable.of([*draft.problems, *none.problems])
        self.room_of = self._assigned()
        self.members: dict[int, list[Node]] = defaultdict(list)
        for node in self.nodes.values():
            self.members[self.room_of[node.id].id].append(node)
        self.storey_of = self._storeys()

    def read(self, names: dict[int, str], room_names: dict[int, str]) -> None:
        self._add_rooms(room_names)
        self._add_portals()
        objects = [node for node in self.nodes.values() if node.layer == OBJECTS and not node.is_agent]
        for thing in _stacked([self._thing(node, names) for node in objects]):
            self.draft.add(thing)
        if poses := [node for node in self.nodes.values() if node.is_agent]:
            last = max(poses, key=lambda node: node.id)
            pose = Pose(*last.attributes.position[:2], (last.attributes.heading or Quaternion()).yaw)
            self.draft.add(replace(self.draft.ids.robot(self.room_of[last.id].symbol), pose=pose))
        if unnamed := sorted({node.attributes.semantic_label or 0 for node in objects} - names.keys()):
            cause = f"Labels without a name: {', '.join(map(str, unnamed[:30]))}."
            self.draft.warn("nodes", cause, "Give a table of label names, or name the objects in the editor.")

    def _assigned(self) -> dict[int, Node]:
        """Each node's room: the one fewest edges away, else the nearest. Hydra leaves places in doorways out."""
        neighbours = defaultdict(list)
        for edge in self.edges:
            neighbours[edge.source].append(edge.target)
            neighbours[edge.target].append(edge.source)
        room_of = {room.id: room for room in self.rooms}
        frontier = deque(room_of)
        while frontier:
            reached = frontier.popleft()
            for other in neighbours[reached]:
                if other not in room_of and self.nodes[other].layer < ROOMS:
                    room_of[other] = room_of[reached]
                    if self.nodes[other].layer == PLACES:
                        frontier.append(other)
        centres = np.array([room.attributes.position for room in self.rooms])
        for node in self.nodes.values():
            if node.id not in room_of:
                room_of[node.id] = self.rooms[np.linalg.norm(centres - node.attributes.position, axis=1).argmin()]
        return room_of

    def _floor_level(self, room: Node) -> float:
        """A place is the centre of a ball of free space, and the lowest balls touch the floor."""
        places = [node.attributes for node in self.members[room.id] if node.layer == PLACES]
        lows = [place.position[2] - (place.distance or 0.0) for place in places]
        return float(np.percentile(lows, 10)) if lows else room.attributes.position[2] - 1.2

    def _storeys(self) -> dict[int, Storey]:
        groups: list[list[tuple[float, int]]] = []
        for level, room in sorted((self._floor_level(room), room.id) for room in self.rooms):
            if not groups or level - groups[-1][0][0] > STOREY_GAP:
                groups.append([])
            groups[-1].append((level, room))
        storey_of = {}
        for number, group in enumerate(groups):
            label = f"Floor {number}" if number else FLOOR_NAME
            self.draft.add(storey := Storey(self.draft.ids.named(label), label, round(group[0][0], 2)))
            storey_of.update({room: storey for _, room in group})
        return storey_of

    def _add_rooms(self, names: dict[int, str]) -> None:
        extents = [self._extent(room) for room in self.rooms]
        index, storeys = shapely.STRtree(extents), [self.storey_of[room.id].id for room in self.rooms]
        for number, (room, extent, storey) in enumerate(zip(self.rooms, extents, storeys, strict=True), 1):
            earlier = [extents[at] for at in index.query(extent) if at < number - 1 and storeys[at] == storey]
            shape = extent - shapely.union_all(earlier)
            space = Space(
                room.symbol, "room", storey, f"Room {number}", outline=outline_of(shape, 0.1, Provenance.ASSUMED)
            )
            name = names.get(room.attributes.semantic_label or 0) or room.attributes.name
            self.draft.add(space if name in ("", "unknown") or "(" in name else named_room(space, name))

    def _extent(self, room: Node) -> Any:
        """Hydra knows no walls: a room is the free space round its places, with what stands in it."""
        members = self.members[room.id]
        places = [node.attributes for node in members if node.layer == PLACES] or [room.attributes]
        radii = [max(place.distance or 0.0, 0.3) for place in places]
        free = shapely.union_all(shapely.buffer(shapely.points([p.position[:2] for p in places]), radii, quad_segs=3))
        things = _footprints([box for node in members if node.layer == OBJECTS and (box := _measured_box(node))])
        whole = shapely.union_all([free, *things[~shapely.contains(free, things)]])
        return whole.buffer(0.8, join_style="mitre").simplify(0.05).buffer(-0.8, join_style="mitre")

    def _add_portals(self) -> None:
        """One for each pair of rooms that an edge joins, where the passage between their places is widest."""
        crossings = defaultdict(list)
        for edge in self.edges:
            ends = sorted((self.nodes[edge.source], self.nodes[edge.target]), key=lambda end: self.room_of[end.id].id)
            first, second = (self.room_of[end.id].id for end in ends)
            if first != second and ends[0].layer == ends[1].layer and ends[0].layer in (PLACES, ROOMS):
                crossings[first, second].append((min(end.attributes.distance or 0.0 for end in ends), ends))
        for pair, found in crossings.items():
            clearance, ends = max(found, key=lambda crossing: crossing[0])
            (ax, ay, _), (bx, by, _) = (end.attributes.position for end in ends)
            lower, upper = (self.storey_of[room] for room in pair)
            centre = ((ax + bx) / 2, (ay + by) / 2, (lower.elevation or 0.0) + DOOR_HEIGHT / 2)
            across = math.atan2(by - ay, bx - ax) + math.pi / 2
            box = Box(centre, (max(2 * clearance, 0.7), DOOR_DEPTH, DOOR_HEIGHT), across, Provenance.ASSUMED)
            kind = PortalKind.OPENING if lower is upper else PortalKind.STAIRS
            rooms = tuple(self.nodes[room].symbol for room in pair)
            self.draft.add(Portal(self.draft.ids.numbered(kind), kind, rooms, box=box if clearance else None))

    def _thing(self, node: Node, names: dict[int, str]) -> Thing:
        label, name = node.attributes.semantic_label or 0, node.attributes.name
        category = category_of(names.get(label) or (name if name and "(" not in name else f"type {label} object"))
        measured = _measured_box(node)
        box = measured or Box(node.attributes.position, typical_size(category) or UNKNOWN_SIZE)
        room, assumed = self.room_of[node.id].symbol, frozenset(() if measured else {"size"})
        return with_affordances(Thing(node.symbol, category, Placement.FLOOR, room, box=box, assumed=assumed))


def _stacked(things: list[Thing]) -> list[Thing]:
    """Hydra does not say what stands on what, but boxes do."""
    supports = [(t, t.box) for t in things if t.box and Affordance.SUPPORT in t.affordances]
    index = shapely.STRtree(_footprints([box for _, box in supports]))
    placed = [(at, thing.box) for at, thing in enumerate(things) if thing.box]
    centres = shapely.points(np.array([box.centre[:2] for _, box in placed]).reshape(-1, 2))
    stacked = list(things)
    for above, below in sorted(index.query(centres, "within").T.tolist()):
        (at, box), (support, under) = placed[above], supports[below]
        if plane.bottom(box) > under.centre[2] and abs(plane.bottom(box) - plane.top(under)) < RESTING_GAP:
            stacked[at] = replace(things[at], placement=Placement.ON_TOP, parent=support.id)
    return stacked
