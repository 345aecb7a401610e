"""The outlines and boxes that files describe in shorter ways."""

import math

from backend.messages.geometry import Box, Outline, Point2
from backend.world import plane

DOOR_DEPTH, DOOR_HEIGHT = 0.1, 2.0


def rectangle(x: float, y: float, width: float, depth: float) -> tuple[Point2, ...]:
    return plane.Rect(x, y, round(x + width, 9), round(y + depth, 9)).corners


def corners(box: Box) -> list[Point2]:
    return [plane.beside(box, offset) for offset in plane.Rect.at(0, 0, *box.size[:2]).corners]


def doorway(start: Point2, end: Point2, level: float = 0.0, height: float = DOOR_HEIGHT) -> Box:
    """The box of a doorway between two jambs."""
    centre = (round((start[0] + end[0]) / 2, 4), round((start[1] + end[1]) / 2, 4), level + height / 2)
    return Box(centre, (round(math.dist(start, end), 4), DOOR_DEPTH, height), plane.direction((start, end)) % math.pi)


def wall_direction(outline: Outline, point: Point2) -> float:
    """The direction, from 0 to π, of the wall nearest to `point`."""
    return plane.direction(_nearest_wall(outline, point)) % math.pi


def nearest_wall_point(outline: Outline, point: Point2) -> Point2:
    return plane.nearest_on(_nearest_wall(outline, point), point)


def _nearest_wall(outline: Outline, point: Point2) -> plane.Edge:
    return min(plane.edges(outline), key=lambda edge: math.dist(point, plane.nearest_on(edge, point)))
