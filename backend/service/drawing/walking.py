"""A plausible way across a room, for drawing only: a real robot finds its own."""

import heapq
import math
from functools import lru_cache

import shapely
from shapely.ops import nearest_points

from backend.messages.geometry import Point2, Point3
from backend.messages.scene import PortalKind
from backend.service.drawing.picture import Picture
from backend.world.plane import Rect, beside, bottom, top

CLEARANCE = 0.2
THRESHOLD = 0.5  # how far from a door the robot waits
MOST_OBSTACLES = 24
MOST_CORNERS = 200


def threshold(picture: Picture, portal: str, space: str) -> Point3:
    """Where the robot stands in `space` to go through `portal`."""
    box, level = picture.box(portal), picture.level(space)
    front, back = (beside(box, (0.0, side * (box.size[1] / 2 + THRESHOLD))) for side in (-1, 1))
    if is_flight(picture, portal):
        return (*(front if level < box.centre[2] else back), level)
    room = picture.polygon(space)
    return (*min(front, back, key=lambda point: room.distance(shapely.Point(point))), level)


def is_flight(picture: Picture, portal: str) -> bool:
    found = picture.scene.portals[portal]
    return found.kind is PortalKind.STAIRS and len({picture.level(space) for space in found.spaces}) > 1


def walk(picture: Picture, space: str, start: Point3, end: Point3) -> list[Point3]:
    """The points after `start`: round the furniture if that can be done, else at least round the walls."""
    for floor in _floors(picture, space):
        if (corners := _shortest(floor, start[:2], end[:2])) is not None:
            return [*((x, y, end[2]) for x, y in corners), end]
    return [end]


@lru_cache(maxsize=256)
def _floors(picture: Picture, space: str) -> tuple[shapely.Geometry, shapely.Geometry]:
    """Where the robot's centre can be, with the furniture and without."""
    scene, level = picture.scene, picture.level(space)
    boxes = [picture.box(thing) for thing in scene.children(space) if not scene.things[thing].is_movable]
    boxes = [box for box in boxes if top(box) > level + 0.2 and bottom(box) < level + 1.2]
    boxes += [picture.box(portal.id) for portal in scene.portals_of(space) if is_flight(picture, portal.id)]
    largest = sorted(boxes, key=lambda box: -box.size[0] * box.size[1])[:MOST_OBSTACLES]
    empty = picture.polygon(space).buffer(-CLEARANCE, join_style="mitre").simplify(0.05)
    obstacles = shapely.union_all([shapely.box(*Rect.under(box).grown(CLEARANCE)) for box in largest])
    return empty.difference(obstacles), empty


def _shortest(floor: shapely.Geometry, start: Point2, end: Point2) -> list[Point2] | None:
    """A* over the floor's corners, with lines of sight as edges."""
    if floor.is_empty or shapely.get_num_coordinates(floor) > MOST_CORNERS:
        return None
    first, last = (nearest_points(floor, shapely.Point(point))[0].coords[0] for point in (start, end))
    unreached = {last, *((x, y) for x, y in shapely.get_coordinates(floor).tolist())} | {first}
    open_floor = floor.buffer(0.01, join_style="mitre")
    shapely.prepare(open_floor)
    frontier: list[tuple[float, float, list[Point2]]] = [(0.0, 0.0, [first])]
    while frontier:
        _, length, way = heapq.heappop(frontier)
        if (here := way[-1]) == last:
            return way[1:-1]
        if here not in unreached:
            continue
        unreached.remove(here)
        others = list(unreached)
        in_sight = open_floor.covers(shapely.linestrings([(here, other) for other in others]))
        for other in (other for other, seen in zip(others, in_sight, strict=True) if seen):
            further = length + math.dist(here, other)
            heapq.heappush(frontier, (further + math.dist(other, last), further, [*way, other]))
    return None
