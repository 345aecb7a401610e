"""Plane geometry for putting things and doors in place. Too slight to load Shapely for."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from backend.messages.geometry import Box, Outline, Point2
from backend.messages.scene import Thing

DOOR_DEPTH, DOOR_HEIGHT = 0.1, 2.0


def rectangle(x: float, y: float, width: float, depth: float) -> tuple[Point2, ...]:
    right, back = round(x + width, 9), round(y + depth, 9)
    return (x, y), (right, y), (right, back), (x, back)


def corner(outline: Outline) -> Point2:
    """The lower left corner of the bounding rectangle."""
    return min(x for x, _ in outline.points), min(y for _, y in outline.points)


def beside(box: Box, offset: Point2) -> Point2:
    """The point at `offset` from the centre of `box`, along the box's own axes."""
    cos, sin = math.cos(box.yaw), math.sin(box.yaw)
    x, y, _ = box.centre
    return round(x + cos * offset[0] - sin * offset[1], 6), round(y + sin * offset[0] + cos * offset[1], 6)


def corners(box: Box) -> list[Point2]:
    x, y = box.size[0] / 2, box.size[1] / 2
    return [beside(box, offset) for offset in ((-x, -y), (x, -y), (x, y), (-x, y))]


def doorway(start: Point2, end: Point2, level: float = 0.0, height: float = DOOR_HEIGHT) -> Box:
    """The box of a doorway between two jambs."""
    centre = (round((start[0] + end[0]) / 2, 4), round((start[1] + end[1]) / 2, 4), level + height / 2)
    yaw = math.atan2(end[1] - start[1], end[0] - start[0]) % math.pi
    return Box(centre, (round(math.dist(start, end), 4), DOOR_DEPTH, height), yaw)


def bottom(box: Box) -> float:
    return box.centre[2] - box.size[2] / 2


def top(box: Box) -> float:
    return box.centre[2] + box.size[2] / 2


def edges(outline: Outline) -> Iterator[tuple[Point2, Point2]]:
    return zip(outline.points, (*outline.points[1:], outline.points[0]), strict=True)


def encloses(outline: Outline, point: Point2) -> bool:
    """By the even-odd rule."""
    x, y = point
    crossed = (
        ax + (y - ay) / (by - ay) * (bx - ax) > x for (ax, ay), (bx, by) in edges(outline) if (ay > y) != (by > y)
    )
    return sum(crossed) % 2 == 1


def wall_direction(outline: Outline, point: Point2) -> float:
    """The direction, from 0 to π, of the wall nearest to `point`."""
    (ax, ay), (bx, by) = min(edges(outline), key=lambda edge: _distance(point, *edge))
    return math.atan2(by - ay, bx - ax) % math.pi


def _distance(point: Point2, a: Point2, b: Point2) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = min(1.0, max(0.0, ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1.0)))
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))


def unplaced(thing: Thing) -> Thing:
    """A thing that has been moved to nobody knows exactly where. Its size is still known."""
    return replace(thing, box=None, stand=None, size=thing.box.size if thing.box else thing.size)
